#pragma once

#include "engines/movers/odds_table.hpp"
#include "render/report/ruling.hpp"

namespace adjutant::report {

/// A bar chart, the defaults assumed, and why any throws have no answer.
void write_odds(Page& page, const Game& game, const Odds& odds, const Type& type, const Asked& asked);
/// All that `odds --json` answers.
Json odds_json(const Game& game, const Odds& odds, const Type& type);
void set_odds(Json& json, const Game& game, const Odds& odds, const Type& type);
/// A row for each outcome, for a spreadsheet.
std::string odds_csv(const Odds& odds, const Type& type);

/// The same three, for `--vary`.
void write_odds_table(Page& page, const Game& game, const OddsTable& table, const Type& type,
                      const Asked& asked);
Json odds_table_json(const Game& game, const OddsTable& table, const Type& type);
std::string odds_table_csv(const OddsTable& table, const Type& type);
/// Each with its chance, for one cell.
std::string csv_outcomes(const Odds& odds, const Type& type, char separator = ',');
/// The cells that say which case a row is of.
std::vector<std::string> csv_case(const Variations& variations, std::size_t place);

/// What goes under a chart or a table: whether it is approximate, what was assumed, and what is unresolved.
void write_remarks(Page& page, const Game& game, const Odds& odds, const Asked& asked);

/// A fraction is a promise that it is exact, so floating point gives decimals.
std::string exact_or_decimal(const Number& number, const Odds& odds);
/// `5/12`, or `about 2/7` where the true fraction is long. Nothing for what is all but impossible or certain.
std::string short_fraction(const Number& chance);
/// `about 3.33"`
std::string mean_text(const Number& mean, const Type& type);

}  // namespace adjutant::report
