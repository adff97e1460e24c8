#include <algorithm>

#include "analysis/game/game.hpp"
#include "base/source/text.hpp"
#include "lsp/games.hpp"
#include "support/bundled.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

/// What each suggestion would write, between bars, where the text is the club's layer.
std::string offered(const std::string& text) {
  Client client(hill_game());
  client.open("club.rules", club_header + text);
  const Message items = client.ask("completion")["result"]["items"];
  std::string all = "|";
  for (const Message& item : items) all += item["textEdit"]["newText"].get<std::string>() + "|";
  return all;
}

std::string hover_on(Client& client, const std::string& name, const std::string& text) {
  client.go_to(name, text);
  return client.ask("hover")["result"]["contents"]["value"];
}

std::string renaming_refusal(Client& client, const std::string& name) {
  return client.ask("rename", {{"newName", name}}).value("error", Message::object()).value("message", "");
}

TEST_CASE("Completion offers what can stand there, in text that does not parse") {
  CHECK(offered("value a = attacker.‸") == "|morale|figures|");
  CHECK(offered("value a = (1 + gun.re‸\nvalue b = 2") == "|reach|");
  CHECK(offered("value a = Morale.‸") == "|green|veteran|elite|");
  CHECK(offered("value a = Gun.‸") == "|\"Light Gun\"|mortar|");
  CHECK(offered("value f(u: Unit) = u.‸") == "|morale|figures|");
  CHECK(offered("fact all: list of Unit up to 3\nvalue a = sum(u.‸ for u in all)") == "|morale|figures|");
  CHECK_THAT(offered("value a = attacker.morale is not ‸"), StartsWith("|green|veteran|elite|"));
  CHECK_THAT(offered("value a = gun in [mortar, ‸"), StartsWith("|\"Light Gun\"|mortar|"));
  CHECK_THAT(offered("value f(men: whole) = 2 * ‸"),
             StartsWith("|men|") && Contains("|behind_wall|") && Contains("|round_up|"));
  CHECK_THAT(offered("fact b: ‸"), Contains("|Unit|") && Contains("|yes/no|") && !Contains("|attacker|"));
  CHECK_THAT(offered("value a = 1\nch‸"), Contains("|change|") && !Contains("|attacker|"));
  CHECK_THAT(offered("use \"std‸"), Contains("|stdlib/dice|"));
  CHECK(offered("add melee.late: 1 overrides ‸") == "|wall|brave|");
  CHECK(offered("# attacker.‸") == "|");
}

TEST_CASE("Completion offers the ids beneath a layer, with `was` filled in") {
  CHECK_THAT(offered("fact own: yes/no = no\nchange ‸"), Contains("|melee.wall to -2 was -2|") &&
                                                             Contains("|behind_wall to no was no|") &&
                                                             !Contains("own"));
  CHECK_THAT(offered("change condition of melee.w‸"),
             Contains("|melee.wall to behind_wall was behind_wall|"));
  CHECK_THAT(offered("change cite of ‸"), Contains("|melee to \"7.2\" was \"7.2\"|"));
  CHECK_THAT(offered("change move[‸]"), Contains("|move[elite] to 6 was 6|"));
  CHECK_THAT(offered("change Gun[‸"), Contains("|Gun[\"Light Gun\"].reach to 24 was 24|"));
  CHECK_THAT(offered("replace melee.‸"), Contains("|melee.wall: -2 when behind_wall|"));
  CHECK_THAT(offered("rename ‸"), Contains("|Unit.figures to |"));
  CHECK_THAT(offered("remove ‸"), Contains("|melee.brave|") && Contains("|Morale.green|"));
  CHECK_THAT(offered("change melee.w‸ to 0"), Contains("|melee.wall|"));
  CHECK(offered("change melee.wall to 0 was ‸") == "|-2|");
  CHECK(offered("change move[ green ] to 0 was ‸") == "|4|");
}

TEST_CASE("An editor that takes snippets gets the new value selected") {
  Client client(
      hill_game(),
      Message::parse(R"({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}})"));
  client.open("club.rules", club_header + "change move[‸]");
  const Message edit = client.ask("completion")["result"]["items"][0]["textEdit"];
  client.apply("club.rules", Message::array({edit}));
  CHECK(client.texts["club.rules"] == club_header + "change move[green] to ${1:4} was 4");
}

TEST_CASE("The `was` that completion writes holds in every bundled game") {
  std::size_t tried = 0;
  for (const std::string& path : bundled_layers()) {
    if (!path.ends_with("base.rules")) continue;
    const std::string header = "variant \"Mine\" amends \"" + path + "\"\n";
    Client client({});
    client.open("mine.rules", header);
    std::string amendments;
    std::vector<std::string> starts{"change "};
    for (std::size_t i = 0; i < std::min<std::size_t>(starts.size(), 4); ++i) {
      client.retype("mine.rules", header + starts[i]);
      const Message items = client.ask("completion")["result"]["items"];
      for (const Message& item : items) {
        const std::string text = "change " + item["textEdit"]["newText"].get<std::string>();
        if (text.ends_with('[')) starts.push_back(text);
        if (text.find(" was ") == std::string::npos) continue;
        amendments += text + "\n";
        ++tried;
      }
    }
    client.retype("mine.rules", header + amendments);
    INFO(path << client.diagnostics["mine.rules"].dump().substr(0, 900));
    CHECK(client.problems("mine.rules").empty());
  }
  CHECK(tried > 200);
}

TEST_CASE("Of too many suggestions, those that fit are sent") {
  std::string rules;
  for (int i = 0; i < 600; ++i) rules += "value v" + std::to_string(i) + " = 1\n";
  Client client({});
  client.open("a.rules", rules + "value z = v599");
  const Message list = client.ask("completion")["result"];
  CHECK(list["isIncomplete"] == true);
  CHECK(list["items"].size() == 1);
}

TEST_CASE("Hover shows the rule as amended, its description, and who changed it") {
  Client client(hill_game());
  CHECK(hover_on(client, "club.rules", "wall to") ==
        "```adjutant\nmodifiers melee cite \"7.2\"\n  wall: -1 when behind_wall  # Thursday club\n```\n\n"
        "Wall: −1 if behind wall.\n\n"
        "The defenders stand behind a wall.\n\n"
        "Thursday club changed `melee.wall`. It was `wall: -2 when behind_wall`. Why: Walls were too "
        "strong.\n\n"
        "Later, in Night: `change condition of melee.wall to behind_wall and gun is light_gun`");
  CHECK_THAT(hover_on(client, "night/night.rules", "move["),
             Contains("| elite   |      7 |") && Contains("Night changed"));
  CHECK_THAT(hover_on(client, "night/night.rules", "light_gun"), Contains("24") && !Contains("| mortar"));
  CHECK_THAT(hover_on(client, "base.rules", "morale from"), Contains(R"(How well they \*stand\*.)"));
  client.open("a.rules", "value a = round_up(1/2)");
  CHECK_THAT(hover_on(client, "a.rules", "round_up"), Contains("round_up(x)"));
}

TEST_CASE("Hover puts each sort of rule into plain words, unless it has an error") {
  Client client(hill_game(), {});
  client.open("club.rules", club_header + R"(change shot to max(previous, 2)
add melee.guard: +2 when attacker.figures >= 20 and not behind_wall overrides brave
value broken = attacker.figures + yes
value all = shot + melee + move + broken
)");
  CHECK_THAT(hover_on(client, "club.rules", "shot +"),
             Contains("\n\nShot: gun’s reach + attacker’s figures, but not below 2.\n"));
  CHECK_THAT(
      hover_on(client, "club.rules", "melee +"),
      Contains("\n\nWall: −2 if behind wall.\n\nBrave: +1 if attacker’s morale is elite.\n\n"
               "Guard: +2 if attacker’s figures is 20 or more and not behind wall; overrides brave.\n"));
  CHECK_THAT(hover_on(client, "club.rules", "move +"), Contains("\n\nMove: read by attacker’s morale."));
  CHECK_THAT(hover_on(client, "club.rules", "behind_wall"),
             Contains("\n\nBehind wall: yes or no, usually no."));
  CHECK_THAT(hover_on(client, "club.rules", "broken\n"), StartsWith("value broken") && !Contains("Broken"));
}

TEST_CASE("Nothing in a description acts as markup") {
  Client client({});
  client.open("a.rules", "## - <b> and ```<i>`\nvalue a = 1");
  CHECK_THAT(hover_on(client, "a.rules", "a = 1"), Contains(R"(\- \<b\> and ``` `` ``` `<i>`)"));
}

TEST_CASE("A name leads to its definition, and a path to its file") {
  Client client(hill_game());
  const auto defined = [&](const std::string& name, const std::string& text) {
    client.go_to(name, text);
    return client.place(client.ask("definition")["result"]);
  };
  CHECK(defined("club.rules", "wall to") == "parts/the melee.rules:3 wall");
  CHECK(defined("move.csv", "elite") == "base.rules:4 elite");
  CHECK(defined("night/night.rules", "light_gun") == "guns.csv:2 Light Gun");
  CHECK(defined("base.rules", "reach +") == "base.rules:11 reach");
  CHECK(defined("night/night.rules", "club.rules") == "club.rules:1 ");
}

TEST_CASE("A place in a bundled file is sent only to an editor that can show it") {
  const std::string text = "variant \"Club\" amends \"hill-fight/base.rules\"\nvalue a = ‸behind_wall";
  Client plain({});
  plain.open("a.rules", text);
  CHECK(plain.ask("definition")["result"].is_null());
  CHECK_THAT(renaming_refusal(plain, "walled"), Contains("built in"));
  Client able({}, {}, {{"bundledUri", "adjutant:/"}});
  able.open("a.rules", text);
  CHECK(able.ask("definition")["result"]["uri"] == "adjutant:/hill-fight/melee.rules");
  CHECK_THAT(able.request("adjutant/bundled", {{"path", "hill-fight/melee.rules"}})["result"],
             Contains("behind_wall"));
}

TEST_CASE("Uses and amendments are found in layers that are not open") {
  Client client(hill_game());
  client.go_to("parts/the melee.rules", "wall:");
  const Message found = client.ask("references", {{"context", {{"includeDeclaration", true}}}})["result"];
  std::vector<std::string> places;
  for (const Message& location : found) places.push_back(client.place(location));
  CHECK(places == std::vector<std::string>{"club.rules:3 wall", "night/night.rules:2 wall",
                                           "parts/the melee.rules:3 wall"});
}

TEST_CASE("An open layer counts, though it lies outside the editor's folders") {
  Client client(hill_game());
  const Message far{{"uri", "file:///far/away/a.rules"},
                    {"version", 1},
                    {"text", "variant \"Far\" amends \"../../my game/base.rules\"\nremove shot\n"}};
  client.notify("textDocument/didOpen", {{"textDocument", far}});
  client.go_to("base.rules", "shot");
  CHECK(client.ask("references")["result"][0]["uri"] == far["uri"]);
}

TEST_CASE("A thing with two names has only the one at the cursor renamed") {
  Client client(hill_game());
  client.open("club.rules", club_header + "rename shot to volley\nvalue a = shot + ‸volley\n");
  client.apply(client.ask("rename", {{"newName", "salvo"}}).at("result"));
  CHECK(client.texts["club.rules"] == club_header + "rename shot to salvo\nvalue a = shot + salvo\n");
  CHECK(client.texts["base.rules"] == hill_game()["base.rules"]);
}

TEST_CASE("Renaming reaches every layer, part and chart") {
  Client client(hill_game());
  using Case = std::array<const char*, 3>;
  const auto [name, old, now] =
      GENERATE(Case{"base.rules", "behind_wall", "walled"}, Case{"move.csv", "elite", "guard"},
               Case{"base.rules", "morale", "nerve"}, Case{"base.rules", "reach", "range"},
               Case{"guns.csv", "mortar", "howitzer"}, Case{"base.rules", "Morale", "Nerve"});
  client.go_to(name, old);
  const Message response = client.ask("rename", {{"newName", now}});
  INFO(response.dump());
  client.apply(response.at("result"));
  for (const auto& file : hill_game()) CHECK(client.texts[file.first] == replace_all(file.second, old, now));
}

TEST_CASE("A member is renamed in every cell of a roster, and a roster where it is a list") {
  const std::string sheet = "name,tags\na,Fast\nb,Fast\nc,\"Slow, Fast\"\nd,\"Slow, Fast\"\n";
  Client client(FileTexts{{"units.csv", sheet}});
  client.open("a.rules",
              "kind Tag = Slow | ‸Fast\nroster Unit from \"units.csv\" {\n  tags: list of Tag\n}\n"
              "value n = count(u in Unit where Fast in u.tags)\n");
  client.apply(client.ask("rename", {{"newName", "Swift"}}).at("result"));
  CHECK(client.texts["units.csv"] == replace_all(sheet, "Fast", "Swift"));
  client.go_to("a.rules", "Unit");
  client.apply(client.ask("rename", {{"newName", "Squad"}}).at("result"));
  CHECK_THAT(client.texts["a.rules"], Contains("count(u in Squad where Swift in u.tags)"));
}

TEST_CASE("A member with a space is renamed as each place needs") {
  Client client(hill_game());
  client.go_to("guns.csv", "Light Gun");
  client.apply(client.ask("rename", {{"newName", "Field Gun"}}).at("result"));
  CHECK_THAT(client.texts["guns.csv"], Contains("\nField Gun,24"));
  CHECK_THAT(client.texts["night/night.rules"], Contains("gun is \"Field Gun\"\n"));
}

TEST_CASE("Renaming a key keeps the captions that say which column is whose") {
  Client client({});
  const std::string rules =
      "fact ‸mine: 1..2\nfact theirs: 1..2\ntable t: whole by mine, theirs {\n"
      "  | theirs | mine | result |\n  |---|---|---|\n  | 1 | any | 5 |\n  | 2 | any | 6 |\n}\n";
  client.open("a.rules", rules);
  client.apply(client.ask("rename", {{"newName", "ours"}}).at("result"));
  CHECK(client.texts["a.rules"] == replace_all(replace_all(rules, "‸", ""), "mine", "ours"));
}

TEST_CASE("Renaming is refused where it would alter a meaning, or might miss a use") {
  Client client(hill_game());
  client.open("a.rules", "fact ‸men: 1..9\nvalue f(guns: whole) = men + guns\n");
  CHECK_THAT(renaming_refusal(client, "guns"), Contains("means something else"));
  CHECK_THAT(renaming_refusal(client, "f"), Contains("would break"));
  CHECK_THAT(renaming_refusal(client, "when"), Contains("cannot be a name"));
  client.save_elsewhere("other.rules", club_header + "value a = (behind_wall\n");
  client.go_to("base.rules", "behind_wall");
  CHECK_THAT(renaming_refusal(client, "walled"), Contains("Mend `other.rules` first"));
}

TEST_CASE("The outline has declarations with their parts, and amendments, broken or not") {
  const std::string text =
      club_header + "change move[elite] to 1\nvalue broken = (\nmodifiers m {\n  a: +1\n}\n";
  Client client(hill_game());
  client.open("club.rules", text);
  const Message items = client.ask("documentSymbol")["result"];
  REQUIRE(items.size() == 3);
  CHECK(items[0]["name"] == "move[elite]");
  CHECK(items[1]["name"] == "broken");
  CHECK(items[2]["children"][0]["detail"] == "+1");
  Client plain(hill_game(), {});
  plain.open("club.rules", text);
  CHECK(plain.place(plain.ask("documentSymbol")["result"][3]["location"]) == "club.rules:5 a: +1");
}

TEST_CASE("Formatting keeps the line ends, and leaves alone what does not parse") {
  Client client({});
  client.open("a.rules", "# é\r\nvalue   a=1\r\nvalue b = 2\r\n");
  client.apply("a.rules", client.ask("formatting")["result"]);
  CHECK(client.texts["a.rules"] == "# é\r\nvalue a = 1\r\nvalue b = 2\r\n");
  CHECK(client.ask("formatting")["result"].empty());
  client.retype("a.rules", "value   a=(");
  CHECK(client.ask("formatting")["result"].empty());
}

TEST_CASE("A keyword that serves as a name is not coloured as one") {
  Client client({});
  client.open("a.rules", "value a = table + 2\" # 😀\nfact table: inches");
  CHECK(client.ask("semanticTokens/full")["result"]["data"].dump() ==
        "[0,0,5,0,0,0,6,1,5,0,0,12,2,3,0,0,3,4,1,0,1,0,4,0,0,0,5,5,5,0,0,7,6,4,0]");
}

TEST_CASE("The sheet and the page of changes are made from the unsaved text") {
  Client client(hill_game());
  client.open("club.rules", club_header + "## Unsaved reason.\nchange melee.wall to -1\n");
  CHECK_THAT(client.ask("adjutant/sheet")["result"]["html"], Contains("Unsaved reason."));
  CHECK_THAT(client.ask("adjutant/changes")["result"]["html"], Contains("Unsaved reason."));
  client.retype("club.rules", club_header + "value a = nothing\n");
  CHECK_THAT(client.ask("adjutant/sheet")["error"]["message"], StartsWith("club.rules, line 2: "));
}

}  // namespace
}  // namespace adjutant::test
