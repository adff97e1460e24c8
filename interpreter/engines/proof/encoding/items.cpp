#include "engines/proof/encoding/items.hpp"

#include <algorithm>

#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

Bounds up_to_most(const Terms& terms, Term count) {
  return {Number(0), terms.bounds(count).high};
}

Term is_less(Terms& terms, const Symbolic& a, const Symbolic& b, const Type& type) {
  if (type.has_items()) throw TooLarge();
  if (!type.is(Shape::record)) return terms.less(a.value, b.value);
  Term less = no;
  for (std::size_t i = type.record->fields.size(); i-- > 0;) {
    const Type& field = type.record->fields[i].type;
    const Term ties = are_equal(terms, a.field(i), b.field(i), field);
    less = terms.choice(ties, less, is_less(terms, a.field(i), b.field(i), field));
  }
  return less;
}

/// For each run, how many items come before it once they are sorted.
TermList places_when_sorted(Terms& terms, const Symbolic& items, bool from_top, const Type& item) {
  const std::vector<Part>& parts = items.parts();
  std::vector<TermList> before(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (std::size_t j = i + 1; j < parts.size(); ++j) {
      const Term overtakes = is_less(terms, parts[from_top ? i : j].item, parts[from_top ? j : i].item, item);
      before[i].push_back(terms.choice(overtakes, parts[j].count, zero));
      before[j].push_back(terms.choice(overtakes, zero, parts[i].count));
    }
  }
  TermList places;
  places.reserve(before.size());
  for (const TermList& counts : before)
    places.push_back(terms.narrowed(terms.total(counts), up_to_most(terms, items.value)));
  return places;
}

Symbolic at_sorted_place(Terms& terms, const Symbolic& items, const TermList& places, Term place) {
  std::vector<Offer> offers;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Part& part = items.parts()[i];
    const Term has_begun = terms.at_most(places[i], place);
    offers.push_back({terms.both(has_begun, terms.less(place, terms.add(places[i], part.count))), part.item});
  }
  return first_of(terms, offers);
}

Term lists_are_equal(Terms& terms, const Symbolic& a, const Symbolic& b, const Type& item) {
  TermList equalities{terms.equal(a.value, b.value)};
  const std::int64_t longest = equalities[0] == no ? 0 : most_separate(terms, terms.least(a.value, b.value));
  for (std::int64_t i = 0; i < longest; ++i) {
    const Term place = terms.constant(i);
    const Symbolic left = item_at(terms, a, place);
    const Term matches = are_equal(terms, left, item_at(terms, b, place), item);
    equalities.push_back(terms.either(terms.at_most(a.value, place), matches));
  }
  return terms.all(std::move(equalities));
}

Term pools_are_equal(Terms& terms, const Symbolic& a, const Symbolic& b, const Type& item) {
  TermList equalities{terms.equal(a.value, b.value)};
  for (const Part& part : a.parts()) {
    const Term here = times_held(terms, a, part.item, item);
    equalities.push_back(terms.equal(here, times_held(terms, b, part.item, item)));
  }
  return terms.all(std::move(equalities));
}

}  // namespace

std::int64_t most_separate(const Terms& terms, Term count) {
  const Bounds& bounds = terms.bounds(count);
  if (!bounds.is_at_most(most::separate_items)) throw TooLarge();
  return bounds.is_at_most(0) ? 0 : *bounds.high->rounded_down().as_word();
}

Symbolic some_items(Terms& terms, std::vector<Part> parts, Term most) {
  TermList counts;
  counts.reserve(parts.size());
  for (const Part& part : parts) counts.push_back(part.count);
  return items_of(std::move(parts), terms.capped(terms.total(counts), most));
}

Term are_equal(Terms& terms, const Symbolic& a, const Symbolic& b, const Type& type) {
  if (a.held == b.held) return terms.equal(a.value, b.value);
  if (type.is(Shape::list)) return lists_are_equal(terms, a, b, *type.item);
  if (type.is(Shape::pool)) return pools_are_equal(terms, a, b, *type.item);
  if (!type.is(Shape::record)) return terms.equal(a.value, b.value);
  TermList equalities;
  for (std::size_t i = 0; i < type.record->fields.size(); ++i)
    equalities.push_back(are_equal(terms, a.field(i), b.field(i), type.record->fields[i].type));
  return terms.all(std::move(equalities));
}

Term times_held(Terms& terms, const Symbolic& items, const Symbolic& wanted, const Type& item) {
  TermList counts;
  for (const Part& part : items.parts())
    counts.push_back(terms.choice(are_equal(terms, part.item, wanted, item), part.count, zero));
  return terms.narrowed(terms.total(counts), up_to_most(terms, items.value));
}

Term sum_of(Terms& terms, const Symbolic& items) {
  if (items.parts().empty()) return zero;
  TermList amounts;
  Bounds each = terms.bounds(items.parts().front().item.value);
  for (const Part& part : items.parts()) {
    amounts.push_back(terms.product(part.count, part.item.value));
    each = either(each, terms.bounds(part.item.value));
  }
  return terms.narrowed(terms.total(amounts), terms.bounds(items.value) * each);
}

Term extreme_of(Terms& terms, const Symbolic& items, bool wants_greatest) {
  std::optional<Term> best;
  Term has_any = no;
  for (const Part& part : items.parts()) {
    const Term next = part.item.value;
    const Term is_there = terms.is_positive(part.count);
    if (best) {
      const Term better = wants_greatest ? terms.greatest(*best, next) : terms.least(*best, next);
      best = terms.choice(is_there, terms.choice(has_any, better, next), *best);
    } else {
      best = next;
    }
    has_any = terms.either(has_any, is_there);
  }
  return best.value_or(zero);
}

Term largest_set(Terms& terms, const Symbolic& items, const Type& item) {
  Term largest = terms.least(items.value, one);
  for (const Part& part : items.parts())
    largest = terms.greatest(largest, times_held(terms, items, part.item, item));
  return largest;
}

Symbolic item_at(Terms& terms, const Symbolic& list, Term place) {
  std::vector<Offer> offers;
  Term passed = zero;
  for (const Part& part : list.parts()) {
    passed = terms.add(passed, part.count);
    offers.push_back({terms.less(place, passed), part.item});
    if (offers.back().guard == yes) break;
  }
  return first_of(terms, offers);
}

Symbolic nth_highest(Terms& terms, const Symbolic& items, Term place, const Type& item) {
  return at_sorted_place(terms, items, places_when_sorted(terms, items, true, item), place);
}

Symbolic kept(Terms& terms, const Symbolic& items, Term count, bool from_top, bool drops, const Type& item) {
  const TermList places = places_when_sorted(terms, items, from_top, item);
  std::vector<Part> parts = items.parts();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Term all = parts[i].count;
    const Term taken = terms.bounds(all).is_truth()
                           ? terms.both(all, terms.less(places[i], count))
                           : terms.clamp(terms.subtract(count, places[i]), zero, all);
    parts[i].count = drops ? terms.narrowed(terms.subtract(all, taken), up_to_most(terms, all)) : taken;
  }
  const Term size =
      drops ? terms.greatest(zero, terms.subtract(items.value, count)) : terms.least(items.value, count);
  return items_of(std::move(parts), size);
}

Symbolic ascending(Terms& terms, const Symbolic& pool, const Type& item) {
  std::vector<Part> parts = pool.parts();
  const auto is_fixed = [&](const Part& part) { return terms.is_constant(part.item.value); };
  if (item.is_scalar() && std::all_of(parts.begin(), parts.end(), is_fixed)) {
    std::stable_sort(parts.begin(), parts.end(), [&](const Part& a, const Part& b) {
      return terms.number(a.item.value) < terms.number(b.item.value);
    });
    return items_of(std::move(parts), pool.value);
  }
  const TermList places = places_when_sorted(terms, pool, false, item);
  parts.clear();
  for (std::int64_t i = 0, most = most_separate(terms, pool.value); i < most; ++i) {
    const Term place = terms.constant(i);
    parts.push_back({at_sorted_place(terms, pool, places, place), terms.less(place, pool.value)});
  }
  return items_of(std::move(parts), pool.value);
}

Symbolic whole_range(Terms& terms, Term low, Term high) {
  const Term size = terms.greatest(zero, terms.plus(terms.subtract(high, low), 1));
  std::vector<Part> parts;
  for (std::int64_t i = 0, most = most_separate(terms, size); i < most; ++i) {
    const Term next = terms.plus(low, i);
    parts.push_back({scalar(next), terms.at_most(next, high)});
  }
  return items_of(std::move(parts), size);
}

Term is_within(Terms& terms, Term number, const Range& range) {
  const Term is_between = terms.among(number, KeySet({Interval{range.low, range.high}}));
  if (!range.step) return is_between;
  const Term steps = terms.times(terms.plus(number, -range.low.value_or(0)), Number(1) / *range.step);
  return terms.both(is_between, terms.equal(steps, terms.floor(steps)));
}

Term fits(Terms& terms, const Symbolic& symbol, const Type& type) {
  TermList conditions;
  if (type.range) conditions.push_back(is_within(terms, symbol.value, *type.range));
  if (type.bound) conditions.push_back(terms.among(symbol.value, up_to(*type.bound)));
  if (type.has_items() && type.item->is_limited()) {
    for (const Part& part : symbol.parts())
      conditions.push_back(
          terms.choice(terms.is_positive(part.count), fits(terms, part.item, *type.item), yes));
  }
  return terms.choice(is_known(terms, symbol.status), terms.all(std::move(conditions)), yes);
}

Symbolic fitted(Terms& terms, Symbolic symbol, const Type& type) {
  if (type.range && type.range->high)
    symbol.value = terms.least(symbol.value, terms.constant(*type.range->high));
  if (type.range && type.range->low)
    symbol.value = terms.greatest(symbol.value, terms.constant(*type.range->low));
  if (!type.has_items() || !type.item->is_limited()) return symbol;
  std::vector<Part> parts = symbol.parts();
  for (Part& part : parts) part.item = fitted(terms, part.item, *type.item);
  return then(terms, symbol.status, items_of(std::move(parts), symbol.value));
}

}  // namespace adjutant::proof
