#include "engines/proof/solving/sieve.hpp"

#include <numeric>
#include <random>

#include "engines/proof/solving/circuit.hpp"
#include "support/catch.hpp"

namespace adjutant::proof {
namespace {

Term random_term(Terms& terms, const TermList& variables, std::mt19937& random, int depth) {
  if (depth == 0) return variables[random() % variables.size()];
  const Term a = random_term(terms, variables, random, depth - 1);
  const Term b = random_term(terms, variables, random, depth - 1);
  switch (random() % 8) {
    case 0: return terms.sum({{a, Number(1, 3)}, {b, -2}}, 1);
    case 1: return terms.product(a, b);
    case 2: return terms.quotient(a, b);
    case 3: return terms.floor(terms.quotient(a, terms.plus(b, Number(1, 2))));
    case 4: return terms.least(a, b);
    case 5: return terms.greatest(a, b);
    case 6: return terms.choice(terms.both(terms.less(a, b), terms.is_positive(b)), a, b);
    default: return terms.choice(terms.either(terms.equal(a, b), terms.negation(terms.is_positive(a))), b, a);
  }
}

TEST_CASE("A sieve rules out just the cases in which the exact terms are false") {
  std::size_t ruled_out = 0;
  for (unsigned seed = 1; seed <= 60; ++seed) {
    INFO("seed " << seed);
    std::mt19937 random(seed);
    Terms terms;
    const TermList variables{terms.variable(1, {Number(-3), Number(4)}),
                             terms.variable(2, {Number(0), Number(5)})};
    const Term left = random_term(terms, variables, random, 3);
    const Term goal = terms.less(left, random_term(terms, variables, random, 2));
    TermList all(terms.size());
    std::iota(all.begin(), all.end(), 0);
    const auto sieve = Sieve::of(terms, all, {goal}, variables, seed % 2 == 0 ? 0 : 1e5);
    REQUIRE(sieve);
    Circuit circuit(terms);
    circuit.add(goal);
    for (int a = -3; a <= 4; ++a) {
      for (int b = 0; b <= 5; ++b) {
        circuit.set({{variables[0], a}, {variables[1], b}});
        const bool is_ruled_out = sieve->rules_out({{a}, {b}});
        REQUIRE(is_ruled_out == !circuit.is_true(goal));
        ruled_out += is_ruled_out ? 1 : 0;
      }
    }
  }
  CHECK(ruled_out > 500);
}

}  // namespace
}  // namespace adjutant::proof
