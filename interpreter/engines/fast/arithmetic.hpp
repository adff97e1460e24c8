#pragma once

#include <optional>
#include <vector>

#include "base/values/key_set.hpp"
#include "engines/fast/wires.hpp"

namespace adjutant::fast {

// A status is a wire that says what the plain evaluator would find: 0 for a known value, `unknown` for an
// unknown one, and anything with the bit `unsure` where only the evaluator can tell, as at a fault.
// Statuses combine bit by bit.
inline constexpr Wire unknown = Wire::one;
inline constexpr Wire unsure = Wire::two;

/// Exact, though not in lowest terms. Its denominator is at least 1, and mostly a constant.
struct Fraction {
  Wire numerator = Wire::zero;
  Wire denominator = Wire::one;

  bool is_whole() const { return denominator == Wire::one; }
};

/// Exact arithmetic for one operation of the rules. Where a result could outgrow a word, its operands are
/// kept within what is safe, and the status becomes unsure whenever that changes them.
class Arithmetic {
public:
  explicit Arithmetic(Wires& of) : wires(of) {}

  Wire status() const { return status_; }
  void add_status(Wire status) { status_ = wires.either(status_, status); }
  /// The status becomes unsure where `condition` is not 0.
  void doubt_if(Wire condition) { add_status(wires.select(condition, unsure, Wire::zero)); }

  Fraction constant(const Number& number);
  Fraction sum(const std::vector<Fraction>& addends);
  Fraction negated(Fraction x) { return {wires.sum({{x.numerator, -1}}), x.denominator}; }
  Fraction subtract(Fraction a, Fraction b) { return sum({a, negated(b)}); }
  Fraction multiply(Fraction a, Fraction b);
  Fraction divide(Fraction a, Fraction b);
  Fraction rounded_down(Fraction x) { return {wires.divide(x.numerator, x.denominator)}; }
  Fraction rounded_up(Fraction x) { return negated(rounded_down(negated(x))); }
  Fraction least(Fraction a, Fraction b);
  Fraction greatest(Fraction a, Fraction b);
  Fraction select(Wire condition, Fraction then, Fraction otherwise);
  Fraction pick(Wire index, std::vector<Fraction> options);

  Wire less(Fraction a, Fraction b);
  Wire at_most(Fraction a, Fraction b) { return wires.negation(less(b, a)); }
  Wire equal(Fraction a, Fraction b);
  Wire contains(const Interval& interval, Fraction x);
  Wire contains(const KeySet& keys, Fraction x);
  /// `x` as bounded by the range, or else unsure. With steps, it comes to have a constant denominator.
  Fraction within(const Range& range, Fraction x);

  Wires& wires;

private:
  Wire narrowed(Wire wire, std::int64_t magnitude);
  Wire product(Wire a, Wire b);
  /// Gives them all one denominator, if theirs are constants with a small common multiple.
  bool share_denominator(std::vector<Fraction>& fractions);
  std::pair<Wire, Wire> comparable(Fraction a, Fraction b);

  Wire status_ = Wire::zero;
};

}  // namespace adjutant::fast
