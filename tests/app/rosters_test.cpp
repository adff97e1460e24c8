#include <nlohmann/json.hpp>

#include "service/form/answers.hpp"
#include "service/form/contents.hpp"
#include "service/form/names.hpp"
#include "support/catch.hpp"

namespace adjutant::web {
namespace {

const char* const muster = R"(
sequence Phase = move < shoot < rally
roster Weapon from "weapons.csv" { attacks: whole  damage: whole = 1 }
roster Unit { save: 2..7  weapons: list of Weapon
  | name      | save | weapons            |
  | scouts    | 5+   | rifle              |
  | 3rd Guard | 3+   | rifle; Heavy Lance |
}
fact phase: Phase = move
fact attacker: Unit
fact weapon: Weapon
fact range: inches
fact wet: yes/no = no
value reach = weapon.attacks * weapon.damage
value hits = count(d in dice(weapon.attacks, d6) where d >= 4) * weapon.damage
value all_guns = sum(fresh(hits with weapon = w) for w in attacker.weapons)
value most = sum((reach with weapon = w) for w in attacker.weapons)
value luck: whole = ?
value drift(distance: inches): whole = ?
value worth = mean(all_guns)
action may_shoot {
  early: forbid when phase is move
  rain: forbid when wet
  guards: waives rain when attacker.save <= 3
}
questions worth, may_shoot
)";

struct Muster {
  using Json = nlohmann::json;

  Muster() {
    workspace.files().lay("game.rules", muster);
    workspace.files().lay("weapons.csv", "name,attacks,damage\nrifle,2,\nHeavy Lance,1,?\nflail,1,?\n");
  }
  Json ruling(const std::string& question, std::optional<std::uint64_t> seed = {}) {
    const Shelf shelf{workspace, workspace.game({"game.rules"})};
    return Json::parse(ruling_json(shelf, {.question = question, .given = given, .seed = seed}).text());
  }
  std::vector<std::string> keys(const std::string& question) {
    std::vector<std::string> found;
    const Json answer = ruling(question);
    for (const Json& control : answer.at("controls")) found.push_back(control.at("key"));
    return found;
  }

  service::Workspace workspace;
  Entries given;
};

TEST_CASE_METHOD(Muster, "the questions that the rules list lead, beside the sequence of play") {
  const Json index = Json::parse(index_json(*workspace.game({"game.rules"})).text());
  CHECK(index.at("first") == "worth");
  CHECK(index.at("questions").at(1).at("name") == "may_shoot");
  CHECK(index.at("questions").at(1).at("rank") == "leading");
  CHECK(index.at("questions").size() == 8);
  CHECK(index.at("sequences").at(0).at("members") == Json{"move", "shoot", "rally"});
  CHECK(ruling("phase").at("controls").at(0).at("is_sequence") == true);
}

TEST_CASE_METHOD(Muster, "a member of a roster shows its row, and what `with` sets is not asked for") {
  given = {{"attacker", "scouts"}};
  CHECK(keys("worth") == std::vector<std::string>{"attacker"});
  const Json answer = ruling("worth");
  CHECK(answer.at("text") == "1");
  CHECK(answer.at("controls").at(0).at("profile").at(0) == Json{{"name", "save"}, {"value", "5+"}});
}

TEST_CASE_METHOD(Muster, "the facts of a waiver are asked for") {
  given = {{"phase", "shoot"}, {"wet", "yes"}};
  CHECK(ruling("may_shoot").at("needs") == Json{"attacker"});
  given["attacker"] = "3rd Guard";
  CHECK(ruling("may_shoot").at("text") == "yes");
}

TEST_CASE_METHOD(Muster, "a blank in a roster is agreed for its one cell, under `with` and `mean` too") {
  const std::string question = GENERATE("most", "worth");
  given = {{"attacker", "3rd Guard"}};
  const std::vector<std::string> offered = keys(question);
  CAPTURE(question, offered);
  const auto lance = std::find_if(offered.begin(), offered.end(), [](const std::string& key) {
    return key.find("Heavy Lance") != std::string::npos;
  });
  REQUIRE(lance != offered.end());
  given[*lance] = "4";
  CHECK(ruling(question).value("text", "") == (question == "most" ? "6" : "3"));
  CHECK(ruling(question).at("agreed").size() == 1);
  given["weapon"] = "flail";
  CHECK(ruling("reach").at("status") == "unknown");
}

TEST_CASE_METHOD(Muster, "a blank with parameters asks for the facts that its arguments need") {
  CHECK(ruling("drift(range)").at("controls").at(0).at("needed") == true);
  given = {{"range", "3"}};
  CHECK(keys("drift(range)").size() == 2);
}

TEST_CASE_METHOD(Muster, "a comma stands for a point, unless it could group thousands") {
  given = {{"range", "4,5"}};
  CHECK(ruling("range").value("text", "") == "9/2\"");
  given = {{"range", "1,500"}};
  CHECK(ruling("range").at("controls").at(0).contains("error"));
}

TEST_CASE_METHOD(Muster, "dice that are thrown afresh stay as they fell") {
  given = {{"attacker", "scouts"}};
  const Json thrown = ruling("all_guns", 7);
  REQUIRE(thrown.at("status") == "ok");
  for (const Json& handful : thrown.at("handfuls")) given[handful.at("key")] = handful.at("entry");
  CHECK(ruling("all_guns").at("text") == thrown.at("text"));
  CHECK(ruling("all_guns").at("handfuls").at(0).at("used") == 2);
}

TEST_CASE_METHOD(Muster, "the reasons have plain words for all that quotes the rules") {
  given = {{"attacker", "scouts"}};
  const auto words = [&](const std::string& question) {
    const Json answer = ruling(question, 7);
    REQUIRE(answer.at("in_words").size() == answer.at("trace").at("reasons").size());
    std::vector<std::string> lines;
    for (const Json& line : answer.at("in_words")) {
      if (!line.empty()) lines.push_back(line.value("name", "") + "|" + line.value("detail", ""));
    }
    return lines;
  };
  using Lines = std::vector<std::string>;
  CHECK(
      words("all_guns") ==
      Lines{"|add up, for each weapon in attacker’s weapons: hits, thrown afresh for that weapon",
            "hits, thrown afresh|as if weapon were rifle",
            "|(1 for each die that is 4 or more, out of as many D6 as weapon’s attacks) × weapon’s damage"});
  CHECK(words("most").at(1) == "reach|as if weapon were rifle");
  CHECK(words("may_shoot") == Lines{"|when phase is move", "|when wet"});
}

TEST_CASE_METHOD(Muster, "the book beside a layer that renames has the same dice, blanks and members") {
  workspace.files().lay("errata.rules", R"(errata "Errata" amends "game.rules"
    rename hits to strikes  rename all_guns to volley  rename luck to fortune  rename Unit.scouts to rangers)");
  const Shelf shelf{workspace, workspace.game({"errata.rules"})};
  const auto ask = [&](const std::string& layer, const std::string& question,
                       std::optional<std::uint64_t> seed) {
    return Json::parse(
        ruling_json(shelf, {.question = question, .layers = {layer}, .given = given, .seed = seed}).text());
  };
  given = {{"attacker", "rangers"}, {"?fortune", "5"}, {"!volley/strikes/d6", "6,6"}};
  const Json book = ask("game.rules", "volley", 1);
  CHECK(book.at("text") == "2");
  CHECK(book.at("handfuls").at(0).at("key") == "!volley/strikes/d6");
  CHECK(ask("errata.rules", "volley", {}).at("text") == "2");
  CHECK(ask("game.rules", "fortune", {}).at("text") == "5");
  CHECK(Json::parse(names_json(shelf, "hits", {"?luck", "!all_guns/hits/d6"}).text()).at("keys") ==
        Json{{"?luck", "?fortune"}, {"!all_guns/hits/d6", "!volley/strikes/d6"}});
}

}  // namespace
}  // namespace adjutant::web
