#pragma once

#include "analysis/layers/rulebook.hpp"

namespace adjutant {

/// It covers what later layers have overwritten, and as much of a broken rule as makes sense, but not the
/// targets of amendments. It costs about as much as compiling the rules twice.
Meanings meanings_in(const Rulebook& book);

/// With each mention of a renamed thing shown under its new name. Without renames it costs nothing.
Rulebook respelt(Rulebook book);

}  // namespace adjutant
