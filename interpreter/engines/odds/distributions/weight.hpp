#pragma once

#include <cstdint>
#include <utility>

#include "base/values/integer.hpp"

namespace adjutant::odds {

/// How many ways something comes about: a whole number, or floating point once it has met any.
class Weight {
public:
  Weight() = default;
  Weight(Integer whole) : whole_(std::move(whole)) {}
  static Weight one() { return Integer(1); }
  static Weight of_real(double real) {
    Weight weight;
    weight.real_ = real;
    return weight;
  }

  bool is_zero() const { return real_ == 0 && whole_.is_zero(); }
  /// Only if it has met no floating point.
  const Integer& whole() const { return whole_; }
  Integer& whole() { return whole_; }
  double real() const { return whole_.is_zero() ? real_ : approximate_ratio(whole_, 1); }

  Weight& operator+=(const Weight& other) {
    if (real_ == 0 && other.real_ == 0) {
      whole_ += other.whole_;
    } else {
      become(real() + other.real());
    }
    return *this;
  }
  Weight& operator*=(const Weight& other) {
    if (real_ == 0 && other.real_ == 0) {
      whole_ *= other.whole_;
    } else {
      become(real() * other.real());
    }
    return *this;
  }
  void add_product(const Weight& a, const Weight& b) {
    if (real_ == 0 && a.real_ == 0 && b.real_ == 0) {
      adjutant::add_product(whole_, a.whole_, b.whole_);
    } else {
      become(real() + a.real() * b.real());
    }
  }
  friend Weight operator*(const Weight& a, const Weight& b) {
    Weight product;
    product.add_product(a, b);
    return product;
  }

private:
  void become(double real) {
    if (!whole_.is_zero()) whole_ = 0;
    real_ = real;
  }

  Integer whole_;
  double real_ = 0;
};

/// The units of work in multiplying numbers of so many bits, and adding the product to another.
inline std::uint64_t cost_of_product(std::uint64_t a_bits, std::uint64_t b_bits) {
  if (a_bits + b_bits < 63) return 1;
  const std::uint64_t longer = (a_bits > b_bits ? a_bits : b_bits) / 64 + 1;
  const std::uint64_t shorter = (a_bits > b_bits ? b_bits : a_bits) / 64 + 1;
  // Long numbers are multiplied by halves, in less than square time.
  return 3 + longer * (shorter > 64 ? 48 + shorter / 4 : shorter) / 10;
}

}  // namespace adjutant::odds
