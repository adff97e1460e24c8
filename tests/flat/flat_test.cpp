#include "render/flat/flat.hpp"

#include <range/v3/algorithm/any_of.hpp>
#include <set>

#include "engines/compare/clause_diff.hpp"
#include "engines/umpire/examples.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"
#include "support/pairs.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

GamePtr flat_game(const Texts& files) {
  return game_of(flat::flattened(*stack_of(files)));
}

/// All but the examples that it says it leaves out.
std::vector<std::string> changes_when_flat(const Game& game, const Game& flat, const std::string& text) {
  std::vector<std::string> ids;
  for (const ClauseChange& change : diff_clauses(game, flat)) {
    if (text.find("The example " + change.id + " is left out") == std::string::npos) ids.push_back(change.id);
  }
  return ids;
}

void hold_rulings(const Graph& layered, const Graph& flat) {
  const std::vector<Pair> pairs = every_pair(layered, flat, Options::varied);
  for (const Rule* rule : declared_rules(layered)) {
    const Rule& copy = *flat.find(rule->name);
    const std::vector<ArgumentPair> arguments = every_argument_pair(*rule, copy);
    for (std::size_t i = 0; i < pairs.size(); i += pairs.size() / 12 + 1) {
      const ArgumentPair& given = arguments[i % arguments.size()];
      INFO(rule->name << situation_text(flat, pairs[i].after));
      const Answers in_layers = answers_of(layered, *rule, given.before, pairs[i].before);
      const Answers when_flat = answers_of(flat, copy, given.after, pairs[i].after);
      CHECK(answers_text(in_layers) == answers_text(when_flat));
    }
  }
}

/// What one file cannot say: a name that means two things, or a hole in a table.
bool may_be_refused(const Game& game) {
  const std::set<std::string> hiders{"abs", "remainder", "failed_by", "idle"};
  const auto is_hole = [](const Cell& cell) { return cell.value == nullptr && !cell.not_applicable; };
  return ranges::any_of(declared_rules(game.graph()), [&](const Rule* rule) {
    const auto hides_option = [&](const Field& parameter) {
      return parameter.name == generated_option && game.graph().find(generated_option) != nullptr;
    };
    if (ranges::any_of(rule->parameters, hides_option)) return true;
    return rule->table ? ranges::any_of(rule->table->cells, is_hole) : hiders.contains(rule->name);
  });
}

}  // namespace

TEST_CASE("Every bundled stack flattens to the same clauses") {
  const std::vector<std::string> paths = bundled_layers();
  REQUIRE(paths.size() > 5);
  for (const std::string& path : paths) {
    const GamePtr game = Game::load({path}, MemoryFiles());
    const std::string text = flat::flattened(*game);
    INFO(path);
    CHECK(changes_when_flat(*game, *game_of(text), text).empty());
  }
}

TEST_CASE("A generated stack has the same clauses and rulings when flat, or is refused for a cause") {
  for_each_ruleset(200, [](const Generated& files) {
    const GamePtr game = files.layered_game();
    std::string text;
    try {
      text = flat::flattened(*game);
    } catch (const Refusal&) {
      if (!may_be_refused(*game)) throw;
      return;
    }
    INFO(text);
    const GamePtr flat = game_of(text);
    CHECK(changes_when_flat(*game, *flat, text).empty());
    hold_rulings(game->graph(), flat->graph());
  });
}

TEST_CASE("A condition that is narrowed again can be written flat") {
  const GamePtr game =
      flat_game({{"base.rules", "fact n: whole\nvalue v = n > 1 and n < 9"},
                 {"club.rules", "variant \"Club\" amends \"base.rules\"\nchange v to previous and n != 5"}});
  CHECK(ask(game, "[(v with n = 4), (v with n = 5)]") == "[yes, no]");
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

TEST_CASE("A loop round `previous` does not capture its names when flat") {
  const Texts::value_type base{"base.rules", R"(fact k: 0..5 = 4  kind K = line | mob  record R { k: whole }
value v = k * 10  value m: K = line  value k_2 = 100  value r = R(k = k)
modifiers b { c: k when k > 3 }
table t: whole by k { | any | (k + k_2) | })"};
  const auto flat_answer = [&](const std::string& amendment, const std::string& query) {
    const Texts files{base, {"club.rules", R"(variant "Club" amends "base.rules" )" + amendment}};
    const GamePtr flat = flat_game(files);
    CHECK(diff_clauses(*stack_of(files), *flat).empty());
    return ask(flat, query);
  };
  CHECK(flat_answer("change v to sum(previous + k for k in 1..2)", "v") == "83");
  CHECK(flat_answer("change v to sum(sum(previous + k for k in 1..k) for k in 1..2)", "v") == "124");
  CHECK(flat_answer("change v to count(k in 1..50 where k < previous)", "v") == "39");
  CHECK(flat_answer("change m to item((previous for line in [mob]), 1)", "m") == "line");
  CHECK(flat_answer("change r to item((R(k = previous.k + k) for k in [1]), 1)", "r.k") == "5");
  CHECK(flat_answer("change condition of b.c to all(previous for k in 1..2)", "b") == "4");
  CHECK(flat_answer("change t[any] to sum(previous + k for k in 1..2)", "t") == "211");
  CHECK(flat_answer("replace value v = sum(previous + K for K in 1..2)", "v") == "83");
}

TEST_CASE("What one file cannot say is refused, at its place") {
  const auto refusal = [](const std::string& base, const std::string& club) -> std::string {
    try {
      return flat::flattened(
          *stack_of({{"base.rules", base}, {"club.rules", R"(variant "Club" amends "base.rules" )" + club}}));
    } catch (const Refusal& refused) {
      return "refused at " + std::string(refused.diagnostics.front().place.span.text());
    }
  };
  const std::string own_round = "value round(x: number): whole = round_down(x)";
  CHECK(refusal("value book = round(5 / 2)", own_round) == "refused at round(5 / 2)");
  CHECK(refusal("value v = round(1 / 2)", own_round + " change v to previous + round(1 / 2)") ==
        "refused at round(1 / 2)");
  CHECK(refusal("record R { a: whole = round(5 / 2) }", own_round) == "refused at round(5 / 2)");
  CHECK(refusal("value f(a: whole = round(5 / 2)) = a", own_round) == "refused at round(5 / 2)");
  CHECK(refusal("kind K = line | column  value v = line", "value line = 3") == "refused at line");
  CHECK(refusal("kind K = a | b  fact c: K  value v: K = c", "add K.c") == "refused at c");
  CHECK(refusal(R"(use "stdlib/morale" value v = failed_by(3, 1))",
                "value failed_by(a: whole, b: whole) = 0") == "refused at failed_by(3, 1)");
  CHECK(refusal("table t(a: 1..2): whole by a across a { | a | 1 | 2 |\n| 1 | 3 | 4 |\n| 2 | 5 | 6 | }",
                "remove t[1, 2]") == "refused at t");
}

}  // namespace adjutant::test
