// The fast path may always decline. These tests hold what it does say to the explaining evaluator, and see
// that it does not decline what it should answer.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "base/values/writing.hpp"
#include "engines/fast/abreast.hpp"
#include "engines/fast/translate.hpp"
#include "support/catch.hpp"
#include "support/enumeration.hpp"
#include "support/games.hpp"
#include "support/generator.hpp"

namespace adjutant::test {
namespace {

using fast::Slot;
using fast::Word;

struct Tally {
  std::size_t known = 0;
  std::size_t answered = 0;
};

/// ADJUTANT_SEEDS in the environment makes for a longer search.
std::uint64_t seeds(std::uint64_t usual) {
  const char* wanted = std::getenv("ADJUTANT_SEEDS");
  return wanted != nullptr ? std::stoull(wanted) : usual;
}

Value explained(const Graph& graph, const Rule& rule, const Situation& situation,
                std::vector<Value> arguments) {
  Trace trace;
  return ExactEvaluator(graph, situation, {.trace = &trace}).ask(rule, std::move(arguments));
}

void compare(const std::optional<fast::Program>& program, const std::vector<Word>& words,
             const Value& expected, const Type& type, Tally& tally) {
  Word answer;
  const bool answers = program && program->run(words.data(), &answer);
  tally.known += expected.is_known() ? 1 : 0;
  tally.answered += answers ? 1 : 0;
  if (!answers || (expected.is_known() && Word::of(expected.number()) &&
                   Word::of(expected.number())->numerator == answer.numerator &&
                   Word::of(expected.number())->denominator == answer.denominator))
    return;
  std::string given;
  for (const Word& word : words) given += fmt::format(" {}/{}", word.numerator, word.denominator);
  FAIL(fmt::format("It gives {}/{} for{}, but the evaluator gives {}.", answer.numerator, answer.denominator,
                   given, expected.is_fault() ? "a fault" : to_text(expected, type)));
}

/// The situations that the program answers alone, it must answer alike side by side.
void compare_abreast(const fast::Program& program, const std::vector<std::vector<Word>>& situations) {
  std::vector<Word> values;
  std::vector<Word> alone;
  for (std::size_t i = 0; alone.size() < fast::Abreast::width; ++i) {
    if (i == situations.size() && alone.empty()) return;
    const std::vector<Word>& words = situations[i % situations.size()];
    Word answer;
    if (!program.run(words.data(), &answer)) continue;
    values.insert(values.end(), words.begin(), words.end());
    alone.push_back(answer);
  }
  std::vector<Word> answers(alone.size());
  REQUIRE(fast::Abreast(program).run(values.data(), answers.data()));
  REQUIRE(std::equal(alone.begin(), alone.end(), answers.begin(), [](const Word& a, const Word& b) {
    return a.numerator == b.numerator && a.denominator == b.denominator;
  }));
}

/// Each scalar input is a slot, or is fixed, or is left out, as the dice fall.
void try_rule(const Graph& graph, const Rule& rule, const std::vector<Situation>& situations,
              std::mt19937_64& random, Tally& tally) {
  const auto one_of = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };
  fast::Task task{.roots = {{&rule}}, .runs = random() % 2 == 0 ? 0U : 2000U};
  Situation fixed;
  const Situation& sample = one_of(situations);
  for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
    const std::uint64_t lot = random() % 10;
    if (lot < 8 && graph.inputs[i].type.is_scalar()) {
      task.slots.push_back({Slot::Source::input, i, graph.inputs[i].type});
    } else if (lot < 9) {
      fixed.inputs[i] = sample.inputs.at(i);
    }
  }
  for (std::size_t i = 0; i < rule.parameters.size(); ++i)
    task.slots.push_back({Slot::Source::local, i, rule.parameters[i].type});
  for (const auto& roll : graph.rules) {
    if (roll->role == Role::roll && (roll->type.is_whole || roll->type.is_pool_of_numbers()))
      task.slots.push_back({Slot::Source::rule, roll->id, roll->type});
  }
  const auto program = fast::translate(graph, fixed, task);
  const auto argument_lists = every_argument_list(rule);

  std::vector<std::vector<Word>> tried;
  for (int trial = 0; trial < 12; ++trial) {
    const Situation& drawn = one_of(situations);
    const std::vector<Value>& arguments = one_of(argument_lists);
    Situation situation = fixed;
    std::vector<Word> words;
    for (const Slot& slot : task.slots) {
      const Number number = slot.source == Slot::Source::input   ? drawn.inputs.at(slot.index).number()
                            : slot.source == Slot::Source::local ? arguments[slot.index].number()
                                                                 : Number(random() % 8);
      words.push_back(*Word::of(number));
      if (slot.source == Slot::Source::input) situation.inputs[slot.index] = number;
      if (slot.source == Slot::Source::rule)
        situation.rules[slot.index] = slot.type.is(Shape::pool) ? Value::total_of(number, "roll") : number;
    }
    compare(program, words, explained(graph, rule, situation, arguments), rule.type, tally);
    tried.push_back(std::move(words));
  }
  if (program) compare_abreast(*program, tried);
}

TEST_CASE("On generated rules, every answer of the fast path is the evaluator's") {
  Tally tally;
  for (std::uint64_t seed = 1; seed <= seeds(120); ++seed) {
    const Generated files = generate(seed);
    const GamePtr game = seed % 2 == 0 ? files.base_game() : files.layered_game();
    const std::vector<Situation> situations = every_situation(game->graph());
    std::mt19937_64 random(seed);
    for (const Rule* rule : declared_rules(game->graph())) {
      const auto is_scalar = [](const Field& parameter) { return parameter.type.is_scalar(); };
      if (situations.empty() || !rule->type.is_scalar() || rule->role <= Role::option ||
          !std::all_of(rule->parameters.begin(), rule->parameters.end(), is_scalar))
        continue;
      INFO(fmt::format("{} of seed {}\n{}", rule->name, seed, files.listing()));
      // Odds are the evaluator's to work out, so they do not count against the fast path.
      Tally apart;
      try_rule(game->graph(), *rule, situations, random, rule->body->odds_depth > 0 ? apart : tally);
    }
  }
  INFO(tally.answered << " of " << tally.known);
  CHECK(tally.answered > 1000);
  CHECK(tally.answered * 10 > tally.known * 8);
}

TEST_CASE("The fast path reads the fields of rosters, lists among them, and follows a `with`") {
  const GamePtr game = game_of(R"(
    kind Keyword = leader | stealthy
    roster Unit {
      points: whole
      keywords: list of Keyword = []
      | name    | points | keywords         |
      | militia | 40     | -                |
      | scouts  | 60     | stealthy         |
      | captain | 90     | leader, stealthy |
    }
    fact unit: Unit
    value cost = unit.points + (if stealthy in unit.keywords then 5 else 0)
    value dearer = count(u in Unit where (cost with unit = u) > cost))");
  const Graph& graph = game->graph();
  const auto program = fast::translate(graph, {},
                                       {.slots = {{Slot::Source::input, 0, graph.inputs[0].type}},
                                        .roots = {{graph.find("cost")}, {graph.find("dearer")}}});
  REQUIRE(program);
  std::string answered;
  for (const Word unit : {Word{0}, Word{1}, Word{2}}) {
    Word answers[2];
    REQUIRE(program->run(&unit, answers));
    answered += fmt::format("{} {}; ", answers[0].numerator, answers[1].numerator);
  }
  CHECK(answered == "40 2; 65 1; 95 0; ");
}

class Expressions {
public:
  explicit Expressions(std::uint64_t seed) : random_(seed) {}

  /// Its operands are made in the order written, whatever the compiler.
  std::string number(int depth) {
    if (depth == 0)
      return filled({"a", "b", "n", "x", "y", "s", "3", "(0 - 2)", "(1/3)", "4000000000000"}, 0);
    return filled({"(N + N)",
                   "(N - N)",
                   "(N * N)",
                   "(N / N)",
                   "remainder(N, N)",
                   "abs(N)",
                   "round(N)",
                   "round_up(N)",
                   "round_down(N)",
                   "min(N, N)",
                   "max(L)",
                   "clamp(N, N, 50)",
                   "sum(L)",
                   "average(L)",
                   "count(L)",
                   "item(L, n)",
                   "nth_highest(L, n)",
                   "sum(highest(L, n))",
                   "sum(drop_lowest(L))",
                   "sum(lowest(L, 2))",
                   "sum(drop_highest(L, n))",
                   "largest_set(L)",
                   "(if N < N then N else N)",
                   "(if N >= N or N = N then N else 1)",
                   "(if n in L then N else 0)",
                   "(if all(k > 0 for k in L) then N else N)",
                   "band(N)",
                   "item([-300, 5, 70000, 5000000000], n + 1)",
                   "inside(N)"},
                  depth - 1);
  }

  Word word(bool is_whole, bool is_small) {
    const auto any = [&] {
      const std::uint64_t lot = random_() % 16;
      const unsigned bits = is_small || lot < 8 ? 4 : 2 + static_cast<unsigned>(random_() % 62);
      return static_cast<std::int64_t>(random_() >> (64 - bits));
    };
    const std::int64_t numerator = any();
    return {random_() % 3 == 0 ? -numerator : numerator, is_whole ? 1 : 1 + any() / 2};
  }
  std::int64_t below(std::uint64_t limit) { return static_cast<std::int64_t>(random_() % limit); }

private:
  std::string filled(const std::vector<std::string_view>& patterns, int depth) {
    std::string text;
    for (const char c : patterns[random_() % patterns.size()]) {
      const int inner = depth > 0 && random_() % 3 == 0 ? depth - 1 : depth;
      text += c == 'N'   ? number(inner)
              : c == 'L' ? filled({"[N, N, N]", "(k * N for k in 1..n)", "(k in [N, N, 2] where k > N)",
                                   "join([N / 1], repeat(n, N / 1))"},
                                  inner)
                         : std::string(1, c);
    }
    return text;
  }

  std::mt19937_64 random_;
};

TEST_CASE("Arithmetic is exact up to the edge of a word, and left to the evaluator past it") {
  const GamePtr game = game_of(R"(
    fact a: whole
    fact b: whole
    fact x: number
    fact y: number
    fact n: 0..3
    fact s: number -1..2 in steps of 1/4
    table band(k: number): number by k {
      | under 0     | -1/2  |
      | 0 to 1/2    | k * 2 |
      | over 1 to 9 | 7     |
      | else        | 1/k   |
    }
    value inside(k: number -8..8 in steps of 1/2) = k + 1)");
  const Graph& graph = game->graph();
  Tally small;
  Tally large;
  for (std::uint64_t seed = 1; seed <= 8 * seeds(120); ++seed) {
    Expressions make(seed);
    const std::string text = make.number(1 + static_cast<int>(seed % 3));
    INFO(text);
    const Query query = game->query(text);
    fast::Task task{.roots = {{query.rule.get()}}, .runs = seed % 2 * 500};
    for (const char* name : {"a", "b", "x", "y", "n", "s"})
      task.slots.push_back({Slot::Source::input, *graph.find_input(name), graph.find(name)->type});
    const auto program = fast::translate(graph, {}, task);
    for (int trial = 0; trial < 25; ++trial) {
      const bool is_small = trial % 2 == 0;
      const std::vector<Word> words{
          make.word(true, is_small),  make.word(true, is_small), make.word(false, is_small),
          make.word(false, is_small), {make.below(4)},           {make.below(13) - 4, 4}};
      Situation situation;
      for (std::size_t i = 0; i < words.size(); ++i)
        situation.inputs[task.slots[i].index] = words[i].number();
      compare(program, words, explained(graph, *query.rule, situation, {}), query.rule->type,
              is_small && text.find("000") == std::string::npos ? small : large);
    }
  }
  CHECK(small.answered * 10 > small.known * 9);
  CHECK(large.answered * 10 > large.known);
}

TEST_CASE("Modifiers that read few facts become one look-up") {
  const GamePtr game = game_of(R"(
    fact charging: yes/no
    fact ranks: 1..4
    modifiers bonus {
      charge: +2 when charging
      support: +1 when ranks >= 2
      deep: ranks when ranks > 2 and not charging
    })");
  const Graph& graph = game->graph();
  fast::Task task{.roots = {{graph.find("bonus")}}};
  for (const char* name : {"charging", "ranks"})
    task.slots.push_back({Slot::Source::input, *graph.find_input(name), graph.find(name)->type});
  const auto program = fast::translate(graph, {}, task);
  REQUIRE(program);
  CHECK(program->instruction_count() == 1);
  Word answer;
  const auto run = [&](Word charging, Word ranks) {
    return program->run(std::vector{charging, ranks}.data(), &answer);
  };
  CHECK((run({0}, {4}) && answer.numerator == 5));
  CHECK((run({1}, {3}) && answer.numerator == 3));
  for (const Word ranks : {Word{0}, Word{5}, Word{INT64_MIN}, Word{3, 2}, Word{1, 0}, Word{1, -1}})
    CHECK(!run({1}, ranks));
}

TEST_CASE("Calls that would be written out too often are left to the evaluator") {
  std::string rules = "fact n: whole\nvalue f0(k: whole) = k * k\n";
  for (int i = 1; i <= 40; ++i)
    rules += fmt::format("value f{0}(k: whole) = f{1}(2 * k) + f{1}(3 * k + 1)\n", i, i - 1);
  const GamePtr game = game_of(rules + "value top = f40(n)");
  const Graph& graph = game->graph();
  CHECK(!fast::translate(
      graph, {}, {.slots = {{Slot::Source::input, 0, Type::whole()}}, .roots = {{graph.find("top")}}}));
}

}  // namespace
}  // namespace adjutant::test
