#pragma once

// The bundled games and library modules: what `list` prints.

#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

void write_catalogue(Page& page);
Json catalogue_json();

}  // namespace adjutant::report
