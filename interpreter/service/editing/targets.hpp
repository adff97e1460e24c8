#pragma once

#include <optional>

#include "service/editing/completion.hpp"
#include "service/editing/scanning.hpp"

namespace adjutant::editing {

struct Targets {
  /// As much of the id as is typed.
  Span typed;
  Suggestions suggestions;
};

/// What the amendment at the cursor could name, or after `was`, what stands there. Nothing if the cursor is
/// elsewhere.
std::optional<Targets> targets_at(const Game& game, const Cursor& cursor);

}  // namespace adjutant::editing
