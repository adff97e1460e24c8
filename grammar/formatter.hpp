#pragma once

#include <string>

#include "base/source/source.hpp"

namespace adjutant::syntax {

/// The file in the one layout, with its comments, and its own line breaks inside a rule. The result is
/// parsed again to be sure that it says the same. Throws a Refusal if the file does not parse.
std::string formatted(const SourcePtr& source);

}  // namespace adjutant::syntax
