#pragma once

#include "grammar/parser.hpp"

namespace adjutant::syntax {

/// The value of text that the grammar has matched as a number, with any sign and measure.
Quantity read_quantity(std::string_view text, Span place);

}  // namespace adjutant::syntax
