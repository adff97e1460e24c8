// `with`, `fresh` and `mean` are lowered before any engine sees them, so the evaluator cannot judge that.
// Here each is held to what it is said to mean.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/values/writing.hpp"
#include "support/enumeration.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

/// Sees each rule that a query can name alone, in a few situations, each with a number of its own.
void for_each_question(const Game& game,
                       FunctionRef<void(const Rule&, const Situation&, std::size_t)> watcher) {
  const std::vector<Situation> situations = every_situation(game.graph(), Defaults::left_out_too);
  std::size_t turn = 0;
  for (const Rule* rule : declared_rules(game.graph())) {
    if (rule->is_function || rule->role > Role::table || rule->type.is(Shape::pool)) continue;
    for (std::size_t i = turn % 7; i < situations.size(); i += situations.size() / 4 + 1)
      watcher(*rule, situations[i], turn++);
  }
}

std::string answers_to(const Game& game, const std::string& query, const Situation& situation) {
  return answers_text(answers_of(game.graph(), *game.query(query).rule, {}, situation));
}

TEST_CASE("`q with a = x` is `q` given that a is x") {
  std::size_t moved = 0;
  for_each_ruleset(120, [&](const Generated& files) {
    const GamePtr game = files.layered_game();
    const Graph& graph = game->graph();
    std::vector<const Rule*> settable = declared_rules(graph);
    std::erase_if(settable, [](const Rule* rule) {
      return rule->is_function || rule->role < Role::value || rule->role > Role::table ||
             !(rule->type.is(Shape::yes_no) || rule->type.is(Shape::kind));
    });
    for_each_question(*game, [&](const Rule& rule, const Situation& situation, std::size_t turn) {
      Situation given = situation;
      std::vector<std::string> settings;
      const auto set = [&](const std::string& name, const Type& type) {
        const std::vector<Value> values = every_value(type);
        const Value& value = values[turn % values.size()];
        settings.push_back(fmt::format("{} = ({})", name, to_text(value, type, Style::in_expression)));
        return value;
      };
      for (std::size_t i = turn % 2; i < graph.inputs.size(); i += 2)
        given.inputs[i] = set(graph.inputs[i].name, graph.inputs[i].type);
      if (!settable.empty() && turn % 3 == 0) {
        const Rule& value = *settable[turn % settable.size()];
        given.rules[value.id] = set(value.name, value.type);
      }
      if (settings.empty()) return;
      std::string query = fmt::format("{} with {}", rule.name, fmt::join(settings, ", "));
      if (rule.body->is_random) query = "fresh(" + query + ")";
      INFO(query << situation_text(graph, situation));
      const std::string asked = answers_to(*game, query, situation);
      const std::string expected = answers_to(*game, rule.name, given);
      CHECK(asked == expected);
      moved += asked != answers_to(*game, rule.name, situation) ? 1 : 0;
    });
  });
  CHECK(moved > 100);
}

TEST_CASE("`fresh(q)` has the odds of `q` with no roll given, and `mean` is the mean of those") {
  std::size_t means = 0;
  for_each_ruleset(120, [&](const Generated& files) {
    const GamePtr game = files.layered_game();
    const Graph& graph = game->graph();
    for_each_question(*game, [&](const Rule& rule, const Situation& situation, std::size_t turn) {
      if (!rule.body->is_random) return;
      Situation thrown = situation;
      for (const Rule* roll : declared_rules(graph)) {
        if (roll->role != Role::roll) continue;
        SeededThrower dice(turn);
        const Value value = ExactEvaluator(graph, situation, {.thrower = &dice}).ask(*roll);
        if (value.is_known()) thrown.rules[roll->id] = value;
      }
      INFO(rule.name << situation_text(graph, thrown));
      const std::string fresh = answers_to(*game, "fresh(" + rule.name + ")", thrown);
      const std::string expected = answers_to(*game, rule.name, situation);
      CHECK(fresh == expected);

      if (!rule.type.is(Shape::number) || expected.find('!') != std::string::npos) return;
      Number mean;
      for_each_throw(graph, rule, {}, situation, [&](const Value& value, const Number& chance, const Trace&) {
        mean = mean + chance * value.number();
      });
      const Value found =
          ExactEvaluator(graph, thrown).ask(*game->query("mean(fresh(" + rule.name + "))").rule);
      REQUIRE(found.is_known());
      CHECK(found.number().to_text() == mean.to_text());
      ++means;
    });
  });
  CHECK(means > 30);
}

}  // namespace
}  // namespace adjutant::test
