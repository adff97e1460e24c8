// Odds for other programs: JSON, and CSV for spreadsheets.

#include <fmt/format.h>

#include <set>

#include "base/values/writing.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/spreadsheet.hpp"

namespace adjutant::report {
namespace {

void set_status(Json& json, const Odds& odds) {
  const Unresolved& unresolved = odds.unresolved;
  json.set("status", odds.is_resolved() ? "ok" : unresolved.faults.empty() ? "unknown" : "error");
  if (odds.is_approximate) json.set("approximate", true);
  Diagnostics findings = unresolved.faults;
  findings.insert(findings.end(), odds.warnings.begin(), odds.warnings.end());
  if (!odds.is_resolved() || !findings.empty()) json.set("findings", findings_json(findings));
  if (odds.is_resolved()) return;
  json.set("needs", unresolved.missing.needs)
      .set("not_given", unresolved.missing.not_given)
      .set("never_stops", unresolved.never_stops);
}

std::string csv_share(const Integer& weight, const Odds& odds) {
  return fmt::format("{:.9g}", approximate_ratio(weight, odds.total));
}

/// A member that is no name keeps its quotes, so that a spreadsheet takes it for neither a date nor a
/// formula.
std::string csv_value(const Value& value, const Type& type) {
  return type.is(Shape::number) ? csv_number(value.number()) : to_text(value, type, Style::in_expression);
}

}  // namespace

std::string exact_or_decimal(const Number& number, const Odds& odds) {
  return odds.is_approximate ? fmt::format("{:.9g}", number.approximately()) : number.to_text();
}

void set_odds(Json& json, const Game& game, const Odds& odds, const Type& type) {
  set_status(json, odds);
  json.set("outcomes", Json::array(odds.outcomes, [&](const Outcome& outcome) {
             const Number chance = odds.chance(outcome);
             return Json::object()
                 .set("text", to_text(outcome.value, type))
                 .set("chance", exact_or_decimal(chance, odds))
                 .set("approx", Json::of_chance(chance));
           }));
  if (!odds.is_resolved()) json.set("unresolved", exact_or_decimal(odds.unresolved_chance(), odds));
  if (const auto mean = type.is(Shape::number) ? odds.mean() : std::nullopt) {
    json.set("mean", exact_or_decimal(*mean, odds).append(suffix(type.measure)));
  }
  json.set("assumed", assumed_settings(game, odds.assumed));
  if (odds.ruled_out.empty()) return;
  json.set("ruled_out", Json::array(odds.ruled_out, [&](const RuledOut& throws) {
             return Json::object()
                 .set("assumption", throws.assumption->name)
                 .set_if_any("chance", throws.chance ? exact_or_decimal(*throws.chance, odds) : "");
           }));
}

Json odds_json(const Game& game, const Odds& odds, const Type& type) {
  Json json = Json::object();
  set_odds(json, game, odds, type);
  return json;
}

Json odds_table_json(const Game& game, const OddsTable& table, const Type& type) {
  Json cases = Json::array();
  for (const OddsTable::Case& one : table.cases) {
    Json json = Json::object().set("given", table.variations.settings_in(one.place));
    set_odds(json, game, *one.odds, type);
    cases.add(json);
  }
  Json json = Json::object();
  set_status(json, table.remarks);
  return json.set("cases", cases);
}

std::string odds_csv(const Odds& odds, const Type& type) {
  std::string text = csv_line({"outcome", odds.is_approximate ? "approximate chance" : "chance"});
  for (const Outcome& outcome : odds.outcomes)
    text += csv_line({csv_value(outcome.value, type), csv_share(outcome.weight, odds)});
  if (!odds.is_resolved()) text += csv_line({"no answer", csv_share(odds.unresolved.weight, odds)});
  return text;
}

std::string csv_outcomes(const Odds& odds, const Type& type, char separator) {
  std::string all;
  for (const Outcome& outcome : odds.outcomes) {
    all += fmt::format("{}{}: {}", all.empty() ? "" : "; ", to_text(outcome.value, type),
                       csv_number(odds.chance(outcome), separator));
  }
  return all;
}

std::vector<std::string> csv_case(const Variations& variations, std::size_t place) {
  std::vector<std::string> cells;
  cells.reserve(variations.names.size());
  for (std::size_t i = 0; i < variations.names.size(); ++i)
    cells.push_back(csv_value(variations.value_in(place, i), variations.names[i].type));
  return cells;
}

std::string odds_table_csv(const OddsTable& table, const Type& type) {
  const Odds& remarks = table.remarks;
  const std::set<Value> values = table.outcomes();
  std::vector<std::string> cells;
  for (const Variation& variation : table.variations.names) cells.push_back(variation.name);
  for (const Value& value : values) {
    cells.push_back((remarks.is_approximate ? "approximate chance of " : "chance of ") +
                    to_text(value, type));
  }
  if (!remarks.is_resolved()) cells.emplace_back("no answer");
  if (type.is(Shape::number)) cells.emplace_back("mean");
  std::string text = csv_line(cells);

  for (const OddsTable::Case& one : table.cases) {
    const OddsPtr& odds = one.odds;
    cells = csv_case(table.variations, one.place);
    for (const Value& value : values) cells.push_back(csv_share(odds->weight_of(value), *odds));
    if (!remarks.is_resolved()) cells.push_back(csv_share(odds->unresolved.weight, *odds));
    if (type.is(Shape::number)) {
      const auto mean = odds->mean();
      cells.push_back(mean ? csv_number(*mean) : "");
    }
    text += csv_line(cells);
  }
  return text;
}

}  // namespace adjutant::report
