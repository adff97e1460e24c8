#pragma once

#include "engines/odds/distributions/atoms.hpp"

namespace adjutant::odds {

/// A way of reading a list or pool in parts: each item gives a partial result, and any two combine. A partial
/// result may be a stop, or `nothing` where there were no items.
enum class Fold : std::uint8_t {
  sum,
  count,
  min,
  max,
  any,
  all,
  /// Only where equal items are taken together.
  largest_set,
  /// Just whether a stop spoils it.
  stops,
  /// The items themselves.
  list,
  pool,
};

inline bool is_additive(Fold fold) {
  return fold <= Fold::count;
}
inline bool keeps_items(Fold fold) {
  return fold >= Fold::list;
}
inline Atom of_no_items(Fold fold) {
  return is_additive(fold) ? 0 : nothing;
}

/// `item` may be `nothing`, or a stop.
Atom of_item(Atoms& atoms, Fold fold, Atom item);
/// Of a whole list or pool, which may be unknown or a fault.
Atom of_items(Atoms& atoms, Fold fold, const Value& items);
/// Of `times` equal items, each of which gives `part`.
Atom of_copies(Atoms& atoms, Fold fold, Atom part, std::size_t times);

Atom combine_any(Atoms& atoms, Fold fold, Atom a, Atom b);
inline Atom combine(Atoms& atoms, Fold fold, Atom a, Atom b) {
  if (!is_small(a) || !is_small(b)) return combine_any(atoms, fold, a, b);
  if (is_additive(fold)) return atoms.of_whole(std::int64_t{a} + b);
  return (fold == Fold::min || fold == Fold::all) == (a < b) ? a : b;
}

}  // namespace adjutant::odds
