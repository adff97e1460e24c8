#pragma once

#include <cstdint>

#include "hosts/cli/command.hpp"
#include "render/report/ruling.hpp"

namespace adjutant::cli {

/// Only where a person both types and reads.
bool may_converse(const Request& request);

/// Asks for what the ruling needs, and then prints it. `spare_seed` serves if the player wants dice thrown.
Exit converse(report::Asked asked, std::uint64_t spare_seed, bool shows_everything);

}  // namespace adjutant::cli
