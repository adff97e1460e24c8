#pragma once

#include <cstdint>
#include <optional>

#include "analysis/game/game.hpp"
#include "engines/eval/evaluator.hpp"

namespace adjutant {

struct RulingOptions {
  /// Throws the dice that were not given.
  std::optional<std::uint64_t> seed;
  bool explain = true;
};

/// It points into its game and its query.
struct Ruling {
  /// Settled: wholly known, or unknown, or a fault.
  Value value;
  Type type;
  Assumed assumed;
  /// Empty unless it was asked to explain.
  Trace trace;
};

/// Throws a Refusal past a limit.
Ruling rule_on(const Game& game, const Rule& query, const Situation& situation, RulingOptions options = {});

}  // namespace adjutant
