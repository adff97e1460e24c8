#pragma once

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
};

void write_comparison(Page& page, const Comparison& comparison);
Json clauses_json(const Comparison& comparison);
Json comparison_json(const Comparison& comparison);
/// An errata sheet, in which nothing that an author wrote can act as markup.
std::string comparison_markdown(const Comparison& comparison);

}  // namespace adjutant::report
