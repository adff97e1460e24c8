#include "values/number.hpp"

namespace adjutant {

Number::Number(Integer numerator, Integer denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
  Integer common = gcd(numerator_, denominator_);
  if (denominator_.sign() < 0) common = -common;
  if (common == 1) return;
  numerator_ = floor_divide(numerator_, common);
  denominator_ = floor_divide(denominator_, common);
}

Number Number::add_fractions(const Number& a, const Number& b) {
  return {a.numerator_ * b.denominator_ + b.numerator_ * a.denominator_, a.denominator_ * b.denominator_};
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
