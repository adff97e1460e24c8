#pragma once

// Most amendments can be seen to have an effect from the rules as they stand. That spares compiling the rules
// again without each. Where these say no, it may still have one.

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// It gave some cell one plain value in place of another.
bool plainly_alters_a_cell(const Rule& table, const syntax::Amendment& amendment);
/// Some situation reads such a cell, or counts the modifier that it added.
bool has_plain_effect(Inspector& inspector, const Rule& rule, const Revision& revision);

}  // namespace adjutant::proof
