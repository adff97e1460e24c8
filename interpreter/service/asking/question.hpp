#pragma once

#include "service/asking/asking.hpp"
#include "service/core/commands.hpp"

namespace adjutant::service {

/// What a request to `eval` or `odds` asks.
Posed pose(const Request& request, const Context& context);

}  // namespace adjutant::service
