#include "analysis/layers/chart.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using syntax::Cell;
using syntax::Row;

constexpr std::string_view any_separator = "\t;,";

/// Empty ones included, of which a spreadsheet may save many.
constexpr std::size_t most_cells_read = 10 * limits::table_cells;

[[noreturn]] void refuse_too_large(const SourceFile& chart) {
  refuse(Code::limit, Span::of(chart, 0, 0),
         fmt::format("A chart may have at most {} cells.", limits::table_cells));
}

bool is_filled(const Cell& cell) {
  return !cell.text.empty();
}

/// Where the first tab outside quotes stands, or else the first semicolon, or npos. Cells may be parted by
/// any of `separators`. Where that is just one, a quoted cell must end at its closing quote.
std::size_t scan_quotes(const SourceFile& chart, std::string_view separators) {
  const std::string& text = chart.text();
  std::size_t found = std::string::npos;
  bool at_cell_start = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' && at_cell_start) {
      const std::size_t opening = at;
      at = text.find('"', at + 1);
      while (at != std::string::npos && text[at + 1] == '"') at = text.find('"', at + 2);
      if (at == std::string::npos) {
        refuse(Code::syntax, Span::of(chart, opening, opening + 1), "This quoted cell is never closed.");
      }
      const std::size_t next = text.find_first_not_of(' ', at + 1);
      if (separators.size() == 1 && next != std::string::npos && text[next] != '\n' &&
          text[next] != separators[0]) {
        refuse(Code::syntax, Span::of(chart, opening, at + 1), "This cell goes on after its closing quote.",
               R"(Put the whole cell in quotes, and double each `"` inside it.)");
      }
    }
    const bool is_first = found == std::string::npos;
    if ((c == ';' && is_first) || (c == '\t' && (is_first || text[found] != c))) found = at;
    if (c != ' ') at_cell_start = c == '\n' || separators.find(c) != std::string_view::npos;
  }
  return found;
}

/// Gathers libcsv's cells, and finds where each stands so that errors can point at it.
struct Gatherer {
  const SourceFile& chart;
  /// What is left of the lines of the row being read.
  Span rest;
  Row row;
  std::vector<Row> rows;
  std::size_t cells = 0;

  static void on_cell(void* letters, std::size_t size, void* gatherer) {
    auto& self = *static_cast<Gatherer*>(gatherer);
    if (++self.cells > most_cells_read) return;
    const std::string_view text = trimmed({static_cast<const char*>(letters), size});
    Span place = self.rest;
    if (const auto at = self.rest.text().substr(0, text.size() + 1000).find(text);
        at != std::string_view::npos) {
      place = Span::of(self.chart, place.begin + at, place.begin + at + text.size());
      self.rest.begin = place.end;
    }
    self.row.cells.push_back({trimmed(plain(text)).empty() ? "" : replace_all(text, "\n", " "), place});
  }

  static void on_row(int /*line_end*/, void* gatherer) {
    auto& self = *static_cast<Gatherer*>(gatherer);
    Row row = std::exchange(self.row, {});
    if (std::any_of(row.cells.begin(), row.cells.end(), is_filled)) {
      row.span = Span::of(self.chart, row.cells.front().span.begin, row.cells.back().span.end);
      self.rows.push_back(std::move(row));
    }
    self.rest.begin = self.rest.end;
  }
};

std::vector<Row> rows_of(const SourceFile& chart, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });

  Gatherer gatherer{.chart = chart, .rest = Span::of(chart, 0, 0)};
  for (std::size_t number = 1; number <= chart.line_count(); ++number) {
    const std::string line = std::string(chart.line(number)) + '\n';
    const std::size_t start = chart.line_start(number);
    const bool continues_row = gatherer.rest.begin != gatherer.rest.end;
    gatherer.rest = Span::of(chart, continues_row ? gatherer.rest.begin : start, start + line.size() - 1);
    csv_parse(&parser, line.data(), line.size(), Gatherer::on_cell, Gatherer::on_row, &gatherer);
  }
  csv_fini(&parser, Gatherer::on_cell, Gatherer::on_row, &gatherer);
  if (gatherer.cells > most_cells_read) refuse_too_large(chart);
  return std::move(gatherer.rows);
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
  const std::size_t separator_at = scan_quotes(chart, any_separator);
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
  const std::size_t at = scan_quotes(chart, any_separator);
  return at == std::string::npos ? ',' : chart.text()[at];
}

void read_chart(const SourceFile& chart, syntax::Table& table) {
  table.separator = separator_of(chart);
  scan_quotes(chart, {&table.separator, 1});
  std::vector<Row> rows = rows_of(chart, table.separator);
  if (table.separator != ',') refuse_stray_separator(chart, table.separator, rows);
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
  table.rows = std::move(rows);
}

}  // namespace adjutant
