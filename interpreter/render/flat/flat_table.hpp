#pragma once

#include <string>

#include "render/report/provenance.hpp"

namespace adjutant::flat {

/// The rows of a table as amended, a line each, as they would be typed between its braces.
std::string flat_rows(const Rule& table, report::Provenance& provenance);

/// Whether two tables have the same keys in the same order, with the same plain values.
bool are_alike(const Table& a, const Table& b);

}  // namespace adjutant::flat
