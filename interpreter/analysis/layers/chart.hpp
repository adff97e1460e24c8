#pragma once

#include "grammar/syntax.hpp"

namespace adjutant {

/// A tab if it has one outside quotes, else a semicolon if it has one, else a comma. Throws a Refusal.
char separator_of(const SourceFile& chart);

/// Fills in the table's rows and separator from a spreadsheet's file, less its blank rows and empty
/// columns. Of its titles it keeps the last, since only the table's types can say whether that is one.
/// Throws a Refusal.
void read_chart(const SourceFile& chart, syntax::Table& table);

}  // namespace adjutant
