#pragma once

#include <string>
#include <vector>

#include "engines/compare/clause_diff.hpp"
#include "engines/proof/diffing/comparer.hpp"

namespace adjutant::proof {

/// Finds the changed clauses behind a difference.
class Causes {
public:
  explicit Causes(const std::vector<ClauseChange>& changes);

  /// The ids of those that make the difference in that situation, in the order of the changes.
  std::vector<std::string> of(const Difference& difference, Meter& meter) const;

private:
  const std::vector<ClauseChange>& changes_;
  /// Places in `changes_`, by folded declaration. Types and rewordings are left out.
  std::unordered_map<std::string, std::vector<std::size_t>> by_declaration_;
};

}  // namespace adjutant::proof
