#pragma once

// Which inputs can bear on a question, down to the fields of records and of the items of lists.

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "analysis/graph/graph.hpp"

namespace adjutant::web {

/// A field of a field of a value, looking through lists to their items. Empty for all of it.
using Part = std::vector<std::uint32_t>;
using Parts = std::set<Part>;

/// Whether reading `parts` reads any of `part`.
bool touches(const Parts& parts, const Part& part);

struct Bearing {
  /// By place in Graph::inputs.
  std::map<std::size_t, Parts> inputs;
  /// By slot of the rule's own frame, which starts with its parameters.
  std::map<std::size_t, Parts> slots;
  /// The names that it reads as they stand, and not only with fresh dice or other facts.
  std::set<const Rule*> names;
};

/// All that some situation could make the rule read.
Bearing bearing_on(const Rule& rule);

}  // namespace adjutant::web
