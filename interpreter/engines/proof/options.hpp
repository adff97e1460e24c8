#pragma once

#include "base/source/job.hpp"

namespace adjutant {

struct ProofOptions {
  /// Multiplies the work that one question may take before it is left undecided. Work is counted in steps,
  /// not in seconds, so that the same input gives the same output.
  double budget = 1;
  /// Is told how many declarations are done. Once it says to stop, Cancelled is thrown.
  Job job;
};

}  // namespace adjutant
