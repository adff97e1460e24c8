#include "base/values/number.hpp"

namespace adjutant {

bool Number::Parts::operator==(const Parts& other) const = default;

Number::Number(Parts&& parts) {
  const bool fits = parts.numerator.is_word() && parts.denominator == 1;
  word_ = fits ? parts.numerator.word() : parts.numerator.sign();
  if (!fits) parts_ = new Parts(std::move(parts));
}

Number::Number(Integer whole) : Number(Parts{std::move(whole)}) {}

Number::Number(Integer numerator, Integer denominator)
    : Number(in_lowest_terms({std::move(numerator), std::move(denominator)})) {}

const Number::Parts& Number::parts(Parts& spare) const {
  return is_word() ? spare = {word_} : *parts_;
}

Number::Parts* Number::clone(const Parts& parts) {
  return new Parts(parts);
}

void Number::destroy(Parts* parts) {
  delete parts;
}

Number::Parts Number::in_lowest_terms(Parts parts) {
  Integer common = gcd(parts.numerator, parts.denominator);
  if (parts.denominator.sign() < 0) common = -common;
  if (common == 1) return parts;
  divide_exactly(parts.numerator, common);
  divide_exactly(parts.denominator, common);
  return parts;
}

Number Number::floor_of(const Parts& parts) {
  return floor_divide(parts.numerator, parts.denominator);
}

Number Number::negated(const Parts& parts) {
  return Number(Parts{-parts.numerator, parts.denominator});
}

std::uint64_t Number::hash_of(const Parts& parts) {
  return parts.numerator.hash() + (parts.denominator.hash() - 1) * 0x9E3779B97F4A7C15U;
}

// Only a factor that the denominators share can cancel, which spares the gcd of two big numbers.
Number Number::add_parts(const Number& a, const Number& b) {
  Parts spare[2];
  const Parts& x = a.parts(spare[0]);
  const Parts& y = b.parts(spare[1]);
  if (x.denominator == 1 && y.denominator == 1) return x.numerator + y.numerator;
  const Integer shared = gcd(x.denominator, y.denominator);
  const Integer x_only = floor_divide(x.denominator, shared);
  const Integer y_only = floor_divide(y.denominator, shared);
  Parts sum = in_lowest_terms({x.numerator * y_only + y.numerator * x_only, shared});
  if (!sum.numerator.is_zero()) sum.denominator *= x_only * y_only;
  return Number(std::move(sum));
}

Number Number::multiply_parts(const Number& a, const Number& b) {
  Parts spare[2];
  const Parts& x = a.parts(spare[0]);
  const Parts& y = b.parts(spare[1]);
  return {x.numerator * y.numerator, x.denominator * y.denominator};
}

Number operator/(const Number& a, const Number& b) {
  Number::Parts spare[2];
  const Number::Parts& x = a.parts(spare[0]);
  const Number::Parts& y = b.parts(spare[1]);
  return {x.numerator * y.denominator, x.denominator * y.numerator};
}

std::strong_ordering Number::compare_parts(const Number& a, const Number& b) {
  Parts spare[2];
  const Parts& x = a.parts(spare[0]);
  const Parts& y = b.parts(spare[1]);
  if (x.denominator == y.denominator) return x.numerator <=> y.numerator;
  return x.numerator * y.denominator <=> y.numerator * x.denominator;
}

double Number::approximately() const {
  return is_word() ? static_cast<double>(word_) : approximate_ratio(parts_->numerator, parts_->denominator);
}

std::size_t Number::bit_count() const {
  Parts spare;
  const Parts& own = parts(spare);
  return own.numerator.bit_count() + own.denominator.bit_count();
}

std::string Number::to_text() const {
  if (is_word()) return std::to_string(word_);
  return parts_->numerator.to_text() + (is_whole() ? "" : "/" + parts_->denominator.to_text());
}

std::string Number::to_mixed_text() const {
  if (sign() < 0) return std::string("-").append((-*this).to_mixed_text());
  if (is_whole() || *this < 1) return to_text();
  return rounded_down().to_text() + " " + (*this - rounded_down()).to_text();
}

}  // namespace adjutant
