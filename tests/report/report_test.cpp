#include <fmt/format.h>

#include "base/source/text.hpp"
#include "render/report/explanation.hpp"
#include "render/report/findings.hpp"
#include "render/report/phrases.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/shell.hpp"

namespace adjutant::report {
namespace {

std::string shown(const Diagnostic& finding, const Paths& paths = {}) {
  Page page;
  write_findings(page, {finding}, paths);
  return report::as_text(page);
}

Explanation explanation_of(const std::string& rules, const std::string& name) {
  const GamePtr game = test::game_of(rules);
  const Query query = game->query(name);
  return explain(*game, rule_on(*game, *query.rule, {}));
}

std::vector<std::string> main_names(const Explanation& explanation) {
  std::vector<std::string> names;
  for (const Reason& reason : explanation.reasons) {
    if (reason.is_main) names.push_back(reason.name);
  }
  return names;
}

TEST_CASE("Text wraps at spaces, clear of its head, and measures in columns") {
  Page page;
  page.hanging("Hint: ", prose("größer größer größer `a + b + c` end"));
  CHECK(as_text(page, {.width = 20}) == "Hint: größer größer\n      größer\n      `a + b + c`\n      end\n");
  CHECK((Text("騎兵").padded(6) + "|").to_string(false) == "騎兵  |");
  CHECK(Text("a\nb\x1B", Tone::bad).to_string(true) == "\x1B[1;31ma b\uFFFD\x1B[0m");
}

TEST_CASE("A mark stands under its place, after tabs and wide letters") {
  const SourcePtr file = SourceFile::make("a.rules", "\t騎兵 = oops\n");
  const auto finding = Diagnostic(Code::name, "No.").at(Span::of(*file, 10, 14), "here");
  CHECK(shown(finding) ==
        "error[name]: No.\n    ┌─ a.rules:1:7\n  1 │  騎兵 = oops\n    │         ^^^^ here\n");
}

TEST_CASE("A very long line is clipped round its place") {
  const std::string filler(50'000, 'x');
  const SourcePtr file = SourceFile::make("a.rules", filler + " oops " + filler);
  const std::string text = shown(Diagnostic(Code::name, "No.").at(Span::of(*file, 50'001, 50'005)));
  const auto lines = split(text, '\n');
  CHECK(text.size() < 400);
  CHECK(display_width(lines[2].substr(0, lines[2].find("oops"))) ==
        display_width(lines[3].substr(0, lines[3].find('^'))));
}

TEST_CASE("A place at the very end of a file is marked") {
  const SourcePtr file = SourceFile::make("a.rules", "value a =");
  CHECK(shown(Diagnostic(Code::syntax, "No.").at(Span::of(*file, 9, 9)))
            .ends_with("value a =\n    │          ^\n"));
}

TEST_CASE("A witness comes with the command that shows it") {
  Diagnostic gap(Code::gap, "No row.");
  gap.witness = Witness{"f(2)", {{"range", "13/2\""}, {"moved", "yes"}}};
  const std::string command =
      R"(adjutant eval base.rules 'f(2)' 'range=13/2"' moved=yes --with 'Tom'\''s.rules')";
  CHECK(shown(gap, {"base.rules", "Tom's.rules"}).ends_with(command + "\n"));
}

TEST_CASE("A shell gives back each quoted word unchanged") {
  const std::string word =
      GENERATE("a b", "it's", "12\"", "$HOME", "`id`", "*", "[1,2]", "~", "a;b", "#", "", "é", "\\");
  CHECK(test::Scratch().run("printf %s " + shell_quoted(word)).text == word);
}

TEST_CASE("JSON numbers are exact, or say that they are not") {
  CHECK(Json(Number(power(2, 100))).text() == "1267650600228229401496703205376");
  CHECK(Json(Number(-7, 2)).text() == "-3.5");
  CHECK(Json(Number(1, 1000)).text() == "0.001");
  CHECK(Json(Number(2, 3)).text() == "0.666666666666666667");
  CHECK(Json(Number(power(10, 30) + 1, 2)).text() == "500000000000000000000000000000.5");
  CHECK(!is_rounded_in_json(Number(7, 8)));
  CHECK(is_rounded_in_json(Value::of({Number(1), Number(1, 3)})));
}

TEST_CASE("JSON nests and escapes") {
  const Json json =
      Json::object().set("a", Json::array().add(1).add(true)).set("b\"", "é\n").set_if_any("c", "");
  CHECK(json.text() == R"({"a": [1, true], "b\"": "é\n"})");
}

TEST_CASE("A chance is never rounded to impossible or certain") {
  CHECK(percent_text(Number(1, 6)) == "16.7%");
  CHECK(percent_text(Number(1, 100'000)) == "<0.1%");
  CHECK(percent_text(Number(99'999, 100'000)) == ">99.9%");
  CHECK(percent_text(1) == "100%");
}

TEST_CASE("The short account leaves out what only showed a clause not to hold") {
  const std::string rules = R"(value cold = no  value steep = yes
    modifiers m { frost: -1 when cold  hill: -1 when steep })";
  const Explanation explanation = explanation_of(rules, "m");
  CHECK(main_names(explanation) == std::vector<std::string>{"m", "hill", "steep"});
  CHECK(explanation.reasons.size() == 5);
}

TEST_CASE("A rule that several read is told once, where it matters") {
  const std::string rules = R"(value size = 3  value huge = size > 9
    modifiers m { giant: +5 when huge  bulk: size })";
  CHECK(main_names(explanation_of(rules, "m")) == std::vector<std::string>{"m", "bulk", "size"});
}

TEST_CASE("A forbidden action keeps every reason, however many") {
  std::string rules = "action may {";
  for (int i = 0; i < 100; ++i) rules += fmt::format(" r{}: forbid\n", i);
  CHECK(main_names(explanation_of(rules + "}", "may")).size() == 101);
}

TEST_CASE("A long chain is cut to a screen, and says so") {
  std::string rules = "value v0 = 0\n";
  for (int i = 1; i <= 2'000; ++i) rules += fmt::format("value v{} = v{} + 1\n", i, i - 1);
  const Explanation explanation = explanation_of(rules, "v2000");
  CHECK(main_names(explanation).size() <= 20);
  CHECK(!explanation.main_is_whole);
  CHECK(!explanation.is_complete);
}

}  // namespace
}  // namespace adjutant::report
