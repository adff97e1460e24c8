#pragma once

#include <cstdint>
#include <string>

namespace adjutant::test {

/// Rules that do all that can be done with a few small dice, faults and `?` included. Their last value is
/// `answer`. A seed gives the same text on every platform.
std::string dice_rules(std::uint64_t seed);

}  // namespace adjutant::test
