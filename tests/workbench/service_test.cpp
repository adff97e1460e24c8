// What the workbench asks of the service, without a browser.

#include "service/bench/commands.hpp"
#include "service/host.hpp"
#include "support/catch.hpp"

namespace adjutant::test {
namespace {

using nlohmann::json;

const std::map<std::string, std::string> volley_files{
    {"book/base.rules", "ruleset \"Volley\"\nuse \"fire.rules\"\n"},
    {"book/fire.rules", R"(
record Unit { men: 1..200  elite: yes/no = no }
fact firers: Unit
fact reserve: list of Unit up to 2 = []
fact walled: yes/no = no
roster Gun {
  power: whole
  | name   | power |
  | musket | 0     |
  | rifle  | 1     |
}
fact gun: Gun
modifiers cover { wall: -2 when walled }
roll shot = d6
value hits = shot + cover + gun.power >= 4 and firers.men > 1
)"},
    {"errata.rules", "errata \"Errata\" amends \"book/base.rules\"\n"},
    {"club.rules",
     "# Ours\r\nvariant \"Café\" amends “book/base.rules”  # for now\r\nchange cover.wall to -1 was "
     "-2\r\n"}};

struct Volley : Host {
  Volley() : Host(volley_files) {
    for (service::Command& command : service::bench_commands()) commands.push_back(std::move(command));
  }
};

std::string said(const json& words) {
  std::string all;
  for (const json& run : words) all += run["words"].get<std::string>();
  return all;
}

TEST_CASE("Layers are found among files in any order, and a chapter is none") {
  Volley host;
  host.write("errata.rules", "errata \"Errata\" amends \"book/base.rules\"\nchange = = =\n");
  const json layers = host.ask({"bench-layers", "book/fire.rules", "club.rules", "errata.rules"})["layers"];
  REQUIRE(layers.size() == 3);
  CHECK(layers[0]["files"] == json({"book/base.rules", "book/fire.rules"}));
  CHECK(layers[1]["amends"] == json({"book/base.rules"}));
  CHECK(layers[2]["title"] == "Errata");

  host.write("book/fire.rules", "value x = 1\n");
  CHECK(host.ask({"bench-layers", "club.rules"})["layers"][0]["stamp"] != layers[0]["stamp"]);
}

TEST_CASE("Laying a layer on others changes those names and nothing else") {
  Volley host;
  CHECK(host.ask({"bench-rebase", "club.rules", "errata.rules", "hill-fight/base.rules"})["text"] ==
        "# Ours\r\nvariant \"Café\" amends “errata.rules\", \"hill-fight/base.rules”  # for now\r\n"
        "change cover.wall to -1 was -2\r\n");
  host.write("later/next.rules", "variant \"Next\" amends \"../club.rules\"\n");
  CHECK(host.ask({"bench-rebase", "later/next.rules", "errata.rules"})["text"] ==
        "variant \"Next\" amends \"../errata.rules\"\n");
  CHECK(host.ask({"bench-rebase", "club.rules", "later/next.rules"})["findings"][0]["code"] == "cycle");
  CHECK(host.ask({"bench-rebase", "book/base.rules", "errata.rules"})["status"] == "error");
}

TEST_CASE("A situation reaches the umpire one scalar at a time") {
  CHECK(Volley().ask({"bench-entries", "club.rules", "firers.men=3", "reserve=[Unit(men = 2)]",
                      "shot=4"})["given"] == json({{"firers.men", "3"},
                                                   {"reserve.count", "1"},
                                                   {"reserve.1.men", "2"},
                                                   {"reserve.1.elite", "no"},
                                                   {"shot", "4"}}));
}

TEST_CASE("Only facts with few values are offered to vary") {
  const json hits = Volley().ask({"bench-questions", "club.rules"})["questions"].back();
  CHECK(hits["needs"] == json({"firers.men", "gun"}));
  CHECK(hits["axes"] ==
        json({{{"name", "gun"}, {"is_roster", true}}, {{"name", "walled"}, {"is_roster", false}}}));
}

TEST_CASE("The digest leads with what players ask, in a situation whose dice are not thrown") {
  const json digest = Volley().ask({"bench-digest", "club.rules"});
  CHECK(digest["tally"] == "1 correction");
  REQUIRE(digest["rulings"].size() == 2);
  const json& hits = digest["rulings"][0];
  CHECK(hits["name"] == "hits");
  CHECK(hits["given"]["walled"] == "yes");
  CHECK(!hits["given"].contains("shot"));
  CHECK(said(digest["rulings"][1]["brief"]) == "−2 → −1");
}

TEST_CASE("The movers have true minus signs, and say in words what they assumed") {
  Volley host;
  host.write("worse.rules", "variant \"Worse\" amends \"book/base.rules\"\nchange cover.wall to -3 was -2\n");
  const std::string falling =
      host.ask({"bench-movers", "worse.rules", "--ask=cover", "--vary=walled"})["page"].dump();
  CHECK(falling.find("−3.00") != std::string::npos);
  CHECK(falling.find("−1.00") != std::string::npos);

  const std::string assuming =
      host.ask({"bench-movers", "worse.rules", "--ask=cover + gun.power", "--vary=gun"})["page"].dump();
  CHECK(assuming.find("not walled") != std::string::npos);
  CHECK(assuming.find("walled = no") == std::string::npos);
}

TEST_CASE("The movers give no advice on what to type") {
  const std::string page = Volley().ask({"bench-movers", "club.rules", "--ask=hits", "--vary=gun"}).dump();
  CHECK(page.find("It needs") != std::string::npos);
  CHECK(page.find("--vary") == std::string::npos);
}

}  // namespace
}  // namespace adjutant::test
