#pragma once

#include <cstdint>
#include <optional>

#include "base/values/key_set.hpp"

namespace adjutant::proof {

/// What is sure of a number whatever the situation. Most questions are settled by this alone.
struct Bounds {
  std::optional<Number> low;
  std::optional<Number> high;
  /// The number times this is whole; 0 if it may be any fraction.
  std::int64_t grain = 1;

  static Bounds only(const Number& number);
  static Bounds truth() { return {Number(0), Number(1)}; }

  bool is_single() const { return low && high && *low == *high; }
  bool is_truth() const { return grain == 1 && low && high && *low >= 0 && *high <= 1; }
  bool is_at_least(const Number& number) const { return low && *low >= number; }
  bool is_at_most(const Number& number) const { return high && *high <= number; }
  /// How many values there are, if they are few enough to count in a machine word.
  std::optional<std::int64_t> count() const;
  KeySet keys() const { return KeySet({Interval{low, high}}); }
  /// Those of `keys` that the number can take, in one form for each such set.
  KeySet clip(const KeySet& keys) const;
  /// The value nearest to 0.
  Number roundest() const;
};

Bounds either(const Bounds& a, const Bounds& b);
Bounds both(const Bounds& a, const Bounds& b);
Bounds operator+(const Bounds& a, const Bounds& b);
Bounds operator*(const Bounds& a, const Bounds& b);
/// Dividing by zero gives 0.
Bounds operator/(const Bounds& a, const Bounds& b);
Bounds floor_of(const Bounds& a);
Bounds least_of(const Bounds& a, const Bounds& b);
Bounds greatest_of(const Bounds& a, const Bounds& b);

/// 0 if either is, or if it would be too large.
std::int64_t common_grain(std::int64_t a, std::int64_t b);

}  // namespace adjutant::proof
