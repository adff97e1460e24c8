#pragma once

#include "engines/odds/unfolding/builder.hpp"

namespace adjutant::odds {

/// Says how each reading of the recipe is worked out, so that no sketch is left among its variables.
void fuse_pools(Builder& builder, const Recipe& recipe);

}  // namespace adjutant::odds
