#pragma once

#include <memory>

#include "analysis/layers/stack.hpp"

namespace adjutant {

/// A stack in which declarations from two versions can stand together. Each file sees what it saw, and what
/// the file of its path sees in the other version. One that has no such twin sees all the other's own rules.
std::shared_ptr<const Stack> joined_stack(const std::shared_ptr<const Stack>& before,
                                          const std::shared_ptr<const Stack>& after);

}  // namespace adjutant
