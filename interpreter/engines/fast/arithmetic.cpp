#include "engines/fast/arithmetic.hpp"

#include <algorithm>
#include <numeric>

namespace adjutant::fast {
namespace {

/// The product of two such is a term.
constexpr std::int64_t half_width = std::int64_t{1} << 30;

}  // namespace

Term Arithmetic::narrowed(Term term, std::int64_t magnitude) {
  if (terms.magnitude(term) <= magnitude) return term;
  const Term kept = terms.clamp(term, -magnitude, magnitude);
  doubt_if(terms.negation(terms.equal(kept, term)));
  return kept;
}

Term Arithmetic::product(Term a, Term b) {
  if (terms.magnitude(a) > terms.magnitude(b)) std::swap(a, b);
  if (a == Term::zero) return a;
  // Some room is left, so that a sum of products need not be narrowed again.
  constexpr std::int64_t room = largest_term >> 4;
  if (a == Term::one || terms.magnitude(b) <= largest_term / terms.magnitude(a)) return terms.multiply(a, b);
  a = narrowed(a, half_width >> 2);
  return terms.multiply(a, narrowed(b, room / terms.magnitude(a)));
}

Fraction Arithmetic::constant(const Number& number) {
  const std::optional<Word> word = Word::of(number);
  if (!word || word->numerator > largest_term || word->numerator < -largest_term ||
      word->denominator > largest_term) {
    add_status(unsure);
    return {};
  }
  return {terms.constant(word->numerator), terms.constant(word->denominator)};
}

bool Arithmetic::share_denominator(std::vector<Fraction>& fractions) {
  const auto differs = [&](const Fraction& x) { return x.denominator != fractions[0].denominator; };
  if (std::none_of(fractions.begin(), fractions.end(), differs)) return true;
  std::int64_t common = 1;
  for (const Fraction& x : fractions) {
    const auto denominator = terms.value_of(x.denominator);
    if (!denominator || *denominator > half_width) return false;
    common = std::lcm(common, *denominator);
    if (common > half_width) return false;
  }
  for (Fraction& x : fractions) {
    const Term scale = terms.constant(common / *terms.value_of(x.denominator));
    x = {product(x.numerator, scale), terms.constant(common)};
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
        const Term denominator = product(total.denominator, addends[i].denominator);
        two = {{product(total.numerator, addends[i].denominator), denominator},
               {product(addends[i].numerator, total.denominator), denominator}};
      }
      total = sum(two);
    }
    return total;
  }
  const std::int64_t share = largest_term / 2 / static_cast<std::int64_t>(alike.size());
  std::vector<Addend> numerators;
  numerators.reserve(alike.size());
  for (const Fraction& x : alike) {
    const bool fits = terms.magnitude(x.numerator) <= share;
    numerators.push_back({fits ? x.numerator : narrowed(x.numerator, share >> 4)});
  }
  return {terms.sum(std::move(numerators)), alike[0].denominator};
}

Fraction Arithmetic::multiply(Fraction a, Fraction b) {
  // Cancelling constants keeps `50% of x` and `x / 1"` as small as they can be.
  for (auto [above, below] :
       {std::pair(&a.numerator, &b.denominator), std::pair(&b.numerator, &a.denominator)}) {
    const auto top = terms.value_of(*above);
    const auto bottom = terms.value_of(*below);
    if (!top || !bottom) continue;
    const std::int64_t common = std::gcd(*top, *bottom);
    *above = terms.constant(*top / common);
    *below = terms.constant(*bottom / common);
  }
  return {product(a.numerator, b.numerator), product(a.denominator, b.denominator)};
}

Fraction Arithmetic::divide(Fraction a, Fraction b) {
  doubt_if(terms.is_zero(b.numerator));
  const Term is_negative = terms.less(b.numerator, Term::zero);
  const Term size = terms.greatest(b.numerator, terms.sum({{b.numerator, -1}}));
  return multiply(a, {terms.select(is_negative, terms.sum({{b.denominator, -1}}), b.denominator),
                      terms.greatest(size, Term::one)});
}

std::pair<Term, Term> Arithmetic::comparable(Fraction a, Fraction b) {
  std::vector<Fraction> two{a, b};
  if (share_denominator(two)) return {two[0].numerator, two[1].numerator};
  return {product(a.numerator, b.denominator), product(b.numerator, a.denominator)};
}

Term Arithmetic::less(Fraction a, Fraction b) {
  const auto sides = comparable(a, b);
  return terms.less(sides.first, sides.second);
}

Term Arithmetic::equal(Fraction a, Fraction b) {
  const auto sides = comparable(a, b);
  return terms.equal(sides.first, sides.second);
}

Fraction Arithmetic::least(Fraction a, Fraction b) {
  std::vector<Fraction> two{a, b};
  if (!share_denominator(two)) return select(less(a, b), a, b);
  return {terms.least(two[0].numerator, two[1].numerator), two[0].denominator};
}

Fraction Arithmetic::greatest(Fraction a, Fraction b) {
  std::vector<Fraction> two{a, b};
  if (!share_denominator(two)) return select(less(a, b), b, a);
  return {terms.greatest(two[0].numerator, two[1].numerator), two[0].denominator};
}

Fraction Arithmetic::select(Term condition, Fraction then, Fraction otherwise) {
  return pick(condition, {otherwise, then});
}

Fraction Arithmetic::pick(Term index, std::vector<Fraction> options) {
  if (!terms.value_of(index)) share_denominator(options);
  std::vector<Term> numerators;
  std::vector<Term> denominators;
  for (const Fraction& option : options) {
    numerators.push_back(option.numerator);
    denominators.push_back(option.denominator);
  }
  return {terms.pick(index, numerators), terms.pick(index, denominators)};
}

Term Arithmetic::contains(const Interval& interval, Fraction x) {
  const bool is_closed = interval.includes_low && interval.includes_high;
  if (is_closed && interval.low && interval.low == interval.high) return equal(x, constant(*interval.low));
  Term inside = Term::one;
  if (interval.low) {
    const Fraction low = constant(*interval.low);
    inside = interval.includes_low ? at_most(low, x) : less(low, x);
  }
  if (!interval.high) return inside;
  const Fraction high = constant(*interval.high);
  return terms.both(inside, interval.includes_high ? at_most(x, high) : less(x, high));
}

Term Arithmetic::contains(const KeySet& keys, Fraction x) {
  Term inside = Term::zero;
  for (const Interval& interval : keys.intervals()) inside = terms.either(inside, contains(interval, x));
  return inside;
}

Fraction Arithmetic::within(const Range& range, Fraction x) {
  if (range.step) {
    const Fraction start = constant(range.low.value_or(0));
    const Fraction step = constant(*range.step);
    const Fraction steps = divide(subtract(x, start), step);
    const Fraction whole_steps = rounded_down(steps);
    doubt_if(terms.negation(equal(steps, whole_steps)));
    x = sum({start, multiply(whole_steps, step)});
  }
  doubt_if(terms.negation(contains(Interval{range.low, range.high}, x)));
  const auto denominator = terms.value_of(x.denominator);
  if (!denominator || !range.low || !range.high) return x;
  const Fraction low = constant((*range.low * *denominator).rounded_down());
  const Fraction high = constant((*range.high * *denominator).rounded_up());
  return {terms.least(terms.greatest(x.numerator, low.numerator), high.numerator), x.denominator};
}

}  // namespace adjutant::fast
