// Files and values as people type and save them. Each gives the right value, or an error at the right place
// that names the cure.

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"
#include "engines/umpire/situation_file.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

/// `line:column message hint`, if the work is refused.
std::string outcome_of(FunctionRef<std::string()> work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    const Diagnostic& error = refusal.diagnostics.front();
    const Position place = error.place.span.position();
    return fmt::format("{}:{} {} {}", place.line, place.column, error.message, error.hint);
  }
}

std::string from_chart(const std::string& bytes, const std::string& heading = "number by n",
                       const std::string& query = "[t(1), t(2)]") {
  const std::string rules = "kind G = open | light_woods | Élite\ntable t(n: whole" +
                            std::string(heading.find("across") == std::string::npos ? "" : ", g: G") +
                            "): " + heading + " from \"my charts/côte.csv\"";
  return outcome_of([&] {
    return ask(stack_of({{"my charts/côte.csv", bytes}, {"game.rules", rules}}), query);
  });
}

std::string from_grid(const std::string& bytes) {
  return from_chart(bytes, "whole by n across g", "t(2, light_woods)");
}

struct Slip {
  std::string typed;
  std::string place;
  std::string cure;
};

void check_slips(const std::vector<Slip>& slips, std::string (*read)(const std::string&)) {
  for (const Slip& slip : slips) {
    INFO(slip.typed);
    CHECK_THAT(read(slip.typed), StartsWith(slip.place + " ") && Contains(slip.cure));
  }
}

const GamePtr& typed_game() {
  static const GamePtr game = game_of(R"(kind G = open | light_woods | Élite | "1/2" | "a, b"
fact n: whole  fact x: number  fact r: inches  fact y: yes/no  fact g: G
fact xs: list of number up to 5  fact gs: list of G up to 5)");
  return game;
}

/// The value of the first name that is set.
std::string first_of(const std::vector<Setting>& settings) {
  read_situation(*typed_game(), settings);
  return ask(typed_game(), settings.front().name, settings.front().name + "=" + settings.front().text);
}

std::string from_setting(const std::string& argument) {
  return outcome_of([&] { return first_of({parse_setting(argument)}); });
}

std::string from_json(const std::string& bytes) {
  return outcome_of([&] { return first_of(parse_situation_file("s.json", bytes)); });
}

}  // namespace

TEST_CASE("A chart reads the same however it was saved") {
  for (const std::string bytes :
       {"1,1.5\n2,-2", "\uFEFF1,1.5\r\n2,-2\r\n", "1,1.5\r2,-2\r", "1;1,5\n2;-2\n", "1\t1 1/2\n2\t−2\n",
        "sep=;\n1;1½\n2;–2\n", "\"1\",\"1.5\"\n\"2\",\"-2\"\n",
        "Fire chart,,\n,,\nRoll,Hits,\n 1 , 1.50 ,\n,,\n2.0,-2,\n,,\n", ",1,,1.5\n,2,,-2\n",
        "1815\nRoll,Hits\n1,1.5\n2,-2\n", "\"Fire; by night\"\n1,1.5\n2,-2\n",
        "Fire, by night\n1;1,5\n2;-2\n", "\uFEFF\uFEFF1,1.5\u200B\n\u00A0,\u200B\n2,\u200E-2\n"}) {
    INFO(bytes);
    CHECK(from_chart(bytes) == "[3/2, -2]");
  }
  CHECK(from_chart("1,6\"\n2,7''\n", "inches by n") == "[6\", 7\"]");
  CHECK(from_chart("1,Light Woods\n2,E\u0301LITE\n", "G by n") == "[light_woods, Élite]");
  CHECK(from_grid(",Ground,\nRoll,open,\"Light\nwoods\"\n1,1,2\n2,3,4\n") == "4");
  CHECK(from_grid(",light_woods\n1,2\n2,4\n") == "4");
}

TEST_CASE("A cell that a spreadsheet or a footnote has spoilt is refused") {
  std::vector<Slip> slips{{"4*", "", "footnote"},
                          {"4²", "", "footnote"},
                          {"4 (a)", "", "footnote"},
                          {"4a", "", "footnote"},
                          {"4#2", "", "footnote"},
                          {"(4)", "", "minus sign"},
                          {"4-", "", "minus sign"},
                          {"3-Jan", "", "date"},
                          {"01/02", "", "date"},
                          {"1/3/24", "", "date"},
                          {"03:02:00", "", "time"},
                          {"#DIV/0!", "", "showed an error"},
                          {"=2+2", "", "formulas"},
                          {"1.2E+03", "", "in full"},
                          {"1 200", "", "without spaces"},
                          {"0.333333333", "", "rounded"},
                          {"\"1,200\"", "2:4", "thousand"},
                          {"\"4\"5", "", "closing quote"},
                          {"4 cm", "", "never convert"},
                          {"\xE9", "", "CSV UTF-8"}};
  for (Slip& slip : slips) slip.place = slip.place.empty() ? "2:3" : slip.place;
  check_slips(slips, [](const std::string& cell) { return from_chart("1,1\n2," + cell + "\n"); });
  CHECK_THAT(from_chart("1,1\n2,1.000\n", "whole by n"), Contains("thousands"));
  CHECK(from_chart("1,0.001953125\n2,(4 - 1)\n") == "[1/512, 3]");
}

TEST_CASE("What stands round a chart is named, and never taken for part of it") {
  check_slips({{"1,4\n2,5\n\nNotes\n", "4:1", "looks like a note"},
               {"1,4\n2,5\n*,only at night\n", "3:1", "looks like a note"},
               {"1,4\n2,5\n† at night, or in fog\n", "3:1", "looks like a note"},
               {"1,4\n2,5\nAt night; in fog\n", "3:9", "semicolon"},
               {"Fire\tchart\n1,4\n2,5\n", "1:5", "tab"},
               {"1,4,\n2,5,only at night\n", "2:5", "beside the chart"},
               {"1,4,1\n2,5,2\n", "1:5", "key column is repeated"},
               {"Roll,Hits\n1,4\nRoll,Hits\n2,5\n", "3:1", "first row is repeated"},
               {"2d6,Hits\n1,4\n", "1:1", "captions"},
               {"Roll,Hits\n", "1:1", "no rows"},
               {"01-03-24,4\n", "1:1", "date"}},
              [](const std::string& bytes) { return from_chart(bytes); });
  check_slips({{"Roll,open,Roll,light_woods\n1,1,1,2\n", "1:11", "key column is repeated"},
               {",open,light_woods,\n1,1,2,1\n2,3,4,2\n", "2:7", "key column is repeated"},
               {"open,light_woods\n1,1,2\n", "1:17", "Column 3 has no key"}},
              from_grid);
}

TEST_CASE("A first row that has lost a cell is not skipped as a title") {
  check_slips({{"1,\nelse,9\n", "1:1", "could be a title"},
               {",4\nelse,9\n", "1:2", "could be a title"},
               {"frist,-\nelse,9\n", "1:1", "cannot read"}},
              [](const std::string& bytes) { return from_chart(bytes, "whole by n dash means 0"); });
}

TEST_CASE("Rules read the same from any editor") {
  const std::string text =
      "kind G = Élite | green # a comment\ntable t(g: G): inches by g cite \"1\" {\n| Élite | 1-1/2\" "
      "|\n}\nvalue v = -2 * t(Élite) <= -3\"\n";
  const std::string from_word =
      replace_all(replace_all(replace_all(replace_all(text, "\"", "”"), "-", "–"), "<=", "≤"), " ", "\u00A0");
  for (const std::string& bytes :
       {"\uFEFF" + text, replace_all(text, "\n", "\r\n"), replace_all(text, "\n", "\r"),
        replace_all(text, "| É", "| E\u0301"), replace_all(text, " ", "\t"), from_word}) {
    INFO(bytes);
    CHECK(ask(game_of(bytes), "v") == "yes");
  }
}

TEST_CASE("What a word processor leaves behind is named") {
  check_slips({{"value mel\u00ADee = 1", "1:10", "invisible mark"},
               {"value v = 1\u200E", "1:12", "invisible mark"},
               {"kind K = ‘a b’ | c", "1:10", "double quotes"},
               {"{\\rtf1\\ansi value v = 1}", "1:1", "Rich Text"},
               {"value v = 1\n# m\xEAl\xE9\n", "2:4", "UTF-8"}},
              [](const std::string& text) { return outcome_of([&] { return ask(game_of(text), "v"); }); });
}

TEST_CASE("A name=value is read as it was meant, or refused") {
  CHECK(from_setting("n = −010") == "-10");
  CHECK(from_setting("r=1-1/2”") == "3/2\"");
  CHECK(from_setting("r=12''") == "12\"");
  CHECK(from_setting("g=Light woods") == "light_woods");
  CHECK(from_setting("G=e\u0301lite") == "Élite");
  check_slips({{"n=3#4", "1:3", "cannot read"},
               {"n=1.000", "1:3", "thousands"},
               {"n=1.5", "1:3", "a whole number belongs"},
               {"x=1,5", "1:3", "`1.5`"},
               {"r=12in", "1:3", "Write inches"},
               {"y=1", "1:3", "`yes` or `no`"},
               {"g=light-woods", "1:3", "`light_woods`"},
               {"xs=1 2 3", "1:4", "commas"}},
              from_setting);
}

TEST_CASE("A situation file's numbers are exact, and its items stay whole") {
  CHECK(from_json("\uFEFF{\r\n\"x\": 1e-05}") == "1/100000");
  CHECK(from_json(R"({"n": -1.25E+3})") == "-1250");
  CHECK(from_json(R"({"n": 0e0})") == "0");
  CHECK(from_json(R"({"gs": ["a, b", "1/2"]})") == R"(["a, b", "1/2"])");
  CHECK_THAT(from_json(R"({"xs": ["1,5", 3]})"), StartsWith("1:"));
  CHECK_THAT(from_json(R"({"xs": ["", 3]})"), StartsWith("1:"));
  CHECK_THAT(from_json("{\n“n”: 1}"), StartsWith("2:1 ") && Contains("straight double quotes"));
}

}  // namespace adjutant::test
