#pragma once

#include <vector>

#include "analysis/compile/symbols.hpp"

namespace adjutant {

/// The entries that make rules: facts and options in the order declared, and then the rest, each after the
/// names that it mentions. It is only a guess, since a mention may turn out to be a member or a parameter.
std::vector<const Entry*> likely_order(const Symbols& symbols);

}  // namespace adjutant
