#pragma once

#include <optional>
#include <string>

#include "base/values/integer.hpp"

namespace adjutant {

/// An exact fraction in lowest terms, with its sign above the line. Nearly all that rules count is whole and
/// small, so such a number is one machine word, and only the others have parts.
class Number {
public:
  Number() = default;
  template <std::integral T>
  Number(T whole) : word_(static_cast<std::int64_t>(whole)) {}
  Number(Integer whole);
  /// `denominator` is not 0.
  Number(Integer numerator, Integer denominator);
  Number(const Number& other)
      : word_(other.word_), parts_(other.is_word() ? nullptr : clone(*other.parts_)) {}
  Number(Number&& other) noexcept : word_(other.word_), parts_(std::exchange(other.parts_, nullptr)) {}
  Number& operator=(Number other) noexcept {
    word_ = other.word_;
    std::swap(parts_, other.parts_);
    return *this;
  }
  ~Number() {
    if (!is_word()) destroy(parts_);
  }

  Integer numerator() const { return is_word() ? word_ : parts_->numerator; }
  Integer denominator() const { return is_word() ? 1 : parts_->denominator; }
  bool is_whole() const { return is_word() || parts_->denominator == 1; }
  bool is_zero() const { return word_ == 0; }
  int sign() const { return static_cast<int>(word_ > 0) - static_cast<int>(word_ < 0); }
  /// Its value, if it is whole and fits a machine word.
  std::optional<std::int64_t> as_word() const { return is_word() ? std::optional(word_) : std::nullopt; }

  Number rounded_down() const { return is_word() ? Number(word_) : floor_of(*parts_); }
  Number rounded_up() const { return is_word() ? Number(word_) : -(-*this).rounded_down(); }
  /// Halves go up.
  Number rounded() const { return (*this + Number(1, 2)).rounded_down(); }

  double approximately() const;
  std::size_t bit_count() const;
  std::uint64_t hash() const { return is_word() ? static_cast<std::uint64_t>(word_) : hash_of(*parts_); }
  /// `-7/2`
  std::string to_text() const;
  /// `-3 1/2`
  std::string to_mixed_text() const;

  friend Number operator+(const Number& a, const Number& b) {
    std::int64_t sum = 0;
    if (a.is_word() && b.is_word() && !__builtin_add_overflow(a.word_, b.word_, &sum)) return sum;
    return add_parts(a, b);
  }
  friend Number operator-(const Number& a) { return a.is_word() ? a * -1 : negated(*a.parts_); }
  friend Number operator-(const Number& a, const Number& b) { return a + -b; }
  friend Number operator*(const Number& a, const Number& b) {
    std::int64_t product = 0;
    if (a.is_word() && b.is_word() && !__builtin_mul_overflow(a.word_, b.word_, &product)) return product;
    return multiply_parts(a, b);
  }
  /// `b` is not 0.
  friend Number operator/(const Number& a, const Number& b);
  friend bool operator==(const Number& a, const Number& b) {
    return a.word_ == b.word_ && (a.is_word() ? b.is_word() : !b.is_word() && *a.parts_ == *b.parts_);
  }
  friend std::strong_ordering operator<=>(const Number& a, const Number& b) {
    return a.is_word() && b.is_word() ? a.word_ <=> b.word_ : compare_parts(a, b);
  }

private:
  struct Parts {
    Integer numerator;
    Integer denominator = 1;
    bool operator==(const Parts& other) const;
  };

  /// Already in lowest terms.
  explicit Number(Parts&& parts);
  bool is_word() const { return parts_ == nullptr; }
  /// `spare` holds them if it has none of its own.
  const Parts& parts(Parts& spare) const;

  static Parts* clone(const Parts& parts);
  static void destroy(Parts* parts);
  static Parts in_lowest_terms(Parts parts);
  static Number floor_of(const Parts& parts);
  static Number negated(const Parts& parts);
  static std::uint64_t hash_of(const Parts& parts);
  static Number add_parts(const Number& a, const Number& b);
  static Number multiply_parts(const Number& a, const Number& b);
  static std::strong_ordering compare_parts(const Number& a, const Number& b);

  /// Where it has parts, only its sign.
  std::int64_t word_ = 0;
  Parts* parts_ = nullptr;
};

Number operator/(const Number& a, const Number& b);

}  // namespace adjutant
