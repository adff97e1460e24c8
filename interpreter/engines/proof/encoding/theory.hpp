#pragma once

#include <map>
#include <unordered_map>

#include "engines/proof/encoding/invariants.hpp"
#include "engines/proof/encoding/lineage.hpp"
#include "engines/proof/solving/prover.hpp"

namespace adjutant::proof {

/// Terms, and what is known of them. The versions of the rules that are compared share one.
struct Theory {
  explicit Theory(Worker& worker)
      : meter(worker.meter),
        terms(&meter),
        prover(terms, worker),
        side_prover(terms, worker),
        lineages(terms) {}

  Meter& meter;
  Terms terms;
  Prover prover;
  /// For what must be proved along the way, which holds whatever is assumed.
  Prover side_prover;
  Lineages lineages;
  std::uint64_t versions = 0;
  /// By fingerprint.
  std::unordered_map<std::uint64_t, std::vector<Invariant>> invariants;
};

}  // namespace adjutant::proof
