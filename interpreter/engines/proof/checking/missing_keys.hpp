#pragma once

#include "engines/proof/encoding/encoder.hpp"

namespace adjutant::proof {

/// Says which keys a table has nothing for, where `gap` is true; or nothing, if that is not why it has a gap.
std::string missing_keys(Theory& theory, const Rule& rule, const TableTerms& table, Term gap);

}  // namespace adjutant::proof
