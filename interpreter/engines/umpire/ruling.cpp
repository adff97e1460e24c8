#include "engines/umpire/ruling.hpp"

#include "analysis/graph/hidden.hpp"
#include "engines/odds/odds.hpp"

namespace adjutant {

Ruling rule_on(const Game& game, const Rule& query, const Situation& situation,
               const RulingOptions& options) {
  Ruling ruling{.type = query.type};
  SeededThrower thrower(options.seed.value_or(0));
  ExactEvaluator evaluator(
      game.graph(), situation,
      {.thrower = options.seed && options.thrower == nullptr ? &thrower : options.thrower,
       .trace = options.explain ? &ruling.trace : nullptr,
       .job = &options.job});
  ruling.value = evaluator.ask(query);
  ruling.assumed = evaluator.assumed();
  if (options.explain) ruling.warnings = hidden_facts(game.graph(), query);
  return ruling;
}

}  // namespace adjutant
