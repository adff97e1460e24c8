#pragma once

#include <string>
#include <vector>

#include "render/report/json.hpp"
#include "service/core/workspace.hpp"

namespace adjutant::bench {

/// Each layer that any of the files leads to, after all that it amends. A file that is a part of another is
/// no layer.
report::Json layers_json(service::Workspace& workspace, const std::vector<std::string>& paths);

/// The text of a layer, with `beneath` in place of what it amends. Throws a Refusal if it amends nothing, or
/// if one of those leads back to it.
std::string rebased(service::Workspace& workspace, const std::string& layer,
                    const std::vector<std::string>& beneath);

}  // namespace adjutant::bench
