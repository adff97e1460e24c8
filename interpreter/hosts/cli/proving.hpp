#pragma once

// What the commands that prove things share.

#include "engines/proof/options.hpp"
#include "hosts/cli/command.hpp"
#include "hosts/cli/progress.hpp"

namespace adjutant::cli {

inline constexpr Option budget_option{"--budget", "N",
                                      "Work N times as hard before leaving anything undecided."};

/// The options borrow `progress`.
inline ProofOptions proof_options(const Request& request, ProgressLine& progress) {
  constexpr std::uint64_t most_budget = 1'000'000;
  return {static_cast<double>(request.number(budget_option, 1, most_budget).value_or(1)),
          {.on_progress = [&progress](const Progress& now) { progress.advance(now.done, now.total); }}};
}

}  // namespace adjutant::cli
