#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engines/compare/clause_diff.hpp"

namespace adjutant {

/// One field of one member of a roster.
struct RosterCell {
  std::string member;
  /// The name of the field's rule: `Unit.points`.
  std::string rule;
};
std::optional<RosterCell> cell_of(const ClauseChange& change);

/// Which changes lie beneath a rule. One to a kind or record lies beneath all that has to do with its values.
class Reach {
public:
  Reach(const Graph& before, const Graph& after, const std::vector<ClauseChange>& changes);

  /// For the two versions of a rule or query: places in `changes`, ascending.
  std::vector<std::size_t> of(const Rule& old, const Rule& rule);

private:
  const std::vector<std::size_t>& within(const Rule& rule);

  /// Both by folded name.
  std::unordered_map<std::string, std::vector<std::size_t>> by_rule_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_type_;
  std::unordered_map<const Rule*, std::vector<std::size_t>> known_;
};

}  // namespace adjutant
