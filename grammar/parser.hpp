#pragma once

#include <optional>
#include <string_view>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

/// After an error it goes on at the next declaration, and returns the errors with the tree.
File parse_file(SourcePtr source);

/// A query or a cell. `text` usually is what stands at `place`; where it is not, as in a quoted cell of a
/// chart, every part is put at the whole place. Throws a Refusal.
ExprPtr parse_expression(std::string_view text, Span place);

struct Quantity {
  Number number;
  Measure measure = Measure::none;
};

/// Text that is exactly one number, with any sign and measure: `-1 1/2"`, `.5`, `3/4`, `55%`.
std::optional<Quantity> parse_quantity(std::string_view text, Span place);

}  // namespace adjutant::syntax
