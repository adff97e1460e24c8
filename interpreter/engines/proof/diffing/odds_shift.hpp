#pragma once

#include <optional>

#include "engines/compare/ruling_diff.hpp"
#include "engines/proof/replaying/scene.hpp"

namespace adjutant::proof {

/// The odds of both scenes side by side. Nothing if they are the same, if either has none or wants a fact
/// that is not given, or if they take more work than the meter allows.
std::optional<OddsShift> odds_shift(const Scene& before, const Scene& after, Meter& meter);

}  // namespace adjutant::proof
