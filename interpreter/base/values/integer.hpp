#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace adjutant {

/// A whole number of any size: a machine word while it fits, and a big number only while it does not.
class Integer {
public:
  Integer() = default;
  template <std::integral T>
  Integer(T value) : word_(static_cast<std::int64_t>(value)) {}
  Integer(const Integer& other)
      : word_(other.word_), big_(other.big_ != nullptr ? clone(*other.big_) : nullptr) {}
  Integer(Integer&& other) noexcept : word_(other.word_), big_(std::exchange(other.big_, nullptr)) {}
  Integer& operator=(Integer other) noexcept {
    word_ = other.word_;
    std::swap(big_, other.big_);
    return *this;
  }
  ~Integer() {
    if (big_ != nullptr) destroy(big_);
  }

  /// `digits` holds decimal digits only.
  static Integer parse(std::string_view digits);

  bool is_word() const { return big_ == nullptr; }
  /// Only if is_word().
  std::int64_t word() const { return word_; }
  int sign() const {
    return is_word() ? static_cast<int>(word_ > 0) - static_cast<int>(word_ < 0) : big_sign();
  }
  bool is_zero() const { return is_word() && word_ == 0; }
  std::size_t bit_count() const;
  std::uint64_t hash() const { return is_word() ? static_cast<std::uint64_t>(word_) : big_hash(); }
  std::string to_text() const;

  Integer& operator+=(const Integer& other) {
    std::int64_t sum = 0;
    if (!is_word() || !other.is_word() || __builtin_add_overflow(word_, other.word_, &sum))
      return big_add(other);
    word_ = sum;
    return *this;
  }
  Integer& operator-=(const Integer& other) {
    std::int64_t rest = 0;
    if (!is_word() || !other.is_word() || __builtin_sub_overflow(word_, other.word_, &rest)) {
      return big_subtract(other);
    }
    word_ = rest;
    return *this;
  }
  Integer& operator*=(const Integer& other) {
    std::int64_t product = 0;
    if (!is_word() || !other.is_word() || __builtin_mul_overflow(word_, other.word_, &product)) {
      return big_multiply(other);
    }
    word_ = product;
    return *this;
  }

  /// Adds `a * b` to `sum`, which is neither of them, without making the product first.
  friend void add_product(Integer& sum, const Integer& a, const Integer& b) {
    std::int64_t word = 0;
    if (!sum.is_word() || !a.is_word() || !b.is_word() || __builtin_mul_overflow(a.word_, b.word_, &word) ||
        __builtin_add_overflow(sum.word_, word, &word)) {
      sum.big_add_product(a, b);
    } else {
      sum.word_ = word;
    }
  }
  /// `divisor` leaves no remainder.
  friend void divide_exactly(Integer& dividend, const Integer& divisor);

  friend Integer operator+(Integer a, const Integer& b) { return std::move(a += b); }
  friend Integer operator-(Integer a, const Integer& b) { return std::move(a -= b); }
  friend Integer operator*(Integer a, const Integer& b) { return std::move(a *= b); }
  friend Integer operator-(const Integer& a) { return Integer() - a; }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.is_word() && b.is_word() ? a.word_ <=> b.word_ : a.big_compare(b) <=> 0;
  }
  friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }

  /// Toward minus infinity. `divisor` is not 0.
  friend Integer floor_divide(const Integer& dividend, const Integer& divisor);
  /// Never negative.
  friend Integer gcd(const Integer& a, const Integer& b);
  /// Near `a / b`, even where neither fits a double.
  friend double approximate_ratio(const Integer& a, const Integer& b);

private:
  struct Big;
  static Big* clone(const Big& big);
  static void destroy(Big* big);
  Big& widened();
  Integer& narrowed();
  Integer& big_add(const Integer& other);
  Integer& big_subtract(const Integer& other);
  Integer& big_multiply(const Integer& other);
  void big_add_product(const Integer& a, const Integer& b);
  int big_compare(const Integer& other) const;
  int big_sign() const;
  std::uint64_t big_hash() const;

  std::int64_t word_ = 0;
  Big* big_ = nullptr;
};

void add_product(Integer& sum, const Integer& a, const Integer& b);
Integer power(Integer base, std::size_t exponent);

}  // namespace adjutant
