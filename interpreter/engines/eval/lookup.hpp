#pragma once

#include "engines/eval/block.hpp"

namespace adjutant {

/// The value of the rule's table. `trace` may be null.
Value look_up(const Rule& rule, EvaluatePart evaluate, TableTrace* trace = nullptr);

}  // namespace adjutant
