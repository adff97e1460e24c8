#include <limits>
#include <random>

#include "base/values/key_set.hpp"
#include "base/values/writing.hpp"
#include "support/catch.hpp"

namespace adjutant::test {
namespace {

TEST_CASE("Whole numbers cross the machine word in both directions") {
  const Integer most = std::numeric_limits<std::int64_t>::max();
  const Integer least = std::numeric_limits<std::int64_t>::min();
  CHECK((most + 1).to_text() == "9223372036854775808");
  CHECK((most + 1 - 1).is_word());
  CHECK(-least == most + 1);
  CHECK(floor_divide(least, -1) == most + 1);
  CHECK(gcd(least, 0) == most + 1);
  CHECK(power(10, 30).to_text() == "1" + std::string(30, '0'));
  CHECK(Integer::parse("0000000000000000000000010") == 10);
}

TEST_CASE("Products are added, and divisors taken out, in place") {
  const Integer big = power(3, 100);
  const Integer least = std::numeric_limits<std::int64_t>::min();
  for (const Integer& a : {Integer(0), Integer(-7), least, big, -big}) {
    for (const Integer& b : {Integer(5), Integer(-1), least, big}) {
      Integer sum = -big;
      add_product(sum, a, b);
      CHECK(sum == a * b - big);
      divide_exactly(sum += big, b);
      CHECK(sum == a);
    }
  }
  CHECK(gcd(-big * 2, 12) == 6);
}

TEST_CASE("Fractions are in lowest terms, and round as the language says") {
  CHECK(Number(6, -4).to_text() == "-3/2");
  CHECK(Number(-7, 2).to_mixed_text() == "-3 1/2");
  CHECK(Number(-7, 2).rounded() == -3);
  CHECK(Number(7, 2).rounded() == 4);
  CHECK(Number(-7, 2).rounded_down() == -4);
  CHECK(Number(-7, 2).rounded_up() == -3);
}

TEST_CASE("Arithmetic keeps its laws at every size") {
  std::mt19937_64 random(1815);
  const auto whole = [&] {
    const auto bits = static_cast<std::int64_t>(random());
    return Integer(bits >> (random() % 64));
  };
  const auto fraction = [&] {
    const Integer below = whole();
    return Number(whole(), below.is_zero() ? Integer(1) : below);
  };
  for (int i = 0; i < 2000; ++i) {
    const Number a = fraction();
    const Number b = fraction();
    const Number c = fraction();
    REQUIRE(a + b - b == a);
    REQUIRE(a * (b + c) == a * b + a * c);
    REQUIRE((a < b) == ((b - a).sign() > 0));
    REQUIRE((a.rounded_down() <= a && a < a.rounded_down() + 1));
  }
}

TEST_CASE("Sets of keys agree with their members") {
  std::mt19937_64 random(1870);
  const auto some_keys = [&] {
    KeySet keys;
    for (int i = 0; i < 3; ++i) {
      Interval run{Number(random() % 8), Number(random() % 8), random() % 2 == 0, random() % 2 == 0};
      if (random() % 6 == 0) run.low.reset();
      if (random() % 6 == 0) run.high.reset();
      keys = keys | KeySet({run});
    }
    return keys;
  };
  for (int i = 0; i < 300; ++i) {
    const KeySet a = some_keys();
    const KeySet b = some_keys();
    for (int halves = -2; halves < 18; ++halves) {
      const Number key(halves, 2);
      REQUIRE((a | b).contains(key) == (a.contains(key) || b.contains(key)));
      REQUIRE((a & b).contains(key) == (a.contains(key) && b.contains(key)));
      REQUIRE((a - b).contains(key) == (a.contains(key) && !b.contains(key)));
    }
  }
}

TEST_CASE("Missing keys are written as a key cell") {
  const KeySet missing = KeySet::between(1, 12) - KeySet::between(1, 6) - KeySet::between(7, 12);
  CHECK(to_text(missing, Type::number()) == "over 6 and under 7");
  CHECK(missing.tidied_for(Type::whole()).empty());
  CHECK(to_text(KeySet::only(2) | KeySet::between(5, 6), Type::whole()) == "2, 5..6");
}

TEST_CASE("A value has one exact form, and another for people") {
  const Value distance = Number(3, 2);
  CHECK(to_text(distance, Type::number(Measure::inches)) == "3/2\"");
  CHECK(to_text(distance, Type::number(Measure::cm), Style::for_people) == "1 1/2 cm");
}

}  // namespace
}  // namespace adjutant::test
