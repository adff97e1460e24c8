#pragma once

#include <cstddef>
#include <unordered_map>

#include "analysis/graph/graph.hpp"

namespace adjutant {

/// What has been given.
struct Situation {
  /// By place in Graph::inputs.
  std::unordered_map<std::size_t, Value> inputs;
  /// Rolls that the players threw, and values that they overrode, by Rule::id.
  std::unordered_map<std::size_t, Value> rules;
};

}  // namespace adjutant
