#pragma once

#include <string>

#include "engines/umpire/coverage.hpp"
#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

void write_coverage(Page& page, const Coverage& coverage, const std::string& path);
Json coverage_json(const Coverage& coverage, const std::string& path);

}  // namespace adjutant::report
