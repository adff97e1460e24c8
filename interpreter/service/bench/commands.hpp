#pragma once

#include "service/core/request.hpp"

namespace adjutant::service {

/// What the workbench asks beside the commands that people type. They answer only in JSON, whose shapes are
/// in web/workbench/engine/answers.ts, and are no promise to any other program.
Commands bench_commands();

}  // namespace adjutant::service
