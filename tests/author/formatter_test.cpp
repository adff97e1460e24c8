#include "grammar/formatter.hpp"

#include <array>
#include <random>

#include "base/source/text.hpp"
#include "grammar/dump.hpp"
#include "grammar/parser.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/generator.hpp"

namespace adjutant::test {
namespace {

std::string laid_out(const std::string& text) {
  std::string once = syntax::formatted(SourceFile::make("a.rules", text));
  CHECK(syntax::formatted(SourceFile::make("a.rules", once)) == once);
  return once;
}

std::string dumped(const std::string& text) {
  return syntax::dump(syntax::parse_file(SourceFile::make("a.rules", text)));
}

/// With line breaks and comments after some commas and brackets, outside rows, keys, quotes and comments.
std::string scrambled(const std::string& text, std::mt19937& random) {
  constexpr std::array<std::string_view, 6> gaps{"", "", "  ", "\n", " # aside\n\n\n", "\n\t# own line\n"};
  std::string result;
  for (const std::string_view line : split(text, '\n')) {
    const bool is_plain = line.find_first_of("|[\"#") == std::string_view::npos;
    for (const char c : line) {
      result += c;
      if (is_plain && std::string_view(",({}").find(c) != std::string_view::npos)
        result += gaps[random() % gaps.size()];
    }
    result += '\n';
  }
  return result;
}

}  // namespace

TEST_CASE("Spaces, indents and keywords are laid out in one way") {
  CHECK(laid_out("\n\nRULESET   “A  b”  Dated 2016–05–21\nFact  Größe:1 .. 40=10 fact x : YES / NO\n\n\n\n"
                 "value v ( a:inches -3..3 in steps of 1/2 )=max ( a,- 2” )×3≥ u . range And Not(x)\n") ==
        "ruleset \"A  b\" dated 2016-05-21\n\nfact Größe: 1..40 = 10\nfact x: yes/no\n\n"
        "value v(a: inches -3..3 in steps of 1/2) = max(a, -2\") * 3 >= u.range and not (x)\n");
  CHECK(laid_out("change Table [ 6-8 , any ] TO 1 WAS ? accept NO-EFFECT in To add t after[a]{|b|1|}") ==
        "change Table[6-8 , any] to 1 was ?\naccept no-effect in To\nadd t after [a] { | b | 1 | }\n");
  CHECK(laid_out("").empty());
}

TEST_CASE("Each clause gets a line, and a block of several lines stands apart") {
  CHECK(laid_out("fact a: whole\n## Why.\nmodifiers m\n{\n\n a:+1,b:lowest of{c:-1 d:-2},\n\n}\nrecord "
                 "R{a:whole,b:whole,}\n") ==
        R"(fact a: whole

## Why.
modifiers m {
  a: +1
  b: lowest of {
    c: -1
    d: -2
  }
}

record R { a: whole, b: whole }
)");
}

TEST_CASE("Comments and the author's own line breaks stay") {
  const std::string text = R"(# At the top.
value v = if a then 1  # one
  else max(            # two
    2,
    # inside
    3
  )

table t: whole by a
    across b {
  # nothing yet
}

example e {
  given a = 1,
    b = 2
  expect v = 1
}

# At the end.
)";
  CHECK(laid_out(replace_all(replace_all(text, "\n  ", "\n\t     "), "  #", " #")) == text);
}

TEST_CASE("A table is aligned by the width of its letters, with numbers to the right") {
  CHECK(laid_out("table t: whole by a across b {\n|# of men|Élite|騎兵\n|:-|--:|--\n|1-3|+1|\"a|b\"| # "
                 "why\n|10+|-12|x|}") ==
        R"(table t: whole by a across b {
  | # of men | Élite | 騎兵  |
  |:---------|------:|-------|
  | 1-3      |    +1 | "a|b" |  # why
  | 10+      |   -12 | x     |
}
)");
}

TEST_CASE("Spaces that carry meaning are left alone") {
  for (const std::string line :
       {"value v = 1/2\" + 1 / 2\" + 1 1/2 + x * 1/2\n", "fact x: number 0.. .5\n",
        "example e { given r = 1-1/2\", s = 4-5-6, t = (3 - 1) }\n", "change t[a] to 4-6 was 1-1/2\n"}) {
    CHECK(laid_out(line) == line);
  }
  CHECK(laid_out("value v = 4-6\n") == "value v = 4 - 6\n");
}

TEST_CASE("The comparison of trees sees all but layout") {
  CHECK(dumped("value  v=1+2") == dumped("VALUE v =\n 1 + 2"));
  CHECK(dumped("value v = 1/2\"") != dumped("value v = 1 / 2\""));
  CHECK(dumped("change t[a] to 1-1/2") != dumped("change t[a] to 1 - 1/2"));
  CHECK(dumped("value a = 1\n## b\nvalue b = 1") != dumped("value a = 1 ## b\nvalue b = 1"));
  CHECK(dumped("value a = 1 # b") != dumped("value a = 1"));
}

TEST_CASE("A file that does not parse is not laid out") {
  CHECK_THROWS_AS(laid_out("value v = (1"), Refusal);
}

TEST_CASE("However a file is scrambled, laying it out keeps its tree and its comments") {
  std::vector<std::string> texts;
  for (const auto& file : bundled_files()) {
    if (file.first.ends_with(".rules")) texts.emplace_back(file.second);
  }
  for (std::uint64_t seed = 0; seed < 20; ++seed) texts.push_back(generate(seed).layer);
  std::mt19937 random(1815);
  for (const std::string& text : texts) {
    const std::string messy = scrambled(text, random);
    INFO(messy);
    CHECK(dumped(laid_out(messy)) == dumped(messy));
  }
}

}  // namespace adjutant::test
