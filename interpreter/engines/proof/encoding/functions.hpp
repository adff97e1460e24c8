#pragma once

#include "engines/proof/encoding/symbolic.hpp"

namespace adjutant::proof {

/// The result of an `apply` node of `rule`, as graph/functions.cpp has it for one situation.
Symbolic encode_function(Terms& terms, const Rule& rule, const Node& node,
                         const std::vector<Symbolic>& operands);

/// `count` if it is not negative, else a range fault.
Symbolic checked_count(Terms& terms, const Rule& rule, const Symbolic& count);

}  // namespace adjutant::proof
