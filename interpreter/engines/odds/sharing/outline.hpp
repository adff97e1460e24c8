#pragma once

#include <optional>
#include <string>

#include "engines/eval/evaluator.hpp"

namespace adjutant::odds {

/// What is left of a node once all that no dice reach is worked out: so many dice, needing so much, and so
/// on. It names no rule that it need not, so two weapons with the same numbers have one outline, and so have
/// two versions of a game wherever no change tells. Where two are equal and every throw of one has an answer,
/// their odds are equal. Nothing comes back for what is too large, or holds defaults that are not yet read.
std::optional<std::string> outline_of(const Node& node, const Frame& frame, const Situation& situation,
                                      Evaluator& evaluator);

}  // namespace adjutant::odds
