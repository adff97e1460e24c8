#pragma once

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// Looks for each fault that can arise in the rule. Throws TooLarge.
void inspect_faults(Inspector& inspector, const Rule& rule, Report& report);

}  // namespace adjutant::proof
