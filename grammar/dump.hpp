#pragma once

#include <string>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

/// All that a file says, its descriptions and comments included, and nothing of its layout.
std::string dump(const File& file);

}  // namespace adjutant::syntax
