// How often `diff` leaves a verdict undecided on small generated rules with dice.
// It is a Catch2 program, since the generator is part of the tests' library.

#include <fmt/format.h>

#include <ctime>
#include <random>
#include <vector>

#include "engines/proof/diff.hpp"
#include "support/catch.hpp"
#include "support/dice_rules.hpp"
#include "support/generator.hpp"

namespace {

using namespace adjutant;

struct Editions {
  GamePtr before;
  GamePtr after;
};

Editions generated_stack(std::uint64_t seed) {
  const test::Generated files = test::generate(seed);
  return {files.base_game(), files.layered_game()};
}

/// Rules full of pools, and the same with one number changed.
Editions misprinted_pools(std::uint64_t seed) {
  const std::string text = test::dice_rules(seed);
  std::vector<std::size_t> places;
  for (std::size_t at = text.find("= yes\n"); at < text.size(); ++at) {
    if (text[at] >= '1' && text[at] <= '3' && text[at - 1] != 'e') places.push_back(at);
  }
  std::string changed = text;
  if (!places.empty()) ++changed[places[std::mt19937_64(seed)() % places.size()]];
  return {test::game_of(text), test::game_of(changed)};
}

void measure(std::string_view what, std::uint64_t seeds, Editions (*editions_of)(std::uint64_t)) {
  const std::clock_t start = std::clock();
  std::size_t verdicts = 0;
  std::size_t undecided = 0;
  std::string open_seeds;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const Editions editions = editions_of(seed);
    const auto changes = diff_clauses(*editions.before, *editions.after);
    for (const RulingChange& ruling : diff_rulings(*editions.before, *editions.after, changes).rulings) {
      if (!editions.after->graph().find(ruling.name)->body->is_random) continue;
      ++verdicts;
      if (ruling.verdict != RulingChange::Verdict::undecided) continue;
      ++undecided;
      open_seeds += fmt::format(" {}:{}", seed, ruling.name);
    }
  }
  REQUIRE(verdicts > 0);
  fmt::print("{:<17} {:>8} {:>9} {:>6.2f}% {:>7.1f} {}\n", what, verdicts, undecided,
             100.0 * static_cast<double>(undecided) / static_cast<double>(verdicts),
             static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, open_seeds);
}

TEST_CASE("Undecided verdicts") {
  constexpr std::uint64_t seeds = 300;
  fmt::print("rules             verdicts undecided   share   CPU s  where\n");
  measure("generated stacks", seeds, generated_stack);
  measure("misprinted pools", seeds, misprinted_pools);
}

}  // namespace
