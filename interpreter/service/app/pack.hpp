#pragma once

#include <string>
#include <vector>

#include "render/report/json.hpp"
#include "service/core/storage.hpp"

namespace adjutant::web {

/// All that the engine needs to load these rules, which compile: each file that they lead to, and each chart
/// split into cells. Paths start from the first file's folder, so that a page does not give away where its
/// author keeps things.
report::Json pack_rules(const std::vector<std::string>& paths, const service::Storage& storage);

}  // namespace adjutant::web
