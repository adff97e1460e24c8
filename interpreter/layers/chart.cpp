#include "layers/chart.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

#include "source/limits.hpp"
#include "source/text.hpp"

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
    self.row.cells.push_back({replace_all(text, "\n", " "), place});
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

}  // namespace

char separator_of(const SourceFile& chart) {
  const std::string& text = chart.text();
  char separator = ',';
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
    }
    if (c == '\t' || (c == ';' && separator == ',')) separator = c;
    if (c != ' ') at_cell_start = c == '\n' || c == '\t' || c == ';' || c == ',';
  }
  return separator;
}

void read_chart(const SourceFile& chart, syntax::Table& table) {
  table.separator = separator_of(chart);
  std::vector<Row> rows = rows_of(chart, table.separator);
  const auto is_title = [](const Row& row) {
    return std::count_if(row.cells.begin(), row.cells.end(), is_filled) == 1;
  };
  rows.erase(rows.begin(), std::find_if_not(rows.begin(), rows.end(), is_title));
  if (rows.empty()) {
    refuse(Code::type, Span::of(chart, 0, chart.line(1).size()),
           "This chart has no row with two cells or more.",
           "Save it from the spreadsheet as CSV, with commas, semicolons or tabs between the cells.");
  }

  std::ptrdiff_t first = PTRDIFF_MAX;
  std::ptrdiff_t end = 0;
  for (const Row& row : rows) {
    first = std::min(first, std::find_if(row.cells.begin(), row.cells.end(), is_filled) - row.cells.begin());
    end = std::max(end, row.cells.rend() - std::find_if(row.cells.rbegin(), row.cells.rend(), is_filled));
  }
  if (rows.size() * static_cast<std::size_t>(end) > limits::table_cells) refuse_too_large(chart);
  for (Row& row : rows) {
    row.cells.resize(static_cast<std::size_t>(end), Cell{"", Span::of(chart, row.span.end, row.span.end)});
    row.cells.erase(row.cells.begin(), row.cells.begin() + first);
  }
  table.rows = std::move(rows);
}

}  // namespace adjutant
