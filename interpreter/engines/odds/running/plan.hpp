#pragma once

#include "engines/odds/unfolding/variable.hpp"

namespace adjutant::odds {

/// Works out variables for every row of some factors, and makes one factor of the columns that are still
/// wanted.
struct Pass {
  /// If one throws, it is alone.
  std::vector<Variable*> variables;
  bool throws = false;
  /// The earlier passes whose factors it uses up.
  std::vector<std::size_t> inputs;
  std::vector<Variable*> columns;
  /// What it reads that is the same in every row.
  std::vector<Variable*> certain;
  /// For a variable that throws: all that it reads.
  std::vector<Variable*> reads;
  /// Where the variable's short cut can be tried: for each strict operand, the pass that made it, if any.
  std::vector<std::optional<std::size_t>> shortcut_inputs;

  /// Where it throws a pool, how many of the next passes only add up what its dice bring. They are run for
  /// no die and for one, and the rest is a power.
  std::size_t linear_passes = 0;
  /// All that they read which is the same in every row, and their result by that.
  std::vector<Variable*> linear_certain;
  Memo<DistributionPtr> linear_results;

  /// By its inputs and `certain`, once it has been run more than once.
  Memo<DistributionPtr> results;
  bool has_run = false;
  /// The variable's own odds, by `reads`.
  Memo<DistributionPtr> throws_by_reads;
  DistributionPtr result;
};

/// The variables that only one branch, clause or cell needs, or else the rest of a recipe.
struct Region {
  std::vector<Variable*> outputs;
  /// Those that no dice of this region reach, in order.
  std::vector<Variable*> certain;
  std::vector<Pass> passes;
  /// The passes that hold the outputs, and room for their results.
  std::vector<std::size_t> last_passes;
  std::vector<Factor> factors;
};

/// The recipe's regions, its own first. It sets each variable's `regions`.
std::vector<std::unique_ptr<Region>> plan(Engine& engine, const Recipe& recipe);

/// See Recipe::factors().
const std::vector<Factor>& run(Engine& engine, Region& region);
/// Of a region with one output.
DistributionPtr odds_of_output(Engine& engine, Region& region);

}  // namespace adjutant::odds
