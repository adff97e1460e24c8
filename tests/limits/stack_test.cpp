// Hosts' threads may have a stack of one megabyte.

#include <fmt/format.h>
#include <pthread.h>

#include "base/source/limits.hpp"
#include "engines/fast/translate.hpp"
#include "engines/odds/series.hpp"
#include "engines/umpire/ruling.hpp"
#include "engines/umpire/settings.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

void on_small_stack(FunctionRef<void()> work) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{1} << 20);
  const auto run = [](void* given) -> void* {
    (*static_cast<FunctionRef<void()>*>(given))();
    return nullptr;
  };
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

/// `first`, and then `link` for each number from 1, with `{0}` for that number and `{1}` for the one before.
std::string chain(const std::string& first, std::size_t length, std::string_view link) {
  std::string text = "fact x: 0..1\n" + first;
  for (std::size_t i = 1; i <= length; ++i) text += "\n" + fmt::format(fmt::runtime(link), i, i - 1);
  return text;
}

/// Every engine must find that the query comes to `x`, and so must it with a die in place of `x`. The fast
/// path leaves some rules to the evaluator.
void check_comes_to_x(const std::string& rules, const std::string& asked, bool is_fast = true) {
  INFO(rules.substr(0, 200));
  const GamePtr game = game_of(rules);
  const Graph& graph = game->graph();
  const Query query = game->query(asked);
  const Query thrown = game->query(asked + " with x = d2 - 1");
  const Situation situation = read_situation(*game, settings_of("x=1"));
  std::vector<Number> answers;
  on_small_stack([&] {
    answers.push_back(rule_on(*game, *query.rule, situation).value.number());
    answers.push_back(2 * odds_of(graph, *thrown.rule, {}).mean().value_or(0));
    answers.push_back(2 * OddsSeries(graph, *thrown.rule).in({})->mean().value_or(0));
    const auto program = fast::translate(graph, {},
                                         {.slots = {{fast::Slot::Source::input, 0, graph.inputs[0].type}},
                                          .roots = {{query.rule.get()}},
                                          .runs = 1});
    const fast::Word one = *fast::Word::of(Number(1));
    fast::Word answer;
    if (program && program->run(&one, &answer)) answers.emplace_back(answer.numerator);
  });
  CHECK(answers == std::vector<Number>(is_fast ? 4 : 3, 1));
}

}  // namespace

TEST_CASE("Rulings, odds and the fast path hold on a stack of one megabyte, up to the limits") {
  // Where a chain is too short for a stack of its own, it must fit the host's.
  for (const std::size_t length : {std::size_t{14}, limits::call_depth - 2}) {
    check_comes_to_x(chain("value f0(n: whole) = n", length,
                           "value f{0}(n: whole) = abs(0 + (1 * (0 + (1 * (0 + max(0, f{1}(n)))))))"),
                     fmt::format("f{}(x)", length));
  }
  for (const std::size_t length : {std::size_t{70}, limits::call_depth - 2}) {
    check_comes_to_x(chain("value f0(n: whole) = n", length, "modifiers f{0}(n: whole) {{ a: f{1}(n) }}"),
                     fmt::format("f{}(x)", length));
  }
  check_comes_to_x(chain("value v0 = x", 900, "value v{0} = v{1} + 0"), "v900");
  check_comes_to_x(chain("value v0 = x", 300, "value v{0} = v{1} with x = x * x"), "v300", false);
  check_comes_to_x(chain("value v0 = x", limits::odds_depth, "value v{0} = round(mean(v{1} + d3 - 2))"),
                   fmt::format("v{}", limits::odds_depth), false);
}

TEST_CASE("What `with` reaches, and odds beneath odds, are refused past their limits") {
  CHECK(errors_of(chain("value v0 = x", 1'100, "value v{0} = v{1} + 0") + "\nvalue w = v1100 with x = 1") ==
        "limit at game.rules:1103");
  CHECK(errors_of(chain("value v0 = x", 1'100, "value v{0} = v{1} + 0") +
                  "\nfact y: whole\nvalue w = v1100 + y with y = 1")
            .empty());
  CHECK(errors_of(chain("value v0 = x", limits::odds_depth + 1, "value v{0} = mean(v{1} + d2)"))
            .starts_with("limit"));
}

}  // namespace adjutant::test
