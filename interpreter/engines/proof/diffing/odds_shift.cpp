#include "engines/proof/diffing/odds_shift.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::proof {
namespace {

/// In the order of the new version, with an outcome that only the old one has where its own value puts it.
std::vector<OutcomeShift> merged(const Odds& before, const Type& old_type, const Odds& after,
                                 const Type& type) {
  std::vector<std::pair<Value, OutcomeShift>> rows;
  std::unordered_map<std::string, std::size_t> places;
  for (const Outcome& outcome : after.outcomes) {
    rows.emplace_back(outcome.value, OutcomeShift{to_text(outcome.value, type), 0, after.chance(outcome),
                                                  fields_of(outcome.value, type)});
    places.emplace(folded(rows.back().second.text), places.size());
  }
  for (const Outcome& outcome : before.outcomes) {
    const std::string text = to_text(outcome.value, old_type);
    const auto place = places.try_emplace(folded(text), rows.size()).first;
    if (place->second == rows.size()) {
      const auto member = type.is(Shape::kind) ? type.kind->find(text) : std::nullopt;
      rows.emplace_back(member ? Value(Number(*member)) : outcome.value,
                        OutcomeShift{.text = text, .fields = fields_of(outcome.value, old_type)});
    }
    rows[place->second].second.before = before.chance(outcome);
  }
  std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<OutcomeShift> outcomes;
  outcomes.reserve(rows.size());
  for (auto& row : rows) outcomes.push_back(std::move(row.second));
  return outcomes;
}

}  // namespace

std::optional<OddsShift> odds_shift(const Scene& before, const Scene& after, Meter& meter) {
  if (!before.rule->body->is_random && !after.rule->body->is_random) return std::nullopt;
  Odds was;
  Odds now;
  try {
    was = before.odds(meter);
    if (!was.unresolved.missing.needs.empty() || was.outcomes.empty()) return std::nullopt;
    now = after.odds(meter);
    if (!now.unresolved.missing.needs.empty() || now.outcomes.empty()) return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
  const Type& old_type = before.query.rule->type;
  const Type& type = after.query.rule->type;
  OddsShift shift{.query = after.question,
                  .given = after.settings(),
                  .outcomes = merged(was, old_type, now, type),
                  .unresolved_before = was.unresolved_chance(),
                  .unresolved_after = now.unresolved_chance()};
  if (old_type.is(Shape::number) && type.is(Shape::number)) {
    shift.mean_before = was.mean();
    shift.mean_after = now.mean();
  }
  const bool has_moved =
      std::any_of(shift.outcomes.begin(), shift.outcomes.end(),
                  [](const OutcomeShift& outcome) { return outcome.before != outcome.after; });
  return has_moved ? std::optional(std::move(shift)) : std::nullopt;
}

}  // namespace adjutant::proof
