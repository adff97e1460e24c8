#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/graph/graph.hpp"

namespace adjutant::proof {

/// What `with` and `fresh` have made of a rule. Assumptions do not bind inside those, and a value may be set
/// to what it never comes to, so what is proved of the rule need not hold for its copies.
struct Copied {
  std::vector<const Rule*> copies;
  /// The declared rules in which those are asked for.
  std::vector<const Rule*> hosts;
};

class Copies {
public:
  explicit Copies(const Graph& graph);

  const Copied& of(const Rule& declared) const;

private:
  std::unordered_map<const Rule*, Copied> by_rule_;
};

}  // namespace adjutant::proof
