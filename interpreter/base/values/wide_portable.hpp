#pragma once

// As wide_gmp.hpp, for WebAssembly, which has no GMP.

#include <boost/config.hpp>
// WebAssembly multiplies 64 bits in one step, but calls a function for 128. This gives Boost limbs of 32.
#undef BOOST_HAS_INT128
#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstdint>
#include <string>

namespace adjutant::wide_portable {

using Wide =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

inline bool is_long(const Wide& value) {
  return value.backend().size() > 2;
}

/// `sum` is neither of the others.
inline void add_product(Wide& sum, const Wide& a, const Wide& b) {
  // Past this, Boost multiplies by halves, which is quicker.
  constexpr std::size_t most_limbs = 64;
  const bool is_a_shorter = a.backend().size() < b.backend().size();
  const auto& shorter = (is_a_shorter ? a : b).backend();
  const auto& longer = (is_a_shorter ? b : a).backend();
  if (sum.sign() < 0 || a.sign() < 0 || b.sign() < 0 || shorter.size() > most_limbs) {
    sum += a * b;
    return;
  }
  auto& total = sum.backend();
  const auto old_size = total.size();
  const auto size = std::max(old_size, shorter.size() + longer.size()) + 1;
  total.resize(size, size);
  std::fill(total.limbs() + old_size, total.limbs() + size, 0);
  const auto* const first = longer.limbs();
  const auto* const last = first + longer.size();
  for (std::size_t row = 0; row < shorter.size(); ++row) {
    const std::uint64_t factor = shorter.limbs()[row];
    auto* place = total.limbs() + row;
    std::uint64_t carry = 0;
#pragma GCC unroll 4
    for (const auto* limb = first; limb != last; ++limb, carry >>= 32U) {
      carry += factor * *limb + *place;
      *place++ = static_cast<std::uint32_t>(carry);
    }
    for (; carry != 0; carry >>= 32U) {
      carry += *place;
      *place++ = static_cast<std::uint32_t>(carry);
    }
  }
  total.normalize();
}

inline void add_product(Wide& sum, const Wide& a, std::int64_t b) {
  add_product(sum, a, Wide(b));
}

/// Divides its size in place, and gives the remainder. Boost would make a new number each time.
inline std::uint32_t divide_short(Wide& value, std::uint32_t divisor) {
  std::uint64_t rest = 0;
  auto* const limbs = value.backend().limbs();
  for (std::size_t i = value.backend().size(); i-- > 0;) {
    rest = rest << 32U | limbs[i];
    limbs[i] = static_cast<std::uint32_t>(rest / divisor);
    rest -= std::uint64_t{limbs[i]} * divisor;
  }
  value.backend().normalize();
  return static_cast<std::uint32_t>(rest);
}

inline void divide_exactly(Wide& value, const Wide& divisor) {
  value /= divisor;
}

inline void divide_exactly(Wide& value, std::int64_t divisor) {
  if (divisor > 0 && divisor <= UINT32_MAX) {
    divide_short(value, static_cast<std::uint32_t>(divisor));
  } else {
    value /= divisor;
  }
}

inline std::int64_t remainder(const Wide& value, std::int64_t divisor) {
  return Wide(value % divisor).convert_to<std::int64_t>();
}

/// Divides by `factor` as often as that leaves no remainder, and says how often. `value` is positive.
inline unsigned take_out(Wide& value, std::uint32_t factor) {
  for (unsigned count = 0;; ++count) {
    const std::uint32_t rest = divide_short(value, factor);
    if (rest == 0) continue;
    value *= factor;
    value += rest;
    return count;
  }
}

/// The ways that dice can fall are made of small primes. With those out, Boost's slow search has seldom
/// anything left to do.
inline Wide common_factor(Wide a, Wide b) {
  struct Prime {
    std::uint32_t itself;
    /// Its greatest power that fits a limb.
    unsigned exponent;
    std::uint32_t power;
  };
  constexpr std::size_t few_limbs = 8;
  if (a < b) a.swap(b);
  if (b.is_zero()) return a;
  // Boost would wear the longer one down a few bits at a time.
  if (b.backend().size() <= few_limbs) return gcd(b, a % b);
  const auto twos = std::min(lsb(a), lsb(b));
  a >>= lsb(a);
  b >>= lsb(b);
  Wide common = Wide(1) << twos;
  for (const Prime prime : {Prime{3, 20, 3'486'784'401}, Prime{5, 13, 1'220'703'125}}) {
    const auto times_in = [&](Wide& value) {
      const unsigned many = prime.exponent * take_out(value, prime.power);
      return many + take_out(value, prime.itself);
    };
    common *= pow(Wide(prime.itself), std::min(times_in(a), times_in(b)));
  }
  return a == 1 || b == 1 ? common : common * gcd(a, b);
}

inline std::string to_text(Wide value) {
  const bool is_negative = value.sign() < 0;
  // A limb has fewer than ten digits.
  std::string digits(10 * value.backend().size() + 9, '0');
  for (auto digit = digits.rbegin(); !value.is_zero();) {
    std::uint32_t nine_digits = divide_short(value, 1'000'000'000);
    for (int i = 0; i < 9; ++i, nine_digits /= 10) *digit++ = static_cast<char>('0' + nine_digits % 10);
  }
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
  return is_negative ? '-' + digits : digits;
}

}  // namespace adjutant::wide_portable
