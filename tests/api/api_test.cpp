#include "adjutant/adjutant.hpp"

#include "support/catch.hpp"

namespace {

using adjutant::Answer;
using adjutant::Ruleset;
using adjutant::Status;
using Names = std::vector<std::string>;

Ruleset load(const Names& paths) {
  return Ruleset::load(paths, {{"base.rules", R"(ruleset "Book"
fact range: inches 0..24
fact moved: yes/no = no
value reach = if moved then 7 1/2" else 12"
value in_range = range <= reach
value flank: whole = ?
value penalty: whole { hasty: -1 when moved })"},
                               {"club.rules", R"(variant "Club" amends "base.rules"  change flank to 2)"},
                               {"broken.rules", "value a = 1\nvalue b = c"}});
}

TEST_CASE("An answer gives its value, and outlives its ruleset") {
  const Answer answer = load({"base.rules"}).ask({.query = "reach", .given = {{"moved", "yes"}}});
  CHECK(answer.status() == Status::ok);
  CHECK(answer.text() == "15/2\"");
  CHECK(answer.explanation().starts_with("reach = 7 1/2\"\n"));
  CHECK(answer.json().starts_with(R"({"status": "ok", "text": "15/2\"", "value": 7.5, "assumed": {})"));
  CHECK(answer.needs().empty());
  CHECK(answer.findings().empty());
}

TEST_CASE("An unknown answer says what it lacks and what it assumed") {
  const Answer answer = load({"base.rules"}).ask({.query = "in_range and flank > 0"});
  CHECK(answer.status() == Status::unknown);
  CHECK(answer.text().empty());
  CHECK(answer.needs() == Names{"range"});
  CHECK(answer.not_given() == Names{"flank"});
  CHECK(answer.assumed() == adjutant::Given{{"moved", "no"}});
}

TEST_CASE("Further paths are layers beside the first") {
  CHECK(load({"base.rules", "club.rules"}).ask({.query = "flank"}).text() == "2");
}

TEST_CASE("A fault of the rules is an answer with a finding") {
  const Answer answer = load({"base.rules"}).ask({.query = "penalty"});
  REQUIRE(answer.status() == Status::error);
  CHECK(answer.findings().at(0).code == "gap");
  CHECK(answer.findings().at(0).name == "penalty");
}

TEST_CASE("What cannot run throws an Error with its place") {
  try {
    load({"broken.rules"});
    FAIL("It loaded.");
  } catch (const adjutant::Error& error) {
    const adjutant::Finding finding = error.findings().at(0);
    CHECK(finding.code == "name");
    CHECK(finding.file == "broken.rules");
    CHECK(finding.line == 2);
    CHECK(finding.column == 11);
    CHECK(finding.message == error.what());
    CHECK(error.explanation().find("value b = c") != std::string::npos);
    CHECK(error.json().starts_with(R"({"status": "error", "findings": [{"code": "name")"));
  }
  CHECK_THROWS_AS(load({"base.rules"}).ask({.query = "1 +"}), adjutant::Error);
  CHECK_THROWS_AS(load({"base.rules"}).ask({.query = "range", .given = {{"range", "25"}}}), adjutant::Error);
}

TEST_CASE("Odds are exact, and say when some throws have no answer") {
  const adjutant::Chances chances = Ruleset::load({}).odds({.query = "2d6 >= 8"});
  CHECK(chances.status == Status::ok);
  REQUIRE(chances.outcomes.size() == 2);
  CHECK(chances.outcomes[1].text == "yes");
  CHECK(chances.outcomes[1].fraction == "5/12");
  CHECK(Ruleset::load({}).odds({.query = "6 / (d6 - 1)"}).status == Status::error);
}

TEST_CASE("A seed throws the dice") {
  const Ruleset library = Ruleset::load({});
  CHECK(library.ask({.query = "10d100"}).status() == Status::unknown);
  const std::string thrown = library.ask({.query = "10d100", .seed = 1}).text();
  CHECK(thrown == library.ask({.query = "10d100", .seed = 1}).text());
  CHECK(thrown != library.ask({.query = "10d100", .seed = 2}).text());
}

}  // namespace
