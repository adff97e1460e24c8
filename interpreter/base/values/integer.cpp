#include "base/values/integer.hpp"

#ifdef __EMSCRIPTEN__
#include <boost/config.hpp>
// WebAssembly multiplies 64 bits in one step, but calls a function for 128. This gives Boost limbs of 32.
#undef BOOST_HAS_INT128
#include <boost/multiprecision/cpp_int.hpp>
#else
#include <boost/multiprecision/gmp.hpp>
#endif

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace adjutant {

#ifdef __EMSCRIPTEN__
using Backend = boost::multiprecision::cpp_int_backend<>;
#else
using Backend = boost::multiprecision::gmp_int;
#endif
using Wide = boost::multiprecision::number<Backend, boost::multiprecision::et_off>;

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

#ifdef __EMSCRIPTEN__
  bool is_long() const { return value.backend().size() > 2; }
  void add_product(const Big& a, const Big& b) { value += multiply(spare(), a.value, b.value); }
  void add_product(const Big& a, std::int64_t b) { value += multiply(spare(), a.value, Wide(b)); }
  /// It keeps its room from one product to the next.
  static Wide& spare() {
    static Wide product;
    return product;
  }
  void divide_exactly(const Big& divisor) { value /= divisor.value; }
  void divide_exactly(std::int64_t divisor) { value /= divisor; }
  std::int64_t remainder(std::int64_t divisor) const {
    return Wide(value % divisor).convert_to<std::int64_t>();
  }
#else
  mpz_ptr raw() { return value.backend().data(); }
  mpz_srcptr raw() const { return value.backend().data(); }
  static std::uint64_t magnitude(std::int64_t word) {
    return word < 0 ? 0 - static_cast<std::uint64_t>(word) : static_cast<std::uint64_t>(word);
  }
  /// A quick sign that it does not fit a word.
  bool is_long() const { return mpz_size(raw()) * GMP_LIMB_BITS > 64; }
  void add_product(const Big& a, const Big& b) { mpz_addmul(raw(), a.raw(), b.raw()); }
  void add_product(const Big& a, std::int64_t b) {
    (b < 0 ? mpz_submul_ui : mpz_addmul_ui)(raw(), a.raw(), magnitude(b));
  }
  void divide_exactly(const Big& divisor) { mpz_divexact(raw(), raw(), divisor.raw()); }
  void divide_exactly(std::int64_t divisor) {
    mpz_divexact_ui(raw(), raw(), magnitude(divisor));
    if (divisor < 0) mpz_neg(raw(), raw());
  }
  std::int64_t remainder(std::int64_t divisor) const {
    return static_cast<std::int64_t>(mpz_fdiv_ui(raw(), magnitude(divisor)));
  }
#endif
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
  if (!big_->is_long() && big_->value >= lowest_word && big_->value <= highest_word) {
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
  Big& sum = widened();
  if (a.is_word() && b.is_word()) {
    thread_local Big first;
    first.value = a.word_;
    sum.add_product(first, b.word_);
  } else if (a.is_word()) {
    sum.add_product(*b.big_, a.word_);
  } else if (b.is_word()) {
    sum.add_product(*a.big_, b.word_);
  } else {
    sum.add_product(*a.big_, *b.big_);
  }
  narrowed();
}

void divide_exactly(Integer& dividend, const Integer& divisor) {
  if (dividend.is_word() && divisor.is_word() && dividend.word_ != lowest_word) {
    dividend.word_ /= divisor.word_;
    return;
  }
  Integer::Big& big = dividend.widened();
  divisor.is_word() ? big.divide_exactly(divisor.word_) : big.divide_exactly(*divisor.big_);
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
  return static_cast<std::uint64_t>(big_->remainder(prime));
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
  return is_word() ? std::to_string(word_) : big_->value.str();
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
  if (!a.is_word() && b.is_word() && b.word_ > 0) return std::gcd(a.big_->remainder(b.word_), b.word_);
  if (!b.is_word() && a.is_word() && a.word_ > 0) return gcd(b, a);
  return Integer::Big::make(boost::multiprecision::gcd(abs(Integer::Big::of(a)), abs(Integer::Big::of(b))));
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
