#pragma once

#include <string>

#include "analysis/game/dependencies.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

/// In Graphviz's language. An arrow leads from a rule to one that reads it.
std::string to_dot(const Dependencies& dependencies);
Json dependencies_json(const Dependencies& dependencies);

}  // namespace adjutant::report
