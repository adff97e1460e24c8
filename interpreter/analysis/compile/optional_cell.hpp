#pragma once

#include "analysis/compile/draft_cell.hpp"

namespace adjutant {

/// Makes `to` stand only where the guard of an `if` group holds, and `old` elsewhere. Throws a Refusal.
void confine(DraftCell& to, const DraftCell& old, const syntax::Amendment& edit, const Type& type);

}  // namespace adjutant
