#pragma once

#include <map>
#include <span>

#include "engines/odds/distributions/distribution.hpp"

namespace adjutant::odds {

/// Joint odds, given one column at a time. A link is a value with all that the columns so far say about the
/// rest, and beginnings that say the same share their links. What the highest dice of a pool say about the
/// others is just the last face and how often it came, so two pools can be compared die by die without
/// setting every throw of one against every throw of the other.
class ReadingChain {
public:
  explicit ReadingChain(Engine& engine) : engine_(engine) {}

  /// These give the odds of links.
  DistributionPtr first(const Distribution& joint);
  DistributionPtr after(Atom link) const { return onward_[static_cast<std::size_t>(row_of(link)[1])]; }
  Atom value(Atom link) const { return row_of(link)[0]; }

private:
  const Atom* row_of(Atom link) const { return links_.row(static_cast<std::size_t>(link)); }
  /// The place in `onward_` for some rows that agree before `column`. Adds their weight to `total`.
  Atom onward_from(const Distribution& joint, std::span<const std::size_t> rows, std::size_t column,
                   Weight& total);

  Engine& engine_;
  /// Each is a value, and a place in `onward_`.
  RowIndex links_{2};
  /// The first is for the end.
  std::vector<DistributionPtr> onward_{nullptr};
  std::map<std::pair<std::vector<Atom>, std::vector<Integer>>, Atom> places_;
};

}  // namespace adjutant::odds
