#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "service/core/context.hpp"
#include "service/core/reply.hpp"
#include "service/core/request.hpp"

namespace adjutant::web {

/// What web/tools/workbench.ts makes.
struct WorkbenchParts {
  std::string_view page;
  std::string_view manifest;
  std::string_view offline;
};

/// The command's work. The engine in WebAssembly is inside those parts and so cannot hold them: its host
/// does.
service::Reply write_workbench(const service::Request& request, const service::Context& context,
                               const WorkbenchParts& parts);

}  // namespace adjutant::web
