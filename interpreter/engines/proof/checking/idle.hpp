#pragma once

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// Looks for dead and duplicate clauses, rows and columns. Throws TooLarge.
void inspect_idle(Inspector& inspector, const Rule& rule, Report& report);

}  // namespace adjutant::proof
