#include "support/generator/charts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/source/text.hpp"

namespace adjutant::test::generator {
namespace {

std::string spreadsheet_text(const std::vector<Cells>& rows, char separator) {
  std::string text;
  for (const Cells& row : rows) {
    for (std::string_view cell : row) {
      // In a spreadsheet, brackets round a number may mean that it is negative.
      if (cell.starts_with('(') && cell.find_first_not_of("+-0123456789", 1) == cell.size() - 1)
        cell = cell.substr(1, cell.size() - 2);
      const bool needs_quotes = cell.find_first_of("\",;") != std::string::npos;
      text += needs_quotes ? "\"" + replace_all(cell, "\"", "\"\"") + "\"" : std::string(cell);
      text += separator;
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace

std::string row_text(const Cells& cells) {
  return fmt::format("| {} |", fmt::join(cells, " | "));
}

std::string rows_text(const std::vector<Cells>& rows) {
  std::string text;
  for (const Cells& row : rows) text += "  " + row_text(row) + "\n";
  return text;
}

std::string from_file(Draft& draft, const std::vector<Cells>& rows, bool has_captions) {
  const std::string name = draft.new_name("chart");
  if (has_captions && draft.text.one_in(3)) {
    std::vector<Cells> ruled = rows;
    ruled.insert(ruled.begin() + 1, Cells(rows.front().size(), "---"));
    draft.add_file(name + ".md",
                   "# Book\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n## The chart\n\n" + rows_text(ruled));
    return fmt::format(R"(from "{}.md" under "The chart")", name);
  }
  const std::string title = draft.text.one_of(";;A title\n\n");
  draft.add_file(name + ".csv", title + spreadsheet_text(rows, draft.text.type_among(",;\t")));
  return fmt::format(R"(from "{}.csv")", name);
}

}  // namespace adjutant::test::generator
