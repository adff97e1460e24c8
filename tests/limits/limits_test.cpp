#include "base/source/limits.hpp"

#include <fmt/format.h>

#include "engines/proof/check.hpp"
#include "engines/umpire/ruling.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

/// The line for each number from 1 to `count`, with `{0}` for that number and `{1}` for the one before.
std::string lines(std::size_t count, std::string_view line) {
  std::string text;
  for (std::size_t i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(line), i, i - 1);
  return text;
}

/// The code that refuses the file or its value `v`, with the dice thrown; empty if none does.
std::string refusal_of(const std::string& rules) {
  try {
    const GamePtr game = game_of(rules);
    rule_on(*game, *game->query("v").rule, {}, {.seed = 1, .explain = false});
  } catch (const Refusal& refusal) {
    const Diagnostic& first = refusal.diagnostics.front();
    return fmt::format("{}{}", to_text(first.code),
                       first.place.span.file != nullptr ? "" : " without a place");
  }
  return "";
}

TEST_CASE("Text past a limit is refused at its place") {
  constexpr std::size_t many = 20'000;
  CHECK(refusal_of("value v = " + lines(many, "(") + "1" + lines(many, ")")) == "limit");
  CHECK(refusal_of("value v = " + lines(limits::nesting - 1, "(") + "1" + lines(limits::nesting - 1, ")"))
            .empty());
  CHECK(refusal_of("modifiers v {" + lines(many, "g: lowest of {{")) == "limit");
  CHECK(refusal_of("fact v: " + lines(many, "list of ") + "whole") == "limit");
  CHECK(refusal_of("value v = " + lines(many, "-") + "1") == "limit");
  CHECK(refusal_of("value v = 1" + lines(many, " + 1")) == "limit");
  CHECK(refusal_of("value v = " + lines(many, "9")) == "limit");
  CHECK(refusal_of("# a" + lines(many, "\u0301\u0316")) == "limit");
  CHECK(refusal_of("record R0 { a: whole }\n" + lines(60, "record R{0} {{ a: R{1}, b: R{1} }}\n")) ==
        "limit");
  CHECK(refusal_of("value f0() = 1\n" + lines(300, "value f{0}() = f{1}()\n")) == "limit");
}

TEST_CASE("Values and work past a limit are refused at their place") {
  CHECK(refusal_of("value v0 = 99\n" + lines(60, "value v{0} = v{1} * v{1}\n") + "value v = v60") == "limit");
  CHECK(refusal_of("value v = 1000000d6") == "limit");
  CHECK(refusal_of("value v = sum(sum(sum(a for a in 1..9999) for b in 1..9999) for c in 1..9999)") ==
        "limit");
  CHECK(refusal_of("procedure v {\n start n = 0\n until no\n next n = n + d6\n}") == "limit");
}

TEST_CASE("A list that doubles is refused by a ruling, and left undecided by a check") {
  const std::string rules =
      "value v0 = [1]\n" + lines(40, "value v{0} = join(v{1}, v{1})\n") + "value v = v40";
  CHECK(refusal_of(rules) == "limit");
  const GamePtr game = game_of(rules);
  const Diagnostics findings = check(*game);
  REQUIRE(!findings.empty());
  CHECK(findings.back().code == Code::undecided);
}

TEST_CASE("A chain of 100,000 values does not overflow the stack") {
  CHECK(ask(game_of("fact v0: whole\n" + lines(100'000, "value v{0} = v{1} + 1\n")), "v100000", "v0=1") ==
        "100001");
}

TEST_CASE("Forty values that each call the last twice are worked out once each") {
  const GamePtr game =
      game_of("value f0(x: whole) = x\n" + lines(40, "value f{0}(x: whole) = f{1}(x) + f{1}(x)\n"));
  CHECK(ask(game, "f40(1)") == "1099511627776");
}

TEST_CASE("Layers may not lie too deep, nor double a rule each time") {
  const auto stack = [](std::size_t depth, const std::string& amendment) {
    Texts files{{"0.rules", "value v = 1"}};
    for (std::size_t i = 1; i <= depth; ++i)
      files.emplace_back(fmt::format("{}.rules", i),
                         fmt::format("variant \"V\" amends \"{}.rules\"\n{}", i - 1, amendment));
    return files;
  };
  CHECK(ask(stack_of(stack(50, "change v to previous + 1")), "v") == "51");
  CHECK(stack_errors_of(stack(limits::layer_depth + 1, "")).starts_with("limit"));
  CHECK(stack_errors_of(stack(50, "change v to previous + previous")).starts_with("limit"));
}

TEST_CASE("Only regular rule files and charts of a fair size are read") {
  const Scratch scratch;
  scratch.write("huge.rules", std::string(limits::file_bytes + 1, '#'));
  scratch.write("private.key", "1,2\n");
  scratch.write("linked.rules", "table t(k: whole): whole by k from \"chart.csv\"");
  REQUIRE(scratch.run("mkfifo pipe.rules && mkdir folder.rules && ln -s private.key chart.csv").exit == 0);
  for (const char* name : {"huge.rules", "pipe.rules", "folder.rules", "linked.rules"}) {
    INFO(name);
    CHECK(scratch.run(fmt::format("adjutant test {} 2>&1", name)).exit == 2);
  }
}

TEST_CASE("Control characters in a file never reach the terminal") {
  const Scratch scratch;
  const std::string evil = "\x1B[2J\x07\xC2\x9B";
  scratch.write("base.rules",
                fmt::format("ruleset \"{0}\"\nkind K = \"a{0}\" | b\nfact k: K\n## {0}\nvalue v {{\n"
                            " c: k when k is not b cite \"{0}\"\n}}\n## {0}\nnote n",
                            evil));
  scratch.write("club.rules",
                fmt::format("variant \"{0}\" amends \"base.rules\"\n## {0}\nchange v.c to b", evil));
  scratch.write("bad.rules", "value v = " + evil);
  for (const char* words :
       {"eval club.rules v", "eval club.rules v k=b --why", "odds base.rules K.b", "check club.rules",
        "diff club.rules", "diff club.rules --markdown", "diff club.rules --json", "show club.rules",
        "show club.rules --flat", "show club.rules --find c", "graph club.rules",
        "test club.rules --coverage", "test bad.rules", "fmt --check bad.rules"}) {
    const std::string text = scratch.run(fmt::format("adjutant {} 2>&1", words)).text;
    INFO(words);
    CHECK(!text.empty());
    CHECK(text.find_first_of("\x1B\x07") == std::string::npos);
    CHECK(text.find("\xC2\x9B") == std::string::npos);
  }
}

}  // namespace
}  // namespace adjutant::test
