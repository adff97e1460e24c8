#include "engines/proof/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engines/proof/checking/memory.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

using Lines = std::vector<std::string>;

/// Each finding as `error gap in move: move(3) range=6"`, in alphabetical order.
Lines findings_in(const GamePtr& game, double budget = 1) {
  Lines lines;
  for (const Diagnostic& finding : check(*game, {budget})) {
    std::string line =
        fmt::format("{} {} in {}", to_text(finding.severity), to_text(finding.code), finding.name);
    if (finding.witness) {
      line += (finding.witness->needs_odds ? ": odds " : ": ") + finding.witness->query;
      for (const Setting& setting : finding.witness->given) line += " " + setting.name + "=" + setting.text;
    }
    lines.push_back(std::move(line));
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

Lines findings_in(const std::string& text) {
  return findings_in(game_of(text));
}

GamePtr amended(const std::string& base, const std::string& layer) {
  return stack_of({{"base.rules", base}, {"club.rules", "variant \"Club\" amends \"base.rules\"\n" + layer}});
}

std::string first_message(const std::string& text) {
  return check(*game_of(text)).at(0).message;
}

}  // namespace

TEST_CASE("A default is tried, and its fault is its fact's") {
  CHECK(findings_in("fact men: 1..40\nfact firers: 1..20 = men\nvalue thrown = firers") ==
        Lines{"error range in firers: firers men=30"});
  CHECK(findings_in("fact men: 1..40\nfact firers: 1..20 = men\nassume few: firers >= men") ==
        Lines{"error range in firers: firers men=30"});
  CHECK(
      findings_in("fact n: 0..4\nrecord Unit { share: number = 12 / n }\nfact a: Unit\nvalue v = a.share") ==
      Lines{"error division in a: a.share n=0"});
  CHECK(findings_in("fact men: 1..40\nfact firers: 1..20 = min(men, 20)\nvalue thrown = firers").empty());
}

TEST_CASE("A faulty default of a field is a fault of each rule that takes it, and is accepted in each") {
  const std::string rules = R"(fact n: 0..2
    record Unit { pace: whole = item([4, 6], n) }
    value first = Unit().pace
    value second = Unit().pace + 1)";
  const std::string second = "error range in second: second n=0";
  CHECK(findings_in(rules) == Lines{"error range in first: first n=0", second});
  CHECK(findings_in(rules + "\n## Known.\naccept range in first") ==
        Lines{"accepted range in first: first n=0", second});
}

TEST_CASE("A claim is not broken by an answer that no throw can give") {
  const Lines findings = findings_in(R"(
    procedure wait(from: 0..2) { start left = from
                                 start total = 2
                                 until left <= 0
                                 next left = left - 1
                                 next total = total * (1 - left * (left - 1) * (left - 2)) }
    value never: whole { only: 1 when wait(d2).total != 2 }
    value idle(n: whole) = 1
    claim sane: idle(never) > 1 and never != 1)");
  CHECK(std::none_of(findings.begin(), findings.end(),
                     [](const std::string& line) { return line.starts_with("error claim"); }));
  CHECK(std::find(findings.begin(), findings.end(), "error gap in never: odds never") != findings.end());
}

TEST_CASE("A conflict that needs forty facts at once is found, and shown with no others") {
  std::string text = "fact idle: 1..9\nvalue other = idle\n";
  Lines conditions;
  std::string witness;
  for (int i = 0; i < 40; ++i) {
    text += fmt::format("fact f{}: yes/no\n", i);
    conditions.push_back(fmt::format("{}f{}", i % 3 == 0 ? "not " : "", i));
    witness += fmt::format(" f{}={}", i, i % 3 == 0 ? "no" : "yes");
  }
  text += fmt::format("action go {{ a: allow when f1\n b: forbid when {} c: forbid when not f1 }}",
                      fmt::join(conditions, " and "));
  CHECK(findings_in(text) == Lines{"error conflict in go: go" + witness});
}

TEST_CASE("A gap at one fraction is found") {
  CHECK(findings_in(R"(fact range: cm 0..60
    value hit: whole { near: 3 when 4 * range < 75 cm
                       far: 5 when 4 * range > 75 cm })") == Lines{"error gap in hit: hit range=75/4 cm"});
}

TEST_CASE("A witness keeps to defaults and round numbers, and gives a roll as its total") {
  CHECK(findings_in(R"(fact men: 1..1000
    fact tired: yes/no = no
    value frontage: 0..400 = men - (if tired then 1 else 0))") ==
        Lines{"error range in frontage: frontage men=1000"});
  CHECK(findings_in("roll r = 2d6\ntable t: whole by r {\n| 2-8 | 0 |\n| 10+ | 1 |\n}") ==
        Lines{"error gap in t: t r=9"});
}

TEST_CASE("A gap in a table names every missing key that can arise") {
  CHECK(first_message("fact r: inches 0..18\ntable t: whole by r {\n|0-6|3|\n|7-12|4|\n|13-18|5|\n}") ==
        R"(The table `t` has no row when `r` is over 6" and under 7", or over 12" and under 13".)");
  CHECK(first_message("roll r = d6\ntable t: whole by 2 * r {\n|2|3|\n|8-10|4|\n}") ==
        "The table `t` has no row when `2 * r` is 4 or 6 or 12.");
}

TEST_CASE("A fault is reported where it arises, and is a warning if no reader gets there") {
  const std::string base = "fact n: 0..5\nvalue share = 10 / n\n";
  CHECK(findings_in(base + "value more = share + 1") == Lines{"error division in share: share n=0"});
  CHECK(findings_in(base + "value more = if n = 0 then 0 else share") ==
        Lines{"warning division in share: share n=0"});
  CHECK(findings_in("fact n: 5..6\nvalue f(k: 0..9): whole { a: 1 when k in 1..5 }\nvalue v = f(n)") ==
        Lines{"error gap in f: f(6)"});
}

TEST_CASE("Nothing is reported that hangs on a value that is not given") {
  CHECK(findings_in(R"(fact a: yes/no
    value limit: whole = ?
    value v: 0..3 { low: 1 when limit > 2
                    high: 2 when a }
    claim small: limit < 5)") == Lines{"note not-given in limit"});
}

TEST_CASE("Assumptions rule situations out, and may leave none") {
  const std::string base = "fact n: 0..5\nvalue share = 10 / n\nassume some: n > 0\n";
  CHECK(findings_in(base).empty());
  CHECK(findings_in(base + "assume few: n < 1") == Lines{"error claim in few"});
}

TEST_CASE("Pools are checked for every throw") {
  const std::string base = "fact n: 1..40\nroll volley = dice(n, d6)\n";
  CHECK(findings_in(base + "claim c: count(d in volley where d >= 5) <= n").empty());
  const Lines found = findings_in(base + "value hits: 0..39 = count(d in volley where d = 6)");
  REQUIRE(found.size() == 1);
  CHECK(found[0].starts_with("error range in hits: hits volley=[6, 6,"));
  CHECK(findings_in("value v = 6 / (d6 - 3)") == Lines{"error division in v: odds v"});
}

TEST_CASE("A procedure is checked in the states that it can reach") {
  const std::string fight = R"(procedure fight(a: 1..20) {
      start men: 0..20 = a
      until men = 0
      next men = )";
  CHECK(findings_in(fight + "max(0, men - d3) }\nclaim ends(a: 1..20): fight(a).men = 0").empty());
  CHECK(findings_in(fight + "men - d3 }") == Lines{"error range in fight: odds fight(1)"});
}

TEST_CASE("What is idle or said twice is a warning") {
  CHECK(findings_in(R"(kind Result = holds | routs
    fact a: yes/no
    fact b: yes/no
    fact unread: yes/no
    roll r = d6
    modifiers m { one: -1 when a or b
                  two: -1 when not (not a and not b)
                  three: -1 when a
                  four: 2 when r > 6 }
    action go { stop: forbid when a
                urge: allow overrides stop }
    table t: Result by r {
      | 1-4 | holds |
      | 4-6 | holds |
      | 7+  | routs |
    })") == Lines{"warning dead in go", "warning dead in go", "warning dead in m", "warning dead in t",
                  "warning duplicate in m", "warning duplicate in t", "warning unused in t",
                  "warning unused in unread"});
}

TEST_CASE("A dead clause is told why it never applies") {
  const auto why_dead = [](const std::string& clauses) {
    const GamePtr game = game_of("modifiers m(n: 1..6) {\n" + clauses + "}");
    const Diagnostics findings = check(*game);
    REQUIRE(findings.size() == 1);
    std::string text = findings[0].message;
    for (const Label& other : findings[0].other_places) text += fmt::format(" ({})", other.text);
    return text;
  };
  CHECK(why_dead("wall: -2 when n > 3\n guns: waives wall when n > 2") ==
        "`m.wall` can never apply: wherever it holds, it is waived. (this waives it)");
  CHECK(why_dead("wall: -2\n guns: waives wall when n > 0") ==
        "`m.wall` can never apply: wherever it holds, it is waived. (this waives it)");
  CHECK(why_dead("wall: -2 when n > 3\n guns: waives wall when n = 4\n hill: 1 when n > 4 overrides wall") ==
        "`m.wall` can never apply: wherever it holds, it is waived or overridden. (this waives it) "
        "(this overrides it)");
  CHECK(why_dead("wall: -2 when n > 3\n hill: 1 when n > 2 overrides wall") ==
        "`m.wall` can never apply: wherever it holds, it is overridden. (this overrides it)");
  CHECK(why_dead("wall: -2 when n > 6\n guns: waives wall when n > 2") ==
        "`m.wall` can never apply: its condition is never true.");
}

TEST_CASE("A clause that applies only under an optional rule is not dead") {
  CHECK(findings_in(
            amended("option guns: yes/no = no\nmodifiers m { wall: -1\n shot: 2 when no overrides wall }",
                    "if guns { replace m.shot: 2 }"))
            .empty());
}

TEST_CASE("An amendment that changes no ruling is found, but not one that only rewords") {
  const std::string base =
      "fact n: 1..9\noption cap: 1..9 = 9\nvalue big = n > 5\nvalue most = min(n, 9)\nvalue c = cap";
  CHECK(findings_in(amended(base, "change big to n >= 6")) == Lines{"warning no-effect in big"});
  CHECK(findings_in(amended(base, "change most to min(n, cap)")).empty());
  CHECK(findings_in(amended(base, "## A large unit.\nreplace value big = n > 5")).empty());
  CHECK(findings_in(amended(base, "change big to n >= 6\n## Plainer.\naccept no-effect in big")) ==
        Lines{"accepted no-effect in big"});
}

TEST_CASE("A cell that is set to what it was, or that no key finds, is no amendment") {
  const std::string base = R"(
    roster Unit { points: whole
                  | name   | points |
                  | scouts | 115    |
                  | guards | 200    |
    }
    fact n: 1..2
    table cost: whole by n { | 1 | 3 |
                             | 2 | 4 |
                             | 3 | 5 |
    })";
  const auto is_idle = [&](const std::string& amendment) {
    const Lines findings = findings_in(amended(base, amendment));
    return std::any_of(findings.begin(), findings.end(),
                       [](const std::string& line) { return line.starts_with("warning no-effect"); });
  };
  CHECK(is_idle("change Unit[scouts].points to 115"));
  CHECK(!is_idle("change Unit[scouts].points to 120"));
  CHECK(!is_idle("change Unit[any].points to previous + 5"));
  CHECK(is_idle("change cost[2] to +4"));
  CHECK(is_idle("change cost[3] to 6"));
  CHECK(!is_idle("change cost[2] to 6"));
}

TEST_CASE("A rule that was proved sound is not proved again, unless what it hangs on has changed") {
  const auto rules = [](const std::string& most, const std::string& rest) {
    return game_of(rest + "fact a: 1..99999\nfact b: 1..99999\nassume few: a <= " + most +
                   "\nclaim even: 2 * a + 4 * b != (if a > 90000 then 2 * a + 4 * b else 1001)");
  };
  std::unordered_set<std::uint64_t> proved;
  CHECK(check(*rules("90000", ""), {.proved = &proved}).empty());
  REQUIRE(proved.size() == 1);
  CHECK(check(*rules("90000", "value other = a + 1\n"), {.proved = &proved}).empty());
  CHECK(proved.size() == 1);
  const GamePtr broken = rules("95000", "");
  CHECK(check(*broken, {.proved = &proved}).at(0).code == Code::claim);

  // What is remembered is not looked at again.
  const CheckOptions options{.proved = &proved};
  const proof::Survey survey(*broken);
  proof::Worker worker(options);
  proof::Inspector inspector(survey, worker);
  proved.insert(proof::content_hash(inspector, *broken->graph().find("even")));
  CHECK(check(*broken, options).empty());
}

TEST_CASE("An amendment whose effect hangs on a value that is not given is let be") {
  const std::string base = "fact a: yes/no\nmodifiers m { base: ?\n more: +1 when a }";
  CHECK(findings_in(amended(base, "change m.more to +2")) == Lines{"note not-given in m"});
  CHECK(findings_in(amended(base, "change m.more to 2 - 1")) ==
        Lines{"note not-given in m", "warning no-effect in m"});
}

TEST_CASE("A count of some items is known to be no more than all of them") {
  CHECK(findings_in(R"(value falls(n: 0..20) = highest(dice(n, d6)) >= d6
    value blows(a: 0..20, b: 0..20): whole = count(k in 1..b where falls(a))
    procedure brawl(a: 0..20, b: 0..20) {
      start first = a
      start second = b
      until first = 0 or second = 0
      next second = second - blows(first, second)
      next first = first - blows(second, first)
    })")
            .empty());
}

TEST_CASE("An accept does not cover further throws of unnamed dice") {
  const std::string base = "table t: whole by 2d6 {\n| 2-11 | 1 |\n}\n## No row for 12.\naccept gap in t";
  CHECK(findings_in(amended(base, "remove t[7]")) == Lines{"error gap in t: odds t"});
  CHECK(findings_in(amended(base, "change t[7] to 2")) == Lines{"accepted gap in t: odds t"});
}

TEST_CASE("An accept covers only what failed as of its own file") {
  const std::string base = R"(kind Form = line | square
    fact form: Form
    roll r = d6
    table pace: whole by form {
      | line | 6 |
    }
    table luck: whole by r {
      | 2-8 | 1 |
    }
    ## Not printed.
    accept gap in pace
    ## Not printed.
    accept gap in luck)";
  const std::string luck = "accepted gap in luck: luck r=1";
  const std::string pace = "accepted gap in pace: pace form=square";
  CHECK(findings_in(amended(base, "change pace[line] to 7\nchange r to d8")) == Lines{luck, pace});
  CHECK(findings_in(amended(base, "change r to d9")) == Lines{pace, "error gap in luck: luck r=9"});
  CHECK(findings_in(amended(base, "add Form.mob before line")) ==
        Lines{luck, "error gap in pace: pace form=mob"});
  CHECK(findings_in(amended(base, "add pace {\n| square | 1 |\n}")) ==
        Lines{luck, "warning no-effect in pace"});
}

TEST_CASE("A spent budget is undecided, never silence") {
  const GamePtr game = game_of("fact a: 1..300\nfact b: 1..300\nclaim c: a * a != 2 * b * b");
  CHECK(findings_in(game, 1e-6) == Lines{"warning undecided in c"});
  CHECK(findings_in(game).empty());
}

TEST_CASE("A long chain of values does not overflow the stack") {
  std::string text = "fact n: 0..5\nvalue v0 = n\n";
  for (int i = 1; i <= 5000; ++i) text += fmt::format("value v{} = v{} + 1\n", i, i - 1);
  CHECK(findings_in(text + "value last = 1 / (v5000 - 5003)") == Lines{"error division in last: last n=3"});
}

}  // namespace adjutant::test
