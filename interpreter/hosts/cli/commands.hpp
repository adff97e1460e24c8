#pragma once

#include "service/core/request.hpp"

namespace adjutant::cli {

/// All that the program offers.
const service::Commands& commands();

service::Command serve_command();
service::Command lsp_command();

}  // namespace adjutant::cli
