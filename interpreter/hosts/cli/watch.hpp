#pragma once

#include "service/core/commands.hpp"

namespace adjutant::cli {

/// Shows what `work` gives, and again whenever a file that it looked for is saved, made or deleted.
/// It returns only if the request is misused, or nobody reads what it prints.
service::Reply watch(const service::Request& request,
                     service::Reply (*work)(const service::Request&, service::Workspace&));

}  // namespace adjutant::cli
