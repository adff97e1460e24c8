#pragma once

#include "engines/odds/unfolding/unfold.hpp"

namespace adjutant::odds {

/// All that serves one question. It borrows its arguments.
struct Question {
  /// `asker` is the evaluator that met a `chance` or `mean`, if one did.
  Question(const Graph& graph, const Situation& situation, const OddsOptions& options, Place asked,
           Evaluator* asker = nullptr)
      : unheard{.should_stop = options.job.should_stop},
        own_evaluator(graph, situation, {.job = &unheard}),
        engine(options, asked, asker != nullptr ? *asker : own_evaluator),
        builder(engine),
        unfolder(situation, builder) {}

  /// Of a variable that the unfolder gave. It can be asked only once.
  Odds odds_of(Variable* variable);

  Job unheard;
  ExactEvaluator own_evaluator;
  Engine engine;
  Builder builder;
  Unfolder unfolder;
};

}  // namespace adjutant::odds
