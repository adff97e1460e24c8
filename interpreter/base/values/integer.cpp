#include "base/values/integer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#ifdef __EMSCRIPTEN__
#include "base/values/wide_portable.hpp"
namespace wide = adjutant::wide_portable;
#else
#include "base/values/wide_gmp.hpp"
namespace wide = adjutant::wide_gmp;
#endif

namespace adjutant {

using wide::Wide;

constexpr std::int64_t lowest_word = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t highest_word = std::numeric_limits<std::int64_t>::max();

struct Integer::Big {
  Wide value;

  static Wide of(const Integer& integer) {
    return integer.is_word() ? Wide(integer.word_) : integer.big_->value;
  }
  static Integer make(Wide value) {
    Integer integer;
    integer.widened().value = std::move(value);
    return std::move(integer.narrowed());
  }
};

Integer::Big* Integer::clone(const Big& big) {
  return new Big(big);
}

void Integer::destroy(Big* big) {
  delete big;
}

Integer::Big& Integer::widened() {
  if (is_word()) big_ = new Big{Wide(word_)};
  return *big_;
}

Integer& Integer::narrowed() {
  if (!wide::is_long(big_->value) && big_->value >= lowest_word && big_->value <= highest_word) {
    word_ = big_->value.convert_to<std::int64_t>();
    destroy(std::exchange(big_, nullptr));
  }
  return *this;
}

Integer& Integer::big_add(const Integer& other) {
  Wide& value = widened().value;
  other.is_word() ? value += other.word_ : value += other.big_->value;
  return narrowed();
}

Integer& Integer::big_subtract(const Integer& other) {
  Wide& value = widened().value;
  other.is_word() ? value -= other.word_ : value -= other.big_->value;
  return narrowed();
}

Integer& Integer::big_multiply(const Integer& other) {
  Wide& value = widened().value;
  other.is_word() ? value *= other.word_ : value *= other.big_->value;
  return narrowed();
}

void Integer::big_add_product(const Integer& a, const Integer& b) {
  Wide& sum = widened().value;
  if (a.is_word() && b.is_word()) {
    thread_local Wide first;
    first = a.word_;
    wide::add_product(sum, first, b.word_);
  } else if (a.is_word()) {
    wide::add_product(sum, b.big_->value, a.word_);
  } else if (b.is_word()) {
    wide::add_product(sum, a.big_->value, b.word_);
  } else {
    wide::add_product(sum, a.big_->value, b.big_->value);
  }
  narrowed();
}

void divide_exactly(Integer& dividend, const Integer& divisor) {
  if (dividend.is_word() && divisor.is_word() && dividend.word_ != lowest_word) {
    dividend.word_ /= divisor.word_;
    return;
  }
  Wide& value = dividend.widened().value;
  divisor.is_word() ? wide::divide_exactly(value, divisor.word_)
                    : wide::divide_exactly(value, divisor.big_->value);
  dividend.narrowed();
}

int Integer::big_compare(const Integer& other) const {
  if (is_word()) return -other.big_sign();
  return other.is_word() ? big_sign() : big_->value.compare(other.big_->value);
}

int Integer::big_sign() const {
  return big_->value.sign();
}

std::uint64_t Integer::big_hash() const {
  // A prime, unlike the highest word, under which powers of 2 soon repeat.
  constexpr std::int64_t prime = highest_word - 24;
  return static_cast<std::uint64_t>(wide::remainder(big_->value, prime));
}

Integer Integer::parse(std::string_view digits) {
  // Boost would read a leading zero as octal.
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  if (digits.size() > std::numeric_limits<std::int64_t>::digits10)
    return Big::make(Wide(std::string(digits)));
  return std::accumulate(digits.begin(), digits.end(), std::int64_t{0},
                         [](std::int64_t word, char digit) { return word * 10 + (digit - '0'); });
}

std::size_t Integer::bit_count() const {
  if (!is_word()) return (big_sign() > 0 ? msb(big_->value) : msb(Wide(-big_->value))) + 1;
  const auto bits = static_cast<std::uint64_t>(word_);
  return word_ == 0 ? 0 : static_cast<std::size_t>(64 - __builtin_clzll(word_ < 0 ? 0 - bits : bits));
}

std::string Integer::to_text() const {
  return is_word() ? std::to_string(word_) : wide::to_text(big_->value);
}

Integer floor_divide(const Integer& dividend, const Integer& divisor) {
  const bool opposite = dividend.sign() * divisor.sign() < 0;
  if (dividend.is_word() && divisor.is_word() && dividend.word_ != lowest_word) {
    return dividend.word_ / divisor.word_ - (opposite && dividend.word_ % divisor.word_ != 0 ? 1 : 0);
  }
  Wide quotient;
  Wide rest;
  divide_qr(Integer::Big::of(dividend), Integer::Big::of(divisor), quotient, rest);
  if (opposite && rest != 0) --quotient;
  return Integer::Big::make(std::move(quotient));
}

Integer gcd(const Integer& a, const Integer& b) {
  if (a.is_word() && b.is_word() && a.word_ != lowest_word && b.word_ != lowest_word) {
    return std::gcd(a.word_, b.word_);
  }
  if (!a.is_word() && b.is_word() && b.word_ > 0)
    return std::gcd(wide::remainder(a.big_->value, b.word_), b.word_);
  if (!b.is_word() && a.is_word() && a.word_ > 0) return gcd(b, a);
  return Integer::Big::make(wide::common_factor(abs(Integer::Big::of(a)), abs(Integer::Big::of(b))));
}

double approximate_ratio(const Integer& a, const Integer& b) {
  const auto spare_bits = [](const Integer& x) { return std::max(0, static_cast<int>(x.bit_count()) - 63); };
  const auto leading = [&](const Integer& x) {
    if (x.is_word()) return static_cast<double>(x.word_);
    return x.sign() * Wide(abs(x.big_->value) >> spare_bits(x)).convert_to<double>();
  };
  return std::ldexp(leading(a) / leading(b), spare_bits(a) - spare_bits(b));
}

Integer power(Integer base, std::size_t exponent) {
  Integer result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
}

}  // namespace adjutant
