#include "render/flat/flat.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/values/writing.hpp"
#include "bundled.hpp"
#include "engines/compare/clause_diff.hpp"
#include "engines/umpire/examples.hpp"
#include "support/catch.hpp"
#include "support/enumeration.hpp"
#include "support/generator.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

GamePtr flat_game(const Texts& files) {
  return game_of(flat::flattened(*stack_of(files)));
}

/// The chance of each outcome of each rule, in every few of the situations.
std::map<std::string, Number> outcomes_of(const Game& game) {
  const Graph& graph = game.graph();
  std::map<std::string, Situation> by_name;
  for (const Situation& situation : every_situation(graph)) {
    std::map<std::string, std::string> given;
    for (const auto& input : situation.inputs)
      given[graph.inputs[input.first].name] = to_text(input.second, graph.inputs[input.first].type);
    std::string name;
    for (const auto& setting : given) name += setting.first + "=" + setting.second + " ";
    by_name.emplace(name, situation);
  }
  std::map<std::string, Number> outcomes;
  std::size_t count = 0;
  for (const auto& situation : by_name) {
    if (count++ % (by_name.size() / 8 + 1) != 0) continue;
    for (const auto& rule : graph.rules) {
      if (rule->is_function || rule->in_library) continue;
      for_each_throw(graph, *rule, {}, situation.second,
                     [&](const Value& value, const Number& chance, const Trace&) {
                       Number& total = outcomes[situation.first + rule->name + ": " +
                                                (value.is_fault() ? "fault" : to_text(value, rule->type))];
                       total = total + chance;
                     });
    }
  }
  return outcomes;
}

}  // namespace

TEST_CASE("Every bundled stack flattens to the same clauses") {
  const std::vector<std::string> paths = bundled_layers();
  REQUIRE(paths.size() > 5);
  for (const std::string& path : paths) {
    const GamePtr game = Game::load({path}, MemoryFiles());
    const std::string text = flat::flattened(*game);
    for (const ClauseChange& change : diff_clauses(*game, *game_of(text))) {
      INFO(path << ": " << change.id);
      CHECK(text.find("The example " + change.id + " is left out") != std::string::npos);
    }
  }
}

TEST_CASE("diff proves that the flat rules give the same rulings, where their clauses differ") {
  const Scratch folder;
  folder.write("base.rules", "fact x: number  value book = round(x)");
  folder.write("club.rules", R"(variant "Club" amends "base.rules"
value round(x: number): whole = round_down(x)  value club = round(x) + book)");
  const std::string answer =
      folder.run("adjutant show club.rules --flat > flat.rules; adjutant diff club.rules flat.rules --json")
          .text;
  const nlohmann::json rulings = nlohmann::json::parse(answer)["rulings"];
  REQUIRE(rulings.size() == 1);
  CHECK(rulings[0]["name"] == "club");
  CHECK(rulings[0]["verdict"] == "same");
}

TEST_CASE("Generated stacks rule the same when flat") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Generated files = generate(seed);
    INFO(files.base << files.layer);
    const GamePtr game = files.layered_game();
    const auto outcomes = outcomes_of(*game);
    CHECK((outcomes == outcomes_of(*game_of(flat::flattened(*game)))));
  }
}

TEST_CASE("A flat table holds its chart and its amendments") {
  const GamePtr game = flat_game({{"c.csv", "Roll;Effect\n1-3;1,5\n4;-0,5\n5+;5\n"},
                                  {"k.csv", "1,#1\n2,a|b\n"},
                                  {"base.rules", R"(kind K = "#1" | "a|b"
table t(n: whole): number by n from "c.csv"
table k(n: whole): K by n from "k.csv")"},
                                  {"club.rules", R"(variant "Club" amends "base.rules"
change t[2] to previous - 1  change t[4] to previous * n  remove t[6])"}});
  CHECK(ask(game, "(t(n) for n in [1, 2, 3, 4, 5, 7])") == "[3/2, 1/2, 3/2, -2, 5, 5]");
  CHECK(ask(game, "t(6)") == "gap in t");
  CHECK(ask(game, "[k(1), k(2)]") == R"(["#1", "a|b"])");
}

TEST_CASE("A flat table of records keeps its rows, however they were changed") {
  const Texts::value_type base{"base.rules", R"(record R { a: whole, b: inches = 2" }
table t(n: whole): R by n { | n | a | b |
  | 1 | n + 1 | 1-1/2 |
  | 2 | 5 | 6 | })"};
  for (const std::string amount : {"R(a = 7)", "R(a = n + 5)", "R(previous, a = 7, b = 2\")"}) {
    const GamePtr game =
        flat_game({base, {"club.rules", R"(variant "Club" amends "base.rules" change t[2] to )" + amount}});
    CHECK(ask(game, "[t(1), t(2)]") == R"([R(a = 2, b = 3/2"), R(a = 7, b = 2")])");
  }
}

TEST_CASE("An example that the amendments overturn is left out of the flat rules") {
  const GamePtr game =
      flat_game({{"base.rules",
                  "value a = 1  value b = 1  example of_a { expect a = 1 } example of_b { expect b = 1 }"},
                 {"club.rules", R"(variant "Club" amends "base.rules" change a to 2)"}});
  const ExampleResults results = run_examples(*game);
  CHECK(results.passed == 1);
  CHECK(results.failed == 0);
}

TEST_CASE("Flattening never changes what a name means") {
  const GamePtr game =
      flat_game({{"base.rules", "value book = round(5 / 2)"},
                 {"club.rules", R"(variant "Club" amends "base.rules"
value round(x: number): whole = round_down(x)  value club = round(5 / 2))"},
                 {"top.rules", R"(variant "Top" amends "club.rules" change round to previous - 1)"}});
  CHECK(ask(game, "[book, club]") == "[3, 1]");
  CHECK_THROWS_AS(flat_game({{"base.rules", "kind K = line | column  value v = line"},
                             {"club.rules", R"(variant "Club" amends "base.rules" value line = 3)"}}),
                  Refusal);
}

}  // namespace adjutant::test
