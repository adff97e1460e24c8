#pragma once

#include <string>
#include <string_view>

namespace adjutant::report {

/// Adds one cell of a CSV file, in quotes where it needs them. Text that a spreadsheet would run as a
/// formula gets an apostrophe before it; a signed number stays as it is.
void append_cell(std::string& line, std::string_view text, char separator = ',');

}  // namespace adjutant::report
