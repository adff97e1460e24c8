#pragma once

#include "service/core/request.hpp"

namespace adjutant::wasm {

/// They serve web/library/prepared.ts, which gives each prepared question an engine of its own.
service::Commands prepared_commands();

}  // namespace adjutant::wasm
