#pragma once

#include <cstdint>
#include <optional>

#include "analysis/game/game.hpp"
#include "engines/eval/evaluator.hpp"

namespace adjutant {

struct RulingOptions {
  /// Throws the dice that were not given.
  std::optional<std::uint64_t> seed;
  /// Serves in place of a seed.
  Thrower* thrower = nullptr;
  bool explain = true;
  Job job;
};

/// It points into its game and its query.
struct Ruling {
  /// Settled: wholly known, or unknown, or a fault.
  Value value;
  Type type;
  Assumed assumed;
  /// Empty unless it was asked to explain.
  Trace trace;
  /// About the query itself. Likewise only where it was asked to explain.
  Diagnostics warnings;
};

/// Throws a Refusal past a limit, or Cancelled.
Ruling rule_on(const Game& game, const Rule& query, const Situation& situation,
               const RulingOptions& options = {});

}  // namespace adjutant
