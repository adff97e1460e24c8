#pragma once

// The document model as JSON, for the workbench to draw in its own style.

#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::bench {

report::Json text_json(const report::Text& text);
/// Advice on what to type after a command is left out.
report::Json page_json(const report::Page& page);

}  // namespace adjutant::bench
