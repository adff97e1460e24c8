#pragma once

// The rulebook for the Rules view: the sheet's own cards and marks, with the address of all that can be
// clicked. web/workbench/rules/view.ts describes it.

#include "analysis/game/game.hpp"
#include "render/report/json.hpp"

namespace adjutant::amending {

/// If `is_own`, the file that the game was loaded from is the user's layer.
report::Json view_of(const GamePtr& game, bool is_own);

}  // namespace adjutant::amending
