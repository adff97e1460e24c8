#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/game/dependencies.hpp"
#include "analysis/game/questions.hpp"
#include "base/source/text.hpp"
#include "engines/umpire/coverage.hpp"
#include "engines/umpire/examples.hpp"
#include "grammar/formatter.hpp"
#include "render/report/diagram.hpp"
#include "render/report/search.hpp"
#include "service/authoring/starter.hpp"
#include "support/bundled.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

const std::string volley = R"(ruleset "Volley"
kind Cover = open | stone_wall
record Unit { men: 1..60, tired: yes/no = no, flag: yes/no }
fact firer: Unit
fact cover: Cover = open
fact range: 0..24
value dice_of(u: Unit) = u.men
roll shot = d6
table to_hit: whole by range across cover cite "5.1" {
  | range | open | stone_wall |
  | 0-6   | 3    | 4          |
  | 7+    | 5    | 6          |
}
modifiers fire {
  ## The Mêlée has worn them out.
  weary: -1 when firer.tired cite "5.2"
  wall: -2 when cover is stone_wall
}
value hits = shot + fire >= to_hit
value strength = dice_of(firer)
value spare = 1
)";

GamePtr volley_with(const std::string& in_the_book, const std::string& in_the_club) {
  return stack_of({{"base.rules", volley + in_the_book},
                   {"club.rules", R"(variant "The \ & club" amends "base.rules" )" + in_the_club}});
}

template <class Items>
std::string ids_in(const Items& items) {
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const auto& item : items) ids.push_back(item.id);
  return fmt::format("{}", fmt::join(ids, "; "));
}

std::string unreached(const GamePtr& game) {
  return ids_in(coverage_of(*game).unreached);
}

bool is_laid_out(const std::string& text) {
  return syntax::formatted(SourceFile::make("new.rules", text)) == text;
}

}  // namespace

TEST_CASE("A question needs only the fields that it reads, even through a function") {
  std::vector<std::string> lines;
  const GamePtr game = game_of(volley);
  for (const Askable& question : questions_of(*game))
    lines.push_back(fmt::format("{}: {} ({})", question.rule->name, fmt::join(question.needs, " "),
                                fmt::join(question.optional, " ")));
  CHECK(lines == std::vector<std::string>{
                     "dice_of:  ()", "shot:  ()", "to_hit: range (cover)", "fire:  (firer.tired cover)",
                     "hits: range shot (firer.tired cover)", "strength: firer.men ()", "spare:  ()"});
}

TEST_CASE("A search looks in ids, descriptions and cites") {
  const GamePtr game = volley_with("", "\n## Too harsh.\nchange to_hit[7+, open] to 4 cite \"Q9\"");
  const auto found = [&](std::string_view words) { return ids_in(report::search(*game, words)); };
  CHECK(found("WALL") == "Cover.stone_wall; fire.wall");
  CHECK(found("stone wall") == "Cover.stone_wall");
  CHECK(found("fire wall") == "fire.wall");
  CHECK(found("fire.we") == "fire.weary");
  CHECK(found("me\u0302le\u0301e") == "fire.weary");
  CHECK(found("5.") == "to_hit; fire.weary");
  CHECK(found("harsh") == "to_hit");
  CHECK(found("q9") == "to_hit");
  CHECK(found("cavalry").empty());
}

TEST_CASE("Coverage lists what no example reaches") {
  const std::string example = "example near { given range = 3, cover = stone_wall, shot = 6  expect hits }";
  CHECK(unreached(game_of(volley + example)) == "to_hit[7+, any]; to_hit[any, open]; fire.weary");
  CHECK(coverage_of(*game_of(volley)).total == 6);
  // The book's example says nothing of what the club has changed.
  CHECK(unreached(volley_with(example, "change fire.wall to -1  change to_hit[0-6, stone_wall] to 3")) ==
        "to_hit[0-6, any]; to_hit[7+, any]; to_hit[any, open]; fire.weary; fire.wall");
  CHECK(unreached(game_of(
            "value v { a: 1  b: 2 overrides a  c: 3 otherwise }  example e { expect v = 2 }")) == "v.a; v.c");
}

TEST_CASE("Coverage follows every throw of a chance, or says that it could not") {
  const std::string table = "table t(n: whole): whole by n {\n| up to 17 | 0 |\n| 18 | 1 |\n| 19+ | 2 |\n}\n";
  const Coverage few = coverage_of(*game_of(table + "example few { expect chance(t(3d6) = 1) = 1/216 }"));
  CHECK(ids_in(few.unreached) == "t[19+]");
  CHECK(few.sampled.empty());
  CHECK(coverage_of(*game_of(table + "example many { expect mean(t(9d6)) > 1 }")).sampled ==
        std::vector<std::string>{"many"});
}

TEST_CASE("The graph shows what reads what, and marks each layer's changes") {
  const GamePtr game = volley_with("", "change fire.wall to -1  remove spare  add Unit.big: yes/no = no");
  const std::string whole = report::to_dot(dependencies_of(*game));
  CHECK_THAT(whole, Contains(R"("fire" -> "hits";)") && Contains(R"("record Unit" -> "firer";)"));
  CHECK_THAT(
      whole,
      Contains(R"(label="modifiers fire\nThe \\ &amp; club: changed wall", shape=box, style="filled")"));
  CHECK_THAT(whole, Contains(R"(club: removed it", shape=box, style="filled,dashed")"));
  CHECK_THAT(whole, Contains(R"("hits" [label="value hits", shape=box];)"));
  const std::string part = report::to_dot(dependencies_of(*game, "TO_HIT"));
  CHECK_THAT(part,
             Contains(R"("range" -> "to_hit";)") && Contains(R"("to_hit" -> "hits";)") && !Contains("fire"));
  CHECK_THROWS_AS(dependencies_of(*game, "to_hot"), Refusal);
}

TEST_CASE("The graph of a roster has what reads any of its fields") {
  const GamePtr game = game_of(
      "roster Unit {\n points: whole\n men: whole\n | Unit | Points | Men |\n | Scouts | 5 | 3 |\n}\n"
      "fact firer: Unit\nvalue cost = firer.points\nvalue size = firer.men\nvalue spare = 1");
  CHECK_THAT(report::to_dot(dependencies_of(*game, "Unit")), Contains(R"("roster Unit" -> "cost";)") &&
                                                                 Contains(R"("roster Unit" -> "size";)") &&
                                                                 !Contains("spare"));
}

TEST_CASE("A new ruleset is laid out, and its example holds") {
  const std::string text = service::starting_ruleset(service::title_for("club/night-\"fight\".rules"));
  CHECK(text.starts_with("ruleset \"Night  fight\"\n"));
  CHECK(is_laid_out(text));
  CHECK(run_examples(*game_of(text)).passed == 1);
}

TEST_CASE("A new layer's examples all work together, over each bundled game") {
  for (const std::string& path : bundled_layers()) {
    const std::string text =
        service::starting_layer({"New", false, {path}}, *Game::load({path}, MemoryFiles()));
    INFO(text);
    CHECK(is_laid_out(text));
    CHECK_THAT(text, Contains("#   change "));
    CHECK(errors_of(replace_all(text, "#   ", "")).empty());
  }
}

}  // namespace adjutant::test
