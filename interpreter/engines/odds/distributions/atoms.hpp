#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <unordered_map>

#include "base/values/value.hpp"

namespace adjutant::odds {

/// A value in one word, so that rows of values hash and compare cheaply. A small whole number is itself.
using Atom = std::int32_t;

inline constexpr Atom small_limit = 1 << 30;
/// In place of an item that a `where` left out, and the result of reading no items.
inline constexpr Atom nothing = -small_limit - 1;

inline bool is_small(std::int64_t number) {
  return number >= -small_limit && number < small_limit;
}

/// Numbers every other value. Unknowns and faults with the same causes get the same atom.
class Atoms {
public:
  Atoms();

  Atom of(const Value& value);
  Atom of_whole(std::int64_t whole) { return is_small(whole) ? static_cast<Atom>(whole) : of(Number(whole)); }
  Atom list_of(std::span<const Atom> items);
  Value value(Atom atom) const { return is_small(atom) ? Value(Number(atom)) : entry(atom).value; }
  bool is_known(Atom atom) const { return is_small(atom) || entry(atom).value.is_known(); }
  bool is_fault(Atom atom) const { return !is_small(atom) && entry(atom).value.is_fault(); }
  /// The unknown or fault that a stop stands for. Any other atom is itself.
  Atom unstopped(Atom atom) { return is_stop(atom) ? of(value(atom)) : atom; }
  bool is_less(Atom a, Atom b) const { return is_small(a) && is_small(b) ? a < b : value(a) < value(b); }

  /// In place of an item: an unknown or a fault that spoils its whole list or pool. `depth` counts the
  /// operations on the list up to there, from 1, since an earlier stop hides a later one.
  Atom stop(const Value& obstacle, std::uint32_t depth);
  std::uint32_t stop_depth(Atom atom) const { return is_small(atom) ? 0 : entry(atom).depth; }
  bool is_stop(Atom atom) const { return stop_depth(atom) != 0; }
  /// At least one of them is a stop.
  Atom first_stop(Atom a, Atom b);

  std::size_t bytes() const { return bytes_; }

private:
  struct Entry {
    Value value;
    std::uint32_t depth = 0;
  };
  const Entry& entry(Atom atom) const { return entries_[static_cast<std::size_t>(nothing - atom)]; }

  std::deque<Entry> entries_;
  std::unordered_multimap<std::uint64_t, Atom> by_hash_;
  std::size_t bytes_ = 0;
};

}  // namespace adjutant::odds
