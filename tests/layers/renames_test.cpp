#include "analysis/game/index.hpp"
#include "engines/umpire/examples.hpp"
#include "grammar/printer.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

const std::string renamed_book = R"(kind Morale = green < steady
record Unit { men: 1..40, morale: Morale = steady }
roster Gun { cost: whole  reach: inches
  | name | cost | reach |
  | musket | 1 | 12 |
  | Long Rifle | 3 | 18 | }
fact troops: Unit = Unit(men = 8)
fact wall: yes/no = no
modifiers melee { cover: lowest of { wall: -2 when wall }  storm: 0 when troops.men > 30 overrides cover.wall }
value score = round_up(troops.men / 4) + melee
table levy(m: Morale): Unit by m { | green | Unit(men = 2, morale = green) |
  | steady | Unit(men = score) | }
example usual { given troops.men = 4, troops.morale = green  expect score = 1 }
)";

Texts::value_type layer_over(const std::string& beneath, const std::string& name, const std::string& text) {
  return {name + ".rules", "variant \"" + name + "\" amends \"" + beneath + ".rules\"\n" + text};
}

/// Each amends the one before it, and starts on line 2.
Texts in_turn(const std::vector<std::string>& layers, const std::string& book = renamed_book) {
  Texts files{{"0.rules", book}};
  for (const std::string& layer : layers)
    files.push_back(layer_over(std::to_string(files.size() - 1), std::to_string(files.size()), layer));
  return files;
}

/// In both orders, which must not matter.
std::string side_by_side(const std::string& one, const std::string& other, const std::string& query) {
  std::vector<std::string> answers;
  for (const auto& pair : {std::pair(one, other), std::pair(other, one)}) {
    const Texts files{
        {"0.rules", renamed_book}, layer_over("0", "a", pair.first), layer_over("0", "b", pair.second)};
    const std::string errors = stack_errors_of(files, {"a.rules"});
    answers.push_back(errors.empty() ? ask(stack_of(files, {"a.rules"}), query)
                                     : errors.substr(0, errors.find(' ')));
  }
  CHECK(answers[0] == answers[1]);
  return answers[0];
}

const std::string new_terms = R"(rename Troop.men to figures  rename Unit to Troop  rename Morale.green to raw
rename score to strength  rename melee.cover to shelter  rename melee.shelter.wall to works
rename troops to body  rename Gun.cost to points  rename Gun.long_rifle to "Baker Rifle")";

TEST_CASE("Both names mean the one thing, and it is shown under the new one") {
  const GamePtr game = stack_of(in_turn({new_terms}));
  CHECK(ask(game, "[score, strength]", "troops.figures=20") == "[5, 5]");
  CHECK(ask(game, "strength with body.men = 4", "troops=Troop(men = 12)") == "1");
  CHECK(ask(game, "levy(green)") == "Troop(figures = 2, morale = raw)");
  CHECK(ask(game, "[long_rifle.points, baker_rifle.cost]") == "[3, 3]");
  CHECK(ask(game, "score", "troops.men=4; body.figures=8") == "refused: situation");
  CHECK(ask(game, "Unit(men = 1, figures = 2)") == "refused: name");
  CHECK(heading(*game->graph().find("score")->written) ==
        "value strength = round_up(body.figures / 4) + melee");
  CHECK(game->graph().find("melee")->block->clauses[0].id == "shelter.works");
  CHECK(game->graph().find("levy")->table->rows.lines[0].keys[0].text == "raw");
  CHECK(run_examples(*game).passed == 1);
}

TEST_CASE("A later layer amends a renamed thing by either name") {
  const auto later = [](const std::string& text, const std::string& query) {
    return ask(stack_of(in_turn({new_terms, text})), query, "wall=yes");
  };
  CHECK(later("change melee.cover.works to -1 was -2", "score") == "1");
  CHECK(later("change score to 7 was round_up(body.figures / 4) + melee", "strength") == "7");
  CHECK(later("replace modifiers melee { shelter: lowest of { works: -1 } }", "score") == "1");
  CHECK(later("replace record Troop { figures: 1..50, morale: Morale = raw }", "troops.men") == "8");
  CHECK(later("change levy[raw].figures to previous + 1 was 2", "levy(green).men") == "3");
  CHECK(later("change Gun { | name | points |\n| Long Rifle | 4 | }", "baker_rifle.cost") == "4");
  CHECK(later("change Gun { | name | cost |\n| Baker Rifle | 4 | }", "baker_rifle.cost") == "4");
  CHECK(later("remove Gun[baker_rifle]", "count(Gun)") == "1");
  CHECK(later("add Morale.poor after green", "step(raw, 1)") == "poor");
  CHECK(later("rename strength to score", "[strength, score]") == "[0, 0]");
  CHECK(stack_errors_of(in_turn({new_terms, "change score to 1\nchange strength to 2"})) ==
        "name at 2.rules:3");
}

TEST_CASE("A new name captures nothing beneath it") {
  const std::string book =
      "kind K = a | b\nvalue x = 5\nvalue y = max(1, 2)\nvalue z = b\nvalue f(n: whole) = n + x\n"
      "value g(p: whole, q: whole) = 0\nmodifiers m { c: 1  d: 10  e: 100 overrides all }";
  CHECK(ask(stack_of(in_turn({"rename g to max"}, book)), "[y, max(1, 2)]") == "[2, 0]");
  CHECK(ask(stack_of(in_turn({"rename x to b"}, book)), "rank(z)") == "2");
  CHECK(ask(stack_of(in_turn({"rename m.c to all"}, book)), "m") == "100");
  const GamePtr game = stack_of(in_turn({"rename x to n"}, book));
  CHECK(ask(game, "f(1)") == "6");
  CHECK(to_text(*game->graph().find("f")->written->value) == "n + x");
}

TEST_CASE("The name of what was removed is free, and brings none of its cells") {
  const Texts files = in_turn({"remove Gun[long_rifle]", "rename Gun.musket to \"Long Rifle\""});
  CHECK(ask(stack_of(files), "long_rifle.cost") == "1");
  CHECK(ask(stack_of(in_turn({"remove Gun.cost", "rename Gun.reach to cost"})), "musket.cost") == "12\"");
}

TEST_CASE("A rename conflicts with a sibling only over names") {
  const std::string rename =
      "rename melee.cover.wall to works  rename score to strength  rename Gun.musket to smooth";
  CHECK(side_by_side(rename, "change score to previous + 1  change Gun[musket].cost to 9",
                     "strength + smooth.cost") == "12");
  CHECK(side_by_side(rename, "replace modifiers melee { cover: lowest of { wall: 3 } }", "strength") == "5");
  CHECK(side_by_side(rename, "remove Gun[musket]", "count(Gun)") == "1");
  CHECK(side_by_side(rename, rename, "strength") == "2");
  for (const char* other :
       {"rename score to power", "value strength = 1", "rename wall to strength", "add melee.cover.works: 1",
        "rename Gun.long_rifle to smooth", "add Gun { | name | cost | reach |\n| smooth | 1 | 1 | }"}) {
    INFO(other);
    CHECK(side_by_side(rename, other, "1") == "layer-conflict");
  }
  CHECK(side_by_side(rename, "value twice = 2 * strength", "1") == "name");
  const Texts settled{{"0.rules", renamed_book},
                      layer_over("0", "a", "rename score to strength"),
                      layer_over("0", "b", "rename score to power"),
                      layer_over("a.rules\", \"b", "c", "rename score to power")};
  CHECK(stack_of(settled)->graph().find("strength")->name == "power");
}

TEST_CASE("Mistakes with `rename` are told once, at their line") {
  for (const char* line : {"rename scor to power", "rename melee.wall to works", "rename score to wall",
                           "rename Unit.men to morale", "rename score to \"two words\""}) {
    INFO(line);
    CHECK(stack_errors_of(in_turn({line})) == "name at 1.rules:2");
  }
  for (const char* line : {"rename Unit.men to Unit.figures", "rename score power", "rename score to when",
                           "if wall { rename score to power }"}) {
    INFO(line);
    CHECK(stack_errors_of(in_turn({line})) == "syntax at 1.rules:2");
  }
  CHECK(stack_errors_of(in_turn({"rename score to a\nrename score to b"})) == "name at 1.rules:3");
  CHECK(stack_errors_of(in_turn({"rename scor to power", "value v = power"})) == "name at 1.rules:2");
  CHECK(stack_errors_of(in_turn({new_terms, "value score = 1"})) == "name at 2.rules:2");
  CHECK(stack_errors_of(in_turn({new_terms, "add Morale.green"})) == "name at 2.rules:2");
}

TEST_CASE("An edition says what its things used to be called") {
  const std::string edition = renamed_book +
                              "rename points to score\nrename Body to Unit\nrename Body.size to men\n"
                              "rename Gun.pts to cost\nrename Gun.\"Brown Bess\" to musket";
  const Texts files =
      in_turn({"change points to previous + troops.size\nchange Gun { | name | pts |\n| Brown Bess | 7 | }"},
              edition);
  CHECK(ask(stack_of(files), "[score, musket.cost]") == "[10, 7]");
  CHECK(ask(stack_of(files), "Body(size = 1)") == "Unit(men = 1, morale = steady)");
  CHECK(errors_of("value a = 1\nrename a to b") == "name at game.rules:2");
  CHECK(errors_of("value a = 1  value b = 2\nrename a to b") == "name at game.rules:2");
  CHECK(errors_of("value a = 1  value b = 2\nrename c to a\nrename c to b") == "name at game.rules:3");
}

TEST_CASE("All the names of a thing are one symbol") {
  const Index index(stack_of(in_turn({new_terms, "value v = troops.figures"})));
  const auto at = [&](const std::string& path, const std::string& word) {
    return index.at(*index.file(path), index.file(path)->text().find(word));
  };
  REQUIRE(at("0.rules", "men:") != nullptr);
  CHECK(at("0.rules", "men:")->id == "Troop.figures");
  for (const IndexedSymbol* other :
       {at("0.rules", "men /"), at("1.rules", "men to"), at("1.rules", "figures"), at("2.rules", "figures")})
    CHECK(other == at("0.rules", "men:"));
  CHECK(at("1.rules", "strength") == at("0.rules", "score ="));
  CHECK(at("1.rules", "works") == at("0.rules", "wall: -2"));
}

}  // namespace
}  // namespace adjutant::test
