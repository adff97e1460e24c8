#include "support/enumeration.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

TEST_CASE("An answer given without a fact is the answer whatever that fact is") {
  for_each_ruleset(150, [](const Generated& files) {
    const GamePtr game = files.layered_game();
    const Graph& graph = game->graph();
    std::size_t turn = 0;
    for (const Situation& whole : every_situation(graph)) {
      const std::size_t left_out = turn++ % std::max<std::size_t>(graph.inputs.size(), 1);
      if (graph.inputs.empty() || graph.inputs[left_out].usual() != nullptr) continue;
      Situation partial = whole;
      partial.inputs.erase(left_out);
      for (const Rule* rule : declared_rules(graph)) {
        if (rule->is_function) continue;
        const Value early = ExactEvaluator(graph, partial).ask(*rule);
        if (!early.is_known()) continue;
        SeededThrower dice(turn);
        const Value late = ExactEvaluator(graph, whole, {.thrower = &dice}).ask(*rule);
        // An unknown hides the faults beneath it.
        if (late.is_fault()) continue;
        INFO(rule->name << " without " << graph.inputs[left_out].name);
        REQUIRE(early == late);
      }
    }
  });
}

}  // namespace
}  // namespace adjutant::test
