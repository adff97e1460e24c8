// The movers for other programs: JSON, and CSV for spreadsheets.

#include <algorithm>

#include "render/changes/movers.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/spreadsheet.hpp"

namespace adjutant::report {
namespace {

Json share_json(const Movers::Share& share) {
  Json json = Json::object().set("id", share.id);
  if (share.shift) json.set("shift", share.shift->to_text());
  return share.needs.empty() ? json : json.set("needs", share.needs);
}

Json mover_json(const Movers& movers, const Movers::Case& one) {
  Json json = Json::object().set("given", movers.variations.settings_in(one.place));
  if (one.shift) json.set("shift", one.shift->to_text());
  json.set("old", report::odds_json(*movers.before.game, *one.before, movers.before.type()))
      .set("new", report::odds_json(*movers.after.game, *one.after, movers.after.type()));
  return movers.has_shares ? json.set("changes", Json::array(one.shares, share_json)) : json;
}

Json left_out_json(const Movers::Version& version) {
  Json only = Json::object();
  for (const Variation& variation : version.unshared) {
    only.set(variation.name, Json::array(variation.values,
                                         [&](const Value& value) { return to_text(value, variation.type); }));
  }
  return Json::object()
      .set("only", only)
      .set("refused", version.refused)
      .set("findings", findings_json(version.first_refusal));
}

std::string csv_or_blank(const std::optional<Number>& number) {
  return number ? csv_number(*number) : "";
}

}  // namespace

Json movers_json(const Comparison& comparison, const Movers& movers) {
  Json json = Json::object();
  json.set("clauses", clauses_json(comparison))
      .set("cases_compared", movers.compared)
      .set("cases_moved", movers.moved)
      .set("cases_unanswered", movers.unanswered);
  if (movers.unanswered > 0) {
    Unresolved causes = movers.after.remarks.unresolved;
    causes.add_causes(movers.before.remarks.unresolved);
    json.set("needs", causes.missing.needs).set("not_given", causes.missing.not_given);
  }
  const auto leaves_out = [](const Movers::Version& version) {
    return version.refused > 0 || !version.unshared.empty();
  };
  if (leaves_out(movers.before) || leaves_out(movers.after))
    json.set("left_out",
             Json::object().set("old", left_out_json(movers.before)).set("new", left_out_json(movers.after)));
  return json.set("comparisons", Json::array(movers.cases, [&](const Movers::Case& one) {
                    return mover_json(movers, one);
                  }));
}

std::string movers_csv(const Movers& movers) {
  const Shifts::Sort sort = Shifts(movers.before.type(), movers.after.type()).sort();
  std::vector<std::string> ids;
  for (const Movers::Case& one : movers.cases) {
    for (const Movers::Share& share : one.shares) {
      if (std::find(ids.begin(), ids.end(), share.id) == ids.end()) ids.push_back(share.id);
    }
  }
  const auto figure = [&](const Odds& odds, const Type& type) {
    if (!odds.is_resolved()) return std::string(odds.unresolved.faults.empty() ? "?" : "fault");
    return sort == Shifts::Sort::of_chances ? csv_outcomes(odds, type) : csv_or_blank(odds.mean());
  };
  const std::string what = sort == Shifts::Sort::of_mean  ? "mean"
                           : sort == Shifts::Sort::of_yes ? "chance of yes"
                                                          : "odds";
  std::vector<std::string> cells;
  for (const Variation& variation : movers.variations.names) cells.push_back(variation.name);
  cells.insert(cells.end(), {"old " + what, "new " + what, "shift"});
  for (const std::string& id : ids) cells.push_back("from " + id);
  std::string text = csv_line(cells);
  for (const Movers::Case& one : movers.cases) {
    cells = csv_case(movers.variations, one.place);
    cells.insert(cells.end(), {figure(*one.before, movers.before.type()),
                               figure(*one.after, movers.after.type()), csv_or_blank(one.shift)});
    for (const std::string& id : ids) {
      const auto share = std::find_if(one.shares.begin(), one.shares.end(),
                                      [&](const Movers::Share& other) { return other.id == id; });
      cells.push_back(share == one.shares.end() ? "0" : csv_or_blank(share->shift));
    }
    text += csv_line(cells);
  }
  return text;
}

}  // namespace adjutant::report
