#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/graph/graph.hpp"

namespace adjutant {

/// Places in Axis::lines.
using Lines = std::vector<std::size_t>;

/// Keys, and the lines that they find in each version: none, one, or several that overlap.
struct Region {
  std::vector<std::string> keys;
  Lines before;
  Lines after;
};

struct AxisChange {
  std::vector<Region> regions;
  /// It has more or fewer lines, or a shift meets them in another order.
  bool has_other_shape = false;
};

/// Pairs the rows, or the columns, of two versions by the keys that find them. Nothing if the keys are of
/// other types, or the lines are too many to pair.
std::optional<AxisChange> diff_axis(const Axis& before, const Axis& after);

}  // namespace adjutant
