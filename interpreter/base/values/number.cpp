#include "base/values/number.hpp"

namespace adjutant {

Number::Number(Integer numerator, Integer denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
  Integer common = gcd(numerator_, denominator_);
  if (denominator_.sign() < 0) common = -common;
  if (common == 1) return;
  numerator_ = floor_divide(numerator_, common);
  denominator_ = floor_divide(denominator_, common);
}

// Only a factor that the denominators share can cancel, which spares the gcd of two big numbers.
Number Number::add_fractions(const Number& a, const Number& b) {
  const Integer shared = gcd(a.denominator_, b.denominator_);
  const Integer a_only = floor_divide(a.denominator_, shared);
  const Integer b_only = floor_divide(b.denominator_, shared);
  Number sum(a.numerator_ * b_only + b.numerator_ * a_only, shared);
  if (!sum.is_zero()) sum.denominator_ *= a_only * b_only;
  return sum;
}

std::string Number::to_text() const {
  return is_whole() ? numerator_.to_text() : numerator_.to_text() + "/" + denominator_.to_text();
}

std::string Number::to_mixed_text() const {
  if (sign() < 0) return std::string("-").append((-*this).to_mixed_text());
  if (is_whole() || *this < 1) return to_text();
  return rounded_down().to_text() + " " + (*this - rounded_down()).to_text();
}

}  // namespace adjutant
