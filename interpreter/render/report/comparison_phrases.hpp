#pragma once

// The wording that every form of a comparison shares.

#include <string>
#include <vector>

#include "render/report/comparison.hpp"
#include "render/report/provenance.hpp"

namespace adjutant::report {

using Strings = std::vector<std::string>;

/// The titles of its topmost layers.
std::string title_of(const Game& game);
/// "2 changed and 1 added"
std::string tally(const std::vector<ClauseChange>& clauses);
/// One for each amendment behind the change, without repeats.
std::vector<Credit> credits_of(const Comparison& comparison, const ClauseChange& change);
/// It is a table, and all but its cells is as it was.
bool is_only_in_cells(const ClauseChange& change);
/// Captions, then a row for each altered cell: its keys, and its result before and after.
std::vector<Strings> cell_rows(const Comparison& comparison, const ClauseChange& change);

/// The names of the rulings with this verdict.
Strings names_with(const RulingDiff& diff, RulingChange::Verdict verdict);
/// "arm is cavalry and range is 2 or 5 to 6"
std::string conditions_text(const std::vector<Setting>& only_when);
/// Its answer, its odds in brief, or why it has none.
std::string answer_text(const RulingSide& side);
/// The old answer and the new. Of two records, only the fields that differ.
Strings answer_texts(const RulingChange& ruling);
/// Whether the odds that are shown with it say all that its two answers would.
bool is_told_by_odds(const RulingChange& ruling);
/// All that either side is given.
std::vector<Setting> situation_of(const RulingChange& ruling);
/// The odds to show with a ruling, or null.
const OddsShift* odds_to_show(const RulingChange& ruling);
/// Each outcome or, of many, those that move most and then the others together; then any chance of none.
std::vector<OutcomeShift> shifts_to_show(const OddsShift& odds);
/// Captions, then each of those with its chance before and after.
std::vector<Strings> odds_rows(const OddsShift& odds);

}  // namespace adjutant::report
