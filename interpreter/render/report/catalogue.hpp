#pragma once

// The bundled games and library modules: what `list` prints.

#include "render/report/json.hpp"
#include "render/report/page.hpp"

namespace adjutant::report {

void write_catalogue(Page& page);
Json catalogue_json();

}  // namespace adjutant::report
