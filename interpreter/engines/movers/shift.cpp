#include "engines/movers/shift.hpp"

#include <algorithm>
#include <set>

#include "base/values/writing.hpp"

namespace adjutant {
namespace {

/// Whatever is remembered keeps its odds alive.
constexpr std::size_t most_known_outcomes = 500'000;

std::set<Code> fault_codes(const Odds& odds) {
  std::set<Code> codes;
  for (const Diagnostic& fault : odds.unresolved.faults) codes.insert(fault.code);
  return codes;
}

}  // namespace

std::optional<Value> carried_over(const Value& value, const Type& from, const Type& to) {
  if (from.shape != to.shape || from.measure != to.measure) return std::nullopt;
  if (from.is(Shape::kind)) {
    if (const auto place = to.kind->find(from.kind->members[value.index()])) return Number(*place);
    // Only the later of two versions knows both names of a renamed member.
    for (std::size_t place = 0; place < to.kind->members.size(); ++place) {
      if (from.kind->find(to.kind->members[place]) == value.index()) return Number(place);
    }
    return std::nullopt;
  }
  if (!value.has_items()) return value;
  if (from.record && from.record->fields.size() != to.record->fields.size()) return std::nullopt;
  std::vector<Value> items(value.items().size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto place = from.record ? to.record->find(from.record->fields[i].name) : i;
    if (!place) return std::nullopt;
    const auto item = from.record ? carried_over(value.items()[i], from.record->fields[i].type,
                                                 to.record->fields[*place].type)
                                  : carried_over(value.items()[i], *from.item, *to.item);
    if (!item) return std::nullopt;
    items[*place] = *item;
  }
  return to.is(Shape::pool) ? Value::pool(std::move(items)) : Value::of(std::move(items));
}

Shifts::Shifts(const Type& before, const Type& after) : before_(before), after_(after) {
  // The type of a `?` says nothing.
  const Type& known = after.is(Shape::any) ? before : after;
  if (!before.is(Shape::any) && (before.shape != known.shape || before.measure != known.measure)) return;
  if (known.is(Shape::number)) sort_ = Sort::of_mean;
  if (known.is(Shape::yes_no)) sort_ = Sort::of_yes;
}

const Movement& Shifts::between(const OddsPtr& before, const OddsPtr& after) {
  if (const auto known = known_.find({before, after}); known != known_.end()) return known->second;
  known_outcomes_ += 4 + before->outcomes.size() + after->outcomes.size();
  if (known_outcomes_ > most_known_outcomes) {
    known_.clear();
    known_outcomes_ = 0;
  }
  return known_[{before, after}] = work_out(*before, *after);
}

Movement Shifts::work_out(const Odds& before, const Odds& after) const {
  const bool are_whole = before.is_resolved() && after.is_resolved();
  Movement movement{before.is_resolved() != after.is_resolved() || fault_codes(before) != fault_codes(after)};
  if (sort_ == Sort::of_chances) {
    Number sum;
    for (const Chances& chances : side_by_side(before, after))
      sum = sum + std::max(chances.after - chances.before, chances.before - chances.after);
    movement.has_moved = movement.has_moved || !sum.is_zero();
    if (are_whole) movement.shift = sum / 2;
    return movement;
  }
  const bool has_same_total = before.total == after.total;
  const auto is_same = [&](const Outcome& a, const Outcome& b) {
    return a.value == b.value &&
           (has_same_total ? a.weight == b.weight : a.weight * after.total == b.weight * before.total);
  };
  movement.has_moved =
      movement.has_moved || !std::equal(before.outcomes.begin(), before.outcomes.end(),
                                        after.outcomes.begin(), after.outcomes.end(), is_same);
  if (are_whole) movement.shift = movement.has_moved ? *after.mean() - *before.mean() : Number();
  return movement;
}

std::vector<Shifts::Chances> Shifts::side_by_side(const Odds& before, const Odds& after) const {
  std::map<Value, Chances> shared;
  std::vector<Chances> lost;
  for (const Outcome& outcome : after.outcomes)
    shared[outcome.value] = {to_text(outcome.value, after_, Style::for_people), 0, after.chance(outcome)};
  for (const Outcome& outcome : before.outcomes) {
    const std::optional<Value> now = carried_over(outcome.value, before_, after_);
    Chances& chances = now ? shared[*now] : lost.emplace_back();
    if (chances.outcome.empty()) chances.outcome = to_text(outcome.value, before_, Style::for_people);
    chances.before = before.chance(outcome);
  }
  std::vector<Chances> all;
  all.reserve(shared.size() + lost.size());
  for (auto& outcome : shared) all.push_back(std::move(outcome.second));
  all.insert(all.end(), lost.begin(), lost.end());
  return all;
}

}  // namespace adjutant
