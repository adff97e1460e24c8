#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "service/core/storage.hpp"

namespace adjutant::web {

/// The phone page: one HTML file that holds the rules, the engine and the page's own scripts.
/// Throws a Refusal if this program was built without the engine.
std::string app_page(const Game& game, const std::vector<std::string>& paths, const service::Storage& files);

}  // namespace adjutant::web
