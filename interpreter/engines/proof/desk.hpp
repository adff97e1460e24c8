#pragma once

#include <functional>
#include <map>

#include "base/source/hash.hpp"
#include "engines/proof/invariants.hpp"
#include "engines/proof/options.hpp"
#include "engines/proof/prover.hpp"

namespace adjutant::proof {

/// Names the variables of some dice, or of some result that is not followed in detail.
///
/// Two versions of the rules get the same variables for a throw, but only in the situations where it is a
/// throw of the same dice. So if they agree for all values of the variables, their odds are equal.
struct Lineage {
  std::uint64_t path = 0;
  /// Where this is false, it has variables of its own, which `own` names.
  Term is_shared = yes;
  std::uint64_t own = 0;

  Lineage along(std::uint64_t step) const { return {mix(path, step), is_shared, own}; }
};

/// All that one thread works with. The versions of the rules that it compares share its terms.
struct Desk {
  explicit Desk(double budget) : prover(terms, budget), side_prover(terms, budget) {}

  Terms terms;
  Prover prover;
  /// For what must be proved along the way, which holds whatever is assumed.
  Prover side_prover;

  std::uint64_t versions = 0;
  /// By path: what a throw depended on in the first version that made it.
  std::unordered_map<std::uint64_t, TermList> circumstances;
  /// By fingerprint and arguments, for rules that throw no dice.
  std::map<std::pair<std::uint64_t, TermList>, Lineage> results;
  /// By fingerprint.
  std::unordered_map<std::uint64_t, std::vector<Invariant>> invariants;
};

/// Deals `count` jobs out to two threads, each with a worker of its own, and passes on what either throws.
/// The deal is the same on every machine, so the results are too.
void share_out(std::size_t count, const ProofOptions& options,
               const std::function<std::function<void(std::size_t job)>()>& make_worker);

}  // namespace adjutant::proof
