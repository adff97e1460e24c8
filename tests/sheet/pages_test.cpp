#include <fmt/format.h>

#include "sheet/reading.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::report {
namespace {

std::string amended(const std::string& amendments, const std::string& rules = book) {
  return text_of(sheet_of(with_layer(rules, amendments)));
}

TEST_CASE(
    "The sheet has the sequence first, then charts, modifiers, permissions and notes with their cites") {
  const std::string page = sheet_of(test::game_of(book));
  const std::string text = text_of(page);
  CHECK(lacks(text, {"Sequence of play 1 movement Each side moves in turn. 2 fire The rules melee 7.2"}) ==
        nothing);
  CHECK(lacks(text, {"The defenders have a wall. (if behind wall) −2 arm is horse [7.3] +1"}) == nothing);
  CHECK(lacks(text, {"arm rough no yes foot, horse 6\" 3\" guns 4\" ? Guns may pivot for free. [5.1]"}) ==
        nothing);
  CHECK(lacks(text, {"Only foot and horse charge. Forbidden if arm is guns Otherwise it is allowed."}) ==
        nothing);
  CHECK(times_in(page, "class=\"badge\"") == 0);
}

TEST_CASE("The sheet marks each amendment with its layer and what stood there") {
  CHECK(lacks(amended("## Too strong.\nchange melee.wall to -1"),
              {"(if behind wall) A was −2 A Too strong. −1"}) == nothing);
  CHECK(lacks(amended("add melee.rough: -1 when rough"), {"rough A new −1"}) == nothing);
  CHECK(lacks(amended("remove melee.wall"), {"(if behind wall) A removed −2"}) == nothing);
  CHECK(lacks(amended("change cite of melee.mounted to \"7.4\""), {"[7.4] A was cited as 7.3"}) == nothing);
  CHECK(lacks(amended("change reach to previous + 1\""), {"12\" + 1\".", "A was 12\""}) == nothing);
  CHECK(lacks(amended("remove reach"), {"Guns reach 12\". A removed"}) == nothing);
  CHECK(lacks(amended("add Phase.rally"), {"2 fire 3 rally A new"}) == nothing);
  CHECK(lacks(amended("change move[horse, no] to 12"), {"foot 6\" 3\" horse 12\" A was 6\" 3\""}) == nothing);
  CHECK(lacks(amended("change move[guns, yes] to 1"), {"1\" A was not given"}) == nothing);
  CHECK(lacks(amended("## Or wheel.\nreplace note pivoting about move"), {"Or wheel.", "Guns may pivot"}) ==
        nothing);
  CHECK(lacks(amended("change slow to rough and behind_wall", book + "## Slow going.\nvalue slow = rough"),
              {"yes if rough and behind wall.", "A was yes if rough"}) == nothing);
  CHECK(lacks(amended("## Slow going.\nvalue slow = rough and behind_wall"),
              {"Slow going. yes if rough and behind wall. A new"}) == nothing);
  CHECK(lacks(amended("value extra = 3"), {"extra: 3. A new"}) == nothing);
}

TEST_CASE("A row or a column that came or went is marked as a whole") {
  const std::string removed = sheet_of(with_layer(book, "remove move[guns, any]"));
  CHECK(lacks(text_of(removed), {"guns A removed 4\" ?"}) == nothing);
  CHECK(times_in(removed, "<tr class=\"marked struck\"") == 1);
  const std::string chart =
      "fact a: 1..2\nfact b: 1..3\ntable t: whole by a across b {\n| a | 1 | 2 |\n| 1 | 5 | 6 |\n| 2 | 7 | 8 "
      "|\n}";
  const std::string added = amended("add t across {\n| 3 | 10 | 11 |\n}", chart);
  CHECK(lacks(added, {"1 2 3 A new 1 5 6 10 2 7 8 11"}) == nothing);
  CHECK(times_in(added, "was") == 0);
}

TEST_CASE("A chart is read as it is drawn") {
  const std::string odds = text_of(sheet_of(test::game_of(
      "fact n: 1..9\ntable t: whole by n / 4 as odds {\n| else | 0 |\n| 1-3 | 1 |\n| 1-1 | 2 |\n}")));
  CHECK(lacks(odds, {"below 1–3"}) == nothing);
  const std::string shifted = sheet_of(test::game_of(
      "fact n: 1..2\nfact s: 0..1\ntable t: whole by n shifted by s {\n| 1 | 5 |\n| 2 | 6 |\n}"));
  CHECK(lacks(text_of(shifted), {"Shift down by s", "n result 1 5 2 6"}) == nothing);
  const std::string unknown = sheet_of(test::game_of("fact n: 1..9\ntable t: whole by n {\n| any | ? |\n}"));
  CHECK(times_in(text_of(unknown), "?") > 12);
}

TEST_CASE("Words written for an older rule are shown as old, and left out of the rules as played") {
  const GamePtr game =
      with_layer(book, "change reach to 18\"\nchange condition of melee.wall to previous and first_turn");
  CHECK(lacks(text_of(sheet_of(game)), {"reach: 18\". Written for an older rule: “Guns reach 12\".”",
                                        "behind wall and first turn. Written for an older rule"}) == nothing);
  const std::string clean = text_of(sheet_of(game, {.is_clean = true}));
  CHECK(lacks(clean, {"With Club", "reach: 18\".", "behind wall and first turn −2"}) == nothing);
  CHECK(times_in(clean, "12\"") + times_in(clean, "was ") == 0);
  CHECK(times_in(amended("change reach to 18\"\n## Guns reach 18\".\nchange description of reach"),
                 "older") == 0);
  CHECK(times_in(amended("change melee.wall to -1"), "older") == 0);
  const std::string narrowed =
      "rename melee.wall to works\nchange condition of melee.wall to previous and first_turn";
  CHECK(times_in(amended(narrowed), "older") == 1);
}

TEST_CASE("The questions lead, and a card has only what they need") {
  const GamePtr game =
      with_layer(book, "option night: yes/no = no\nif night { change melee.wall to -3 }\nquestions melee");
  const std::string text = text_of(sheet_of(game));
  CHECK(text.find("Questions") < text.find("Agree before the game night: off."));
  CHECK(lacks(text, {"Agree before the game night: off.",
                     "A optional rule −3 if option “night” is on; otherwise −2"}) == nothing);
  const std::string card = text_of(sheet_of(game, {.is_brief = true}));
  CHECK(lacks(card, {"melee 7.2", "night: off"}) == nothing);
  CHECK(times_in(card, "may charge") + times_in(card, "Guns reach") == 0);
}

TEST_CASE("Exceptions name the lines that they set aside") {
  const std::string text = amended(
      "add may_charge.led: waives guns when first_turn\nadd may_charge.mud: forbid when rough overrides all");
  CHECK(lacks(text, {"2 Lifts 1 if first turn", "3 Forbidden if rough (overrides all the others)"}) ==
        nothing);
  CHECK(lacks(amended("add may_charge.mud: forbid when rough overrides all\nadd may_charge.brave: allow when "
                      "first_turn overrides mud"),
              {"Forbidden if rough (overrides all but 3)", "3 Allowed if first turn (overrides 2)"}) ==
        nothing);
}

TEST_CASE("What is renamed goes by its new name, and says once what it was called") {
  const GamePtr game =
      test::stack_of({{"book.rules", book},
                      {"errata.rules", "errata \"Fixes\" amends \"book.rules\"\nchange melee.wall to -3"},
                      {"club.rules",
                       "variant \"Club\" amends \"errata.rules\"\nrename melee to fight\nrename behind_wall "
                       "to in_works\nrename Arm.horse to cavalry"}});
  const std::string text = text_of(sheet_of(game));
  CHECK(lacks(text, {"fight 7.2 B was called “melee”", "(if in works) A was −2 −3 arm is cavalry",
                     "foot, cavalry 6\""}) == nothing);
  CHECK(times_in(text, "was called") == 3);
}

TEST_CASE("A roster is a table, in which only what changed is marked") {
  CHECK(lacks(text_of(sheet_of(test::game_of(muster))),
              {"Unit points save shots traits scouts 115 4+ D3 infantry, Fast Attack Heavy Tank 200 2+ 1 – "
               "militia ? 6+ 1 infantry",
               "What it costs.", "2 × unit’s points"}) == nothing);
  const std::string text = amended(
      "change Unit[scouts].points to 130\nchange Unit[scouts].save to 4\nremove Unit[militia]\n"
      "add Unit {\n| name | points | save | shots | traits |\n| guards | 90 | 3+ | - | - |\n}",
      muster);
  CHECK(lacks(text, {"scouts 130 A was 115 4+ D3", "militia A removed ? 6+", "guards A new 90 3+"}) ==
        nothing);
  CHECK(times_in(text, "was") == 1);
}

TEST_CASE("A roster's own words are kept, and a card has only the columns that its questions read") {
  const std::string rules = replace_all(
      replace_all(muster, "shots: whole = 1", "shots: whole = 1 \"Melee\" means 0"), "D3   ", "Melee");
  CHECK(lacks(text_of(sheet_of(test::game_of(rules))), {"scouts 115 4+ Melee", "“Melee” means 0"}) ==
        nothing);
  CHECK(lacks(text_of(sheet_of(test::game_of(rules + "questions cost"), {.is_brief = true})),
              {"scouts 115 Heavy Tank 200"}) == nothing);
}

TEST_CASE("Each layer's change keeps its own old value") {
  const GamePtr game = test::stack_of(
      {{"book.rules", book},
       {"errata.rules",
        "errata \"Fixes\" amends \"book.rules\"\nchange melee.wall to -3\nchange move[guns, no] to 5"},
       {"club.rules",
        "variant \"Club\" amends \"errata.rules\"\nchange melee.wall to -1\nchange move[guns, no] to 7\n"
        "change move[foot, no] to 8"}});
  CHECK(lacks(text_of(sheet_of(game)),
              {"A was −2 B was −3 −1", "7\" A was 4\" B was 5\"", "8\" B was 6\""}) == nothing);
}

TEST_CASE("A layer that settles a conflict is marked") {
  const GamePtr game = test::stack_of(
      {{"book.rules", book},
       {"a.rules", "variant \"One\" amends \"book.rules\"\nchange melee.wall to -3"},
       {"b.rules", "variant \"Two\" amends \"book.rules\"\nchange melee.wall to -4"},
       {"c.rules", "variant \"Both\" amends \"a.rules\", \"b.rules\"\nchange melee.wall to -5"}});
  CHECK(lacks(text_of(sheet_of(game)), {"C was −2 −5"}) == nothing);
}

TEST_CASE("A chart too large for a page is cut into panels that each have their headings") {
  std::string rules = "fact n: 1..100\ntable long: whole by n {\n";
  for (int row = 1; row <= 100; ++row) rules += fmt::format("| {} | {} |\n", row, 1000 + row);
  const std::string page = sheet_of(test::game_of(rules + "}"));
  CHECK(times_in(page, "<thead>") == 3);
  CHECK(times_in(page, "<td>") == 100);
}

TEST_CASE("Every bundled game has a sheet with no code in it, and nothing to fetch") {
  REQUIRE(test::bundled_layers().size() >= 3);
  for (const std::string& path : test::bundled_layers()) {
    INFO(path);
    const std::string page = sheet_of(Game::load({path}, MemoryFiles()));
    for (const std::string_view code : {"&gt;=", "&lt;=", "!=", "round_up", "count("})
      CHECK(text_of(page).find(code) == std::string::npos);
    for (const std::string_view request : {"<script", "<link", "src=", "url(", "@import"})
      CHECK(page.find(request) == std::string::npos);
  }
}

TEST_CASE("The commands write their pages, and never over a file of another sort") {
  const test::Scratch folder;
  folder.write("book.rules", book);
  CHECK(folder.run("adjutant sheet book.rules -o book.rules 2>&1").exit == 2);
  CHECK(folder.run("adjutant diff book.rules book.rules -o book.rules 2>&1").exit == 2);
  CHECK(folder.run("adjutant sheet book.rules 2>&1").exit == 2);
  CHECK(test::read_file(folder.path() / "book.rules") == book);

  folder.write("club.rules", "variant \"Club\" amends \"book.rules\"\nchange melee.wall to -1");
  CHECK(folder.run("adjutant diff club.rules -o changes.html").exit == 1);
  CHECK(lacks(text_of(test::read_file(folder.path() / "changes.html")), {"Only when: behind wall"}) ==
        nothing);

  folder.write("sheet.html", "old");
  CHECK(folder.run("adjutant sheet missing.rules -o sheet.html 2>&1").exit == 2);
  CHECK(test::read_file(folder.path() / "sheet.html") == "old");
  CHECK(folder.run("adjutant sheet book.rules -o sheet.html").exit == 0);
  CHECK(test::read_file(folder.path() / "sheet.html").starts_with("<!DOCTYPE html>"));
}

TEST_CASE("What cannot be printed is refused in a sentence") {
  const test::Scratch folder;
  folder.write("book.rules", book);
  CHECK(lacks(folder.run("adjutant sheet book.rules -o x.pdf 2>&1").text, {"choose Print"}) == nothing);
  CHECK(!std::filesystem::exists(folder.path() / "x.pdf"));
  CHECK(lacks(folder.run("adjutant sheet book.rules --brief -o x.html 2>&1").text,
              {"these rules name none"}) == nothing);
  const test::Output mixed =
      folder.run("adjutant sheet hill-fight/base.rules --with bound-for-glory/club.rules -o x.html 2>&1");
  CHECK(mixed.exit == 2);
  CHECK(times_in(mixed.text, "error[") == 1);
  CHECK(lacks(mixed.text, {"belongs to “Bound For Glory”"}) == nothing);
}

TEST_CASE("Checking notes words that were written for an older rule, and still passes") {
  const test::Scratch folder;
  folder.write("book.rules", book);
  folder.write("club.rules", "variant \"Club\" amends \"book.rules\"\nchange reach to 18\"");
  const test::Output checked = folder.run("adjutant check club.rules");
  CHECK(checked.exit == 0);
  CHECK(lacks(checked.text, {"`reach` has changed, but its description has not"}) == nothing);
}

}  // namespace
}  // namespace adjutant::report
