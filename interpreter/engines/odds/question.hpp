#pragma once

#include "engines/odds/unfold.hpp"

namespace adjutant::odds {

/// All that serves one question. It borrows its arguments.
struct Question {
  Question(const Graph& graph, const Situation& situation, const OddsOptions& options, Place asked)
      : engine(options, asked), builder(engine), unfolder(graph, situation, builder) {}

  /// Of a term that the unfolder gave. It can be asked only once.
  Odds odds_of(Term* term);

  Engine engine;
  Builder builder;
  Unfolder unfolder;
};

}  // namespace adjutant::odds
