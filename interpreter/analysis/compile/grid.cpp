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

/// `E/1`, under `split by "/"`.
DraftCell read_split(const Grid& grid, const syntax::Cell& typed, char separator) {
  const Record& record = *grid.type.record;
  const std::string mark = plain(grid.written.split->text);
  const syntax::Cell cell = without_emphasis(grid.body.symbols, typed, grid.type, separator);
  const std::string text = plain(cell.text);
  CellReader reader = grid.reader();
  const auto is_call = [&](const std::string& words) {
    const std::size_t opening = words.find('(');
    return opening != std::string::npos &&
           grid.body.symbols.names_record({.key = folded(words.substr(0, opening)), .span = cell.span},
                                          grid.type);
  };
  const auto is_whole_record = [&](const std::string& words) {
    return words.find(mark) != std::string::npos || is_call(words);
  };
  const syntax::Meaning* meaning = reader.meaning_of(cell);
  const syntax::Expr* meant = meaning != nullptr       ? meaning->value.get()
                              : is_dash_or_blank(text) ? reader.dash
                                                       : nullptr;
  if (meant != nullptr && is_whole_record(as_cell(*meant).text) && meant->span != cell.span) {
    DraftCell draft = read_split(grid, as_cell(*meant), '|');
    return {.state = draft.state, .expr = std::move(draft.expr), .text = cell.text, .span = cell.span};
  }
  const std::string key = folded(text);
  const auto is_first_member = [&] {
    return CellText(grid.body.symbols, cell, record.fields[0].type, separator).member(key);
  };
  if (key == "?" || key == "n/a" || key == "previous" || is_call(key) || key.starts_with("if ") ||
      (reader.is_declared(cell) && !is_first_member()) || (reader.dash == nullptr && is_dash_or_blank(text)))
    return reader.read(cell, grid.type, separator);
  CellText(grid.body.symbols, cell, grid.type, separator).refuse_if_misleading("a value");

  std::vector<std::string> parts;
  const std::string marked = replace_all(text, mark, "\n");
  for (const std::string_view part : split(marked, '\n')) parts.emplace_back(trimmed(part));
  if (is_dash_or_blank(text) && mark != "-") parts.resize(record.fields.size());
  const std::vector<syntax::Slot>& slots = grid.body.symbols.declaration_of(grid.type)->fields;
  const auto is_needed = [](const syntax::Slot& slot) { return !slot.usual; };
  if (parts.size() > slots.size() ||
      std::any_of(slots.begin() + static_cast<std::ptrdiff_t>(parts.size()), slots.end(), is_needed)) {
    std::string pattern;
    for (const Field& field : record.fields) pattern += (pattern.empty() ? "" : mark) + field.name;
    refuse(Code::type, cell.span,
           fmt::format("`{}` has {}, but `{}` has {}.", cell.text, counted(parts.size(), "part"), record.name,
                       counted(slots.size(), "field")),
           fmt::format("A cell here is `{}`. Only fields with a default may be left off its end.", pattern));
  }
  if (reader.dash != nullptr && is_whole_record(as_cell(*reader.dash).text)) reader.dash = nullptr;
  syntax::Expr call = record_call(record, cell.span);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool takes_default = slots[i].usual && reader.dash == nullptr && is_dash_or_blank(parts[i]);
    if (takes_default) continue;
    const DraftCell part = reader.read({parts[i], cell.span}, record.fields[i].type, separator);
    if (!part.expr) refuse(Code::type, cell.span, "`n/a` is for the whole cell, and not for one part.");
    call.parts.push_back(field_setting(slots[i].name, part.expr));
  }
  return {.state = State::value,
          .expr = make_expr(std::move(call)),
          .text = grid.body.symbols.book.respelling.of(cell.text, cell.span),
          .span = cell.span};
}

}  // namespace

syntax::Expr record_call(const Record& record, Span span) {
  // The name has no place, since the cell's own layer may know the record only by an older one.
  return {.form = syntax::Form::call, .span = span, .name = {record.name, folded(record.name)}};
}

syntax::ExprPtr field_setting(const syntax::Name& field, const syntax::ExprPtr& value) {
  return syntax::make_expr(
      {.form = syntax::Form::setting, .span = value->span, .name = field, .parts = {value}});
}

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

DraftCell Grid::read_single(const syntax::Cell& cell, char separator) const {
  return written.split ? read_split(*this, cell, separator) : reader().read(cell, type, separator);
}

DraftCell Grid::read_result(Cells result_cells, char separator) const {
  if (result_cells.size() != fields.size()) return read_single(result_cells[0], separator);

  const Span span{result_cells.front().span.file, result_cells.front().span.begin,
                  result_cells.back().span.end};
  DraftCell row{.field_texts = std::vector<std::string>(type.record->fields.size()), .span = span};
  syntax::Expr record = record_call(*type.record, span);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::size_t place = *type.record->find(fields[i].key);
    const DraftCell part = reader().read(result_cells[i], type.record->fields[place].type, separator);
    if (i > 0 && part.state != row.state)
      refuse(Code::type, span, "`n/a` is for the whole row, or for none of it.");
    row.state = part.state;
    row.text += (i > 0 ? " | " : "") + part.text;
    row.field_texts[place] = part.text;
    if (part.expr) record.parts.push_back(field_setting(fields[i], part.expr));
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

void Grid::check_open_ends(bool is_amended) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (std::size_t key = 0; key < axes[axis].keys.size(); ++key) {
      const bool is_down = axes[axis].keys[key].rounding == Rounding::down;
      for (DraftLine& line : lines[axis]) {
        KeyCell& own = line.line.keys[key];
        const std::optional<Number> edge = own.is_else           ? own.stops_at
                                           : own.admits.is_all() ? own.threshold
                                                                 : std::nullopt;
        if (!edge || line.removed_by != nullptr) continue;
        const KeyCell* last = nullptr;
        for (const DraftLine& other : lines[axis]) {
          const KeyCell& cell = other.line.keys[key];
          bool is_rival = cell.threshold && other.removed_by == nullptr;
          for (std::size_t i = 0; i < other.line.keys.size() && is_rival; ++i)
            is_rival = i == key || !(other.line.keys[i].admits & line.line.keys[i].admits).empty();
          if (is_rival && (last == nullptr || (*cell.threshold < *last->threshold) == is_down)) last = &cell;
        }
        if (last == nullptr || last->threshold == edge) continue;
        if (is_amended && own.is_else) {
          own = {.admits = KeySet::all(), .is_else = true, .text = "else"};
          continue;
        }
        refuse(
            Code::type, line.line.origin.span,
            fmt::format("`{}` is read as all that lies {} the thresholds, but the {} of them is `{}`.",
                        own.text, is_down ? "beneath" : "above", is_down ? "lowest" : "highest", last->text),
            "Only the outermost may be left open. Write the others as plain thresholds.");
      }
    }
  }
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
