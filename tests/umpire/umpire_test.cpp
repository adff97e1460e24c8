#include <set>

#include "engines/umpire/examples.hpp"
#include "engines/umpire/settings.hpp"
#include "engines/umpire/situation_file.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

const std::string volley_rules = R"(
record Unit {
  men: 1..60
  keen: yes/no = no
}
fact unit: Unit
fact range: inches 0..24 in steps of 1/2 = 6"
fact mounted: yes/no = no
assume riders_keep_off: not mounted or range > 2"
roll volley = 3d6
value hits = count(d in volley where d >= 5)
value total = volley + 1
)";

Number thrown(const GamePtr& game, const std::string& query, std::uint64_t seed) {
  return rule_on(*game, *game->query(query).rule, {}, {.seed = seed}).value.number();
}

TEST_CASE("A rule that a `mean` calls is not explained as part of the rule that asks") {
  const GamePtr game = game_of(R"(
    fact wet: yes/no = no
    table places(luck: 1..2): whole by wet { | no | 1 |
                                             | yes | 0 | }
    table pace: whole by wet shifted by round(mean(places(d2))) { | no | 5 |
                                                                  | yes | 6 | }
    modifiers bonus(luck: 1..2) { keen: 1  mud: 2 when wet }
    procedure wait(luck: 1..2) { start left = 2  until left = 0  next left = left - 1 }
    value usual = mean(bonus(d2) + wait(d2).left))");
  const Query pace = game->query("pace");
  CHECK(rule_on(*game, *pace.rule, {}).value == Value(Number(6)));
  const Query usual = game->query("usual");
  const Ruling ruling = rule_on(*game, *usual.rule, {});
  CHECK(ruling.value == Value(Number(1)));
  REQUIRE(!ruling.trace.steps.empty());
  for (const Step& step : ruling.trace.steps) {
    CHECK(step.block.has_value() == (step.rule->block != nullptr));
    CHECK(step.rounds.empty() == (step.rule->procedure == nullptr));
  }
}

TEST_CASE("A given value is read by its name's type") {
  const GamePtr game = game_of(volley_rules);
  for (const char* given : {"range=1.5", "RANGE=1 1/2\"", "range=3/2", "range=1½"})
    CHECK(ask(game, "range", given) == "3/2\"");
  CHECK(ask(game, "unit.keen", "unit=Unit(men = 3, keen = yes)") == "yes");
  CHECK(ask(game, "total", "total=40") == "40");
}

TEST_CASE("A situation that cannot be is refused") {
  const GamePtr game = game_of(volley_rules);
  for (const char* given : {"unit.men=0", "range=1/3", "range=3 cm", "rnage=1", "range=1; range=2",
                            "mounted=yes; range=1", "volley=19", "volley=[6, 6]", "volley=[7, 1, 1]"}) {
    INFO(given);
    CHECK(ask(game, "1", given) == "refused: situation");
  }
}

TEST_CASE("A throw that no value of a missing fact allows is refused") {
  const GamePtr game = game_of(
      "fact n: 1..10\nfact x: yes/no\nroll volley = dice(n, d6)\nroll nerve = d6 + n\n"
      "roll charge = if x then 2d6 else 3d6");
  for (const char* given : {"charge=[9, 9]", "charge=19", "charge=1", "nerve=17", "volley=61"}) {
    INFO(given);
    CHECK(ask(game, "1", given) == "refused: situation");
  }
  CHECK(ask(game, "charge + nerve + volley", "charge=18; nerve=16; volley=[1, 2]") == "37");
}

TEST_CASE("A total is enough only where the sum is read") {
  const GamePtr game = game_of(volley_rules);
  CHECK(ask(game, "total", "volley=12") == "13");
  CHECK(ask(game, "hits", "volley=12") == "needs volley");
  CHECK(ask(game, "hits", "volley=[6, 5, 1]") == "2");
}

TEST_CASE("Only the defaults that were read are assumed") {
  const GamePtr game = game_of(volley_rules);
  const Ruling ruling = rule_on(*game, *game->query("unit.keen and mounted").rule, {});
  REQUIRE(ruling.assumed.size() == 1);
  CHECK(game->graph().inputs[ruling.assumed.begin()->first].name == "unit.keen");
}

TEST_CASE("A situation file has dotted or nested keys") {
  const std::vector<Setting> expected{{"unit.men", "3"}};
  CHECK(parse_situation_file("s.json", R"({"unit": {"men": 3}})") == expected);
  CHECK(parse_situation_file("s.json", R"({"unit.men": "3"})") == expected);
  CHECK_THROWS_AS(parse_situation_file("s.json", "[3]"), Refusal);
}

TEST_CASE("A name is thrown once, and a call afresh") {
  const GamePtr game = game_of("roll r = d100\nvalue fresh() = d100");
  std::set<Number> differences;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(thrown(game, "r - r", seed) == 0);
    differences.insert(thrown(game, "fresh() - fresh()", seed));
  }
  CHECK(differences.size() > 10);
}

TEST_CASE("An unrelated erratum leaves a seed's throws alone") {
  const std::string base = "modifiers m {\n luck: d100\n}";
  const GamePtr amended =
      stack_of({{"base.rules", base}, {"e.rules", "errata \"E\" amends \"base.rules\"\nadd m.idle: 0 * d6"}});
  for (std::uint64_t seed = 0; seed < 10; ++seed)
    CHECK(thrown(amended, "m", seed) == thrown(game_of(base), "m", seed));
}

TEST_CASE("An example runs against the rules as of its own file") {
  const GamePtr game = stack_of({{"base.rules", "value v = 1\nexample old {\n expect v = 1\n}"},
                                 {"club.rules",
                                  "variant \"C\" amends \"base.rules\"\nchange v to 2\n"
                                  "example right {\n expect v = 2\n}\nexample wrong {\n expect v = 1\n}"}});
  const ExampleResults results = run_examples(*game);
  CHECK(results.passed == 2);
  REQUIRE(results.findings.size() == 1);
  CHECK(results.findings[0].name == "wrong");
}

}  // namespace
}  // namespace adjutant::test
