#pragma once

#include <optional>
#include <string>

#include "base/values/integer.hpp"

namespace adjutant {

/// An exact fraction in lowest terms, with its sign above the line.
class Number {
public:
  Number() = default;
  template <std::integral T>
  Number(T whole) : numerator_(whole) {}
  Number(Integer whole) : numerator_(std::move(whole)) {}
  /// `denominator` is not 0.
  Number(Integer numerator, Integer denominator);

  const Integer& numerator() const { return numerator_; }
  const Integer& denominator() const { return denominator_; }
  bool is_whole() const { return denominator_.is_word() && denominator_.word() == 1; }
  bool is_zero() const { return numerator_.is_zero(); }
  int sign() const { return numerator_.sign(); }
  /// Its value, if it is whole and fits a machine word.
  std::optional<std::int64_t> as_word() const {
    return is_whole() && numerator_.is_word() ? std::optional(numerator_.word()) : std::nullopt;
  }

  Number rounded_down() const { return is_whole() ? *this : Number(floor_divide(numerator_, denominator_)); }
  Number rounded_up() const { return -(-*this).rounded_down(); }
  /// Halves go up.
  Number rounded() const { return (*this + Number(1, 2)).rounded_down(); }

  double approximately() const { return approximate_ratio(numerator_, denominator_); }
  std::size_t bit_count() const { return numerator_.bit_count() + denominator_.bit_count(); }
  std::uint64_t hash() const { return numerator_.hash() + (denominator_.hash() - 1) * 0x9E3779B97F4A7C15U; }
  /// `-7/2`
  std::string to_text() const;
  /// `-3 1/2`
  std::string to_mixed_text() const;

  friend Number operator+(const Number& a, const Number& b) {
    return a.is_whole() && b.is_whole() ? Number(a.numerator_ + b.numerator_) : add_fractions(a, b);
  }
  friend Number operator-(Number a) {
    a.numerator_ = -a.numerator_;
    return a;
  }
  friend Number operator-(const Number& a, const Number& b) { return a + -b; }
  friend Number operator*(const Number& a, const Number& b) {
    if (a.is_whole() && b.is_whole()) return a.numerator_ * b.numerator_;
    return {a.numerator_ * b.numerator_, a.denominator_ * b.denominator_};
  }
  /// `b` is not 0.
  friend Number operator/(const Number& a, const Number& b) {
    return {a.numerator_ * b.denominator_, a.denominator_ * b.numerator_};
  }
  friend bool operator==(const Number&, const Number&) = default;
  friend std::strong_ordering operator<=>(const Number& a, const Number& b) {
    if (a.denominator_ == b.denominator_) return a.numerator_ <=> b.numerator_;
    return a.numerator_ * b.denominator_ <=> b.numerator_ * a.denominator_;
  }

private:
  static Number add_fractions(const Number& a, const Number& b);

  Integer numerator_;
  Integer denominator_ = 1;
};

}  // namespace adjutant
