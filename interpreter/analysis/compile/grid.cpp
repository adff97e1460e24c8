#include "analysis/compile/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/cells.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using Cells = std::span<const syntax::Cell>;
using State = DraftCell::State;

}  // namespace

void require_room(std::size_t cells, Span place) {
  if (cells > limits::table_cells)
    refuse(Code::limit, place, fmt::format("A table may have at most {} cells.", limits::table_cells));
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
