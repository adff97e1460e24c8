#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/compile/body.hpp"

namespace adjutant {

/// A cell whose text is read, but not yet compiled, so that an amendment can build on it.
struct DraftCell {
  enum class State : std::uint8_t { value, not_applicable, removed, missing };
  State state = State::missing;
  syntax::ExprPtr expr;
  std::string text;
  std::vector<std::string> field_texts;
  /// Where it was printed, or changed.
  Span span;
  /// Its keys as first printed, which name it for the identity of its throws.
  std::string id;
  const syntax::Amendment* set_by = nullptr;
  std::shared_ptr<const DraftCell> before;
};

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

  /// Reads the table as it is printed.
  void read();
  /// A row's leading cells as keys.
  DraftLine read_line(std::size_t axis, std::span<const syntax::Cell> key_cells, Span span, char separator);
  DraftCell read_single(const syntax::Cell& cell, const Type& wanted, char separator) const;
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

/// Throws a Refusal past the limit on a table's cells.
void require_room(std::size_t cells, Span place);

/// Applies a table's amendments, oldest first. Throws a Refusal.
void amend_table(Grid& grid, const std::vector<const syntax::Amendment*>& edits);

}  // namespace adjutant
