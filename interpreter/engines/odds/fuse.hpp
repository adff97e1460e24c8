#pragma once

#include "engines/odds/builder.hpp"

namespace adjutant::odds {

/// Says how each reading of the program is worked out, so that no sketch is left among its terms.
void fuse_pools(Builder& builder, const Program& program);

}  // namespace adjutant::odds
