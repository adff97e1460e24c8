#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/compile/draft_cell.hpp"

namespace adjutant {

struct DraftLine {
  Line line;
  const syntax::Amendment* added_by = nullptr;
  /// A removed line stays until the end, since layers beside that one still see it.
  const syntax::Amendment* removed_by = nullptr;
};

/// A table while it is read and amended. Axis 0 is the rows, and 1 the columns.
struct Grid {
  Grid(Body& of, const syntax::Table& table, Type result)
      : body(of), written(table), type(std::move(result)) {}

  DraftCell& cell(std::size_t axis, std::size_t line, std::size_t other) {
    return axis == 0 ? cells[line][other] : cells[other][line];
  }
  /// Puts a line in, with a copy of another's cells or else with none. Throws a Refusal past the limit.
  void insert(std::size_t axis, std::size_t at, DraftLine line, std::optional<std::size_t> copy_of);
  /// Works out each line's tier from its keys.
  void rank_lines(std::size_t axis);
  /// Refuses a `1:2 or less` or a `<1:1` that is not at the end of its thresholds.
  void check_open_ends(bool is_amended);

  /// Reads the table as it is printed.
  void read();
  /// A row's leading cells as keys.
  DraftLine read_line(std::size_t axis, std::span<const syntax::Cell> key_cells, Span span, char separator);
  CellReader reader() const { return {body, written.dash.get(), written.meanings}; }
  /// A whole result from one cell.
  DraftCell read_single(const syntax::Cell& cell, char separator) const;
  /// One result, from one cell or from a cell for each of `fields`.
  DraftCell read_result(std::span<const syntax::Cell> result_cells, char separator) const;

  Body& body;
  const syntax::Table& written;
  Type type;
  std::array<Axis, 2> axes;
  std::array<std::vector<DraftLine>, 2> lines;
  /// By row, then by column.
  std::vector<std::vector<DraftCell>> cells;
  std::vector<std::string> captions;
  /// Where the first row names the fields of a record: those names.
  std::vector<syntax::Name> fields;
  std::size_t printed_lines = 0;
};

/// `Row()`, and `reach = 10"` to stand in its brackets.
syntax::Expr record_call(const Record& record, Span span);
syntax::ExprPtr field_setting(const syntax::Name& field, const syntax::ExprPtr& value);

/// Throws a Refusal past the limit on a table's cells.
void require_room(std::size_t cells, Span place);

/// Applies a table's amendments, oldest first. Throws a Refusal.
void amend_table(Grid& grid, const std::vector<const syntax::Amendment*>& edits);

}  // namespace adjutant
