#pragma once

#include <string>
#include <vector>

#include "service/core/request.hpp"

namespace adjutant::service {

/// Sorts what follows the name of a command into options and words. Throws a Refusal if it does not fit.
Request read_request(const Command& command, std::vector<std::string> arguments);

}  // namespace adjutant::service
