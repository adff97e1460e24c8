#pragma once

#include "engines/proof/encoding/symbolic.hpp"
#include "engines/proof/solving/prover.hpp"

namespace adjutant::proof {

/// Something that is true of a procedure's state at the start and after every round.
struct Invariant {
  enum class Against : std::uint8_t { nothing, start, parameter };

  /// The state's place, and then that of each field on the way down to a number.
  std::vector<std::size_t> path;
  Against against = Against::nothing;
  std::size_t parameter = 0;
  /// What the number is among, less what it is set against.
  KeySet keys;
};

/// One round of a procedure, from any state. Each state symbol is a record.
struct Round {
  std::vector<Symbolic> parameters;
  Symbolic start;
  Symbolic before;
  /// Of `before`.
  Symbolic stops;
  /// A fault in a `next` is its status.
  Symbolic after;
};

/// Whether all of them are true of `state`, as far as it is known.
Term are_true(Terms& terms, const std::vector<Invariant>& invariants, const Round& round,
              const Symbolic& state);
/// What they say of the number at `path`.
Bounds bounds_from(const Terms& terms, const std::vector<Invariant>& invariants, const Round& round,
                   const std::vector<std::size_t>& path);

/// Guesses many, and strikes out those that fail until the rest uphold one another. See Flanagan and Leino,
/// "Houdini, an annotation assistant for ESC/Java" (2001).
std::vector<Invariant> find_invariants(Terms& terms, Prover& prover, const Rule& rule, const Round& round);

}  // namespace adjutant::proof
