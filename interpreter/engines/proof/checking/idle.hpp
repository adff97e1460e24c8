#pragma once

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// Looks for dead and duplicate clauses, rows and columns. Throws TooLarge.
void inspect_idle(Inspector& inspector, const Rule& rule, Report& report);

/// Whether each member of the kind that a table gives can arise. `givers` are the rules of that kind, and the
/// first is that table.
void inspect_members(Inspector& inspector, const std::vector<const Rule*>& givers, Report& report);

}  // namespace adjutant::proof
