#pragma once

#include <cstdint>
#include <unordered_set>

#include "base/source/job.hpp"

namespace adjutant {

struct ProofOptions {
  /// Multiplies the work that one question may take before it is left undecided. Work is counted in steps,
  /// not in seconds, so that the same input gives the same output.
  double budget = 1;
  /// Is told how many declarations are done. Once it says to stop, Cancelled is thrown.
  Job job;
  /// If set, `check` adds a content hash for each rule that took some work to find sound, and spares itself
  /// that work where the hash is there already.
  std::unordered_set<std::uint64_t>* proved = nullptr;
};

}  // namespace adjutant
