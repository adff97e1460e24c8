// The short cuts for many dice and for many cases, each held to the long way round.

#include <fmt/format.h>

#include <array>
#include <map>

#include "engines/odds/series.hpp"
#include "engines/umpire/settings.hpp"
#include "support/catch.hpp"
#include "support/dice_rules.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

/// By outcome, with `?` for the throws that have none.
using Shares = std::map<std::string, std::string>;

std::string name_of(const Value& value) {
  if (!value.has_items()) return value.is_known() ? value.number().to_text() : "?";
  std::string name = "[";
  for (const Value& item : value.items()) name += name_of(item) + " ";
  return name + "]";
}

Shares shares_in(const Odds& odds) {
  Shares shares;
  for (const Outcome& outcome : odds.outcomes)
    shares[name_of(outcome.value)] = odds.chance(outcome).to_text();
  if (!odds.is_resolved()) shares["?"] = odds.unresolved_chance().to_text();
  return shares;
}

void check_by_every_throw(const GamePtr& game, const std::string& text) {
  INFO(text);
  const Query query = game->query(text);
  const Situation nothing;
  std::map<std::string, Number> counted;
  EveryThrow every;
  do {
    Number& share = counted[name_of(Evaluator(game->graph(), nothing, {.thrower = &every}).ask(*query.rule))];
    share = share + every.chance();
  } while (every.advance());
  Shares expected;
  for (const auto& share : counted) expected[share.first] = share.second.to_text();
  CHECK(shares_in(odds_of(game->graph(), *query.rule, nothing)) == expected);
  const Odds rough = odds_of(game->graph(), *query.rule, nothing, {.approx = true});
  for (const Outcome& outcome : rough.outcomes)
    CHECK(std::abs((rough.chance(outcome) - counted[name_of(outcome.value)]).approximately()) < 1e-9);
}

/// With a small part of the usual budget, which the long way round is far beyond.
Odds quick_odds(const GamePtr& game, const std::string& query) {
  return odds_of(game->graph(), *game->query(query).rule, {}, {.budget = OddsOptions::usual_budget / 20});
}

std::string volley_of(const std::string& pool) {
  return "roll shots = " + pool + R"(
    value hits = count(d in shots where d >= 2)
    value crits = count(d in shots where d = 3)
    value jams = count(d in shots where d = 1)
    roll wounding = dice(hits - crits, d2)
    value wounds = count(d in wounding where d = 2) + crits
    value grazes = count(d in wounding where d = 1)
    value damage = sum(d2 for k in 1..wounds)
    value few: 0..2 = hits
    value enough: 0..100 = hits
    value both(p: pool, n: whole) = count(d in p where d < n) - count(d in p where d = 3)
    value twice(n: whole) = both(dice(n, d3), n))";
}

std::string duel_of(int attackers, int defenders, int faces) {
  return fmt::format(R"(
    roll attack = {0}d{2}
    roll defence = {1}d{2}
    value won = count(k in 1..min({0}, {1}) where nth_highest(attack, k) > nth_highest(defence, k))
    value lost = count(k in 1..min({0}, {1}) where nth_highest(attack, k) < nth_highest(defence, k)))",
                     attackers, defenders, faces);
}

const std::string skirmish = R"(
kind Unit = scouts | guards | tank | twins
fact attacker: Unit
fact target: Unit
fact cover: yes/no = no
fact gun: 1..3
table guns: list of whole by attacker {
  | scouts | [1] |
  | guards, twins | [1, 2] |
  | tank | [3, 3] |
}
table armour(u: Unit): whole by u {
  | scouts, twins | 3 |
  | guards | 4 |
  | tank | ? |
}
table shots_of: whole by gun {
  | 1 | 2 |
  | 2 | d2 |
  | 3 | d2 |
}
roll shots = dice(shots_of, d6)
value hits = count(d in shots where d >= armour(target) + (if cover then 1 else 0))
value damage = sum(gun for k in 1..hits)
value all_guns = sum(fresh(damage with gun = g) for g in guns)
value worth = 10 * mean(all_guns) / rank(attacker)
)";

}  // namespace

TEST_CASE("Sums of a pool's readings, and dice thrown for them, are those of every throw") {
  const GamePtr game = game_of(volley_of("3d3"));
  for (const char* query :
       {"damage - jams", "if jams > 1 then 0 else damage", "2 * hits - crits * 3 + 7 - jams",
        "wounds - grazes + jams", "sum([hits, -jams, 1]) + sum(shots)",
        "hits + sum(d2 for d in shots where d = 3) - jams", "(hits + jams) * 0.5",
        "dice(hits - jams, d2) + crits", "sum(d2 for k in 1..hits - jams) + crits",
        "dice(jams + 1, d2) - crits", "sum(2 for k in 1..2 - hits) + crits", "few + jams - crits",
        "enough + jams - crits", "hits * jams + crits",
        "sum((if d = 1 then ? else d) for d in shots) + crits", "twice(3)", "twice(d2 + 2)",
        "[hits + crits, jams]"})
    check_by_every_throw(game, query);
}

TEST_CASE("A hundred dice that are read in several ways, and throw further dice, are little work") {
  const GamePtr game = game_of(volley_of("100d3"));
  CHECK(quick_odds(game, "damage - jams").mean() == Number(125, 3));
  CHECK(quick_odds(game, "enough + wounds - grazes + jams").mean() == Number(400, 3));
  CHECK(quick_odds(game, "if jams > 100 then 0 else damage").mean() == 75);
}

TEST_CASE("Two sorted pools compared die by die are as every throw has it") {
  const GamePtr game = game_of(duel_of(4, 3, 2) + "\nroll mixed = join(2d3, (d for d in 2d2 where d > 1))");
  for (const char* query :
       {"won", "[won, lost]", "won > lost and sum(attack) > 5", "if d2 = 1 then won else max(attack)",
        "nth_highest(mixed, 3) + nth_highest(mixed, 1) * nth_highest(mixed, 2)"})
    check_by_every_throw(game, query);
}

TEST_CASE("Eight dice against eight are little work") {
  const GamePtr game = game_of(duel_of(8, 8, 6));
  CHECK(quick_odds(game, "won").mean()->to_text() == "287582032547/117546246144");
}

TEST_CASE("A series gives each case its own odds, and one object to cases that come to the same") {
  const GamePtr before = game_of(skirmish);
  const GamePtr after = stack_of(
      {{"a.rules", skirmish}, {"b.rules", "variant \"B\" amends \"a.rules\"\nchange armour[guards] to 5"}});
  for (const char* text :
       {"all_guns", "worth", "all_guns + (if d2 = 1 then armour(target) else rank(target))", "hits"}) {
    const std::array games{before, after};
    const std::array queries{before->query(text), after->query(text)};
    OddsSeries first(before->graph(), *queries[0].rule);
    OddsSeries second(after->graph(), *queries[1].rule, {}, &first);
    for (std::size_t place = 0; place < 96; ++place) {
      const Game& game = *games[place % 2];
      const auto& units = game.graph().find("target")->type.kind->members;
      const Situation situation = read_situation(
          game,
          settings_of(fmt::format("attacker={}; target={}{}", units[place / 2 % 4], units[place / 8 % 4],
                                  std::array{"", "; cover=yes; gun=2", "; hits=1"}[place / 32])));
      const Odds plain = odds_of(game.graph(), *queries[place % 2].rule, situation);
      const OddsPtr shared = (place % 2 == 0 ? first : second).in(situation);
      INFO(text << " " << place);
      CHECK(shares_in(*shared) == shares_in(plain));
      CHECK(shared->assumed == plain.assumed);
      CHECK(shared->unresolved.missing.needs == plain.unresolved.missing.needs);
    }
  }
  const Query query = before->query("all_guns");
  OddsSeries series(before->graph(), *query.rule);
  const auto odds_with = [&](const char* settings) {
    return series.in(read_situation(*before, settings_of(settings)));
  };
  CHECK(odds_with("attacker=guards; target=scouts") == odds_with("attacker=twins; target=twins"));
  CHECK(odds_with("attacker=guards; target=scouts; cover=yes") ==
        odds_with("attacker=guards; target=guards; cover=no"));
}

TEST_CASE("A series tells a name from a fresh throw of it") {
  const GamePtr game = game_of("roll shot = d2\nfact again: yes/no");
  const Query query = game->query("sum((if again then fresh(shot) else shot) for k in 1..2)");
  OddsSeries series(game->graph(), *query.rule);
  CHECK(series.in(read_situation(*game, settings_of("again=no")))->outcomes.size() == 2);
  CHECK(series.in(read_situation(*game, settings_of("again=yes")))->outcomes.size() == 3);
}

TEST_CASE("Rules full of dice that share one memory keep their own odds") {
  // Rules of one outline must have the same odds, whichever game they come from.
  std::vector<std::pair<GamePtr, Query>> kept;
  std::vector<OddsSeries> all;
  all.reserve(40);
  for (std::uint64_t seed = 0; seed < all.capacity(); ++seed) {
    const GamePtr game = game_of(dice_rules(seed));
    const Rule& query =
        *kept.emplace_back(game, game->query(seed % 2 == 0 ? "answer" : "fresh(answer)")).second.rule;
    OddsSeries& series =
        all.emplace_back(game->graph(), query, OddsOptions(), all.empty() ? nullptr : all.data());
    for (const char* settings :
         {"", "bonus=0; flag=no", "bonus=2; unit.men=1", "bonus=2; unit.men=3; flag=no"}) {
      INFO("seed " << seed << " with " << settings);
      const Situation situation = read_situation(*game, settings_of(settings));
      const Odds plain = odds_of(game->graph(), query, situation);
      const OddsPtr shared = series.in(situation);
      CHECK(shares_in(*shared) == shares_in(plain));
      CHECK(std::includes(shared->assumed.begin(), shared->assumed.end(), plain.assumed.begin(),
                          plain.assumed.end()));
    }
  }
}

TEST_CASE("Odds name every default that a ruling reads on some throw") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const std::string text = dice_rules(seed);
    const GamePtr game = game_of(text);
    const Rule& answer = *game->graph().find("answer");
    const Situation nothing;
    const Assumed named = odds_of(game->graph(), answer, nothing).assumed;
    for (std::uint64_t throws = 0; throws < 8; ++throws) {
      SeededThrower thrower(throws);
      Evaluator evaluator(game->graph(), nothing, {.thrower = &thrower});
      evaluator.ask(answer);
      INFO("seed " << seed << "\n" << text);
      REQUIRE(
          std::includes(named.begin(), named.end(), evaluator.assumed().begin(), evaluator.assumed().end()));
    }
  }
}

}  // namespace adjutant::test
