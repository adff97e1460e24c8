#include "grammar/rows.hpp"

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant::syntax {
namespace {

/// A longer cell sticks out, rather than pushing every other row apart.
constexpr std::size_t widest_column = 80;

struct Column {
  std::size_t width = 1;
  bool has_numbers = false;
  bool has_words = false;
};

void measure_cell(Column& column, const Cell& cell, bool may_be_heading) {
  if (const std::size_t width = display_width(cell.text); width <= widest_column)
    column.width = std::max(column.width, width);
  if (may_be_heading) return;
  std::string text = folded(plain(cell.text));
  for (const std::string_view word : {"n/a", "inches", "cm", "paces"}) text = replace_all(text, word, "");
  const bool is_number = text.find_first_not_of("0123456789+-./\"%? ½¼¾") == std::string::npos;
  column.has_numbers = column.has_numbers || is_number;
  column.has_words = column.has_words || !is_number;
}

/// Its colons stay, since they tell Markdown how to set the column.
std::string rule_cell(std::string_view typed, std::size_t width) {
  std::string dashes(width + 2, '-');
  if (typed.starts_with(':')) dashes.front() = ':';
  if (typed.ends_with(':')) dashes.back() = ':';
  return dashes;
}

}  // namespace

bool is_markdown_rule(const Row& row) {
  return std::all_of(row.cells.begin(), row.cells.end(), [](const Cell& cell) {
    const std::string text = plain(cell.text);
    return text.size() >= 2 && text.find_first_not_of("-: ") == std::string::npos;
  });
}

std::vector<std::string> aligned(const std::vector<Row>& rows, std::size_t key_count) {
  std::vector<Column> columns;
  for (const Row& row : rows) {
    columns.resize(std::max(columns.size(), row.cells.size()));
    if (is_markdown_rule(row)) continue;
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      measure_cell(columns[i], row.cells[i], &row == &rows.front());
  }
  std::vector<std::string> lines;
  for (const Row& row : rows) {
    std::string& line = lines.emplace_back("|");
    const bool is_rule = is_markdown_rule(row);
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const Column& column = columns[i];
      const std::string& text = row.cells[i].text;
      const std::size_t spare = column.width - std::min(column.width, display_width(text));
      const std::size_t before = i >= key_count && column.has_numbers && !column.has_words ? spare : 0;
      if (is_rule) {
        line += rule_cell(text, column.width);
      } else {
        line.append(before + 1, ' ').append(text).append(spare - before + 1, ' ');
      }
      line += '|';
    }
  }
  return lines;
}

}  // namespace adjutant::syntax
