#pragma once

#include "service/typing/edits.hpp"

namespace adjutant::editing {

using typing::Edit;
using typing::Edits;

/// Whether it is in a row of a table or a chart, where a member needs no quotes.
bool is_in_row(Span place);

/// From the start of the line that `offset` is in to its end, without the line end.
Span line_around(const SourceFile& file, std::size_t offset);

}  // namespace adjutant::editing
