#pragma once

// Long whole numbers over GMP. wide_portable.hpp has the same functions, and only integer.cpp includes
// either.

#include <boost/multiprecision/gmp.hpp>
#include <cstdint>
#include <string>

namespace adjutant::wide_gmp {

using Wide = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

inline mpz_ptr raw(Wide& value) {
  return value.backend().data();
}

inline mpz_srcptr raw(const Wide& value) {
  return value.backend().data();
}

inline std::uint64_t magnitude(std::int64_t word) {
  return word < 0 ? 0 - static_cast<std::uint64_t>(word) : static_cast<std::uint64_t>(word);
}

/// A quick sign that it does not fit a word.
inline bool is_long(const Wide& value) {
  return mpz_size(raw(value)) * GMP_LIMB_BITS > 64;
}

inline void add_product(Wide& sum, const Wide& a, const Wide& b) {
  mpz_addmul(raw(sum), raw(a), raw(b));
}

inline void add_product(Wide& sum, const Wide& a, std::int64_t b) {
  (b < 0 ? mpz_submul_ui : mpz_addmul_ui)(raw(sum), raw(a), magnitude(b));
}

inline void divide_exactly(Wide& value, const Wide& divisor) {
  mpz_divexact(raw(value), raw(value), raw(divisor));
}

inline void divide_exactly(Wide& value, std::int64_t divisor) {
  mpz_divexact_ui(raw(value), raw(value), magnitude(divisor));
  if (divisor < 0) mpz_neg(raw(value), raw(value));
}

/// `divisor` is positive.
inline std::int64_t remainder(const Wide& value, std::int64_t divisor) {
  return static_cast<std::int64_t>(mpz_fdiv_ui(raw(value), magnitude(divisor)));
}

/// Neither is negative.
inline Wide common_factor(const Wide& a, const Wide& b) {
  return gcd(a, b);
}

inline std::string to_text(const Wide& value) {
  return value.str();
}

}  // namespace adjutant::wide_gmp
