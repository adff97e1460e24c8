#pragma once

// The bundled games and library modules: what `list` prints.

#include "report/json.hpp"
#include "report/page.hpp"

namespace adjutant::report {

void write_catalogue(Page& page);
Json catalogue_json();

}  // namespace adjutant::report
