#pragma once

#include "base/values/type.hpp"
#include "base/values/value.hpp"

namespace adjutant::proof {

/// A value such as a player might meet: the middle of a range or of an ordered kind. A list's is unknown.
Value middling(const Type& type);

}  // namespace adjutant::proof
