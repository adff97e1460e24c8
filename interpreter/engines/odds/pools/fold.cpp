#include "engines/odds/pools/fold.hpp"

#include "analysis/graph/functions.hpp"

namespace adjutant::odds {
namespace {

/// Reading comes after all else that is done with a pool.
constexpr std::uint32_t depth_of_reading = UINT32_MAX;

Atom of_both_lists(Atoms& atoms, Fold fold, const Value& a, const Value& b) {
  std::vector<Value> items;
  items.reserve(a.items().size() + b.items().size());
  items.insert(items.end(), a.items().begin(), a.items().end());
  items.insert(items.end(), b.items().begin(), b.items().end());
  return atoms.of(fold == Fold::pool ? Value::pool(std::move(items)) : Value::of(std::move(items)));
}

}  // namespace

Atom of_item(Atoms& atoms, Fold fold, Atom item) {
  if (item == nothing) return of_no_items(fold);
  if (atoms.is_stop(item)) return item;
  if (keeps_items(fold)) return atoms.list_of({&item, 1});
  if (fold == Fold::stops) return nothing;
  if (!is_small(item) && fold != Fold::any && fold != Fold::all) {
    const Value value = fold == Fold::count ? atoms.value(item) : settled(atoms.value(item));
    if (!value.is_known()) return atoms.stop(value, depth_of_reading);
  }
  return fold == Fold::count || fold == Fold::largest_set ? 1 : item;
}

Atom of_items(Atoms& atoms, Fold fold, const Value& items) {
  if (fold == Fold::sum && items.is_total()) return atoms.of(items.number());
  if (!items.has_items()) return atoms.stop(items.as_dice(), 1);
  if (keeps_items(fold)) return atoms.of(items);
  Atom result = of_no_items(fold);
  for (const Value& item : items.items())
    result = combine(atoms, fold, result, of_item(atoms, fold, atoms.of(item)));
  return result;
}

Atom of_copies(Atoms& atoms, Fold fold, Atom part, std::size_t times) {
  if (times == 0) return of_no_items(fold);
  if (times == 1 || part == nothing || atoms.is_stop(part)) return part;
  if (is_additive(fold) || fold == Fold::largest_set) {
    return is_small(part) ? atoms.of_whole(part * static_cast<std::int64_t>(times))
                          : atoms.of(atoms.value(part).number() * times);
  }
  return keeps_items(fold) ? atoms.of(Value::of(std::vector<Value>(times, atoms.value(part).items()[0])))
                           : part;
}

Atom combine_any(Atoms& atoms, Fold fold, Atom a, Atom b) {
  if (a == nothing || b == nothing) return a == nothing ? b : a;
  if (atoms.is_stop(a) || atoms.is_stop(b)) return atoms.first_stop(a, b);
  const Value left = atoms.value(a);
  const Value right = atoms.value(b);
  if (is_additive(fold)) return atoms.of(checked_size(left.number() + right.number(), {}));
  if (keeps_items(fold)) return of_both_lists(atoms, fold, left, right);
  if (fold == Fold::min || fold == Fold::max) return (fold == Fold::min) == (left < right) ? a : b;
  if (left.is_fault() && right.is_fault()) return std::max(a, b);
  Connective both(fold == Fold::any);
  if (!both.add(left)) both.add(right);
  return atoms.of(both.value());
}

}  // namespace adjutant::odds
