#include "engines/proof/solving/bounds.hpp"

#include <algorithm>
#include <numeric>

namespace adjutant::proof {
namespace {

using End = std::optional<Number>;

constexpr std::size_t most_bits = 256;
constexpr std::int64_t finest_grain = std::int64_t{1} << 50;

/// An end that has grown huge is let go, since squaring along a chain would double its length each time.
End kept_small(Number end) {
  return end.as_word() || end.bit_count() <= most_bits ? End(std::move(end)) : std::nullopt;
}

std::int64_t grain_product(std::int64_t a, std::int64_t b) {
  return a == 0 || b > finest_grain / a ? 0 : a * b;
}

End lesser(const End& a, const End& b) {
  return a && b ? End(std::min(*a, *b)) : std::nullopt;
}

End greater(const End& a, const End& b) {
  return a && b ? End(std::max(*a, *b)) : std::nullopt;
}

Bounds negated(const Bounds& a) {
  return {a.high ? End(-*a.high) : std::nullopt, a.low ? End(-*a.low) : std::nullopt, a.grain};
}

/// Of `a`, which is never negative, times `b`.
End highest_product(const Bounds& a, const Bounds& b) {
  if (b.is_at_most(0)) return kept_small(*a.low * *b.high);
  if (a.is_at_most(0)) return Number(0);
  return a.high && b.high ? kept_small(*a.high * *b.high) : std::nullopt;
}

/// Of 1 over `a`, which is never negative.
Bounds reciprocal(const Bounds& a) {
  if (a.is_at_most(0)) return Bounds::only(0);
  const bool can_be_zero = a.low->is_zero();
  Bounds result{a.high && !can_be_zero ? Number(1) / *a.high : Number(0), std::nullopt, 0};
  if (!can_be_zero) result.high = Number(1) / *a.low;
  if (can_be_zero && a.grain != 0) result.high = Number(a.grain);
  return result;
}

/// The parts of `a` from 0 up and from 0 down, the second negated. `a` has both.
std::pair<Bounds, Bounds> halves(const Bounds& a) {
  return {{Number(0), a.high, a.grain}, negated({a.low, Number(0), a.grain})};
}

}  // namespace

std::int64_t common_grain(std::int64_t a, std::int64_t b) {
  if (a == b) return a;
  return a == 0 || b == 0 ? 0 : grain_product(a / std::gcd(a, b), b);
}

Bounds Bounds::only(const Number& number) {
  const Integer grain = number.denominator();
  return {number, number, grain <= finest_grain ? grain.word() : 0};
}

std::optional<std::int64_t> Bounds::count() const {
  if (grain == 0 || !low || !high) return std::nullopt;
  return ((*high * grain).rounded_down() - (*low * grain).rounded_up() + 1).as_word();
}

KeySet Bounds::clip(const KeySet& keys) const {
  KeySet inside = keys & this->keys();
  return grain == 1 ? inside.tidied_for(Type::whole()) : inside;
}

Number Bounds::roundest() const {
  if (is_at_least(0)) return *low;
  return is_at_most(0) ? *high : Number(0);
}

Bounds either(const Bounds& a, const Bounds& b) {
  return {lesser(a.low, b.low), greater(a.high, b.high), common_grain(a.grain, b.grain)};
}

Bounds both(const Bounds& a, const Bounds& b) {
  Bounds result = a;
  if (b.low && !a.is_at_least(*b.low)) result.low = a.grain == 1 ? b.low->rounded_up() : *b.low;
  if (b.high && !a.is_at_most(*b.high)) result.high = a.grain == 1 ? b.high->rounded_down() : *b.high;
  return result;
}

Bounds operator+(const Bounds& a, const Bounds& b) {
  return {a.low && b.low ? kept_small(*a.low + *b.low) : std::nullopt,
          a.high && b.high ? kept_small(*a.high + *b.high) : std::nullopt, common_grain(a.grain, b.grain)};
}

Bounds operator*(const Bounds& a, const Bounds& b) {
  if (a.is_at_least(0)) {
    const End lowest = highest_product(a, negated(b));
    return {lowest ? End(-*lowest) : std::nullopt, highest_product(a, b), grain_product(a.grain, b.grain)};
  }
  if (a.is_at_most(0)) return negated(negated(a) * b);
  const auto [above, below] = halves(a);
  return either(above * b, negated(below * b));
}

Bounds operator/(const Bounds& a, const Bounds& b) {
  if (b.is_at_least(0)) return a * reciprocal(b);
  if (b.is_at_most(0)) return negated(a / negated(b));
  const auto [above, below] = halves(b);
  return either(a / above, negated(a / below));
}

Bounds floor_of(const Bounds& a) {
  return {a.low ? End(a.low->rounded_down()) : std::nullopt,
          a.high ? End(a.high->rounded_down()) : std::nullopt};
}

Bounds least_of(const Bounds& a, const Bounds& b) {
  const End high = a.high && b.high ? lesser(a.high, b.high) : a.high ? a.high : b.high;
  return {lesser(a.low, b.low), high, common_grain(a.grain, b.grain)};
}

Bounds greatest_of(const Bounds& a, const Bounds& b) {
  return negated(least_of(negated(a), negated(b)));
}

}  // namespace adjutant::proof
