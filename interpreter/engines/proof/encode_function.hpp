#pragma once

#include "engines/proof/symbol.hpp"

namespace adjutant::proof {

/// The result of an `apply` node of `rule`, as graph/functions.cpp has it for one situation.
Symbol encode_function(Terms& terms, const Rule& rule, const Node& node, const std::vector<Symbol>& operands);

/// `count` if it is not negative, else a range fault.
Symbol checked_count(Terms& terms, const Rule& rule, const Symbol& count);

}  // namespace adjutant::proof
