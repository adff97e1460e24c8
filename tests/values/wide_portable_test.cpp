// The browser's long numbers are held to GMP's.

#include "base/values/wide_portable.hpp"

#include <random>

#include "base/values/integer.hpp"
#include "support/catch.hpp"

namespace adjutant::test {
namespace {

/// Often with many small primes in it, or with limbs that are all ones.
Integer any_long_number(std::mt19937_64& random) {
  if (random() % 4 == 0) return power(2, 32 * (random() % 80)) - 1;
  Integer number = power(2, random() % 70) * power(3, random() % 70) * power(5, random() % 40);
  for (std::uint64_t words = random() % 3 * (random() % 20); words > 0; --words) number *= random() >> 1U;
  return number;
}

TEST_CASE("Long numbers without GMP agree with those with it") {
  using wide_portable::to_text;
  const auto portable = [](const Integer& number) { return wide_portable::Wide(number.to_text()); };
  CHECK(to_text(wide_portable::Wide(0)) == "0");
  std::mt19937_64 random(1);
  for (int round = 0; round < 500; ++round) {
    const Integer a = any_long_number(random);
    const Integer b = any_long_number(random);
    const Integer start = any_long_number(random) * (round % 5 == 0 ? -1 : 1);
    const auto word = static_cast<std::int64_t>(random() >> (1 + random() % 62)) + 1;
    const std::int64_t signed_word = round % 3 == 0 ? -word : word;
    INFO("round " << round);

    auto sum = portable(start);
    wide_portable::add_product(sum, portable(a), portable(b));
    wide_portable::add_product(sum, portable(a), signed_word);
    CHECK(to_text(sum) == (start + a * b + a * signed_word).to_text());

    auto multiple = portable(start * word);
    wide_portable::divide_exactly(multiple, signed_word);
    CHECK(to_text(multiple) == floor_divide(start * word, signed_word).to_text());
    CHECK(to_text(wide_portable::common_factor(portable(a), portable(b))) == gcd(a, b).to_text());
  }
}

}  // namespace
}  // namespace adjutant::test
