#include "render/changes/teller.hpp"
#include "render/report/findings.hpp"

namespace adjutant::report {
namespace {

Json side_json(const ClauseChange::Side& side) {
  Json json = Json::object();
  json.set("text", side.text).set_if_any("description", side.description).set_if_any("cite", side.cite);
  set_place(json, side.span);
  return json;
}

Json cell_json(const CellChange& cell) {
  return Json::object().set("keys", cell.keys).set_if_any("old", cell.before).set_if_any("new", cell.after);
}

Json credit_json(const Credit& credit) {
  Json json = Json::object();
  set_credit(json, credit);
  return json;
}

Json change_json(const Comparison& comparison, const ClauseChange& change) {
  Json json = Json::object();
  json.set("id", change.id).set("change", to_text(change.sort)).set_if_any("old_id", change.old_id);
  if (change.sort != ClauseChange::Sort::added) json.set("old", side_json(change.before));
  if (change.sort != ClauseChange::Sort::removed) json.set("new", side_json(change.after));
  if (!change.cells.empty()) json.set("cells", Json::array(change.cells, cell_json));
  return json.set("amendments", Json::array(credits_of(comparison, change), credit_json));
}

Json outcome_json(const OutcomeChance& outcome) {
  return Json::object()
      .set("text", outcome.text)
      .set("chance", outcome.chance.to_text())
      .set("approx", Json::of_chance(outcome.chance));
}

Json answer_json(const RulingSide& side) {
  using Status = RulingSide::Status;
  Json json = Json::object();
  json.set("query", side.query).set("given", side.given);
  json.set("status", side.status == Status::ok ? "ok" : side.status == Status::unknown ? "unknown" : "error");
  if (side.has_odds) {
    json.set("outcomes", Json::array(side.outcomes, outcome_json));
    if (!side.unresolved.is_zero()) json.set("unresolved", side.unresolved.to_text());
  } else if (side.status == Status::ok) {
    json.set("text", side.text);
  }
  if (side.status == Status::unknown)
    json.set("needs", side.missing.needs).set("not_given", side.missing.not_given);
  if (!side.faults.empty()) json.set("findings", findings_json(side.faults));
  return json;
}

Json shift_json(const OutcomeShift& outcome) {
  return Json::object()
      .set("text", outcome.text)
      .set("old", outcome.before.to_text())
      .set("new", outcome.after.to_text());
}

Json odds_json(const OddsShift& odds) {
  const auto pair = [](const Number& before, const Number& after) {
    return Json::object().set("old", before.to_text()).set("new", after.to_text());
  };
  Json json = Json::object();
  json.set("query", odds.query)
      .set("given", odds.given)
      .set("outcomes", Json::array(odds.outcomes, shift_json));
  if (!odds.unresolved_before.is_zero() || !odds.unresolved_after.is_zero()) {
    json.set("unresolved", pair(odds.unresolved_before, odds.unresolved_after));
  }
  if (odds.mean_before && odds.mean_after) json.set("mean", pair(*odds.mean_before, *odds.mean_after));
  return json;
}

Json ruling_change_json(const RulingChange& ruling) {
  Json json = Json::object();
  json.set("name", ruling.name).set("verdict", to_text(ruling.verdict));
  if (!ruling.differs_with.empty()) json.set("differs_with", ruling.differs_with);
  if (ruling.both_unknown) json.set("both_unknown", true);
  if (ruling.verdict != RulingChange::Verdict::differs) return json;
  json.set("only_when", ruling.only_when)
      .set("old", answer_json(ruling.before))
      .set("new", answer_json(ruling.after))
      .set("causes", ruling.causes)
      .set("all_causes", ruling.all_causes)
      .set_if_any("example", ruling.example);
  if (const auto& odds = ruling.odds ? ruling.odds : ruling.odds_at_witness)
    json.set("odds", odds_json(*odds));
  return json;
}

}  // namespace

Json clauses_json(const Comparison& comparison) {
  return Json::array(comparison.clauses,
                     [&](const ClauseChange& change) { return change_json(comparison, change); });
}

Json comparison_json(const Comparison& comparison) {
  Json json = Json::object().set("clauses", clauses_json(comparison));
  return json.set("rulings", Json::array(comparison.rulings.rulings, ruling_change_json))
      .set("examples", findings_json(comparison.rulings.broken_examples));
}

}  // namespace adjutant::report
