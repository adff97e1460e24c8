#pragma once

#include <array>
#include <string>
#include <vector>

#include "engines/compare/clause_diff.hpp"
#include "engines/compare/ruling_diff.hpp"
#include "render/document/page.hpp"
#include "render/report/command_line.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

struct Version {
  GamePtr game;
  /// What to name in a command to get this game.
  Paths paths;
};

/// All that `diff` found.
struct Comparison {
  Version before;
  Version after;
  /// The `name=value` words that narrow it.
  std::vector<Setting> given;
  std::vector<ClauseChange> clauses;
  RulingDiff rulings;
  /// What was found in place of rulings, such as the biggest movers. It follows the summary.
  Page findings;
};

/// Whom a comparison is told to.
struct Telling {
  enum class Reader : std::uint8_t {
    /// At a terminal, with the rule files at hand: rules and names are as written.
    author,
    /// The same, less the commands to type, and never cut short.
    club,
    /// Rules and names are in plain words.
    player,
  };
  Reader reader = Reader::author;
  /// Nothing is folded away, however long it is.
  bool is_full = false;
  /// A chapter, a rule or a ruling, if no more is wanted.
  std::string only;
};

/// The summary, the corrections, and then the rest by chapter. Throws a Refusal if `only` names nothing.
Page changes_page(const Comparison& comparison, const Telling& telling);
Masthead masthead_of(const Comparison& comparison);
/// What the old and the new are called over a column: short, and never alike.
std::array<std::string, 2> side_titles(const Comparison& comparison);

Json clauses_json(const Comparison& comparison);
Json comparison_json(const Comparison& comparison);

}  // namespace adjutant::report
