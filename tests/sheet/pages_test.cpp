#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/files.hpp"
#include "base/source/text.hpp"
#include "render/sheet/sheet.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/shell.hpp"

namespace adjutant::sheet {
namespace {

const std::string nothing;

/// Nothing if `text` has each of the parts; else the first that it lacks, and then all of it.
std::string lacks(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    if (text.find(part) == std::string::npos) return fmt::format("{}\nin: {}", part, text);
  }
  return {};
}

/// What a reader sees of a page's body, with a space for each run of tags.
std::string text_of(const std::string& page) {
  std::string text;
  for (std::size_t i = page.find("<body>"); i < page.size(); ++i) {
    const bool is_gap = page[i] == '<' || page[i] == ' ' || page[i] == '\n';
    if (!is_gap || !text.ends_with(' ')) text += is_gap ? ' ' : page[i];
    if (page[i] == '<') i = page.find('>', i);
  }
  return replace_all(text, "&quot;", "\"");
}

std::size_t times_in(const std::string& page, std::string_view part) {
  return (page.size() - replace_all(page, part, "").size()) / part.size();
}

const std::string book = R"(ruleset "Book"
  kind Arm = foot | horse | guns
  fact arm: Arm
  fact rough: yes/no
  fact behind_wall: yes/no
  fact first_turn: yes/no
  modifiers melee cite "7.2" {
    ## The defenders have a wall.
    wall: -2 when behind_wall
    mounted: +1 when arm is horse cite "7.3"
  }
  table move: inches by arm across rough {
    | arm         | no | yes |
    | foot, horse | 6  | 3   |
    | guns        | 4  | ?   |
  }
  value reach = 12"
  action may_charge {
    ## Only foot and horse charge.
    guns: forbid when arm is guns
  }
  ## Guns may pivot for free.
  note pivoting about move cite "5.1"
  ## Each side moves in turn.
  note moving about Phase.movement
  kind Phase = movement < fire
)";

std::string amended(const std::string& amendments) {
  return text_of(reference_page(*test::stack_of(
      {{"book.rules", book}, {"club.rules", "variant \"Club\" amends \"book.rules\"\n" + amendments}})));
}

report::Comparison comparison_of(const std::string& before, const std::string& after) {
  report::Comparison comparison{{test::game_of(before)}, {test::game_of(after)}};
  comparison.clauses = diff_clauses(*comparison.before.game, *comparison.after.game);
  return comparison;
}

TEST_CASE(
    "The sheet has the sequence first, then charts, modifiers, permissions and notes with their cites") {
  const std::string page = reference_page(*test::game_of(book));
  const std::string text = text_of(page);
  CHECK(lacks(text, {"Sequence of play movement Each side moves in turn. fire melee 7.2"}) == nothing);
  CHECK(lacks(text, {"The defenders have a wall. −2 arm is horse 7.3 +1"}) == nothing);
  CHECK(lacks(text, {"arm rough no yes foot, horse 6\" 3\" guns 4\" Guns may pivot for free. 5.1"}) ==
        nothing);
  CHECK(lacks(text, {"Only foot and horse charge. Forbidden if arm is guns"}) == nothing);
  CHECK(lacks(page, {"<td><span class=\"blank\""}) == nothing);
  CHECK(times_in(page, "class=\"badge\"") == 0);
}

TEST_CASE("The sheet marks each amendment with its layer and what stood there") {
  CHECK(lacks(amended("## Too strong.\nchange melee.wall to -1"),
              {"The defenders have a wall. A was −2 −1", "A Club : Too strong."}) == nothing);
  CHECK(lacks(amended("add melee.rough: -1 when rough"), {"rough A new −1"}) == nothing);
  CHECK(lacks(amended("remove melee.wall"), {"The defenders have a wall. A removed −2"}) == nothing);
  CHECK(lacks(amended("change cite of melee.mounted to \"7.4\""), {"7.4 A was cited as 7.3"}) == nothing);
  CHECK(lacks(amended("change reach to previous + 1\""), {"12\" + 1\". A was 12\""}) == nothing);
  CHECK(lacks(amended("remove reach"), {"reach. A removed"}) == nothing);
  CHECK(lacks(amended("add Phase.rally"), {"fire rally A new"}) == nothing);
  CHECK(lacks(amended("change move[horse, no] to 12"), {"foot 6\" 3\" horse 12\" A was 6\" 3\""}) == nothing);
  CHECK(lacks(amended("change move[guns, yes] to 1"), {"1\" A was not given"}) == nothing);
  CHECK(lacks(amended("remove move[guns, any]"), {"guns / no A removed, was 4\""}) == nothing);
  CHECK(lacks(amended("## Or wheel.\nreplace note pivoting about move"), {"Or wheel.", "Guns may pivot"}) ==
        nothing);
  CHECK(lacks(amended("value extra = 3"), {"New in Club A extra: 3."}) == nothing);
}

TEST_CASE("A description gives way to a condition that was amended beneath it") {
  CHECK(lacks(amended("change condition of melee.wall to previous and first_turn"),
              {"behind wall and first turn A was “The defenders have a wall.” −2"}) == nothing);
}

TEST_CASE("Each layer's change keeps its own old value") {
  const GamePtr game = test::stack_of(
      {{"book.rules", book},
       {"errata.rules",
        "errata \"Fixes\" amends \"book.rules\"\nchange melee.wall to -3\nchange move[guns, no] to 5"},
       {"club.rules",
        "variant \"Club\" amends \"errata.rules\"\nchange melee.wall to -1\nchange move[guns, no] to 7\n"
        "change move[foot, no] to 8"}});
  CHECK(lacks(text_of(reference_page(*game)),
              {"A was −2 B was −3 −1", "7\" A was 4\" B was 5\"", "8\" B was 6\""}) == nothing);
}

TEST_CASE("A layer that settles a conflict is marked") {
  const GamePtr game = test::stack_of(
      {{"book.rules", book},
       {"a.rules", "variant \"One\" amends \"book.rules\"\nchange melee.wall to -3"},
       {"b.rules", "variant \"Two\" amends \"book.rules\"\nchange melee.wall to -4"},
       {"c.rules", "variant \"Both\" amends \"a.rules\", \"b.rules\"\nchange melee.wall to -5"}});
  CHECK(lacks(text_of(reference_page(*game)), {"C was −2 −5"}) == nothing);
}

TEST_CASE("A chart too large for a page is cut into panels that each have their headings") {
  std::string rules = "fact n: 1..100\ntable long: whole by n {\n";
  for (int row = 1; row <= 100; ++row) rules += fmt::format("| {} | {} |\n", row, 1000 + row);
  const std::string page = reference_page(*test::game_of(rules + "}"));
  CHECK(times_in(page, "<thead>") == 3);
  CHECK(times_in(page, "<td>1") == 100);
}

TEST_CASE("The page of changes highlights what differs between two editions, and leaves out the rest") {
  const std::string edition = replace_all(replace_all(book, "| 4  | ?", "| 5  | ?"), "+1 when", "+2 when");
  const std::string page = changes_page(comparison_of(book, edition));
  CHECK(times_in(page, "<td class=\"marked\">") == 1);
  CHECK(lacks(text_of(page), {"guns 5\" was 4\"", "was +1 +2"}) == nothing);
  CHECK(times_in(text_of(page), "may charge") == 0);
  CHECK(lacks(text_of(changes_page(comparison_of(book, book))), {"Nothing has changed."}) == nothing);
}

TEST_CASE("A changed ruling has its situation, and its odds as paired bars") {
  report::Comparison comparison = comparison_of(book, replace_all(book, "-2 when", "-1 when"));
  RulingChange ruling{.name = "melee",
                      .verdict = RulingChange::Verdict::differs,
                      .only_when = {{"behind_wall", "yes"}},
                      .before = {.query = "melee", .given = {{"arm", "foot"}}, .text = "-2"},
                      .after = {.query = "melee", .given = {{"arm", "foot"}}, .text = "-1"}};
  ruling.odds_at_witness = OddsShift{.outcomes = {{"held", {3, 4}, {1, 2}}, {"lost", {1, 4}, {1, 2}}}};
  comparison.rulings = RulingDiff{{ruling, {.name = "move", .verdict = RulingChange::Verdict::undecided}}};
  const std::string page = changes_page(comparison);
  CHECK(lacks(text_of(page), {"behind wall", "arm foot", "was −2 now −1",
                              "held was 75.0% now 50.0% lost was 25.0% now 50.0%",
                              "nor proved the same: move."}) == nothing);
  CHECK(times_in(page, "--share: 0.667") == 2);
}

TEST_CASE("Answers that are records show the fields in which they differ") {
  report::Comparison comparison = comparison_of(book, book);
  comparison.rulings = RulingDiff{{{.name = "fate",
                                    .verdict = RulingChange::Verdict::differs,
                                    .only_when = {{"behind_wall", "no"}, {"arm", "foot, horse"}},
                                    .before = {.query = "fate", .text = "Fate(hits = 1, goes_back = 6)"},
                                    .after = {.query = "fate", .text = "Fate(hits = 1, goes_back = 4)"}}}};
  CHECK(lacks(text_of(changes_page(comparison)),
              {"not behind wall, and arm is foot or horse. was goes back 6 now goes back 4"}) == nothing);
}

TEST_CASE("Markup in a user's text stays text") {
  const std::string rules = R"(## @
    ruleset "@"
    ## @
    kind K = "@" | other cite "@"
    fact k: K
    ## `@`
    table t: K by k cite "@" {
      | @ caption | result |
      |---|---|
      | @ | @ |
      | other | other |
    }
    modifiers m {
      ## @
      a: +1 when k is "@" cite "@"
      b: +2 when k is not "@"
    }
    ## @
    note n about m)";
  const std::string layer = R"(variant "@" amends "book.rules"
    ## @
    change t[other] to "@" cite "@"
    ## @
    remove m.a)";
  const std::string markup = "</script></style></title><img src=x onerror=alert(1)>&amp;";
  const GamePtr game = test::stack_of(
      {{"book.rules", replace_all(rules, "@", markup)}, {"<img>.rules", replace_all(layer, "@", markup)}});
  report::Comparison comparison{
      {game->as_of(game->stack().layers.back().amends)}, {game}, {{markup, markup}}};
  comparison.clauses = diff_clauses(*comparison.before.game, *game);
  comparison.rulings =
      RulingDiff{{{.name = "t",
                   .verdict = RulingChange::Verdict::differs,
                   .only_when = {{"k", markup}},
                   .before = {.query = markup, .given = {{"k", markup}}, .text = markup},
                   .after = {.query = markup, .has_odds = true, .outcomes = {{markup, 1}}}}}};
  for (const std::string& page : {reference_page(*game), changes_page(comparison)}) {
    CHECK(lacks(page, {"&lt;/script&gt;", "&amp;amp;"}) == nothing);
    CHECK(times_in(page, "<img") == 0);
    CHECK(times_in(page, "script>") == 0);
    CHECK(times_in(page, "</style>") == 1);
    CHECK(times_in(page, "</title>") == 1);
  }
}

TEST_CASE("Every bundled game has a sheet with no code in it, and nothing to fetch") {
  std::size_t games = 0;
  for (const auto& [path, text] : bundled_files()) {
    if (std::count(path.begin(), path.end(), '/') != 1 || path.starts_with("stdlib/")) continue;
    const std::string lines = "\n" + std::string(text);
    if (lines.find("\nruleset ") == std::string::npos && lines.find("\" amends \"") == std::string::npos)
      continue;
    INFO(path);
    const std::string page = reference_page(*Game::load({std::string(path)}, MemoryFiles()));
    for (const std::string_view code : {"&gt;=", "&lt;=", "!=", "round_up", "count("})
      CHECK(text_of(page).find(code) == std::string::npos);
    for (const std::string_view request : {"<script", "<link", "src=", "url(", "@import"})
      CHECK(page.find(request) == std::string::npos);
    ++games;
  }
  CHECK(games >= 3);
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
  CHECK(lacks(text_of(test::read_file(folder.path() / "changes.html")), {"Differs only when behind wall."}) ==
        nothing);

  folder.write("sheet.html", "old");
  CHECK(folder.run("adjutant sheet missing.rules -o sheet.html 2>&1").exit == 2);
  CHECK(test::read_file(folder.path() / "sheet.html") == "old");
  CHECK(folder.run("adjutant sheet book.rules -o sheet.html").exit == 0);
  CHECK(test::read_file(folder.path() / "sheet.html").starts_with("<!DOCTYPE html>"));
}

}  // namespace
}  // namespace adjutant::sheet
