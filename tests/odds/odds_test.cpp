#include "engines/odds/odds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/values/writing.hpp"
#include "engines/umpire/settings.hpp"
#include "render/report/odds.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

Odds odds_in(const GamePtr& game, const std::string& query, const OddsOptions& options = {}) {
  return odds_of(game->graph(), *game->query(query).rule, {}, options);
}

/// `1: 1/2, 2: 1/4, ?: 1/4`
std::string chances(const GamePtr& game, const std::string& query) {
  const Odds odds = odds_in(game, query);
  std::vector<std::string> parts;
  parts.reserve(odds.outcomes.size() + 1);
  for (const Outcome& outcome : odds.outcomes) {
    parts.push_back(to_text(outcome.value, game->query(query).rule->type) + ": " +
                    odds.chance(outcome).to_text());
  }
  if (!odds.is_resolved()) parts.push_back("?: " + odds.unresolved_chance().to_text());
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string refusal_of(const GamePtr& game, const std::string& query, const OddsOptions& options = {}) {
  try {
    odds_in(game, query, options);
  } catch (const Refusal& refusal) {
    return refusal.diagnostics.front().message + " " + refusal.diagnostics.front().hint;
  }
  return "answered";
}

const std::string waiting = R"(
procedure wait() {
  start turns = 0
  start weather = 0
  start arrived = no
  until arrived
  next turns = turns + 1
  next weather = d2
  next arrived = d6 >= 5
})";

}  // namespace

TEST_CASE("Of two lists that are faults, `join` tells of the first, as a ruling does") {
  const GamePtr game = game_of(R"(
    fact n: 0..1 = 0
    value lost: list of whole = item([[1]], n)
    value shares(k: 0..1): list of whole = repeat(round(1 / k), 1))");
  for (const char* first : {"(x in shares(n) where d2 = 1)", "shares(0 * d2)"}) {
    const Odds odds = odds_in(game, fmt::format("count(join({}, lost))", first));
    REQUIRE(odds.unresolved.faults.size() == 1);
    CHECK(odds.unresolved.faults[0].code == Code::division);
  }
}

TEST_CASE("Large pools are read without going through their throws") {
  const GamePtr game = game_of(R"(
    roll volley = 60d6
    roll mixed = join(10d6, 10d8)
    value successes(p: pool, target: whole) = count(d in p where d >= target)
    value rerolled(p: pool): pool = (if d = 1 then d6 else d for d in p)
    value exploded = join(volley, dice(successes(volley, 6), d6)))");
  CHECK(ask(game, "mean(300d6)") == "1050");
  CHECK(ask(game, "mean(successes(rerolled(volley), 3))") == "140/3");
  CHECK(ask(game, "mean(successes(volley, 5) * count(d in volley where d = 1))") == "590/3");
  CHECK(ask(game, "mean(successes(exploded, 4))") == "35");
  CHECK(ask(game, "mean(dice(successes(dice(successes(200d6, 4), d6), 5), d3))") == "200/3");
  CHECK(ask(game, "mean(sum(highest(30d6, 10)) + sum(drop_highest(30d6, 10)))") == "105");
  CHECK(ask(game, "chance(count(d in volley where d = max(volley)) = 60) * 6") ==
        ask(game, "chance(volley = 60) * 36"));
  CHECK(ask(game, "mean(sum(mixed) - sum(highest(mixed, 2))) = 80 - mean(highest(mixed, 2))") == "yes");
  CHECK(ask(game, "chance(6 in volley) = chance(max(volley) = 6)") == "yes");
  CHECK(ask(game, "mean(count(c in draw(13, 1..52) where c <= 4))") == "1");
  CHECK(ask(game, "chance(largest_set(draw(5, (remainder(c, 13) for c in 1..52))) = 4)") == "1/4165");
}

TEST_CASE("Long chains of names and calls take no deep stack, and do not blow up") {
  std::string names = "roll n0 = d6\n";
  for (int i = 1; i <= 1500; ++i)
    names += fmt::format("value n{} = if d2 = 3 then 0 else n{} + 1\n", i, i - 1);
  CHECK(ask(game_of(names), "mean(n1500)") == "3007/2");

  std::string calls = "value f0(x: whole) = max(x, d2)\n";
  for (int i = 1; i <= 40; ++i)
    calls += fmt::format("value f{0}(x: whole) = min(f{1}(x), f{1}(x), 1)\n", i, i - 1);
  CHECK(chances(game_of(calls), "f40(d2)") == "1: 1");
}

TEST_CASE("Modifiers with dice of their own are added one by one") {
  std::string rules = "modifiers luck {\n";
  for (int i = 0; i < 40; ++i) rules += fmt::format("  m{}: +1 when d6 >= 5\n", i);
  CHECK(ask(game_of(rules + "}"), "mean(luck)") == "40/3");
}

TEST_CASE("Procedures may loop, and may never stop") {
  const GamePtr game = game_of(R"(
    procedure ruin(stake: whole, goal: whole) {
      start purse = stake
      until purse = 0 or purse = goal
      next purse = purse + die([-1, 0, 1])
    }
    procedure drift() {
      start place = 0
      until place = 3
      next place = if place = 0 then die([0, 1, 3, 3]) else 3 - place
    }
    procedure tiring() {
      start step_count = 0
      until d3 = 1
      next step_count = 1 - step_count
    })");
  CHECK(chances(game, "ruin(7, 30).purse") == "0: 23/30, 30: 7/30");
  CHECK(chances(game, "tiring().step_count") == "0: 3/5, 1: 2/5");
  CHECK(chances(game, "drift().place") == "3: 2/3, ?: 1/3");
  CHECK(odds_in(game, "drift().place").unresolved.never_stops == std::vector<std::string>{"drift"});
  CHECK(odds_in(game, "drift().place", {.approx = true}).unresolved_chance().approximately() ==
        Approx(1.0 / 3));
}

TEST_CASE("A state that grows is named, unless nobody asks for it") {
  const GamePtr game = game_of(waiting);
  CHECK_THAT(refusal_of(game, "wait().turns", {.budget = 500'000}),
             Contains("`turns`") && Contains("--approx"));
  CHECK(chances(game, "wait().weather") == "1: 1/2, 2: 1/2");
  CHECK(odds_in(game, "wait().turns", {.approx = true}).mean().value().approximately() ==
        Approx(3).epsilon(1e-9));
}

TEST_CASE("Floating point gives no mean that hangs on what it left out") {
  const GamePtr game =
      game_of("procedure wager() {\n start stake = 1\n until d2 = 1\n next stake = stake * 2\n}");
  const Odds odds = odds_in(game, "wager().stake", {.approx = true});
  CHECK(odds.chance(odds.outcomes.front()).approximately() == Approx(0.5));
  CHECK_FALSE(odds.mean().has_value());
}

TEST_CASE("What is far too large is refused by name, and floating point reaches it") {
  const GamePtr game = game_of("value horde = sum(100000d6)\nvalue wins = horde > 350000");
  CHECK_THAT(refusal_of(game, "wins"), Contains("`horde`") && Contains("--approx"));
  CHECK(odds_in(game, "count(d in 100000d6 where d = 6)", {.approx = true}).mean().value().approximately() ==
        Approx(100000.0 / 6));
}

TEST_CASE("Throws without an answer keep their causes") {
  const GamePtr game = game_of(R"(
    fact range: 0..24
    fact calm: yes/no = yes
    fact unread: yes/no = no
    table result: whole by d6 {
      | 1 | ?                         |
      | 2 | range                     |
      | 3 | (if calm then 1 else 2)   |
      | 7 | (if unread then 1 else 2) |
    })");
  const Odds odds = odds_in(game, "result");
  CHECK(chances(game, "result") == "1: 1/6, ?: 5/6");
  CHECK(odds.unresolved.missing.needs == std::vector<std::string>{"range"});
  CHECK(odds.unresolved.missing.not_given == std::vector<std::string>{"result"});
  CHECK(odds.unresolved.faults.size() == 1);
  CHECK(odds.assumed.size() == 1);
  CHECK(ask(game, "mean(result)") == "gap in result");
  CHECK(ask(game, "chance(d6 > range)") == "needs range");
}

TEST_CASE("Only a possible throw can be given") {
  const GamePtr game = game_of(R"(
    fact firers: 1..99
    roll volley = dice(firers, d6)
    roll best = highest(40d6, 2)
    roll doubled = 2 * d6
    roll cards = draw(2, [1, 1, 2]))");
  const auto is_taken = [&](const std::string& settings) { return ask(game, "1", settings) == "1"; };
  for (const char* possible :
       {"volley=[6,1]", "volley=99;firers=20", "best=[1,1]", "best=12", "doubled=12", "cards=[1,1]"}) {
    INFO(possible);
    CHECK(is_taken(possible));
  }
  for (const char* impossible : {"volley=[7]", "volley=[6,1];firers=3", "volley=19;firers=20", "best=[6,6,6]",
                                 "best=13", "doubled=7", "cards=[2,2]"}) {
    INFO(impossible);
    CHECK_FALSE(is_taken(impossible));
  }
}

TEST_CASE("A long fraction is shown as a short one near it") {
  CHECK(report::short_fraction({5, 12}) == "5/12");
  CHECK(report::short_fraction({33'334, 100'001}) == "about 1/3");
  CHECK(report::short_fraction({1, 1'000'000}).empty());
}

TEST_CASE("Odds count the throws that an assumption rules out, and name it") {
  const GamePtr game = game_of(R"(
    fact strict: yes/no = yes
    roll attack = 2d6
    roll weather = d6
    value hit = attack >= 7
    assume no_snake_eyes: attack > 2 or not strict
    assume never_broken: attack < 13
    assume fair_weather: weather > 1)");
  const Odds odds = odds_in(game, "hit");
  CHECK(odds.mean() == Number(7, 12));
  REQUIRE(odds.ruled_out.size() == 1);
  CHECK(odds.ruled_out[0].assumption->name == "no_snake_eyes");
  CHECK(odds.ruled_out[0].chance == Number(1, 36));
  for (const char* given : {"strict=no", "attack=8"}) {
    const Situation situation = read_situation(*game, settings_of(given));
    CHECK(odds_of(game->graph(), *game->query("hit or d6 = 1").rule, situation).ruled_out.empty());
  }
}

TEST_CASE("Odds tell their progress, and stop at the first look after they are told to") {
  const GamePtr game = game_of("");
  const std::string query = GENERATE("highest(200d20, 100)", "100d6 * 100d6", "3000d20");
  std::vector<std::size_t> told;
  std::size_t looks_too_late = 0;
  const Job job{.should_stop = [&] { return told.size() >= 3 && ++looks_too_late > 0; },
                .on_progress = [&](const Progress& progress) { told.push_back(progress.done); }};
  CHECK_THROWS_AS(odds_in(game, query, {.job = job}), Cancelled);
  CHECK(looks_too_late == 1);
  CHECK(std::is_sorted(told.begin(), told.end()));
  CHECK(told.back() < 1'000);
  const Job stopped{.should_stop = [] { return true; }};
  CHECK_THROWS_AS(rule_on(*game, *game->query("mean(2d6)").rule, {}, {.job = stopped}), Cancelled);
}

TEST_CASE("A table of odds keeps text as text, and leaves out what cannot arise") {
  const GamePtr game = game_of(R"(
    kind Order = hold | "=1+1" | "3-1"
    fact order: Order
    fact men: 1..2
    assume lone_men_hold: men = 2 or order is hold)");
  const Query query = game->query("d2 < men");
  const OddsTable table = odds_table(*game, *query.rule, {},
                                     {{read_variation(*game, "men"), read_variation(*game, "order=Order")}});
  CHECK(report::odds_table_csv(table, query.rule->type) == R"(men,order,chance of no,chance of yes
1,hold,1,0
2,hold,0.5,0.5
2,"""=1+1""",0.5,0.5
2,"""3-1""",0.5,0.5
)");
  CHECK_THROWS_AS(read_variation(*game, "men=1..10000000"), Refusal);
  CHECK_THROWS_AS(read_variation(*game, "order=flee"), Refusal);
}

}  // namespace adjutant::test
