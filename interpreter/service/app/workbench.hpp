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

/// The work that a workbench opens with: the first file, and all that any of them leads to but the bundled
/// games. Paths start from the nearest folder that holds them all. Throws a Refusal if a file is missing, but
/// not for errors, which the workbench is there to mend.
report::Json handout_json(service::Workspace& workspace, const std::vector<std::string>& paths);

/// The command's work. The engine in WebAssembly is inside those parts and so cannot hold them: its host
/// does.
service::Reply write_workbench(const service::Request& request, const service::Context& context,
                               const WorkbenchParts& parts);

}  // namespace adjutant::web
