#include "engines/movers/odds_table.hpp"

#include <range/v3/algorithm/contains.hpp>

#include "engines/movers/ranking.hpp"
#include "engines/odds/limits.hpp"

namespace adjutant {

std::set<Value> OddsTable::outcomes() const {
  std::set<Value> values;
  for (const Case& one : cases) {
    for (const Outcome& outcome : one.odds->outcomes) values.insert(outcome.value);
  }
  return values;
}

void add_remarks(Odds& remarks, const Odds& odds) {
  remarks.is_approximate = odds.is_approximate;
  if (remarks.warnings.empty()) remarks.warnings = odds.warnings;
  remarks.assumed.insert(odds.assumed.begin(), odds.assumed.end());
  for (const RuledOut& throws : odds.ruled_out) {
    if (!ranges::contains(remarks.ruled_out, throws.assumption, &RuledOut::assumption))
      remarks.ruled_out.push_back({throws.assumption});
  }
  if (odds.is_resolved()) return;
  remarks.unresolved.add_causes(odds.unresolved);
  remarks.unresolved.weight = 1;
}

void count_held(std::size_t& bytes, const Odds& odds) {
  bytes += sizeof(Odds) + odds.outcomes.size() * (sizeof(Outcome) + odds.total.bit_count() / 8);
  if (bytes <= limits::odds_bytes) return;
  refuse(
      Code::limit, {}, "This table has too many outcomes.",
      "Vary less, keep a few cases with `--top`, or ask a question with fewer answers, such as `… >= 10`.");
}

OddsTable odds_table(const Game& game, const Rule& query, const std::vector<Setting>& given,
                     Variations variations, const OddsOptions& options, std::optional<std::size_t> top) {
  OddsTable table{.variations = std::move(variations), .is_ranked = top.has_value()};
  const std::size_t count = table.variations.case_count();
  Cases cases(game, given, table.variations);
  OddsSeries series(game.graph(), query, options);
  Ranking<OddsTable::Case> ranking(top);
  std::size_t bytes = 0;
  for (std::size_t place = 0; place < count; ++place) {
    options.job.stop_if_cancelled();
    options.job.report({query.name, place, count});
    const Situation* situation = cases.situation_in(place);
    if (situation == nullptr) continue;
    const OddsPtr odds = series.in(*situation);
    add_remarks(table.remarks, *odds);
    if (++table.arising <= top.value_or(count)) count_held(bytes, *odds);
    ranking.add({place, odds}, top ? odds->mean() : std::nullopt);
  }
  if (table.arising == 0) refuse_if_any(cases.first_refusal());
  table.cases = ranking.take();
  return table;
}

}  // namespace adjutant
