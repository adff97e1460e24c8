#pragma once

#include <cstdint>

#include "base/source/function_ref.hpp"
#include "support/catch.hpp"
#include "support/generator.hpp"

namespace adjutant::test {

/// Runs a property on a quick slice of seeds. For a long run: ADJUTANT_FIRST_SEED=1 ADJUTANT_SEEDS=20000.
void for_each_seed(std::uint64_t quick_count, FunctionRef<void(std::uint64_t)> property);

/// Likewise on generated stacks. It fails if more than one in eight throws BeyondEnumeration, so that no
/// property passes for want of cases.
void for_each_ruleset(std::uint64_t quick_count, FunctionRef<void(const Generated&)> property);

}  // namespace adjutant::test
