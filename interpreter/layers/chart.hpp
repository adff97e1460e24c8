#pragma once

#include "grammar/syntax.hpp"

namespace adjutant {

/// Fills in the table's rows and separator from a spreadsheet's file, less its titles, blank rows and
/// empty outer columns. Throws a Refusal.
void read_chart(const SourceFile& chart, syntax::Table& table);

}  // namespace adjutant
