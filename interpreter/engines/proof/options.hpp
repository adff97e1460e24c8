#pragma once

#include <cstddef>
#include <functional>

namespace adjutant {

struct ProofOptions {
  /// Multiplies the work that one question may take before it is left undecided. Work is counted in steps,
  /// not in seconds, so that the same input gives the same output.
  double budget = 1;
  /// Told how many declarations are done, from any thread but by one at a time. May be empty.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

}  // namespace adjutant
