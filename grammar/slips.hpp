#pragma once

#include <string_view>

namespace adjutant::syntax {

/// The cure for a slip that authors often make, or nothing. `before` is the line up to `found`.
std::string_view cure_for_slip(std::string_view before, std::string_view found);

}  // namespace adjutant::syntax
