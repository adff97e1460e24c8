#include "revised.hpp"

namespace adjutant::test {
namespace {

const std::string melee = R"(
  fact rear: yes/no = no
  fact led: yes/no = no
  fact men: 1..40
  option cap: 1..6 = 3
  roll throw = 2d6
  modifiers mods { behind: +4 when rear
                   leader: +1 when led }
  value net = min(mods, cap)
  value wins = throw + net >= 9
  value large = men > 20
  example led_wins { given led = yes, throw = 8
                     expect wins })";

}  // namespace

TEST_CASE("Only what a change reaches is compared, and what players ask for comes first") {
  CHECK(Revised(melee, "change mods.behind to +5").verdicts() ==
        "wins same; net same; mods differs when rear=yes");
  CHECK(Revised(melee, "change large to 2 * men >= 41").verdicts() == "large same");
  CHECK(Revised(melee, "change large to men > 17").verdicts() == "large differs when men=18..20");
}

TEST_CASE("A computed default is worked out apart from whatever reads it") {
  const std::string base = R"(
    option bonus: 0..20 = sum(k for k in 1..3)
    value score(x: 0..5) = bonus + x
    value flat = bonus + 1)";
  CHECK(Revised(base, "replace value score(x: 0..5) = bonus + 3").verdicts() == "score differs");
  const Revised flat(base, "change flat to bonus + 2");
  CHECK(flat["flat"].before.text == "7");
  CHECK(flat["flat"].after.text == "8");
}

TEST_CASE("A fact that is left to its default is a situation too") {
  const std::string base = R"(
    record Unit { men: 1..40 = front }
    fact men: 1..40
    fact moved: yes/no = no
    fact unit: Unit
    value front = min(men, 10)
    fact firers: 0..40 = front
    value shots = firers * 2
    value size = unit.men
    value aim = if moved then 5 else 4)";
  const Revised wide(base, "change front to min(men, 20)", "men=30");
  CHECK(wide["shots"].before.text == "20");
  CHECK(wide["shots"].after.text == "40");
  CHECK(wide["size"].after.text == "20");
  CHECK(Revised(base, "change front to min(men, 20)", "firers=3")["shots"].verdict ==
        RulingChange::Verdict::same);
  CHECK(Revised(base, "change front to min(10, men)")["shots"].verdict == RulingChange::Verdict::same);
  const Revised moving(base, "change moved to yes");
  CHECK(moving.verdicts() == "aim differs");
  CHECK(moving["aim"].after.given.empty());
}

TEST_CASE("The same words with another meaning are a change") {
  const std::string base =
      "fact a: 0..3\nvalue v = max(a, 1)\nmodifiers m { one: 1 when a > 1\n most: max(a, 2) }\n";
  const std::string own = "value max(x: whole, y: whole): whole = 0\n";
  const GamePtr layered = Revised(base, own).after;
  const GamePtr merged = game_of(base + own);
  std::vector<std::string> ids;
  for (const ClauseChange& change : diff_clauses(*layered, *merged)) ids.push_back(change.id);
  CHECK(ids == std::vector<std::string>{"v", "m.most"});
  const RulingDiff untold = diff_rulings(*layered, *merged, {});
  REQUIRE(untold.rulings.size() == 2);
  CHECK(untold.rulings[0].verdict == RulingChange::Verdict::differs);
}

TEST_CASE("Two faults differ if their codes do") {
  const std::string base = "fact stands: 0..6\ntable share: number by stands {\n| 1 | 12 |\n| 2-6 | 6 |\n}";
  const Revised divided(base, "replace value share: number = max(6, 12 / stands)");
  CHECK(divided.verdicts() == "share differs when stands=0");
  CHECK(divided["share"].before.faults.at(0).code == Code::gap);
  CHECK(divided["share"].after.faults.at(0).code == Code::division);
  CHECK(Revised(base, "replace value share: number { a: 12 when stands = 1\n b: 6 when stands > 1 }")
            .verdicts() == "share same");
}

TEST_CASE("Options keep each version's setting, and settings narrow the comparison") {
  CHECK(Revised(melee, "change cap to 4").verdicts() ==
        "wins differs when rear=yes throw=5; net differs when rear=yes");
  CHECK(Revised(melee, "change cap to 4", "rear=no").verdicts() == "wins same; net same");
  CHECK_THROWS_AS(Revised(melee, "change cap to 4", "fog=yes"), Refusal);
}

TEST_CASE("A difference comes with its situation, its cause, its odds and the examples that it breaks") {
  const Revised revised(melee, "change mods.leader to 0\nchange mods.behind to +5", "rear=no; led=yes");
  const RulingChange& wins = revised["wins"];
  CHECK(wins.after.given == settings_of("rear=no; led=yes; throw=8"));
  CHECK(wins.before.text == "yes");
  CHECK(wins.after.text == "no");
  CHECK(wins.causes == std::vector<std::string>{"mods.leader"});
  REQUIRE(wins.odds);
  CHECK(wins.odds->outcomes.back().before == Number(15, 36));
  CHECK(wins.odds->outcomes.back().after == Number(10, 36));
  REQUIRE(revised.diff.broken_examples.size() == 1);
  CHECK(revised.diff.broken_examples[0].name == "led_wins");
}

TEST_CASE("Conditions on fractions and on numbers of any size hold every value that differs") {
  CHECK(Revised("fact r: inches 0..72\nvalue near = r < 6\"", "change near to r <= 8\"").verdicts() ==
        R"(near differs when r=6"..8")");
  CHECK(Revised("fact d: number\nvalue v = max(0, 12 - d)", "change v to if d <= 11 then 12 - d else 0")
            .verdicts() == "v differs when d=over 11 and under 12");
  CHECK(Revised("fact n: whole\nvalue v = n > 1000000", "change v to n >= 1000000").verdicts() ==
        "v differs when n=1000000");
}

TEST_CASE("A fault or an unknown on one side is a difference") {
  const Revised revised("fact n: 0..3\nvalue f(k: 0..2) = 6 / k\nvalue v: whole = n",
                        "replace value f(k: 0..2) = 6 / max(k, 1)\nchange v to if n = 2 then ? else n");
  CHECK(revised["f"].before.query == "f(0)");
  CHECK(revised["f"].before.status == RulingSide::Status::error);
  CHECK(revised["v"].after.status == RulingSide::Status::unknown);
}

TEST_CASE("Other dice are the same if their odds are") {
  const std::string base =
      "fact big: yes/no\nfact bonus: 0..9\nvalue luck() = d6 + d6\nvalue hit = luck() + bonus > 9";
  CHECK(Revised(base, "replace value luck() = 14 - 2d6").verdicts() == "hit same; luck same");
  const Revised revised(base, "replace value luck() = if big then d11 + 1 else 14 - 2d6");
  CHECK(revised.verdicts() == "hit differs when big=yes bonus=0..7; luck differs when big=yes");
  CHECK(revised["luck"].after.outcomes.size() == 11);
}

TEST_CASE("Equal odds do not make two throws one, where another rule reads the same dice") {
  CHECK(Revised("value a = d6\nvalue b = a + 0\nvalue total = a + b", "change b to 7 - a").verdicts() ==
        "total differs; b same");
}

TEST_CASE("A fault that only some throws bring is a difference, though the answer looks past the dice") {
  const Revised revised(
      "value share(n: whole) = 6 / max(n, 1)\nmodifiers m { idle: 0 when share(d2 - 1) > 1 }",
      "change share to 6 / n");
  CHECK(revised["m"].verdict == RulingChange::Verdict::differs);
  CHECK(revised["m"].after.unresolved == Number(1, 2));
}

TEST_CASE("A situation has middling numbers, as far as the difference allows") {
  const std::string base = R"(
    kind Morale = raw < steady < elite
    fact men: 1..40
    fact range: inches 0..24
    fact morale: Morale
    value shots = men + range / 1" + rank(morale)
    value reach(files: 2..10) = files)";
  CHECK(Revised(base, "change shots to previous + 1")["shots"].after.given ==
        settings_of("men=20; range=12\"; morale=steady"));
  CHECK(Revised(base, "change shots to min(previous, 40)")["shots"].after.given.front().text != "1");
  CHECK(Revised(base, "change reach to files + 1")["reach"].after.query == "reach(6)");
}

TEST_CASE("Procedures are compared round by round, and then by their odds") {
  const auto fight = [](const std::string& loss) {
    return "procedure fight(a: 1..30) { start men = a\n start turns = 0\n until men <= 0 or turns = 3\n"
           "next turns = turns + 1\n next men = men - " +
           loss + " }\n";
  };
  const std::string base = "fact wall: yes/no\nvalue holds = fight(6).men > 0\n" + fight("d3");
  CHECK(Revised(base, "replace " + fight("max(d3, 0)")).verdicts() == "holds same; fight same");
  CHECK(Revised(base, "replace " + fight("d3 + (if wall then 1 else 0)")).verdicts() ==
        "holds differs when wall=yes; fight differs when wall=yes");
}

TEST_CASE("Unrelated files are compared by name") {
  const GamePtr first = game_of("kind A = x | y | z\nfact a: A\nvalue same = a is y\nvalue next: A = a");
  const GamePtr second = game_of("kind B = y | x\nfact a: B\nvalue same = a is not x\nvalue next: B = y");
  const RulingDiff diff = diff_rulings(*first, *second, diff_clauses(*first, *second));
  REQUIRE(diff.rulings.size() == 2);
  CHECK(diff.rulings[0].verdict == RulingChange::Verdict::same);
  CHECK(diff.rulings[1].only_when == settings_of("a=x"));
}

}  // namespace adjutant::test
