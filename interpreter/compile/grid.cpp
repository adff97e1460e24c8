#include "compile/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "compile/cell_text.hpp"
#include "compile/cells.hpp"
#include "compile/distinct.hpp"
#include "grammar/rows.hpp"
#include "source/limits.hpp"
#include "source/text.hpp"

namespace adjutant {
namespace {

using syntax::Row;
using Cells = std::span<const syntax::Cell>;
using State = DraftCell::State;

void require_room(std::size_t cells, Span place) {
  if (cells > limits::table_cells)
    refuse(Code::limit, place, fmt::format("A table may have at most {} cells.", limits::table_cells));
}

/// Which rows of the printed table are its heading, and which its body.
class Layout {
public:
  explicit Layout(Grid& grid) : grid_(grid), written_(grid.written), key_count_(written_.by.size()) {
    for (const Row& row : written_.rows) {
      if (!is_markdown_rule(row)) rows_.push_back(&row);
    }
  }

  void read() {
    if (written_.across) {
      read_column_keys();
    } else {
      grid_.lines[1].push_back(grid_.read_line(1, {}, grid_.body.rule().origin.span, written_.separator));
      if (names_fields()) read_field_names();
      if (grid_.fields.empty() && opens_with_captions()) take_heading();
    }
    const std::size_t results = std::max(grid_.fields.size(), grid_.lines[1].size());
    require_room(rows_.size() * results, grid_.body.rule().origin.span);
    for (const Row* row : rows_) read_row(*row, results);
  }

private:
  Cells take_heading() {
    const Row& row = *rows_.front();
    rows_.erase(rows_.begin());
    for (const syntax::Cell& cell : Cells(row.cells).first(std::min(key_count_, row.cells.size())))
      grid_.captions.push_back(cell.text);
    return Cells(row.cells).subspan(grid_.captions.size());
  }

  void read_column_keys() {
    if (rows_.empty() || rows_.front()->cells.size() <= key_count_) {
      refuse(Code::type, rows_.empty() ? grid_.body.rule().origin.span : rows_.front()->span,
             fmt::format("With `across`, the first row holds the column keys, after {}.",
                         counted(key_count_, "caption cell")));
    }
    const Cells keys = take_heading();
    for (const syntax::Cell& key : keys) {
      if (&key == &keys.back() && folded(key.text) == folded(grid_.captions.front()) && !reads_as_key(key, 1))
        refuse_repeated_keys(key);
      grid_.lines[1].push_back(grid_.read_line(1, {&key, 1}, key.span, written_.separator));
    }
  }

  [[noreturn]] static void refuse_repeated_keys(const syntax::Cell& cell) {
    refuse(Code::type, cell.span, fmt::format("The key column is repeated here, at `{}`.", cell.text),
           "Printed charts do that to help the eye. Delete this last column.");
  }

  static syntax::Name field_name(const syntax::Cell& cell) {
    return {cell.text, replace_all(folded(cell.text), " ", "_"), cell.span};
  }

  bool names_fields() const {
    if (!grid_.type.is(Shape::record) || rows_.empty()) return false;
    const auto& cells = rows_.front()->cells;
    return cells.size() > key_count_ + 1 || grid_.type.record->find(field_name(cells.back()).key);
  }

  void read_field_names() {
    const Record& record = *grid_.type.record;
    Distinct names(grid_.body.rule().name);
    for (const syntax::Cell& cell : take_heading()) {
      const syntax::Name& name = names.add(grid_.fields.emplace_back(field_name(cell)));
      if (grid_.body.symbols.find_field(grid_.type, name)) continue;
      std::vector<std::string> known;
      for (const Field& field : record.fields) known.push_back(field.name);
      refuse(Code::type, cell.span,
             fmt::format("The first row names a field of `{}` over each result, and `{}` is not one.",
                         record.name, cell.text),
             fmt::format("Its fields are {}.", listed(known)));
    }
  }

  bool reads_as_key(const syntax::Cell& cell, std::size_t axis, std::size_t key = 0) const {
    try {
      read_key_cell(grid_.body.symbols, cell, grid_.axes[axis].keys[key], written_.separator);
      return true;
    } catch (const Refusal&) {
      return false;
    }
  }

  /// A row that reads as keys is never skipped, whatever stands under it.
  bool opens_with_captions() const {
    if (rows_.empty()) return false;
    const Row& row = *rows_.front();
    std::size_t keys_read = 0;
    for (std::size_t i = 0; i < std::min(key_count_, row.cells.size()); ++i)
      keys_read += reads_as_key(row.cells[i], 0, i) ? 1 : 0;
    if (&row != &written_.rows.back() && is_markdown_rule(*(&row + 1))) return keys_read < key_count_;
    const auto is_caption = [&](const syntax::Cell& cell) {
      const CellText text(grid_.body.symbols, cell, grid_.type, written_.separator);
      return cell.text.find_first_of("0123456789") == std::string::npos && cell.text != "?" &&
             text.text() != "n/a" && !text.single(text.text());
    };
    return written_.from && keys_read == 0 && std::all_of(row.cells.begin(), row.cells.end(), is_caption);
  }

  void check_shape(const Row& row, std::size_t results) const {
    const auto& cells = row.cells;
    const bool is_prose = std::all_of(cells.begin() + 1, cells.end(),
                                      [](const syntax::Cell& cell) { return cell.text.empty(); });
    if (is_prose && !cells[0].text.empty() && cells[0].text.find(' ') != std::string::npos &&
        !reads_as_key(cells[0], 0)) {
      refuse(Code::type, cells[0].span,
             fmt::format("`{}` looks like a note, not a row of the chart.", cells[0].text),
             "Delete it from the chart, and write what it says as a clause or a `note` in the rules.");
    }
    if (cells.size() == key_count_ + results) return;
    if (cells.size() == key_count_ + results + 1 && cells.back().text == cells.front().text)
      refuse_repeated_keys(cells.back());
    refuse(Code::type, row.span,
           fmt::format("This row has {}, but it needs {} and {}.", counted(cells.size(), "cell"),
                       counted(key_count_, "key"), counted(results, "result")),
           !written_.across && cells.size() > key_count_ + results
               ? "For a grid, say what its columns are for, with `across`."
               : "");
  }

  void read_row(const Row& row, std::size_t results) {
    check_shape(row, results);
    try {
      grid_.lines[0].push_back(
          grid_.read_line(0, Cells(row.cells).first(key_count_), row.span, written_.separator));
    } catch (Refusal& refusal) {
      if (grid_.lines[0].empty() && grid_.captions.empty()) {
        std::string& hint = refusal.diagnostics.front().hint;
        hint += fmt::format("{}If this row is captions, {}.", hint.empty() ? "" : " ",
                            written_.from ? "delete it" : "put `|---|---|` under it");
      }
      throw;
    }
    std::vector<DraftCell>& drafts = grid_.cells.emplace_back();
    const std::size_t width = std::max<std::size_t>(grid_.fields.size(), 1);
    for (std::size_t at = key_count_; at < row.cells.size(); at += width) {
      const Line& column = grid_.lines[1][drafts.size()].line;
      drafts.push_back(grid_.read_result(Cells(row.cells).subspan(at, width), written_.separator));
      for (const Line* line : {static_cast<const Line*>(&grid_.lines[0].back().line), &column}) {
        for (const KeyCell& key : line->keys) drafts.back().id += folded(key.text) + '|';
      }
    }
  }

  Grid& grid_;
  const syntax::Table& written_;
  std::size_t key_count_;
  std::vector<const Row*> rows_;
};

}  // namespace

void Grid::read() {
  Layout(*this).read();
}

DraftLine Grid::read_line(std::size_t axis, Cells key_cells, Span span, char separator) {
  Line line{.printed = printed_lines++, .origin = body.origin_of(span, {})};
  for (std::size_t i = 0; i < key_cells.size(); ++i)
    line.keys.push_back(read_key_cell(body.symbols, key_cells[i], axes[axis].keys[i], separator));
  return {std::move(line)};
}

DraftCell Grid::read_single(const syntax::Cell& cell, const Type& wanted, char separator) const {
  const Symbols& symbols = body.symbols;
  const CellText text(symbols, cell, wanted, separator);
  DraftCell draft{.state = State::value, .text = cell.text, .span = cell.span};
  const bool is_member = text.member(text.text()).has_value();
  if (!is_member && text.text() == "n/a") {
    draft.state = State::not_applicable;
  } else if (!is_member && text.text().find_first_not_of('-') == std::string::npos) {
    if (!written.dash) {
      text.refuse_cell(
          cell.text.empty() ? "This cell is empty." : "The table does not say what a dash means.",
          "Say `dash means …` after the table's keys. Or write `?` for what is not given, or `n/a` for what "
          "cannot arise.");
    }
    draft.expr = read_value_cell(symbols, as_cell(*written.dash), wanted);
  } else {
    draft.expr = read_value_cell(symbols, cell, wanted, separator);
    const syntax::Expr& expr = *draft.expr;
    const bool is_lone_word =
        expr.form == syntax::Form::name && !expr.is_bracketed && body.find_local(expr.name) == nullptr;
    if (is_lone_word && symbols.find_value(expr.name) == nullptr) text.refuse_unreadable("a value");
  }
  return draft;
}

DraftCell Grid::read_result(Cells result_cells, char separator) const {
  if (result_cells.size() != fields.size()) return read_single(result_cells[0], type, separator);

  const Span span{result_cells.front().span.file, result_cells.front().span.begin,
                  result_cells.back().span.end};
  DraftCell row{.field_texts = std::vector<std::string>(type.record->fields.size()), .span = span};
  syntax::Expr record{
      .form = syntax::Form::call, .span = span, .name = {type.record->name, folded(type.record->name), span}};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::size_t place = *type.record->find(fields[i].key);
    const DraftCell part = read_single(result_cells[i], type.record->fields[place].type, separator);
    if (i > 0 && part.state != row.state)
      refuse(Code::type, span, "`n/a` is for the whole row, or for none of it.");
    row.state = part.state;
    row.text += (i > 0 ? " | " : "") + part.text;
    row.field_texts[place] = part.text;
    if (part.expr)
      record.parts.push_back(syntax::make_expr(
          {.form = syntax::Form::setting, .span = part.span, .name = fields[i], .parts = {part.expr}}));
  }
  if (row.state == State::value) row.expr = make_expr(std::move(record));
  return row;
}

void Grid::insert(std::size_t axis, std::size_t at, DraftLine line, std::optional<std::size_t> copy_of) {
  require_room((lines[axis].size() + 1) * lines[1 - axis].size(), line.line.origin.span);
  const auto place = static_cast<std::ptrdiff_t>(at);
  lines[axis].insert(lines[axis].begin() + place, std::move(line));
  if (axis == 0) {
    cells.insert(cells.begin() + place,
                 copy_of ? std::vector(cells[*copy_of]) : std::vector<DraftCell>(lines[1].size()));
    return;
  }
  for (auto& row : cells) row.insert(row.begin() + place, copy_of ? DraftCell(row[*copy_of]) : DraftCell());
}

void Grid::rank_lines(std::size_t axis) {
  const std::vector<TableKey>& keys = axes[axis].keys;
  std::vector<std::vector<Number>> ranks;
  for (const DraftLine& draft : lines[axis]) {
    // All its `else` cells; those of them under exact keys; then for each threshold, whether and how near.
    std::vector<Number>& rank = ranks.emplace_back(2);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const KeyCell& cell = draft.line.keys[i];
      if (cell.is_else) rank[0] = rank[0] + 1;
      if (cell.is_else && keys[i].rounding == Rounding::none) rank[1] = rank[1] + 1;
      if (keys[i].rounding == Rounding::none) continue;
      rank.emplace_back(cell.threshold ? 0 : 1);
      rank.push_back(cell.threshold.value_or(0) * (keys[i].rounding == Rounding::down ? -1 : 1));
    }
  }
  const auto precedes = [&](std::size_t a, std::size_t b) {
    return std::lexicographical_compare(ranks[a].begin(), ranks[a].end(), ranks[b].begin(), ranks[b].end());
  };
  std::vector<std::size_t> order(ranks.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), precedes);
  for (std::size_t i = 0, tier = 0; i < order.size(); ++i) {
    if (i > 0 && precedes(order[i - 1], order[i])) ++tier;
    lines[axis][order[i]].line.tier = tier;
  }
}

}  // namespace adjutant
