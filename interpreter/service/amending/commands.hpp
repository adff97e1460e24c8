#pragma once

// The commands behind the workbench's Rules view and its import of spreadsheets. They answer programs only.

#include "service/core/request.hpp"

namespace adjutant::service {

Commands amending_commands();

}  // namespace adjutant::service
