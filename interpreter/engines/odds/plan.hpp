#pragma once

#include "engines/odds/term.hpp"

namespace adjutant::odds {

/// Works out terms for every row of some factors, and makes one factor of the columns that are still wanted.
struct Pass {
  /// If one throws, it is alone.
  std::vector<Term*> terms;
  bool throws = false;
  /// The earlier passes whose factors it uses up.
  std::vector<std::size_t> inputs;
  std::vector<Term*> columns;
  /// What it reads that is the same in every row.
  std::vector<Term*> certain;
  /// For a term that throws: all that it reads.
  std::vector<Term*> reads;
  /// Where the term's short cut can be tried: for each strict operand, the pass that made it, if any.
  std::vector<std::optional<std::size_t>> shortcut_inputs;

  /// By its inputs and `certain`, once it has been run more than once.
  Memo<DistributionPtr> results;
  bool has_run = false;
  /// The term's own odds, by `reads`.
  Memo<DistributionPtr> throws_by_reads;
  DistributionPtr result;
};

/// The terms that only one branch, clause or cell needs, or else the rest of a program.
struct Region {
  std::vector<Term*> outputs;
  /// Those that no dice of this region reach, in order.
  std::vector<Term*> certain;
  std::vector<Pass> passes;
  /// The passes that hold the outputs, and room for their results.
  std::vector<std::size_t> last_passes;
  std::vector<Factor> factors;
};

/// The program's regions, its own first. It sets each term's `regions`.
std::vector<std::unique_ptr<Region>> plan(Engine& engine, const Program& program);

/// See Program::factors().
const std::vector<Factor>& run(Engine& engine, Region& region);
/// Of a region with one output.
DistributionPtr odds_of_output(Engine& engine, Region& region);

}  // namespace adjutant::odds
