#pragma once

#include "service/core/request.hpp"

namespace adjutant::cli {

/// All that the program offers.
const service::Commands& commands();

service::Command lsp_command();

}  // namespace adjutant::cli
