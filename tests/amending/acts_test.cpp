#include "clicker.hpp"
#include "support/catch.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

const std::string club_header = "variant \"Club\" amends \"hill-fight/base.rules\"\n";

Clicker club(const std::string& text = club_header) {
  return {{{"club.rules", text}}, "club.rules", true};
}

Sent on_wall(const char* verb, const Sent& more = Sent::object()) {
  Sent act{{"verb", verb}, {"rule", "melee_modifiers"}, {"clause", "wall"}};
  act.update(more);
  return act;
}

Sent rule_in(const Sent& view, const std::string& name) {
  for (const Sent& chapter : view["chapters"]) {
    for (const Sent& rule : chapter["rules"]) {
      if (rule["name"] == name) return rule;
    }
  }
  return nullptr;
}

Sent on_cell(Clicker& page, const char* verb, const char* table, std::size_t row, std::size_t column,
             const char* value = "") {
  const Sent chart = rule_in(page.view(), table)["chart"];
  return {{"verb", verb},
          {"rule", table},
          {"row", chart["rows"][row]["id"]},
          {"column", chart["columns"][column]["id"]},
          {"value", value}};
}

const Texts army{
    {"base.rules", R"(ruleset "Army"
kind Keyword = infantry | "Fast Attack"
roster Unit from "units.csv" {
  points: whole column "Pts"
  save: 2..7
  keywords: list of Keyword = []
}
fact unit: Unit
)"},
    {"units.csv", "name,Pts,notes,save,keywords\r\nscouts,115,x,4+,infantry\r\n3rd Guard,200,,3+,\r\n"},
    {"own.rules", "variant \"Own\" amends \"base.rules\"\n"}};

Sent on_unit(const char* verb, const Sent& more) {
  Sent act{{"verb", verb}, {"rule", "Unit"}, {"is_type", true}};
  act.update(more);
  return act;
}

}  // namespace

TEST_CASE("the first click on a book starts a layer over it") {
  Clicker page({}, "hill-fight/base.rules", false);
  CHECK(page.act(on_wall("set", {{"value", "-2"}})).empty());
  CHECK(page.files.empty());
  CHECK(page.act(on_wall("set", {{"value", "−1"}})).empty());
  CHECK(page.files ==
        std::map<std::string, std::string>{{"house-rules.rules",
                                            "variant \"House rules\" amends \"hill-fight/base.rules\"\n\n"
                                            "change melee_modifiers.wall to -1 was -2\n"}});
  const Sent wall = rule_in(page.view(), "melee_modifiers")["rows"][5];
  CHECK(wall["amount"] == "−1");
  CHECK(wall["marks"][0]["words"] == "was −2");
  CHECK(wall["marks"][0]["is_own"] == true);
}

TEST_CASE("an amendment is rewritten where it stands, and goes when the book's value is back") {
  const std::string by_hand =
      "variant \"Club\" amends \"hill-fight/base.rules\"\r\n\r\n# Voted in May.\r\n"
      "## Too strong.\r\nchange  melee_modifiers.wall to -1 was -2  # keep\r\n\r\nfact rain: yes/no";
  Clicker page = club(by_hand);
  CHECK(page.act(on_wall("set", {{"value", "1"}})).empty());
  CHECK_THAT(page.files["club.rules"],
             Contains("## Too strong.\r\nchange  melee_modifiers.wall to +1 was -2  # keep\r\n"));
  CHECK(page.act(on_wall("set", {{"value", "-2"}})).empty());
  const std::string bare = page.files["club.rules"];
  CHECK(bare ==
        "variant \"Club\" amends \"hill-fight/base.rules\"\r\n\r\n# Voted in May.\r\n# keep\r\n\r\nfact "
        "rain: yes/no");
  CHECK(page.added_by(on_wall("strike")) == "\r\n\r\nremove melee_modifiers.wall");
  CHECK(page.act(on_wall("reason", {{"words", "No walls\nremove hits"}})).empty());
  CHECK_THAT(page.files["club.rules"],
             EndsWith("\r\n## No walls remove hits\r\nremove melee_modifiers.wall"));
  CHECK(page.act(on_wall("restore")).empty());
  CHECK(page.files["club.rules"] == bare);
}

TEST_CASE("what is typed is one value and no more") {
  Clicker page = club();
  for (const char* typed :
       {"1 when in_flank", "1\nremove hits", "1 # c", "1 was 7", "banana", "2\"", "", "1 cite \"x\""}) {
    CAPTURE(typed);
    CHECK_FALSE(page.act(on_wall("set", {{"value", typed}})).empty());
    CHECK_FALSE(page.act(on_cell(page, "set", "melee_base", 0, 1, typed)).empty());
  }
  CHECK(page.files["club.rules"] == club_header);
  CHECK(page.added_by({{"verb", "set"}, {"rule", "charge_reach"}, {"clause", "foot"}, {"value", "7"}}) ==
        "\nchange charge_reach.foot to 7\" was 4\" + charge_roll * 1\"\n");
  CHECK(page.added_by({{"verb", "set"}, {"rule", "last_turn"}, {"value", "6"}}) ==
        "\nchange last_turn to 6 was 8\n");
}

TEST_CASE("conditions are built from the game's facts") {
  Clicker page = club();
  const Sent kept{{"text", "behind_wall"}};
  const Sent steady{{"subject", "defender.morale"}, {"test", ">="}, {"value", "veteran"}};
  CHECK(page.added_by(on_wall("condition", {{"terms", {kept, steady}}})) ==
        "\nchange condition of melee_modifiers.wall to previous and defender.morale >= veteran was "
        "behind_wall\n");
  CHECK(page.act(on_wall("condition", {{"terms", Sent::array({kept})}})).empty());
  CHECK(page.files["club.rules"] == club_header);

  CHECK(page.added_by({{"verb", "add-clause"},
                       {"rule", "melee_modifiers"},
                       {"value", "-1"},
                       {"terms", Sent::array({{{"new_fact", "Charging uphill"}}})}}) ==
        "\n## Charging uphill\nfact charging_uphill: yes/no = no\n"
        "\nadd melee_modifiers.charging_uphill: -1 when charging_uphill\n");
  CHECK(page.added_by(on_wall("add-clause", {{"words", "Grenadiers"}, {"terms", Sent::array({steady})}})) ==
        "\n## Grenadiers\nadd melee_modifiers.grenadiers: waives wall when defender.morale >= veteran\n");
  CHECK(page.added_by(
            {{"verb", "add-clause"},
             {"rule", "may_charge"},
             {"words", "Too far"},
             {"value", "no"},
             {"prevails", true},
             {"terms", Sent::array({{{"subject", "charge_distance"}, {"test", ">"}, {"value", "12"}}})}}) ==
        "\n## Too far\nadd may_charge.too_far: forbid when charge_distance > 12\" overrides led\n");
  CHECK(page.added_by({{"verb", "strike"}, {"rule", "may_charge"}, {"clause", "raw"}}) ==
        "\nchange condition of may_charge.raw to no was attacker.morale is militia\n");
  CHECK(rule_in(page.view(), "may_charge")["rows"][0]["marks"][0]["sort"] == "removed");
  CHECK(ask(page.game(), "may_charge", "attacker.morale=militia;charge_distance=3") == "yes");
}

TEST_CASE("a comparison comes apart, so that its number can be changed") {
  Clicker page = club();
  Sent terms = rule_in(page.view(), "may_fire")["rows"][1]["terms"];
  CHECK(terms[1]["value"] == "12\"");
  terms[1].erase("text");
  terms[1]["value"] = "15";
  CHECK_THAT(page.added_by(
                 {{"verb", "condition"}, {"rule", "may_fire"}, {"clause", "musket_range"}, {"terms", terms}}),
             Contains("to firer.arm is infantry and range > 15\" was "));
  CHECK(page.added_by({{"verb", "condition"},
                       {"rule", "charge_arrives"},
                       {"terms", Sent::array({{{"text", "may_charge"}}})}}) ==
        "\nchange charge_arrives to may_charge was may_charge and charge_distance <= charge_reach\n");
}

TEST_CASE("a ruleset's own clauses and cells are rewritten in place") {
  const std::string text =
      "ruleset \"Own\"\nfact wet: yes/no\nfact range: 1..3\nmodifiers aim {\n  rain: -1 when wet  # ours\n}\n"
      "table need: whole by range {\n  | 1 | 3 |\n  | 2 | 4 |\n}\n";
  Clicker page({{"own.rules", text}}, "own.rules", true);
  const Sent far = Sent::array({{{"subject", "range"}, {"test", "="}, {"value", "3"}}});
  CHECK(page.act({{"verb", "set"}, {"rule", "aim"}, {"clause", "rain"}, {"value", "-2"}}).empty());
  CHECK(page.act({{"verb", "condition"}, {"rule", "aim"}, {"clause", "rain"}}).empty());
  CHECK(page.act({{"verb", "add-clause"}, {"rule", "aim"}, {"words", "Far"}, {"value", "-1"}, {"terms", far}})
            .empty());
  CHECK(page.act(on_cell(page, "set", "need", 1, 0, "5")).empty());
  CHECK(page.act({{"verb", "add-row"}, {"rule", "need"}, {"cells", {"3", "6"}}}).empty());
  CHECK(page.act(on_cell(page, "strike", "need", 0, 0)).empty());
  CHECK(page.files["own.rules"] ==
        "ruleset \"Own\"\nfact wet: yes/no\nfact range: 1..3\nmodifiers aim {\n  rain: -2  # ours\n  ## Far\n"
        "  far: -1 when range = 3\n}\ntable need: whole by range {\n  | 2 | 5 |\n  | 3 | 6 |\n}\n");
}

TEST_CASE("cells, rows and blocks of a chart") {
  Clicker page = club();
  CHECK(page.added_by(on_cell(page, "set", "melee_base", 1, 1, "+1")) ==
        "\nchange melee_base[veteran..elite, veteran] to +1 was 0\n");
  CHECK(page.added_by(on_cell(page, "set", "melee_losses", 0, 2, "8")) ==
        "\nchange melee_losses[repulsed].loser_retires to 8 was 6\"\n");
  CHECK(page.added_by(on_cell(page, "set", "melee_result", 1, 0, "Carried")) ==
        "\nchange melee_result[6-8] to carried was stalemate\n");
  CHECK(page.added_by({{"verb", "add-row"}, {"rule", "full_strength"}, {"cells", {"Horse guns", "4"}}}) ==
        "\nadd Arm.\"Horse guns\"\n\nadd full_strength {\n  | Horse guns | 4 |\n}\n");
  CHECK(page.act(on_cell(page, "set", "full_strength", 3, 0, "5")).empty());
  CHECK_THAT(page.files["club.rules"], EndsWith("| Horse guns | 5 |\n}\n"));

  const Sent corner = on_cell(page, "paste", "score_to_hit", 0, 0);
  const Sent chart = rule_in(page.view(), "score_to_hit")["chart"];
  Sent paste{{"verb", "paste"},
             {"rule", "score_to_hit"},
             {"rows", Sent::array({corner["row"]})},
             {"columns", Sent::array({corner["column"], chart["columns"][1]["id"]})},
             {"value", "4\t2\n5\t5\n"}};
  CHECK_THAT(page.act(paste), Contains("room for 1 row"));
  paste["value"] = "4\t2\r\n";
  CHECK(page.added_by(paste) == "\nchange score_to_hit[up to 4, artillery] to 2 was 3\n");
}

TEST_CASE("a line that sets several cells is left to the text") {
  Clicker page = club(club_header + "change melee_base[any, elite] to -3\n");
  CHECK_THAT(page.act(on_cell(page, "set", "melee_base", 0, 2, "0")), Contains("together with other cells"));
}

TEST_CASE("a roster's fields and members") {
  Clicker page(army, "own.rules", true);
  CHECK(page.added_by(on_unit("set", {{"row", "3rd guard"}, {"column", "save"}, {"value", "2+"}})) ==
        "\nchange Unit[\"3rd Guard\"].save to 2+ was 3+\n");
  CHECK(page.added_by(on_unit(
            "set", {{"row", "scouts"}, {"column", "keywords"}, {"value", "infantry, fast attack"}})) ==
        "\nchange Unit[scouts].keywords to [infantry, \"Fast Attack\"] was [infantry]\n");
  CHECK(page.added_by(
            on_unit("paste", {{"value", "Unit\tColour\tPts\nScouts\tred\t130\n3rd Guard\t\t200\n"}})) ==
        "\nchange Unit[scouts].points to 130 was 115\n");
  CHECK(page.added_by(on_unit("add-row", {{"cells", {"Bikes", "90", "4+", ""}}})) ==
        "\nadd Unit {\n  | name  | Pts | save | keywords |\n  | Bikes | 90  | 4+   |          |\n}\n");
  CHECK(page.act(on_unit("strike", {{"row", "bikes"}})).empty());
  CHECK(page.act(on_unit("strike", {{"row", "scouts"}})).empty());
  CHECK(page.act(on_unit("set", {{"row", "3rd guard"}, {"column", "save"}, {"value", "3"}})).empty());
  CHECK(page.files["own.rules"] == army[2].second + "\nremove Unit[scouts]\n");
  CHECK(page.files["units.csv"] == army[1].second);
}

TEST_CASE("a long paste is one block of rows") {
  Texts texts = army;
  std::string pasted;
  for (int i = 0; i < 20; ++i) {
    texts[1].second += "u" + std::to_string(i) + ",10,,4,\r\n";
    pasted += "u" + std::to_string(i) + "\t" + std::to_string(11 + i) + "\n";
  }
  Clicker page(texts, "own.rules", true);
  CHECK_THAT(page.added_by(on_unit("paste", {{"value", pasted}, {"columns", {"", "points"}}})),
             StartsWith("\nchange Unit {\n  | name | Pts |\n  | u0   | 11  |\n"));
  CHECK(page.act(on_unit("set", {{"row", "u1"}, {"column", "points"}, {"value", "10"}})).empty());
  CHECK(ask(page.game(), "[Unit.u1.points, Unit.u19.points]") == "[10, 30]");
  CHECK_THAT(page.act(on_unit("paste", {{"value", "u1\t5\nnobody\t6"}, {"columns", {"", "points"}}})),
             Contains("no `nobody`"));
}

TEST_CASE("a game of the user's own is changed where it stands") {
  Clicker page(army, "base.rules", true);
  CHECK(page.act(on_unit("set",
                         {{"row", "3rd guard"}, {"column", "keywords"}, {"value", "infantry, Fast Attack"}}))
            .empty());
  CHECK(page.act(on_unit("add-row", {{"cells", {"Bikes", "90", "4+", ""}}})).empty());
  CHECK(page.act(on_unit("strike", {{"row", "scouts"}})).empty());
  CHECK(page.top == "base.rules");
  CHECK(page.files["units.csv"] ==
        "name,Pts,notes,save,keywords\r\n3rd Guard,200,,3+,\"infantry, Fast Attack\"\r\nBikes,90,,4+,\r\n");
}

TEST_CASE("facts and examples are added whole") {
  Clicker page = club();
  CHECK(page.added_by({{"verb", "add-fact"},
                       {"words", "Weather"},
                       {"sort", "choice"},
                       {"cells", {"fine", " heavy rain"}}}) ==
        "\nkind Weather = fine | \"heavy rain\"\n\n## Weather\nfact weather: Weather\n");
  CHECK(
      page.added_by({{"verb", "add-fact"}, {"words", "range"}, {"sort", "inches"}, {"cells", {"0", "6"}}}) ==
      "\n## range\nfact range_2: inches 0..6\n");
  Sent example{{"verb", "example"},
               {"words", "A high throw"},
               {"query", "melee_result"},
               {"settings", {{"melee_score", "9"}, {"weather", "heavy rain"}}},
               {"value", "repulsed"}};
  CHECK_FALSE(page.act(example).empty());
  example["value"] = "carried";
  CHECK(page.added_by(example) ==
        "\n## A high throw\nexample high_throw {\n  given melee_score = 9\n"
        "  given weather = \"heavy rain\"\n  expect melee_result is carried\n}\n");
}

TEST_CASE("a sheet is proposed as a roster, with the types of its columns") {
  Clicker page(
      {{"troops.csv",
        "Spring list,,,,,,\nName,Pts,Sv,Range,Arm,Keywords,Flies\nscouts,115,4+,\"24\"\"\",foot,\"light, "
        "Fast Attack\",no\n"
        "Big Gun,D6+1,,Melee,guns,,yes\nbikes,90,3+,\"12\"\"\",foot,light,no\n"}},
      "", false);
  CHECK(page.ask({"sheet-survey", "troops.csv"})["proposals"][0]["sort"] == "roster");
  CHECK(page.added_by({{"verb", "import"}, {"file", "troops.csv"}, {"sort", "roster"}, {"words", "unit"}}) ==
        R"(ruleset "New game"

kind Arm = foot | guns

kind Keywords = light | "Fast Attack"

roster Unit from "troops.csv" {
  pts: whole
  sv: whole = ?
  range: inches "Melee" means ?
  arm: Arm
  keywords: list of Keywords = []
  flies: yes/no
}
)");
  CHECK(ask(page.game(), "Unit.scouts.range") == "24\"");
}

TEST_CASE("serial numbers do not make a roster a chart") {
  Clicker page({{"list.csv", "ID,Name,Pts\n1,Guard,10\n2,Line,5\n"}}, "", false);
  CHECK(page.ask({"sheet-survey", "list.csv"})["proposals"][0]["sort"] == "roster");
  CHECK(page.act({{"verb", "import"}, {"file", "list.csv"}, {"sort", "roster"}, {"words", "Unit"}}).empty());
  CHECK(ask(page.game(), "Unit.line.pts") == "5");
}

TEST_CASE("a points update is known by its names") {
  Clicker page(army, "own.rules", true);
  page.files["spring.md"] = "# Spring\n\n| Unit | Pts |\n|---|---|\n| **scouts** | 130 |\n";
  const Sent proposal = page.ask({"sheet-survey", "spring.md"})["proposals"][0];
  CHECK(proposal["sort"] == "change");
  CHECK(page.added_by(
            {{"verb", "import"}, {"file", "spring.md"}, {"sort", "change"}, {"rule", proposal["name"]}}) ==
        "\nchange Unit from \"spring.md\"\n");
  CHECK(ask(page.game(), "Unit.scouts.points") == "130");
  page.files["autumn.csv"] = "name,Pts\nscouts,125\n";
  CHECK(page.act({{"verb", "import"}, {"file", "autumn.csv"}, {"sort", "change"}, {"rule", "Unit"}}).empty());
  CHECK(page.files["autumn.rules"] ==
        "variant \"Autumn\" amends \"own.rules\"\n\nchange Unit from \"autumn.csv\"\n");
}

TEST_CASE("a chart's dates are pointed out, and can be mended") {
  Clicker page({{"wound.csv", "Roll \\ Strength;3;4;5+\n03-Jan;miss;miss;hit\n4-6;hit;kill;kill\n"}}, "",
               false);
  const Sent survey = page.ask({"sheet-survey", "wound.csv"});
  CHECK(survey["proposals"][0]["sort"] == "table");
  CHECK(survey["dates"] ==
        Sent::parse(R"([{"row":1,"column":0,"text":"03-Jan","line":2,"caption":"Roll \\ Strength"}])"));
  const Sent bring_in{{"verb", "import"}, {"file", "wound.csv"}, {"sort", "table"}, {"words", "wound"}};
  CHECK_THAT(page.act(bring_in), Contains("03-Jan"));
  page.files["wound.csv"] =
      page.ask({"sheet-mend", "wound.csv", "1-3", "--row", "1", "--column", "0"})["text"];
  CHECK_THAT(page.added_by(bring_in), Contains("fact roll: 1..6\n"));
  CHECK(ask(page.game(), "wound", "roll=2;strength=7") == "hit");
}

}  // namespace adjutant::test
