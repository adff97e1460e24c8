#pragma once

#include <string>
#include <vector>

#include "support/generator/draft.hpp"

namespace adjutant::test::generator {

using Cells = std::vector<std::string>;

/// `| a | b |`
std::string row_text(const Cells& cells);
/// A line for each, as between braces.
std::string rows_text(const std::vector<Cells>& rows);
/// Saves the rows as a spreadsheet or a Markdown page does, and gives the words that read them: `from
/// "a.csv"`. A page needs a row of captions.
std::string from_file(Draft& draft, const std::vector<Cells>& rows, bool has_captions);

}  // namespace adjutant::test::generator
