#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/values/number.hpp"
#include "base/values/type.hpp"

namespace adjutant {

/// A run of numbers. An end that is left out is unlimited.
struct Interval {
  std::optional<Number> low;
  std::optional<Number> high;
  bool includes_low = true;
  bool includes_high = true;

  bool contains(const Number& number) const;
  bool operator==(const Interval&) const = default;
};

/// The values that a key cell matches. It serves every scalar type, since each is a number inside.
class KeySet {
public:
  KeySet() = default;
  explicit KeySet(std::vector<Interval> intervals);
  static KeySet all() { return KeySet({Interval{}}); }
  static KeySet only(const Number& number) { return between(number, number); }
  static KeySet between(const Number& low, const Number& high) { return KeySet({Interval{low, high}}); }
  /// From the type's least value to its greatest.
  static KeySet of(const Type& type);

  /// Ascending, and with something missing between each and the next.
  const std::vector<Interval>& intervals() const { return intervals_; }
  bool empty() const { return intervals_.empty(); }
  bool is_all() const { return intervals_.size() == 1 && !intervals_[0].low && !intervals_[0].high; }
  bool contains(const Number& number) const;

  /// Without what the type's shape rules out, whatever its range: for whole numbers, members and yes/no,
  /// it becomes runs of whole numbers with their ends included.
  KeySet tidied_for(const Type& type) const;

  friend KeySet operator|(const KeySet& a, const KeySet& b);
  friend KeySet operator&(const KeySet& a, const KeySet& b);
  friend KeySet operator-(const KeySet& a, const KeySet& b);
  bool operator==(const KeySet&) const = default;

private:
  KeySet complement() const;

  std::vector<Interval> intervals_;
};

/// As a key cell that reads back: `line, column`, `2, 5..6`, `over 6" and under 7"`, `any`.
std::string to_text(const KeySet& keys, const Type& type);

}  // namespace adjutant
