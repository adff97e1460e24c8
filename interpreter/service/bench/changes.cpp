#include "service/bench/changes.hpp"

#include <algorithm>

#include "render/changes/movers.hpp"
#include "render/changes/teller.hpp"
#include "render/report/findings.hpp"
#include "service/bench/page_json.hpp"

namespace adjutant::bench {
namespace {

using report::Json;
using report::Teller;

bool has_odds(const RulingChange& ruling) {
  return ruling.odds_at_witness || ruling.after.has_odds || ruling.before.has_odds;
}

Json ruling_json(const Teller& teller, const RulingChange& ruling) {
  // With the dice not yet thrown, so that the umpire shows the same odds.
  const std::vector<Setting>& given =
      ruling.odds_at_witness ? ruling.odds_at_witness->given : ruling.after.given;
  return Json::object()
      .set("name", ruling.name)
      .set("title", text_json(teller.name(ruling.name)))
      .set("leads", teller.leads(ruling))
      .set("brief", text_json(shift_in_brief(teller, ruling)))
      .set("card", page_json(ruling_card(teller, ruling, nullptr).content))
      .set("query", ruling.after.query)
      .set("given", given);
}

}  // namespace

Json digest_json(const report::Comparison& comparison) {
  const Teller teller(comparison, {report::Telling::Reader::player});
  report::Changes changes;
  for (const ClauseChange& change : comparison.clauses) changes.push_back(&change);

  std::vector<const RulingChange*> all;
  std::vector<const RulingChange*> differing;
  for (const RulingChange& ruling : comparison.rulings.rulings) {
    all.push_back(&ruling);
    if (ruling.verdict == RulingChange::Verdict::differs) differing.push_back(&ruling);
  }
  const auto rank = [&](const RulingChange* ruling) {
    return std::pair(teller.leads(*ruling), has_odds(*ruling));
  };
  std::stable_sort(differing.begin(), differing.end(),
                   [&](const auto* a, const auto* b) { return rank(a) > rank(b); });
  report::Page verdicts;
  tell_other_verdicts(verdicts, teller, all, true);

  const auto is_undecided = [](const RulingChange* ruling) {
    return ruling->verdict == RulingChange::Verdict::undecided;
  };
  return Json::object()
      .set("tally", tally(teller, changes))
      .set("rulings",
           Json::array(differing, [&](const auto* ruling) { return ruling_json(teller, *ruling); }))
      .set("reached", all.size())
      .set("undecided", std::count_if(all.begin(), all.end(), is_undecided))
      .set("verdicts", page_json(verdicts))
      .set("examples", report::findings_json(comparison.rulings.broken_examples));
}

Json movers_json(const report::Comparison& comparison, const Movers& movers, std::size_t most_rows) {
  report::Page page;
  if (!comparison.given.empty())
    page.hanging("Given: ",
                 Teller(comparison, {report::Telling::Reader::player}).situation(comparison.given));
  report::write_movers(page, comparison, movers, most_rows, true);
  report::write_heat_map(page, movers);
  return Json::object().set("moved", movers.moved).set("page", page_json(page));
}

}  // namespace adjutant::bench
