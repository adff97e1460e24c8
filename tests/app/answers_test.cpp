#include "service/form/answers.hpp"

#include <nlohmann/json.hpp>

#include "service/form/names.hpp"
#include "support/catch.hpp"

namespace adjutant::web {
namespace {

using Answer = nlohmann::json;
using Keys = std::vector<std::string>;

const char* const silent = R"(
kind Cover = open | hedge | wall
record Loss { men: whole  guns: whole }
fact cover: Cover = open
fact range: 1..30 = 5
fact wet: yes/no = no
roll shot = d6
table saving: 1..6 by cover { | open | 6 |
  | hedge | ? |
  | wall | ? | }
table by_range: whole by range { | any | ? | }
table dashed: whole by cover dash means ? { | open | - |
  | hedge, wall | - | }
table losses: Loss by cover { | cover | men | guns |
  | any | 2 | ? | }
table by_shot: whole by shot { | 1-5 | 0 |
  | 6 | ? | }
modifiers aim { rain: ? when wet  near: +2 when range < 10  far: ? when range > 20 }
value reach(calibre: whole): whole = ?
value handful(n: whole): pool = ?
value either: whole = if wet then ? else ?
value rout: Loss = ?
value typical = mean(shot + saving)
value volley = count(d in dice(range, d6) where d >= 4)
value exchange = volley - count(d in dice(3, d6) where d >= 4)
value after_shot = shot + d6
value again = fresh(shot)
)";

struct Table {
  Table() { workspace.files().lay("game.rules", silent); }
  Shelf shelf() { return {workspace, workspace.game({"game.rules"})}; }

  Answer ruling(const std::string& question, std::optional<std::uint64_t> seed = {}) {
    Answer answer =
        Answer::parse(ruling_json(shelf(), {.question = question, .given = given, .seed = seed}).text());
    for (const Answer& handful : answer.at("handfuls")) {
      if (!handful.at("entry").get<std::string>().empty()) given[handful.at("key")] = handful.at("entry");
    }
    return answer;
  }
  std::string text(const std::string& question) { return ruling(question).value("text", "unknown"); }
  Answer odds(const std::string& question) {
    return Answer::parse(odds_json(shelf(), {.question = question, .given = given}).text());
  }
  Keys offered(const std::string& question) {
    Keys keys;
    const Answer answer = ruling(question);
    for (const Answer& control : answer.at("controls")) {
      if (control.at("section") == "agreed" && control.at("needed")) keys.push_back(control.at("key"));
    }
    return keys;
  }

  service::Workspace workspace;
  Entries given;
};

TEST_CASE_METHOD(Table, "a blank is offered where it is met, and what is agreed fills no other") {
  given = {{"cover", "hedge"}, {"wet", "yes"}};
  CHECK(offered("saving + aim + either") == Keys{"?saving[hedge]", "?aim.rain", "?either"});
  given.insert({{"?saving[hedge]", "4"}, {"?aim.rain", "-1"}, {"?either", "10"}});
  CHECK(text("saving + aim + either") == "15");
  CHECK(ruling("saving + aim + either").at("agreed").size() == 3);

  given["cover"] = "open";
  given["wet"] = "no";
  CHECK(text("saving + aim") == "8");
  CHECK(ruling("saving + aim").at("agreed").empty());
  given["cover"] = "wall";
  CHECK(offered("saving + either") == Keys{"?saving[wall]", "?either (2)"});
}

TEST_CASE_METHOD(Table, "a blank that stands for many numbers is agreed for the case at hand") {
  CHECK(offered("by_range + dashed + reach(12) + losses.guns") ==
        Keys{"?by_range[any] when range = 5", "?dashed[open] when cover = open", "?reach when calibre = 12",
             "?losses[any].guns when cover = open"});
  for (const std::string& key : offered("by_range + dashed + reach(12) + losses.guns")) given[key] = "1";
  CHECK(text("by_range + dashed + reach(12) + losses.guns") == "4");
  given.insert({{"range", "6"}, {"cover", "wall"}});
  CHECK(offered("by_range + dashed + reach(6) + losses.guns").size() == 4);
}

TEST_CASE_METHOD(Table, "dice and records can be agreed") {
  given = {{"?handful when n = 2", "2d6"}, {"?rout|.men", "3"}};
  CHECK(odds("handful(2)").at("mean") == "7");
  CHECK(text("rout.men") == "unknown");
  given["?rout|.guns"] = "1";
  CHECK(text("rout.men + rout.guns") == "4");
}

TEST_CASE_METHOD(Table, "an agreement that does not fit is refused at its control, and spoils no other") {
  given = {
      {"cover", "hedge"}, {"?saving[hedge]", "7"}, {"?handful when n = 2", "pike"}, {"?either (2)", "1"}};
  CHECK(ruling("saving").at("controls").back().contains("error"));
  CHECK(ruling("handful(2)").at("controls").back().contains("error"));
  CHECK(text("either") == "1");
}

TEST_CASE_METHOD(Table, "odds say when they rest on an agreement, and so does a ruling that holds odds") {
  given = {{"?by_shot[6]", "6"}, {"?saving[hedge]", "4"}};
  CHECK(odds("by_shot").at("mean") == "1");
  CHECK(odds("by_shot").at("agreed").size() == 1);
  CHECK(odds("shot + saving").at("agreed").empty());
  given["cover"] = "hedge";
  CHECK(text("typical") == "15/2");
  CHECK(ruling("typical").at("agreed").size() == 1);
  given["cover"] = "wall";
  CHECK(offered("typical") == Keys{"?saving[wall]"});
}

TEST_CASE_METHOD(Table, "dice stay as they fell, and each side keeps its own") {
  const std::string thrown = ruling("exchange", 7).at("text");
  const Entries lying = given;
  CHECK(text("exchange") == thrown);
  given["range"] = "4";
  CHECK(ruling("exchange").at("handfuls").at(0).at("spare") == 1);
  given["range"] = "6";
  CHECK(ruling("exchange").at("handfuls").at(0).at("wanted") == 1);
  given.erase("range");
  CHECK(text("exchange") == thrown);
  CHECK(given == lying);
  CHECK(text("shot") == "unknown");
}

TEST_CASE_METHOD(Table, "odds take a roll that has been made, until the dice have settled the ruling") {
  given = {{"!shot/shot/d6", "6"}};
  CHECK(odds("after_shot").at("mean") == "19/2");
  CHECK(odds("again").at("mean") == "7/2");
  CHECK(ruling("again").at("controls").empty());
  given["!after_shot/after_shot/d6"] = "1";
  CHECK(text("after_shot") == "7");
  CHECK(odds("after_shot").at("mean") == "7");
  CHECK(odds("after_shot").at("before_throw") == true);
}

TEST_CASE_METHOD(Table, "the keys of a link are known in any letter case, and strange ones are not") {
  const Keys keys{"COVER",      "reach.calibre", "shot",      "?aim.rain",
                  "reach.bore", "cover.depth",   "?aim.near", "mud"};
  CHECK(Answer::parse(names_json(shelf(), "Aim", keys).text()) == Answer::parse(R"({"question": "aim", "keys":
    {"COVER": "cover", "reach.calibre": "reach.calibre", "shot": "shot", "?aim.rain": "?aim.rain"}})"));
}

}  // namespace
}  // namespace adjutant::web
