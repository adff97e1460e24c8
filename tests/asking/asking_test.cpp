// `with`, `fresh`, and `chance` and `mean` inside rules.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "analysis/graph/hidden.hpp"
#include "base/values/writing.hpp"
#include "engines/odds/odds.hpp"
#include "engines/umpire/ruling.hpp"
#include "engines/umpire/settings.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

const std::string musketry = R"(
kind Cover = open < hedge < wall
record Unit { men: 1..60  raw: yes/no = no }
fact firer: Unit
fact muskets: 0..60 = firer.men
fact cover: Cover = open
option ranks: 1..3 = 2
modifiers to_hit {
  hedge: -1 when cover is hedge
  wall: -2 when cover is wall
  raw: -1 when firer.raw
}
value fire_dice = round_up(muskets * ranks / 6)
value needed = 3 - to_hit
value needed_at_wall = needed with cover = wall
value men_of(u: Unit) = u.men
roll shot = d6
roll charge = 2d6
value hit = shot >= needed
value reaches = charge >= 8
)";

const std::string volleys = R"(
fact men: 0..3
fact needed: 2..4 = 3
roll muster = d2
roll volley = dice(men, d3)
value hits = count(d in volley where d >= needed)
value jams = any(d = 1 for d in volley)
value clean = hits > 0 and not jams
value beyond(n: whole) = hits > n
value average_hits = mean(hits)
value lazy = if men > 0 then 6 / count(volley) else 0
)";

/// The exact odds, once they are seen to be those of every throw taken one by one.
std::string checked_odds(const GamePtr& game, const std::string& text, const std::string& settings = {}) {
  const Query query = game->query(text);
  const Situation situation = read_situation(*game, settings_of(settings));
  std::map<Value, Number> counted;
  EveryThrow every;
  do {
    Number& chance = counted[ExactEvaluator(game->graph(), situation, {.thrower = &every}).ask(*query.rule)];
    chance = chance + every.chance();
  } while (every.advance());
  const Odds odds = odds_of(game->graph(), *query.rule, situation);
  std::map<Value, Number> found;
  std::vector<std::string> parts;
  for (const Outcome& outcome : odds.outcomes) {
    found[outcome.value] = odds.chance(outcome);
    parts.push_back(to_text(outcome.value, query.rule->type) + ": " + odds.chance(outcome).to_text());
  }
  CHECK(found == counted);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string complaint_about(const GamePtr& game, const std::string& query) {
  try {
    game->query(query);
  } catch (const Refusal& refusal) {
    const Diagnostic& error = refusal.diagnostics.front();
    return fmt::format("{}: {} {}", to_text(error.code), error.message, error.hint);
  }
  return "accepted";
}

/// `r0`, and then 30 rules, each of which is `step` with `{0}` for the one before.
GamePtr chain_of(const std::string& start, const std::string& step) {
  std::string text = start;
  for (int i = 1; i <= 30; ++i)
    text += fmt::format("\nvalue r{} = {}", i, fmt::format(fmt::runtime(step), fmt::format("r{}", i - 1)));
  return game_of(text);
}

}  // namespace

TEST_CASE("A setting stands for a fact, a field, a record, an option or a value") {
  const GamePtr game = game_of(musketry);
  CHECK(ask(game, "[needed, (needed with cover = wall, firer.raw = yes), needed]") == "[3, 6, 3]");
  CHECK(ask(game, "fire_dice with ranks = 3", "firer.men=30; ranks=1") == "15");
  CHECK(ask(game, "needed + fire_dice with firer = Unit(men = 6, raw = yes)") == "6");
  CHECK(ask(game, "men_of(firer) with firer.men = 7") == "7");
  CHECK(ask(game, "needed with to_hit = -3") == "6");
  CHECK(ask(game, "sum((needed with cover = c) for c in [open, wall])") == "8");
  CHECK(ask(game, "if cover is wall then 1 else 2 with cover = wall") == "1");
}

TEST_CASE("What is not set keeps what the situation gives it") {
  const GamePtr game = game_of(musketry);
  CHECK(ask(game, "fire_dice with firer.men = 18", "firer.men=30") == "6");
  CHECK(ask(game, "fire_dice with firer.men = 18", "firer.men=30; muskets=24") == "8");
  CHECK(ask(game, "fire_dice with firer.men = 6, muskets = firer.men", "firer.men=30") == "10");
  CHECK(ask(game, "needed with cover = wall", "to_hit=1") == "2");
  CHECK(ask(game, "needed_at_wall with cover = hedge, firer.raw = yes") == "6");
  CHECK(ask(game, "needed_at_wall with to_hit = 0") == "3");
}

TEST_CASE("A right side is held to its range, and matters when unknown only if it is read") {
  const GamePtr game =
      game_of(musketry + "value after(lost: whole) = fire_dice with firer.men = firer.men - lost");
  CHECK(ask(game, "after(5)", "firer.men=5") == "range in after");
  CHECK(ask(game, "needed with muskets = firer.men") == "3");
  CHECK(ask(game, "fire_dice with muskets = firer.men") == "needs firer.men");
}

TEST_CASE("A throw is kept by setting it, and a pool may be set to its total") {
  const GamePtr game = game_of(musketry);
  CHECK(checked_odds(game, "(hit with cover = open, shot = shot) and not hit", "cover=wall") ==
        "no: 2/3, yes: 1/3");
  CHECK(ask(game, "[(reaches with charge = 8), (reaches with charge = [3, 4])]") == "[yes, no]");
  CHECK_THAT(complaint_about(game, "max(charge) with charge = 8"), Contains("needed one by one"));
}

TEST_CASE("Each mistake with a setting is told with its cure") {
  const GamePtr game = game_of(musketry);
  const auto [query, words] = GENERATE(table<std::string, std::string>({
      {"hit with cover = wall",
       "type: `hit` reaches the dice of `shot`, but `with` throws no dice. To throw them anew, write "
       "`fresh(hit with cover = wall)`. To keep a throw, set it: `hit with cover = wall, shot = shot`."},
      {"d6 + needed with cover = wall", "throws dice of its own"},
      {"chance(hit) with cover = wall", "reaches the dice of `shot`"},
      {"needed with covr = wall",
       "name: There is no fact, option, roll or value `covr` to set. Did you mean `cover`?"},
      {"sum((needed with k = 1) for k in 1..2)", "name: `k` is a name of this rule's own"},
      {"needed with men_of = 1", "takes parameters"},
      {"needed with cover = wall, cover = wall", "name: `cover` is set twice."},
      {"needed with firer = firer, firer.men = 1", "one holds the other"},
      {"needed with firer.mne = 1", "Did you mean `men`?"},
      {"needed with needed.x = 1", "only as a whole"},
      {"needed with cover = 3", "type: `cover` must be"},
      {"needed with cover", "syntax: "},
      {"needed with ranks = 1 > 2", "write `ranks = (1 > 2)`"},
      {"needed with ranks = 1 with cover = wall", "A second `with`"},
      {"max(1, needed with cover = wall)", "Write `(needed with cover = wall)`"},
      {"[needed with cover = wall]", "in a list"},
      {"count(k in 1..3 where k > needed with cover = wall)", "after `where`"},
      {"Unit(men = needed with cover = wall)", "Inside a record"},
  }));
  CHECK_THAT(complaint_about(game, query), Contains(words));
}

TEST_CASE("Within one `fresh` a name is thrown once, and apart from every other") {
  const GamePtr game = game_of(volleys);
  CHECK(checked_odds(game, "fresh(clean with men = 2)") == "no: 2/3, yes: 1/3");
  CHECK(checked_odds(game, "fresh(hits - hits)", "men=2") == "0: 1");
  CHECK(checked_odds(game, "fresh(hits) - fresh(hits)", "men=1") == "-1: 2/9, 0: 5/9, 1: 2/9");
  CHECK(checked_odds(game, "fresh(hits - fresh(hits))", "men=1") == "-1: 2/9, 0: 5/9, 1: 2/9");
  CHECK(checked_odds(game, "hits + fresh(hits)", "men=1; volley=[3]") == "1: 2/3, 2: 1/3");
  CHECK(checked_odds(game, "fresh(count(k in 1..70 where beyond(0)))", "men=1") == "0: 2/3, 70: 1/3");
  CHECK(checked_odds(game, "sum(fresh(hits with men = k) for k in 1..2)") ==
        "0: 8/27, 1: 4/9, 2: 2/9, 3: 1/27");
  CHECK(checked_odds(game, "fresh(lazy with men = 0)") == "0: 1");
}

TEST_CASE("A `fresh` keeps its right sides, the settings around it, and the values that are given") {
  const GamePtr game = game_of(volleys);
  CHECK(checked_odds(game, "fresh(count(volley) with men = muster) = muster") == "yes: 1");
  CHECK(checked_odds(game, "fresh(hits + muster)", "hits=2; muster=1") == "3: 1/2, 4: 1/2");
  CHECK(ask(game, "fresh(hits) with volley = [3, 3]") == "2");
  // Giving the roll would not help, so it is not what is needed.
  CHECK(ask(game, "fresh(hits)", "men=1") == "needs fresh(hits)");
}

TEST_CASE("A function too large to write out still reads the names of its `fresh`") {
  std::string text = volleys + "value f0(n: whole) = hits + n";
  for (int i = 1; i <= 11; ++i)
    text += fmt::format("\nvalue f{0}(n: whole) = max(f{1}(n), f{1}(n))", i, i - 1);
  CHECK(checked_odds(game_of(text), "fresh(f11(muster) - hits - muster with men = muster)") == "0: 1");
}

TEST_CASE("In a rule, `chance` and `mean` throw afresh; in a query they keep the given rolls") {
  const GamePtr game = game_of(volleys + R"(
    value mustered = mean(hits with men = muster)
    fact guess: number = mean(hits)
    assume some_hope: chance(hits > 0) > 0)");
  CHECK(ask(game, "[average_hits, mean(hits), guess]", "men=2; volley=[3, 3]") == "[2/3, 2, 2/3]");
  CHECK(ask(game, "average_hits with needed = 2", "men=3") == "2");
  CHECK(ask(game, "[mustered, mean(hits with men = muster)]", "muster=2") == "[1/2, 2/3]");
  CHECK(checked_odds(game, "hits > average_hits", "men=1") == "no: 2/3, yes: 1/3");
  CHECK(checked_odds(game, "average_hits with men = muster") == "1/3: 1/2, 2/3: 1/2");
  CHECK(ask(game, "average_hits") == "needs men");
  CHECK(ask(game, "men", "men=0") == "refused: situation");
}

TEST_CASE("A chain of 30 rules that each ask the last twice costs no 2^30") {
  const std::string facts = "fact x: whole = 0\nfact y: whole = 0\nvalue r0 = x + y";
  const GamePtr plain = chain_of(facts, "({0} with x = x + 1) + ({0} with y = y + 1)");
  CHECK(ask(plain, "r30") == std::to_string(30 * (std::int64_t{1} << 30)));
  CHECK(checked_odds(plain, "(r30 with x = d2) / 1073741824") == "31: 1/2, 32: 1/2");
  const GamePtr dice = chain_of("fact x: whole = 0\nroll r0 = d2 + x",
                                "max(fresh({0} with x = 1), fresh({0} with x = 0)) * 0");
  CHECK(ask(dice, "mean(r30)") == "0");
  CHECK(ask(dice, "r30") == "needs r30");
  CHECK(ask(chain_of("value r0 = 1", "mean({0} + d3 - 2) / 2 + mean({0} + d5 - 3) / 2"), "r30") == "1");
}

TEST_CASE("The trace names the items that decide an `any`, an `all` or a `count`") {
  const GamePtr game = game_of("value army = [5, 7, 5, 9]");
  const auto places = [&](const std::string& text) {
    const Query query = game->query(text);
    const Ruling ruling = rule_on(*game, *query.rule, {});
    std::vector<std::size_t> found;
    for (const Deciders& deciders : ruling.trace.steps.back().deciders) {
      for (const Deciders::Item& item : deciders.items) found.push_back(item.place);
    }
    return fmt::format("{}", fmt::join(found, " "));
  };
  CHECK(places("any(count(v in army where v = u) > 1 for u in army)") == "0 2");
  CHECK(places("all(u < 9 for u in army where u > 5)") == "3");
  CHECK(places("count(u in army where u > 5)") == "1 3");
  CHECK(places("all(u > 0 for u in army)").empty());
}

TEST_CASE("An item or a parameter that hides a fact is warned of, unless it is set") {
  const auto warned = [](const std::string& rule) {
    const GamePtr game = game_of(musketry + rule);
    const Diagnostics found = hidden_facts(game->graph());
    return found.empty() ? "" : found.front().name + ": " + found.front().hint;
  };
  CHECK_THAT(warned("value v = sum(needed for cover in [open, wall])"),
             Contains("v: To set the fact, write `(needed with cover = cover)`"));
  CHECK_THAT(warned("value v(cover: Cover) = hit"), Contains("`fresh(hit with cover = cover)`"));
  CHECK(warned("value v(cover: Cover) = needed with cover = cover").empty());
  CHECK(warned("value v(firer: Unit) = men_of(firer)").empty());
  const GamePtr game = game_of(musketry);
  CHECK(rule_on(*game, *game->query("sum(needed for cover in [open])").rule, {}).warnings.size() == 1);
}

}  // namespace adjutant::test
