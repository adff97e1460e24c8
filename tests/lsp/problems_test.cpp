#include "base/source/text.hpp"
#include "lsp/games.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

/// Takes the one fix that is offered at that text, and gives its title.
std::string take_fix(Client& client, const std::string& name, const std::string& text) {
  client.go_to(name, text);
  client.pause();
  const Message actions = client.ask("codeAction")["result"];
  REQUIRE(actions.size() == 1);
  client.apply(actions[0]["edit"]);
  return actions[0]["title"];
}

TEST_CASE("Errors follow the unsaved text, and go when it is mended or closed") {
  Client client(hill_game());
  client.open("club.rules");
  CHECK(client.diagnostics.at("club.rules").empty());
  client.retype("club.rules", club_header + "value a = behind_wal\nvalue b = (\nvalue c = 1 + yes\n");
  CHECK_THAT(client.problems("club.rules"), StartsWith("name@behind_wal; syntax@"));
  CHECK(client.diagnostics["club.rules"].size() == 3);
  client.close("club.rules");
  CHECK(client.problems("club.rules").empty());
}

TEST_CASE("A part and a chart are read within their game") {
  Client client(hill_game());
  client.open("parts/the melee.rules");
  CHECK(client.problems("parts/the melee.rules").empty());
  client.close("parts/the melee.rules");
  client.open("move.csv", "morale,result\r\ngreen,4\r\nveteran,5\r\nelitte,6\r\n");
  CHECK_THAT(client.problems("move.csv"), Contains("@elitte"));
  client.open("guns.csv", "name,reach\nLight Gun,far\n");
  CHECK_THAT(client.problems("guns.csv"), Contains("@far"));
  client.open("accounts.csv", "not,a,chart\n");
  CHECK(client.problems("accounts.csv").empty());
}

TEST_CASE("A file is a part for as long as the unsaved text uses it") {
  Client client({});
  client.open("base.rules", "fact men: 1..9\n");
  client.open("part.rules", "value half = men / 2\n");
  CHECK(client.problems("part.rules") == "name@men");
  client.change("base.rules", 0, 0, "use \"part.rules\"\n");
  CHECK(client.problems("part.rules").empty());
}

TEST_CASE("A change beneath a layer shows in it, whether typed or saved elsewhere") {
  Client client(hill_game());
  client.open("club.rules");
  const std::string part = "parts/the melee.rules";
  client.save_elsewhere(part, "modifiers melee {\n  wall: -3 when behind_wall\n}\n");
  CHECK(client.problems("club.rules") == "stale@-2");
  CHECK(client.place(client.diagnostics["club.rules"][0]["relatedInformation"][0]["location"]) ==
        part + ":2 -3");
  client.open(part, hill_game()[part]);
  CHECK(client.problems("club.rules").empty());
}

TEST_CASE("Findings come after a pause, with their situations, and never outlive their text") {
  const std::string rules =
      "fact wet: yes/no\nfact dark: yes/no\nvalue reach: whole {\n  a: 1 when wet\n"
      "  b: 2 when dark\n  c: 3 otherwise\n}\n";
  Client client({});
  client.open("a.rules", rules);
  CHECK(client.problems("a.rules").empty());
  client.pause();
  CHECK_THAT(client.problems("a.rules"), StartsWith("conflict@"));
  CHECK_THAT(client.diagnostics["a.rules"][0]["message"], Contains("When: wet = yes, dark = yes"));
  client.change("a.rules", 0, 0, " ");
  CHECK(client.problems("a.rules").empty());

  Client quiet({}, Client::all_capabilities(), {{"check", false}});
  quiet.open("a.rules", rules);
  CHECK(!quiet.server().has_idle_work());
}

TEST_CASE("A fault that a layer brings about beneath it names that layer") {
  Client client(hill_game());
  client.open("base.rules");
  client.open("club.rules", club_header + "add Morale.guard\n");
  client.pause();
  CHECK(client.problems("base.rules") == "gap@move");
  CHECK_THAT(client.diagnostics["base.rules"][0]["message"], StartsWith("With \"Thursday club\": "));
}

TEST_CASE("A fault in a bundled game is shown in the layer that brings it about") {
  Client client({});
  client.open("club.rules", "variant \"Club\" amends \"hill-fight/base.rules\"\nadd Morale.heroic\n");
  client.pause();
  CHECK_THAT(client.problems("club.rules"), Contains("gap@variant \"Club\""));
  CHECK(client.diagnostics.size() == 1);
}

TEST_CASE("Text that cannot be read, or has too many errors, still gets them") {
  Client client({});
  client.open("a.rules", std::string("value a = 1\n\0", 13));
  CHECK_THAT(client.problems("a.rules"), StartsWith("file@"));
  std::string many;
  for (int i = 0; i < 300; ++i) many += "value v" + std::to_string(i) + " = nothing\n";
  client.retype("a.rules", many);
  CHECK(client.diagnostics["a.rules"].size() > 100);
  CHECK(client.ask("completion").contains("result"));
}

TEST_CASE("A misspelt name is mended") {
  Client client(hill_game());
  client.open("club.rules",
              club_header + "value a = behind_wal\nchange melee.wal to 0\nvalue b = attacker.moral\n");
  CHECK(take_fix(client, "club.rules", "behind_wal") == "Change to behind_wall");
  take_fix(client, "club.rules", "wal to");
  take_fix(client, "club.rules", "moral\n");
  CHECK(client.texts["club.rules"] ==
        club_header + "value a = behind_wall\nchange melee.wall to 0\nvalue b = attacker.morale\n");
  client.open("move.csv", "green,4\r\nveteran,5\r\nelitte,6\r\n");
  take_fix(client, "move.csv", "elitte");
  CHECK(client.texts["move.csv"] == "green,4\r\nveteran,5\r\nelite,6\r\n");
}

TEST_CASE("A stale `was` is brought up to date") {
  Client client(hill_game());
  const std::string amendment =
      GENERATE("melee.wall to 0 was ", "move[elite] to 0 was ", "Gun[mortar].reach to 0 was ");
  client.open("club.rules", club_header + "change " + amendment + "99\n");
  CHECK(client.problems("club.rules") == "stale@99");
  CHECK_THAT(take_fix(client, "club.rules", "99"), StartsWith("Say that it was "));
  CHECK(client.problems("club.rules").empty());
}

TEST_CASE("A stale `was` is mended where the cell is not printed as an expression") {
  Client client(FileTexts{{"units.csv", "name,tags,save\nscouts,fast; Light Foot,4+\n"},
                          {"base.rules",
                           "kind Tag = fast | \"Light Foot\"\noption wet: yes/no = no\n"
                           "roster Unit from \"units.csv\" {\n  tags: list of Tag\n  save: whole\n}\n"},
                          {"wet.rules", club_header + "if wet {\n  change Unit[scouts].save to 5\n}\n"}});
  using Case = std::pair<std::string, std::string>;
  const auto [amendment, stands] =
      GENERATE(Case{"tags to [] was [fast]", R"(["fast", "Light Foot"])"}, Case{"save to 2 was 9", "4"});
  client.open("a.rules", "variant \"Mine\" amends \"wet.rules\"\nchange Unit[scouts]." + amendment + "\n");
  CHECK(take_fix(client, "a.rules", amendment) == "Say that it was " + stands);
  CHECK(client.problems("a.rules").empty());
}

TEST_CASE("A misspelt keyword, member of a roster and path are mended") {
  Client client(hill_game());
  using Case = std::array<std::string, 3>;
  const auto [text, slip, meant] =
      GENERATE(Case{club_header + "valeu a = 1", "valeu", "value"},
               Case{club_header + "remove Gun[morter]", "morter", "mortar"},
               Case{"variant \"Mine\" amends \"hill-fight\"", "hill-fight", "hill-fight/base.rules"});
  client.open("a.rules", text);
  CHECK(take_fix(client, "a.rules", slip) == "Change to " + meant);
  CHECK(client.texts["a.rules"] == replace_all(text, slip, meant));
}

TEST_CASE("A missing row is added in its place, with no value invented") {
  Client client({});
  const std::string start = "roll score = 2d6\ntable hits: whole by score {\n  | 2-5  | 0 |\n";
  client.open("a.rules", start + "  | 8-12 | 2 |\n}\n");
  CHECK(take_fix(client, "a.rules", "hits") == "Add a row for 6..7");
  CHECK(client.texts["a.rules"] == start + "  | 6..7 | ? |\n  | 8-12 | 2 |\n}\n");
  client.pause();
  CHECK(client.problems("a.rules") == "not-given@?");
}

TEST_CASE("A missing row goes into its chart, or into the layer that needs it") {
  Client client(hill_game());
  SECTION("chart") {
    client.save_elsewhere("move.csv", "morale,result\r\ngreen,4\r\n");
    CHECK(take_fix(client, "base.rules", "move:") == "Add rows for veteran and elite");
    CHECK(client.texts["move.csv"] == "morale,result\r\ngreen,4\r\nveteran,?\r\nelite,?\r\n");
  }
  SECTION("layer") {
    client.open("club.rules", club_header + "add Morale.guard");
    take_fix(client, "base.rules", "move:");
    CHECK(client.texts["club.rules"] == club_header + "add Morale.guard\n\nadd move {\n  | guard | ? |\n}\n");
  }
  client.pause();
  CHECK(client.problems("base.rules").empty());
}

TEST_CASE("A missing column is added to every row") {
  Client client({});
  const std::string start = "fact a: yes/no\nfact b: 1..3\ntable t: whole by a across b {\n";
  client.open("a.rules", start + "  | a   | 1 | 3 |\n  | yes | 5 | 6 |\n  | no  | 7 | 8 |\n}\n");
  CHECK(take_fix(client, "a.rules", "t: whole") == "Add a column for 2");
  CHECK(client.texts["a.rules"] ==
        start + "  | a   | 1 | 2 | 3 |\n  | yes | 5 | ? | 6 |\n  | no  | 7 | ? | 8 |\n}\n");
}

}  // namespace
}  // namespace adjutant::test
