#pragma once

// What the commands that prove things share.

#include "engines/proof/options.hpp"
#include "service/core/commands.hpp"

namespace adjutant::service {

inline constexpr Option budget_option{"--budget", "N",
                                      "Work N times as hard before leaving anything undecided."};

inline ProofOptions proof_options(const Request& request, const Context& context) {
  constexpr std::uint64_t most_budget = 1'000'000;
  return {static_cast<double>(request.number(budget_option, 1, most_budget).value_or(1)), context.job,
          &context.workspace.proved()};
}

}  // namespace adjutant::service
