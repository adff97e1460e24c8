#pragma once

// Whom a revision helps, and by how much: the odds of one query under two versions, case by case.

#include <optional>
#include <string>
#include <vector>

#include "engines/movers/shift.hpp"
#include "engines/umpire/variation.hpp"

namespace adjutant {

struct MoversQuestion {
  std::string query;
  /// Each goes to the versions that know its name.
  std::vector<Setting> given;
  /// As read_variation() takes them.
  std::vector<std::string> varied;
  std::optional<std::size_t> top;
  Job job;
};

struct Movers {
  /// What one change does alone.
  struct Share {
    std::string id;
    /// Missing if there is then no whole answer.
    std::optional<Number> shift;
    /// The other changes that it cannot stand without.
    std::vector<std::string> needs;
  };
  struct Case {
    std::size_t place = 0;
    OddsPtr before;
    OddsPtr after;
    std::optional<Number> shift;
    std::vector<Share> shares;
  };
  struct Version {
    GamePtr game;
    Query query;
    std::vector<Setting> given;
    /// Of the values that both versions have. One whose name this version lacks has no name.
    Variations variations;
    /// The values that only this version has.
    std::vector<Variation> unshared;
    /// How many cases it refuses, and why it refuses the first.
    std::size_t refused = 0;
    Diagnostics first_refusal;
    /// Of all that were compared.
    Odds remarks;

    const Type& type() const { return query.rule->type; }
  };

  Version before;
  Version after;
  /// As the new version names them, where it does.
  Variations variations;
  std::size_t compared = 0;
  std::size_t moved = 0;
  /// Neither version has a whole answer.
  std::size_t unanswered = 0;
  /// By the size of their shift, then those without one.
  std::vector<Case> cases;
  /// Where nothing is varied, the one case, whether or not it moved.
  std::optional<Case> only_case;
  bool has_shares = false;
};

/// Throws a Refusal for a query that either version refuses, and for a situation that both do.
Movers find_movers(const GamePtr& before, const GamePtr& after, const MoversQuestion& question);

}  // namespace adjutant
