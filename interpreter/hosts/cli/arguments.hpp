#pragma once

#include <string>
#include <vector>

#include "hosts/cli/command.hpp"

namespace adjutant::cli {

/// Sorts what follows the name of a command into options and words. Throws a Refusal if it does not fit.
Request read_arguments(const Command& command, std::vector<std::string> arguments);

}  // namespace adjutant::cli
