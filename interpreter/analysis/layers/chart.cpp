#include "analysis/layers/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "analysis/layers/markdown.hpp"
#include "analysis/layers/saved_rows.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using syntax::Cell;
using syntax::Row;

/// Empty ones included, of which a spreadsheet may save many.
constexpr std::size_t most_cells_read = 10 * limits::table_cells;

[[noreturn]] void refuse_too_large(const SourceFile& chart) {
  refuse(Code::limit, Span::of(chart, 0, 0),
         fmt::format("A chart may have at most {} cells.", limits::table_cells));
}

bool is_filled(const Cell& cell) {
  return !cell.text.empty();
}

/// Where the first tab outside quotes stands, or else the first semicolon, or npos.
std::size_t first_separator(const SourceFile& chart) {
  const std::string& text = chart.text();
  std::size_t found = std::string::npos;
  bool at_cell_start = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' && at_cell_start) {
      at = text.find('"', at + 1);
      while (at != std::string::npos && text[at + 1] == '"') at = text.find('"', at + 2);
      if (at == std::string::npos) break;
    }
    if (c == '\t') return at;
    if (c == ';') found = std::min(found, at);
    if (c != ' ') at_cell_start = c == '\n' || c == ';' || c == ',';
  }
  return found;
}

Row row_of(const SourceFile& chart, const SavedRow& saved) {
  Row row;
  row.cells.reserve(saved.cells.size());
  for (std::size_t i = 0; i < saved.cells.size(); ++i) {
    const std::string_view text = saved.cells[i];
    row.cells.push_back(
        {is_blank(text) ? "" : replace_all(text, "\n", " "), Span::over(chart, saved.places[i])});
  }
  row.span = Span::of(chart, row.cells.front().span.begin, row.cells.back().span.end);
  return row;
}

/// Visits the rows that are not blank, from the offset `start`, for as long as `visit` says yes.
void visit_rows(const SourceFile& chart, char separator, std::size_t start,
                FunctionRef<bool(const SavedRow&)> visit) {
  SavedRow saved;
  std::size_t cells = 0;
  for (std::size_t at = start; at < chart.text().size(); at += saved.typed.size() + 1) {
    saved.read(std::string_view(chart.text()).substr(at), separator);
    cells += saved.cells.size();
    if (cells > most_cells_read) refuse_too_large(chart);
    if (!std::all_of(saved.cells.begin(), saved.cells.end(), is_blank) && !visit(saved)) return;
  }
}

std::vector<Row> rows_of(const SourceFile& chart, char separator, std::size_t start = 0) {
  std::vector<Row> rows;
  visit_rows(chart, separator, start, [&](const SavedRow& saved) {
    if (saved.flaw != SavedRow::Flaw::none)
      saved.require_sound(Code::syntax, Span::over(chart, saved.flawed));
    rows.push_back(row_of(chart, saved));
    return true;
  });
  return rows;
}

/// Whether bars part at least as many rows as the usual separator does.
bool is_parted_by_bars(const SourceFile& chart, char usual) {
  if (chart.text().find('|') == std::string::npos) return false;
  const auto parted_by = [&](char separator) {
    std::size_t parted = 0;
    visit_rows(chart, separator, 0, [&](const SavedRow& saved) {
      parted += saved.filled() > 1 ? 1 : 0;
      return true;
    });
    return parted;
  };
  return parted_by('|') >= parted_by(usual);
}

bool is_markdown(const SourceFile& chart, const std::optional<syntax::Name>& under) {
  if (folded(chart.path()).ends_with(".md")) return true;
  if (!under) return false;
  refuse(Code::file, under->span,
         fmt::format("Only a Markdown page has headings, and `{}` is not one.", chart.path()),
         "Leave out `under`, and keep one chart in each file.");
}

bool has_one_cell(const Row& row) {
  return std::count_if(row.cells.begin(), row.cells.end(), is_filled) == 1;
}

/// One tab or semicolon, in a title or a note, would turn all the rows of a chart with commas into titles.
void refuse_stray_separator(const SourceFile& chart, char separator, const std::vector<Row>& rows) {
  const bool is_tab = separator == '\t';
  const auto is_unparted = [&](const Row& row) {
    return has_one_cell(row) &&
           row.cells.front().text.find_first_of(is_tab ? ",;" : ",") != std::string::npos;
  };
  const auto unparted = std::count_if(rows.begin(), rows.end(), is_unparted);
  const auto parted = std::count_if(rows.begin(), rows.end(), std::not_fn(has_one_cell));
  if (parted > 1 || unparted < 2) return;
  const std::size_t separator_at = first_separator(chart);
  refuse(Code::type, Span::of(chart, separator_at, separator_at + 1),
         fmt::format("This {0} makes me part the cells at {0}s, but the other rows have none.",
                     is_tab ? "tab" : "semicolon"),
         "Take it out, or put its cell in double quotes.");
}

/// Drops the columns that are empty from the row `body` on, and gives every row all the others.
void square_off(const SourceFile& chart, std::vector<Row>& rows, std::size_t body) {
  std::set<std::size_t> columns;
  for (std::size_t row = body; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].cells.size(); ++column) {
      if (is_filled(rows[row].cells[column])) columns.insert(column);
    }
  }
  if (rows.size() * columns.size() > limits::table_cells) refuse_too_large(chart);
  for (Row& row : rows) {
    std::vector<Cell> cells;
    cells.reserve(columns.size());
    for (const std::size_t column : columns) {
      cells.push_back(column < row.cells.size() ? std::move(row.cells[column])
                                                : Cell{"", Span::of(chart, row.span.end, row.span.end)});
    }
    row.cells = std::move(cells);
  }
}

}  // namespace

char separator_of(const SourceFile& chart) {
  const std::size_t at = first_separator(chart);
  return at == std::string::npos ? ',' : chart.text()[at];
}

ChartRows read_chart(const SourceFile& chart, const std::optional<syntax::Name>& under, bool may_use_bars) {
  if (is_markdown(chart, under)) return {markdown_table(chart, under)};
  char separator = separator_of(chart);
  if (may_use_bars && is_parted_by_bars(chart, separator)) separator = '|';
  std::vector<Row> rows = rows_of(chart, separator);
  if (separator == '\t' || separator == ';') refuse_stray_separator(chart, separator, rows);
  const auto body = std::find_if_not(rows.begin(), rows.end(), has_one_cell);
  if (body == rows.end()) {
    refuse(Code::type, Span::of(chart, 0, chart.line(1).size()),
           "This chart has no row with two cells or more.",
           "Save it from the spreadsheet as CSV, with commas, semicolons or tabs between the cells.");
  }
  const std::ptrdiff_t titles_kept = body == rows.begin() ? 0 : 1;
  rows.erase(rows.begin(), body - titles_kept);
  square_off(chart, rows, static_cast<std::size_t>(titles_kept));
  if (std::none_of(rows.front().cells.begin(), rows.front().cells.end(), is_filled)) rows.erase(rows.begin());
  return {std::move(rows), separator};
}

ChartRows read_from_captions(const SourceFile& sheet, const std::optional<syntax::Name>& under,
                             FunctionRef<bool(const Row&)> are_captions) {
  if (is_markdown(sheet, under)) {
    std::vector<Row> rows = markdown_table(sheet, under);
    return are_captions(rows.front()) ? ChartRows{std::move(rows)} : ChartRows();
  }
  for (const char separator : {'\t', ';', '|', ','}) {
    if (separator != ',' && sheet.text().find(separator) == std::string::npos) continue;
    std::optional<std::size_t> start;
    visit_rows(sheet, separator, 0, [&](const SavedRow& saved) {
      if (are_captions(row_of(sheet, saved))) start = Span::over(sheet, saved.typed).begin;
      return !start;
    });
    if (start) return {rows_of(sheet, separator, *start), separator};
  }
  return {};
}

std::string caption_key(std::string_view caption) {
  std::string key;
  bool is_parted = false;
  for (const char c : folded(plain(unemphasised(caption)))) {
    const bool parts = c == ' ' || c == '-' || c == '.' || c == '_';
    if (!parts) key.append(is_parted && !key.empty() ? "_" : "").push_back(c);
    is_parted = parts;
  }
  return key;
}

}  // namespace adjutant
