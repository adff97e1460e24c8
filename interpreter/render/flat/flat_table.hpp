#pragma once

#include <string>

#include "render/report/provenance.hpp"

namespace adjutant::flat {

/// The rows of a table as amended, a line each, as they would be typed between its braces.
std::string flat_rows(const Rule& table, report::Provenance& provenance);
/// Likewise a roster's captions and rows.
std::string flat_rows(const Graph& graph, const syntax::Declaration& roster, report::Provenance& provenance);

}  // namespace adjutant::flat
