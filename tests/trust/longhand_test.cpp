// Rosters, `if` groups, waivers, renames and printed cells are lowered before any engine sees them, so the
// evaluator cannot judge that. Here each stack is held to the same rules written without them.

#include "support/pairs.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

/// Says how many rulings it compared.
std::size_t hold_to_longhand(const Graph& graph, const Graph& longhand, bool is_option_on) {
  std::vector<Pair> pairs = every_pair(longhand, graph, Options::varied);
  if (const auto option = graph.find_input(generated_option)) {
    std::erase_if(pairs, [&](const Pair& pair) {
      const auto given = pair.after.inputs.find(*option);
      return (given != pair.after.inputs.end() && given->second.is_yes()) != is_option_on;
    });
  }
  std::size_t compared = 0;
  for (const Rule* rule : declared_rules(graph)) {
    // In longhand, `Troop.pace` is `pace_of`.
    const Rule* twin = old_rule(
        longhand, rule->roster != nullptr ? rule->name.substr(rule->name.find('.') + 1) + "_of" : rule->name);
    REQUIRE(twin != nullptr);
    const std::vector<ArgumentPair> arguments = every_argument_pair(*twin, *rule);
    for (std::size_t i = 0; i < pairs.size(); i += pairs.size() / 24 + 1) {
      const ArgumentPair& given = arguments[compared++ % arguments.size()];
      const Answers as_written = answers_of(graph, *rule, given.after, pairs[i].after);
      const Answers in_longhand = answers_of(longhand, *twin, given.before, pairs[i].before);
      INFO(rule->name << situation_text(graph, pairs[i].after));
      CHECK(answers_text(as_written) == answers_text(in_longhand));
      if (as_written != in_longhand) break;
    }
  }
  return compared;
}

TEST_CASE("A stack gives the rulings of its longhand") {
  std::size_t compared = 0;
  for_each_ruleset(200, [&](const Generated& files) {
    const GamePtr game = files.layered_game();
    for (const Spelling spelling : {Spelling::longhand_with_option, Spelling::longhand_without_option}) {
      const Generated longhand = generate(files.seed, spelling);
      const bool is_option_on = spelling == Spelling::longhand_with_option;
      if (is_option_on && !game->graph().find_input(generated_option)) continue;
      if (longhand.files() == files.files()) continue;
      INFO("in longhand:\n" << longhand.listing());
      compared += hold_to_longhand(game->graph(), longhand.layered_game()->graph(), is_option_on);
    }
  });
  CHECK(compared > 2000);
}

}  // namespace
}  // namespace adjutant::test
