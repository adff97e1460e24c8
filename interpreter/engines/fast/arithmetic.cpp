#include "engines/fast/arithmetic.hpp"

#include <algorithm>
#include <numeric>

namespace adjutant::fast {
namespace {

/// The product of two such is a wire.
constexpr std::int64_t half_width = std::int64_t{1} << 30;

}  // namespace

Wire Arithmetic::narrowed(Wire wire, std::int64_t magnitude) {
  if (wires.magnitude(wire) <= magnitude) return wire;
  const Wire kept = wires.clamp(wire, -magnitude, magnitude);
  doubt_if(wires.negation(wires.equal(kept, wire)));
  return kept;
}

Wire Arithmetic::product(Wire a, Wire b) {
  if (wires.magnitude(a) > wires.magnitude(b)) std::swap(a, b);
  if (a == Wire::zero) return a;
  // Some room is left, so that a sum of products need not be narrowed again.
  constexpr std::int64_t room = largest_wire >> 4;
  if (a == Wire::one || wires.magnitude(b) <= largest_wire / wires.magnitude(a)) return wires.multiply(a, b);
  a = narrowed(a, half_width >> 2);
  return wires.multiply(a, narrowed(b, room / wires.magnitude(a)));
}

Fraction Arithmetic::constant(const Number& number) {
  const std::optional<Word> word = Word::of(number);
  if (!word || word->numerator > largest_wire || word->numerator < -largest_wire ||
      word->denominator > largest_wire) {
    add_status(unsure);
    return {};
  }
  return {wires.constant(word->numerator), wires.constant(word->denominator)};
}

bool Arithmetic::share_denominator(std::vector<Fraction>& fractions) {
  const auto differs = [&](const Fraction& x) { return x.denominator != fractions[0].denominator; };
  if (std::none_of(fractions.begin(), fractions.end(), differs)) return true;
  std::int64_t common = 1;
  for (const Fraction& x : fractions) {
    const auto denominator = wires.value_of(x.denominator);
    if (!denominator || *denominator > half_width) return false;
    common = std::lcm(common, *denominator);
    if (common > half_width) return false;
  }
  for (Fraction& x : fractions) {
    const Wire scale = wires.constant(common / *wires.value_of(x.denominator));
    x = {product(x.numerator, scale), wires.constant(common)};
  }
  return true;
}

Fraction Arithmetic::sum(const std::vector<Fraction>& addends) {
  if (addends.empty()) return {};
  std::vector<Fraction> alike = addends;
  if (!share_denominator(alike)) {
    Fraction total = addends[0];
    for (std::size_t i = 1; i < addends.size(); ++i) {
      std::vector<Fraction> two{total, addends[i]};
      if (!share_denominator(two)) {
        const Wire denominator = product(total.denominator, addends[i].denominator);
        two = {{product(total.numerator, addends[i].denominator), denominator},
               {product(addends[i].numerator, total.denominator), denominator}};
      }
      total = sum(two);
    }
    return total;
  }
  const std::int64_t share = largest_wire / 2 / static_cast<std::int64_t>(alike.size());
  std::vector<Addend> numerators;
  numerators.reserve(alike.size());
  for (const Fraction& x : alike) {
    const bool fits = wires.magnitude(x.numerator) <= share;
    numerators.push_back({fits ? x.numerator : narrowed(x.numerator, share >> 4)});
  }
  return {wires.sum(std::move(numerators)), alike[0].denominator};
}

Fraction Arithmetic::multiply(Fraction a, Fraction b) {
  // Cancelling constants keeps `50% of x` and `x / 1"` as small as they can be.
  for (auto [above, below] :
       {std::pair(&a.numerator, &b.denominator), std::pair(&b.numerator, &a.denominator)}) {
    const auto top = wires.value_of(*above);
    const auto bottom = wires.value_of(*below);
    if (!top || !bottom) continue;
    const std::int64_t common = std::gcd(*top, *bottom);
    *above = wires.constant(*top / common);
    *below = wires.constant(*bottom / common);
  }
  return {product(a.numerator, b.numerator), product(a.denominator, b.denominator)};
}

Fraction Arithmetic::divide(Fraction a, Fraction b) {
  doubt_if(wires.is_zero(b.numerator));
  const Wire is_negative = wires.less(b.numerator, Wire::zero);
  const Wire size = wires.greatest(b.numerator, wires.sum({{b.numerator, -1}}));
  return multiply(a, {wires.select(is_negative, wires.sum({{b.denominator, -1}}), b.denominator),
                      wires.greatest(size, Wire::one)});
}

std::pair<Wire, Wire> Arithmetic::comparable(Fraction a, Fraction b) {
  std::vector<Fraction> two{a, b};
  if (share_denominator(two)) return {two[0].numerator, two[1].numerator};
  return {product(a.numerator, b.denominator), product(b.numerator, a.denominator)};
}

Wire Arithmetic::less(Fraction a, Fraction b) {
  const auto sides = comparable(a, b);
  return wires.less(sides.first, sides.second);
}

Wire Arithmetic::equal(Fraction a, Fraction b) {
  const auto sides = comparable(a, b);
  return wires.equal(sides.first, sides.second);
}

Fraction Arithmetic::least(Fraction a, Fraction b) {
  std::vector<Fraction> two{a, b};
  if (!share_denominator(two)) return select(less(a, b), a, b);
  return {wires.least(two[0].numerator, two[1].numerator), two[0].denominator};
}

Fraction Arithmetic::greatest(Fraction a, Fraction b) {
  std::vector<Fraction> two{a, b};
  if (!share_denominator(two)) return select(less(a, b), b, a);
  return {wires.greatest(two[0].numerator, two[1].numerator), two[0].denominator};
}

Fraction Arithmetic::select(Wire condition, Fraction then, Fraction otherwise) {
  return pick(condition, {otherwise, then});
}

Fraction Arithmetic::pick(Wire index, std::vector<Fraction> options) {
  if (!wires.value_of(index)) share_denominator(options);
  std::vector<Wire> numerators;
  std::vector<Wire> denominators;
  for (const Fraction& option : options) {
    numerators.push_back(option.numerator);
    denominators.push_back(option.denominator);
  }
  return {wires.pick(index, numerators), wires.pick(index, denominators)};
}

Wire Arithmetic::contains(const Interval& interval, Fraction x) {
  const bool is_closed = interval.includes_low && interval.includes_high;
  if (is_closed && interval.low && interval.low == interval.high) return equal(x, constant(*interval.low));
  Wire inside = Wire::one;
  if (interval.low) {
    const Fraction low = constant(*interval.low);
    inside = interval.includes_low ? at_most(low, x) : less(low, x);
  }
  if (!interval.high) return inside;
  const Fraction high = constant(*interval.high);
  return wires.both(inside, interval.includes_high ? at_most(x, high) : less(x, high));
}

Wire Arithmetic::contains(const KeySet& keys, Fraction x) {
  Wire inside = Wire::zero;
  for (const Interval& interval : keys.intervals()) inside = wires.either(inside, contains(interval, x));
  return inside;
}

Fraction Arithmetic::within(const Range& range, Fraction x) {
  if (range.step) {
    const Fraction start = constant(range.low.value_or(0));
    const Fraction step = constant(*range.step);
    const Fraction steps = divide(subtract(x, start), step);
    const Fraction whole_steps = rounded_down(steps);
    doubt_if(wires.negation(equal(steps, whole_steps)));
    x = sum({start, multiply(whole_steps, step)});
  }
  doubt_if(wires.negation(contains(Interval{range.low, range.high}, x)));
  const auto denominator = wires.value_of(x.denominator);
  if (!denominator || !range.low || !range.high) return x;
  const Fraction low = constant((*range.low * *denominator).rounded_down());
  const Fraction high = constant((*range.high * *denominator).rounded_up());
  return {wires.least(wires.greatest(x.numerator, low.numerator), high.numerator), x.denominator};
}

}  // namespace adjutant::fast
