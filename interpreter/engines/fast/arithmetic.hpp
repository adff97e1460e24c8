#pragma once

#include <optional>
#include <vector>

#include "base/values/key_set.hpp"
#include "engines/fast/terms.hpp"

namespace adjutant::fast {

// A status is a term that says what the plain evaluator would find: 0 for a known value, `unknown` for an
// unknown one, and anything with the bit `unsure` where only the evaluator can tell, as at a fault.
// Statuses combine bit by bit.
inline constexpr Term unknown = Term::one;
inline constexpr Term unsure = Term::two;

/// Exact, though not in lowest terms. Its denominator is at least 1, and mostly a constant.
struct Fraction {
  Term numerator = Term::zero;
  Term denominator = Term::one;

  bool is_whole() const { return denominator == Term::one; }
};

/// Exact arithmetic for one operation of the rules. Where a result could outgrow a word, its operands are
/// kept within what is safe, and the status becomes unsure whenever that changes them.
class Arithmetic {
public:
  explicit Arithmetic(Terms& of) : terms(of) {}

  Term status() const { return status_; }
  void add_status(Term status) { status_ = terms.either(status_, status); }
  /// The status becomes unsure where `condition` is not 0.
  void doubt_if(Term condition) { add_status(terms.select(condition, unsure, Term::zero)); }

  Fraction constant(const Number& number);
  Fraction sum(const std::vector<Fraction>& addends);
  Fraction negated(Fraction x) { return {terms.sum({{x.numerator, -1}}), x.denominator}; }
  Fraction subtract(Fraction a, Fraction b) { return sum({a, negated(b)}); }
  Fraction multiply(Fraction a, Fraction b);
  Fraction divide(Fraction a, Fraction b);
  Fraction rounded_down(Fraction x) { return {terms.divide(x.numerator, x.denominator)}; }
  Fraction rounded_up(Fraction x) { return negated(rounded_down(negated(x))); }
  Fraction least(Fraction a, Fraction b);
  Fraction greatest(Fraction a, Fraction b);
  Fraction select(Term condition, Fraction then, Fraction otherwise);
  Fraction pick(Term index, std::vector<Fraction> options);

  Term less(Fraction a, Fraction b);
  Term at_most(Fraction a, Fraction b) { return terms.negation(less(b, a)); }
  Term equal(Fraction a, Fraction b);
  Term contains(const Interval& interval, Fraction x);
  Term contains(const KeySet& keys, Fraction x);
  /// `x` as bounded by the range, or else unsure. With steps, it comes to have a constant denominator.
  Fraction within(const Range& range, Fraction x);

  Terms& terms;

private:
  Term narrowed(Term term, std::int64_t magnitude);
  Term product(Term a, Term b);
  /// Gives them all one denominator, if theirs are constants with a small common multiple.
  bool share_denominator(std::vector<Fraction>& fractions);
  std::pair<Term, Term> comparable(Fraction a, Fraction b);

  Term status_ = Term::zero;
};

}  // namespace adjutant::fast
