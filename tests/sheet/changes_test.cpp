#include <fmt/format.h>

#include "render/changes/comparison.hpp"
#include "sheet/reading.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace adjutant::report {
namespace {

Comparison comparison_of(const GamePtr& before, const GamePtr& after) {
  Comparison comparison{{before}, {after}};
  comparison.clauses = diff_clauses(*before, *after);
  return comparison;
}

Comparison revision_of(const std::string& rules, const std::string& amendments) {
  const GamePtr game = with_layer(rules, amendments);
  return comparison_of(game->as_of(game->stack().layers.back().amends), game);
}

std::string page_of(const Comparison& comparison) {
  return as_html(changes_page(comparison, {Telling::Reader::player}), masthead_of(comparison));
}

std::string printed(const Comparison& comparison, const Telling& telling = {}) {
  return as_text(changes_page(comparison, telling));
}

TEST_CASE("The summary tells corrections from answers, additions, removals and examples") {
  const std::string text =
      printed(revision_of(book,
                          "change melee.wall to -1\nchange move[guns, yes] to 1\nvalue extra = 3\n"
                          "remove reach\nstanding example three { expect extra = 3 }"));
  CHECK(lacks(text, {"1 correction, 1 answer to a blank, 1 addition and 1 removal. Apart from the rules: 1 "
                     "example."}) == nothing);
  CHECK(text.find("changed melee.wall") < text.find("answered move"));
}

TEST_CASE("A long report stops at its corrections, unless more is asked for") {
  std::string layer = "change melee.wall to -1\n";
  for (int i = 0; i < 80; ++i) layer += fmt::format("value extra_{0} = {0}\n", i);
  const Comparison comparison = revision_of(book, layer);
  CHECK(lacks(printed(comparison), {"changed melee.wall", "80 additions", "`--full`"}) == nothing);
  CHECK(times_in(printed(comparison), "added extra_") == 0);
  CHECK(times_in(printed(comparison, {.is_full = true}), "added extra_") == 80);
  CHECK(times_in(printed(comparison, {.only = "extra_7"}), "added extra_") == 1);
  CHECK_THROWS_AS(printed(comparison, {.only = "extra_99"}), Refusal);
}

TEST_CASE("A long report of a few changes still shows them, and an awkward fraction is a decimal") {
  Comparison comparison = revision_of(book, "remove melee.wall");
  const RulingChange ruling{.name = "melee",
                            .verdict = RulingChange::Verdict::differs,
                            .is_asked_for = true,
                            .before = {.text = "8600/189"},
                            .after = {.text = "43/2"}};
  comparison.rulings.rulings.assign(60, ruling);
  CHECK(lacks(printed(comparison), {"about 45.50 → 21.50", "removed melee.wall", "60 rulings differ"}) ==
        nothing);
  CHECK(times_in(printed(comparison), "differs") == 0);
}

TEST_CASE("An optional rule is no correction, and what it moves is told once") {
  Comparison comparison =
      revision_of(book, "option night: yes/no = no\nif night { change melee.wall to -3 }");
  for (const char* name : {"melee", "reach"})
    comparison.rulings.rulings.push_back({.name = name, .differs_with = {{"night", "yes"}}});
  CHECK(lacks(printed(comparison),
              {"1 addition and 1 optional change.",
               "melee and reach are the same as the options stand, but differ with night = yes."}) ==
        nothing);
}

TEST_CASE("Two editions each go under their own title, both in words") {
  const std::string edition =
      replace_all(replace_all(replace_all(book, "| 4  | ?", "| 5  | ?"), "arm is horse", "arm is foot"),
                  "\"Book\"", "\"Livre\"");
  const std::string page =
      page_of(comparison_of(test::game_of(book), test::stack_of({{"livre.rules", edition}})));
  CHECK(times_in(page, "<td class=\"marked\">") == 1);
  CHECK(lacks(text_of(page), {"2 differences.", "guns 5\" Book: 4\"",
                              "arm is foot [7.3] Book: +1 if arm is horse"}) == nothing);
  CHECK(times_in(text_of(page), "may charge") + times_in(text_of(page), "was ") == 0);
  CHECK(lacks(text_of(page_of(revision_of(book, ""))), {"No difference."}) == nothing);
}

TEST_CASE("A new name is not a correction") {
  const test::Scratch folder;
  folder.write("book.rules", book);
  folder.write(
      "club.rules",
      "variant \"Club\" amends \"book.rules\"\nrename behind_wall to in_works\nchange melee.wall to -1");
  const std::string text = folder.run("adjutant diff club.rules").text;
  CHECK(lacks(text, {"1 correction and 1 new name.", "renamed behind_wall to in_works", "in_works = yes"}) ==
        nothing);
  CHECK(times_in(text, "behind_wall =") == 0);
}

TEST_CASE("A points update is one table of the cells that changed") {
  const Comparison comparison = revision_of(muster, "change Unit[scouts, heavy_tank].points to previous + 5");
  CHECK(lacks(printed(comparison), {"changed Unit  2 cells", "scouts     │ points │ 115    │ 120"}) ==
        nothing);
  const std::string page = text_of(page_of(comparison));
  CHECK(lacks(page, {"120 was 115", "205 was 200"}) == nothing);
  CHECK(times_in(page, "militia") + times_in(page, "Fast Attack") == 0);
}

TEST_CASE("A changed ruling has its situation, and its odds as paired bars") {
  Comparison comparison = revision_of(book, "change melee.wall to -1");
  RulingChange ruling{.name = "melee",
                      .verdict = RulingChange::Verdict::differs,
                      .only_when = {{"behind_wall", "yes"}},
                      .before = {.query = "melee", .given = {{"arm", "foot"}}, .text = "-2"},
                      .after = {.query = "melee", .given = {{"arm", "foot"}}, .text = "-1"}};
  ruling.odds_at_witness = OddsShift{.outcomes = {{"held", {3, 4}, {1, 2}}, {"lost", {1, 4}, {1, 2}}}};
  comparison.rulings = RulingDiff{{ruling, {.name = "move", .verdict = RulingChange::Verdict::undecided}}};
  const std::string page = page_of(comparison);
  CHECK(lacks(text_of(page), {"Only when: behind wall", "arm foot", "Book: −2 Club: −1",
                              "held 75.0% 50.0% lost 25.0% 50.0%", "Undecided: move."}) == nothing);
  CHECK(times_in(page, "--share: 0.500") == 2);
}

TEST_CASE("Answers that are records show the fields in which they differ") {
  const test::Scratch folder;
  folder.write("book.rules",
               "ruleset \"Book\"\nrecord Fate { hits: whole  goes_back: whole }\nvalue fate = Fate(hits = 1, "
               "goes_back = 6)");
  folder.write("club.rules",
               "variant \"Club\" amends \"book.rules\"\nchange fate to Fate(hits = 1, goes_back = 4)");
  CHECK(lacks(folder.run("adjutant diff club.rules").text, {"fate  goes_back = 6 → goes_back = 4"}) ==
        nothing);
}

TEST_CASE("With a query, the page has the movers, a heat map and the changes") {
  const test::Scratch folder;
  folder.write("book.rules", book);
  folder.write("club.rules", "variant \"Club\" amends \"book.rules\"\nchange melee.mounted to +3");
  CHECK(folder.run("adjutant diff club.rules --ask melee --vary arm --vary behind_wall -o moves.html").exit ==
        1);
  const std::string page = test::read_file(folder.path() / "moves.html");
  CHECK(
      lacks(text_of(page), {"2 of 6 cases moved", "arm behind wall Book Club shift horse no 1.00 3.00 +2.00",
                            "An empty cell did not move.", "was +1"}) == nothing);
  CHECK(times_in(page, "class=\"rises\"") == 2);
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
  Comparison comparison{{game->as_of(game->stack().layers.back().amends)}, {game}, {{markup, markup}}};
  comparison.clauses = diff_clauses(*comparison.before.game, *game);
  comparison.rulings =
      RulingDiff{{{.name = "t",
                   .verdict = RulingChange::Verdict::differs,
                   .only_when = {{"k", markup}},
                   .before = {.query = markup, .given = {{"k", markup}}, .text = markup},
                   .after = {.query = markup, .has_odds = true, .outcomes = {{markup, 1}}}}}};
  for (const std::string& page : {sheet_of(game), page_of(comparison)}) {
    CHECK(lacks(page, {"&lt;/script&gt;", "&amp;amp;"}) == nothing);
    CHECK(times_in(page, "<img") == 0);
    CHECK(times_in(page, "script>") == 0);
    CHECK(times_in(page, "</style>") == 1);
    CHECK(times_in(page, "</title>") == 1);
  }
}

}  // namespace
}  // namespace adjutant::report
