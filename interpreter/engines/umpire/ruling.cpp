#include "engines/umpire/ruling.hpp"

#include "engines/odds/odds.hpp"

namespace adjutant {

Ruling rule_on(const Game& game, const Rule& query, const Situation& situation,
               const RulingOptions& options) {
  Ruling ruling{.type = query.type};
  SeededThrower thrower(options.seed.value_or(0));
  ExactOracle oracle(game.graph(), situation, options.job);
  Evaluator evaluator(game.graph(), situation,
                      {options.seed && options.thrower == nullptr ? &thrower : options.thrower, &oracle,
                       options.explain ? &ruling.trace : nullptr, &options.job});
  ruling.value = evaluator.ask(query);
  ruling.assumed = evaluator.assumed();
  return ruling;
}

}  // namespace adjutant
