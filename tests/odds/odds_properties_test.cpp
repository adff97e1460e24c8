// The odds are held to the plain evaluator, asked once for each way that the dice can fall.

#include <cmath>
#include <map>
#include <set>

#include "base/values/writing.hpp"
#include "engines/odds/odds.hpp"
#include "support/dice_rules.hpp"
#include "support/enumeration.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

/// Each outcome's chance, and under `?` that of none.
using Chances = std::map<std::string, Number>;

struct TooManyThrows {};

std::string outcome_text(const Value& value, const Rule& rule) {
  return value.is_known() ? to_text(value, rule.type) : "?";
}

std::map<std::string, std::string> as_text(const Chances& chances) {
  std::map<std::string, std::string> texts;
  for (const auto& chance : chances) texts[chance.first] = chance.second.to_text();
  return texts;
}

Chances chances_in(const Odds& odds, const Rule& rule) {
  Chances chances;
  for (const Outcome& outcome : odds.outcomes)
    chances[outcome_text(outcome.value, rule)] = odds.chance(outcome);
  if (!odds.is_resolved()) chances["?"] = odds.unresolved_chance();
  return chances;
}

void note_defaults(const Trace& trace, const Situation& situation, std::set<std::size_t>& inputs) {
  for (const Step& step : trace.steps) {
    for (const Reading& reading : step.readings) {
      if (reading.node->op == Op::input && reading.value.is_known() &&
          !situation.inputs.contains(reading.node->index))
        inputs.insert(reading.node->index);
    }
  }
}

/// Says whether the throws were few enough to go through.
bool check_against_every_throw(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                               const Situation& situation) {
  constexpr int most_throws = 600;
  Chances expected;
  std::set<std::size_t> defaults_read;
  try {
    for_each_throw(graph, rule, arguments, situation,
                   [&](const Value& value, const Number& chance, const Trace& trace) {
                     note_defaults(trace, situation, defaults_read);
                     if (chance * most_throws < 1) throw TooManyThrows{};
                     Number& sum = expected[outcome_text(value, rule)];
                     sum = sum + chance;
                   });
  } catch (const TooManyThrows&) {
    return false;
  }
  INFO(rule.name);
  const Odds odds = odds_of_call(graph, rule, arguments, situation);
  CHECK(as_text(chances_in(odds, rule)) == as_text(expected));
  for (const std::size_t input : defaults_read) {
    INFO("the default of " << graph.inputs[input].name);
    CHECK(odds.assumed.contains(input));
  }
  Integer sum = odds.unresolved.weight;
  for (const Outcome& outcome : odds.outcomes) sum += outcome.weight;
  CHECK(sum.to_text() == odds.total.to_text());

  Chances rough = chances_in(odds_of_call(graph, rule, arguments, situation, {.approx = true}), rule);
  CHECK(rough.size() == expected.size());
  double error = 0;
  for (const auto& chance : expected)
    error += std::abs(rough[chance.first].approximately() - chance.second.approximately());
  CHECK(error < 1e-9);
  return true;
}

void for_each_dice_game(std::uint64_t quick_count, FunctionRef<void(const Graph&, const Rule&)> property) {
  for_each_seed(quick_count, [&](std::uint64_t seed) {
    const std::string text = dice_rules(seed);
    INFO("seed " << seed << "\n" << text);
    const auto run = [&] {
      const GamePtr game = game_of(text);
      property(game->graph(), *game->graph().find("answer"));
    };
    CHECK_NOTHROW(run());
  });
}

}  // namespace

TEST_CASE("The odds of rules full of dice are those of every throw") {
  int tried = 0;
  int compared = 0;
  for_each_dice_game(150, [&](const Graph& graph, const Rule& answer) {
    ++tried;
    compared += check_against_every_throw(graph, answer, {}, {}) ? 1 : 0;
  });
  CHECK(compared * 3 >= tried);
}

TEST_CASE("The odds of any generated rule are those of every throw") {
  for_each_ruleset(100, [](const Generated& files) {
    const GamePtr game = files.layered_game();
    std::vector<Situation> situations = every_situation(game->graph(), Defaults::left_out_too);
    situations = {situations.empty() ? Situation() : situations[situations.size() / 3], Situation()};
    for (const Rule* rule : declared_rules(game->graph())) {
      if (!rule->body->is_random) continue;
      for (const Situation& situation : situations)
        check_against_every_throw(game->graph(), *rule, every_argument_list(*rule).back(), situation);
    }
  });
}

TEST_CASE("Seeded throws fall as the odds say") {
  constexpr int throws = 200;
  for_each_dice_game(25, [](const Graph& graph, const Rule& answer) {
    const Situation situation;
    const Chances chances = chances_in(odds_of(graph, answer, situation), answer);
    std::map<std::string, int> seen;
    for (int seed = 0; seed < throws; ++seed) {
      SeededThrower thrower(static_cast<std::uint64_t>(seed));
      ++seen[outcome_text(Evaluator(graph, situation, {.thrower = &thrower}).ask(answer), answer)];
    }
    for (const auto& outcome : seen) REQUIRE(chances.contains(outcome.first));
    for (const auto& outcome : chances) {
      const double expected = throws * outcome.second.approximately();
      INFO(outcome.first);
      CHECK(std::abs(seen[outcome.first] - expected) <=
            3 + 5 * std::sqrt(expected * (1 - expected / throws)));
    }
  });
}

}  // namespace adjutant::test
