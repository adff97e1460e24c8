// What diff says beside its verdicts: who is to blame, in what situation, and what "the same" leaves out.

#include "engines/compare/names.hpp"
#include "engines/movers/by_change.hpp"
#include "revised.hpp"

namespace adjutant::test {
namespace {

using Ids = std::vector<std::string>;

const std::string nerve = R"(
  fact flanked: yes/no = no
  fact colours: yes/no = no
  fact surrounded: yes/no = no
  fact losses: 0..9 = 0
  modifiers mods { flank: -2 when flanked
                   flag: +1 when colours
                   worn: -1 when losses > 3
                   doomed: -20 when surrounded }
  roll test = 2d6
  value holds = test + mods >= 7
)";

const std::string patrol = R"(
  roster Gun { shots: 1..6
               | name  | shots |
               | rifle | 1     |
               | mg    | 3     |
               | spare | 2     |
  }
  roster Unit { gun: Gun
                skill: 2..6
                points: whole
                | name    | gun   | skill | points |
                | scouts  | rifle | 4     | 50     |
                | gunners | mg    | 5     | 80     |
  }
  fact attacker: Unit
  value hits = count(d in dice(attacker.gun.shots, d6) where d >= attacker.skill)
  value cost = attacker.points
)";

/// `wall 1/2; drill 1/3 with drilled`
std::string shares_of(const GamePtr& old, const GamePtr& after, const std::string& query,
                      const std::string& settings) {
  const GamePtr before = in_names_of(*old, *after);
  const MoversQuestion question{query, settings_of(settings)};
  Movers movers = find_movers(before, after, question);
  add_shares(movers, diff_clauses(*before, *after), question);
  Ids parts;
  for (const Movers::Share& share : movers.only_case.value().shares) {
    parts.push_back(fmt::format("{} {}{}{}", share.id, share.shift.value().to_text(),
                                share.needs.empty() ? "" : " with ", fmt::join(share.needs, ", ")));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

TEST_CASE("All the causes are the changes that move a ruling somewhere, and no others") {
  const Revised revised(nerve, R"(
    change mods.flank to -3
    change mods.flag to +2
    change condition of mods.worn to losses >= 4
    change mods.doomed to -30)");
  CHECK(revised["mods"].all_causes == Ids{"mods.flank", "mods.flag", "mods.doomed"});
  CHECK(revised["holds"].all_causes == Ids{"mods.flank", "mods.flag"});
  CHECK(revised["holds"].causes.size() == 1);
}

TEST_CASE("Two changes that do nothing apart are both to blame") {
  const Revised revised(
      "fact n: 0..9\nvalue a = 0\nvalue b = 0\nvalue idle = 1\nvalue v = min(a, b) + 0 * idle",
      "change a to 1\nchange b to 1\nchange idle to 2");
  CHECK(revised["v"].causes == Ids{"a", "b"});
  CHECK(revised["v"].all_causes == Ids{"a", "b"});
}

TEST_CASE("A change that is swallowed in the situation shown is not its cause") {
  const Revised revised("fact n: 0..9\nvalue low = n\nvalue high = 5\nvalue v = max(low, high)",
                        "change low to n + 1\nchange high to 6", "n=2");
  CHECK(revised["v"].causes == Ids{"high"});
  CHECK(revised["v"].all_causes == Ids{"high"});
}

TEST_CASE("A new clause is to blame, and not the new fact that it reads") {
  const Revised revised(nerve, "fact drilled: yes/no = no\nadd mods.drill: +1 when drilled");
  CHECK(revised["holds"].causes == Ids{"mods.drill"});
  CHECK(revised["holds"].all_causes == Ids{"mods.drill"});
}

TEST_CASE("A waiver is a cause, and an optional rule is none until it is chosen") {
  const std::string layer = R"(
    add mods.steady: waives flank when colours
    option grim: yes/no = no
    if grim { change mods.worn to -2 })";
  CHECK(Revised(nerve, layer)["holds"].all_causes == Ids{"mods.steady"});
  CHECK(Revised(nerve, layer, "grim=yes")["holds"].all_causes == Ids{"mods.worn", "mods.steady"});
  const Revised uncoloured(nerve, layer, "colours=no");
  CHECK(uncoloured["holds"].verdict == RulingChange::Verdict::same);
  CHECK(uncoloured["holds"].differs_with == settings_of("grim=yes"));
}

TEST_CASE("Of a roster, only the cells that a situation leads to are its causes") {
  const std::string layer = R"(
    change Gun[mg].shots to 4
    change Gun[spare].shots to 5
    change Unit[scouts].skill to 3
    change Unit[gunners].points to 90)";
  const Revised revised(patrol, layer);
  CHECK(revised["hits"].all_causes == Ids{"Gun.mg.shots", "Unit.scouts.skill"});
  CHECK(revised["cost"].all_causes == Ids{"Unit.gunners.points"});
  CHECK(Revised(patrol, layer, "attacker=gunners")["hits"].causes == Ids{"Gun.mg.shots"});
}

TEST_CASE("A new member of a roster changes nothing for the others") {
  const Revised revised(patrol, "add Unit { | name | gun | skill | points |\n| sniper | rifle | 2 | 70 |\n}");
  CHECK(revised.verdicts() == "hits same; cost same");
}

TEST_CASE("Causes go by their new names, and a rename is none") {
  const Revised revised(nerve, R"(
    rename mods to morale
    rename mods.flank to enfilade
    rename surrounded to cut_off
    change mods.flank to -3
    change mods.doomed to -30)");
  CHECK(revised["holds"].all_causes == Ids{"morale.enfilade"});
}

TEST_CASE("The same says when another option tells the versions apart, and when neither has an answer") {
  const Revised revised(R"(
    option leash: yes/no = yes
    option pace: 1..3 = 1
    fact stands: 0..6
    value pursuit = pace * (if leash then 6 else 12)
    value frontage = stands * pace
    value siege: whole = ? + stands
    value ransom: whole = if stands > 3 then ? else stands)",
                        R"(
    change pursuit to pace * (if leash then 6 else 18)
    change frontage to pace * stands + 0
    change siege to ? + 2 * stands
    change ransom to if stands >= 4 then ? else stands)");
  CHECK(revised.verdicts() == "pursuit same; frontage same; siege same; ransom same");
  CHECK(revised["pursuit"].differs_with == settings_of("leash=no"));
  CHECK(revised["frontage"].differs_with.empty());
  CHECK(revised["siege"].both_unknown);
  CHECK(!revised["ransom"].both_unknown);
}

TEST_CASE("A rule that faults more often, and is otherwise unknown, moves what looks past an unknown") {
  const Revised revised(R"(
    fact none: 0..0
    value share = if d3 > 1 then 1 / none else ?
    value ignored(amount: number) = 1
    value toll = ignored(share))",
                        "change share to if d3 > 2 then 1 / none else ?");
  CHECK(revised["toll"].verdict == RulingChange::Verdict::differs);
}

TEST_CASE("A ruling that only ever faults is not said to be unknown") {
  const Revised revised(R"(
    fact stands: 1..6
    value share = if mean(d6) > 4 then ? else 1 / (stands - stands)
    value toll = if stands > 4 then ? else 1 / (stands - stands))",
                        "change share to previous + 0\nchange toll to previous + 0");
  CHECK(revised.verdicts() == "share same; toll same");
  CHECK(!revised["share"].both_unknown);
  CHECK(revised["toll"].both_unknown);
}

TEST_CASE("A difference is shown in an example's situation where one shows it, with its odds") {
  const std::string base = R"(
    fact men: 1..60
    fact wall: yes/no = no
    roll throw = d6
    value score = men + throw - (if wall then 2 else 0)
    value wins = score >= 36
    example in_the_open { given men = 17, throw = 1
                          expect score = 18 }
    example at_the_farm { given men = 33, wall = yes
                          expect mean(score) = 69/2 })";
  const Revised revised(base, "change score to men + throw - (if wall then 1 else 0)");
  CHECK(revised["wins"].example == "at_the_farm");
  CHECK(revised["wins"].after.given == settings_of("men=33; wall=yes; throw=4"));
  REQUIRE(revised["score"].odds_at_witness);
  CHECK(revised["score"].odds_at_witness->mean_after == Number(71, 2));
  CHECK(Revised(base, "change score to men + throw", "men=34")["wins"].example.empty());
}

TEST_CASE("The rules' questions lead the rulings") {
  CHECK(Revised("fact n: 0..3\nvalue a = n\nvalue b = a\nvalue c = b\nquestions b, a", "change a to 0 + n")
            .verdicts() == "b same; a same; c same");
}

TEST_CASE("Each change has its own shift, with what it cannot stand without") {
  const Revised revised(nerve, R"(
    change mods.flank to -3
    change mods.flag to +2
    fact drilled: yes/no = yes
    value bonus = if drilled then 2 else 0
    add mods.drill: bonus)");
  CHECK(shares_of(revised.before, revised.after, "mods", "flanked=yes") ==
        "mods.flank -1; mods.drill 2 with drilled, bonus");
  const Revised roster(patrol, "change Gun[mg].shots to 6\nchange Unit[any].skill to 4");
  CHECK(shares_of(roster.before, roster.after, "hits", "attacker=gunners") ==
        "Gun.mg.shots 1; Unit.gunners.skill 1/2");
}

TEST_CASE("The changes between two editions can be tried alone too") {
  const GamePtr first = game_of(R"(
    kind Morale = raw < elite
    fact morale: Morale
    fact wall: yes/no
    value base = 4
    modifiers mods { wall: -2 when wall
                     green: -1 when morale is raw }
    value score = base + mods)");
  const GamePtr second = stack_of({{"second.rules", R"(
    kind Morale = raw < steady < elite
    fact morale: Morale
    fact wall: yes/no
    value start = 5
    modifiers mods { works: -4 when wall
                     green: -2 when morale < steady }
    value score = start + mods
    rename base to start
    rename mods.wall to works)"}});
  CHECK(shares_of(first, second, "score", "morale=raw; wall=yes") ==
        "start 1; mods.works -2; mods.green -1 with Morale.steady");
}

}  // namespace adjutant::test
