#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/values/type.hpp"

namespace adjutant::report {

/// Adds one cell of a CSV file, in quotes where it needs them. Text that a spreadsheet would run as a
/// formula gets an apostrophe before it; a signed number stays as it is.
void append_cell(std::string& line, std::string_view text, char separator = ',');
/// Likewise for the text of a value, in a form that a spreadsheet does not take for a date and that the rules
/// still read. The number `1/2` becomes `0 1/2`, and a member such as `3-1` gets its quotes.
void append_value(std::string& line, std::string_view text, Shape shape, char separator);

/// With its line end.
std::string csv_line(const std::vector<std::string>& cells);
/// In decimals, to nine figures if it is not whole.
std::string csv_number(const Number& number, char separator = ',');

}  // namespace adjutant::report
