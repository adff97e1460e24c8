#include "engines/compare/cell_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/compare/axis_diff.hpp"

namespace adjutant {
namespace {

/// A constant goes by its value, so that `+1` is `1` and a dash is what it means.
std::string meaning_of(const Node& node, const Type& type) {
  if (node.op == Op::record) {
    std::string text;
    for (std::size_t i = 0; i < node.operands.size(); ++i)
      text += meaning_of(*node.operands[i], type.record->fields[i].type) + ',';
    return text;
  }
  return node.op == Op::constant ? folded(to_text(node.constant, node.type)) : "";
}

std::string meaning_of(const Cell* cell, const Type& type) {
  if (cell == nullptr || cell->value == nullptr) return cell != nullptr && cell->not_applicable ? "n/a" : "";
  if (cell->value->op == Op::constant) return meaning_of(*cell->value, type);
  std::string text = cell->field_texts.empty() ? cell->text : "";
  for (const std::string& field : cell->field_texts) text += field + '|';
  return replace_all(folded(plain(text)), " ", "") + meaning_of(*cell->value, type);
}

/// Equal for cells that work alike, however they were typed: as a row of fields, or through `previous`.
std::string node_text(const Node& node, std::vector<std::uint32_t>& items) {
  if (node.op == Op::constant) return to_text(node.type.without_limits()) + to_text(node.constant, node.type);
  if (node.op == Op::input) return folded(node.span.text());
  const auto item = std::find(items.begin(), items.end(), node.index);
  if (node.op == Op::local && item != items.end()) return fmt::format("item {}", item - items.begin());
  const Rule* rule = node.rule;
  // Only its words say what a `with` sets.
  const std::string name = rule == nullptr ? "" : folded(rule->is_made() ? node.span.text() : rule->name);
  std::string text = fmt::format("{} {} {} {}(", static_cast<int>(node.op), static_cast<int>(node.function),
                                 node.op == Op::each ? 0 : node.index, name);
  if (node.op == Op::each) items.push_back(node.index);
  for (const Node* operand : node.operands) text += node_text(*operand, items) + ',';
  if (node.op == Op::each) items.pop_back();
  return text + ')';
}

bool work_alike(const Cell* a, const Cell* b) {
  if (a == nullptr || b == nullptr || a->value == nullptr || b->value == nullptr) return false;
  std::vector<std::uint32_t> items;
  return node_text(*a->value, items) == node_text(*b->value, items);
}

std::string shown(const Cell* cell, const Type& type) {
  if (cell == nullptr) return {};
  const bool shows_value = cell->value != nullptr && cell->value->op == Op::constant &&
                           (cell->text.empty() || type.measure != Measure::none || type.record);
  return shows_value ? to_text(cell->value->constant, type, Style::for_people) : cell->text;
}

/// The cells where two regions meet, in one version. Where there is none, it is one null.
std::vector<const Cell*> cells_at(const Table& table, const Lines& rows, const Lines& columns) {
  std::vector<const Cell*> cells;
  for (const std::size_t row : rows) {
    for (const std::size_t column : columns) {
      const Cell& cell = table.cell(row, column);
      if (cell.value != nullptr || cell.not_applicable) cells.push_back(&cell);
    }
  }
  if (cells.empty()) cells.push_back(nullptr);
  return cells;
}

/// Those of `own` that say what none of `others` does.
std::vector<const Cell*> unmatched(std::vector<const Cell*> own, const Type& type,
                                   const std::vector<const Cell*>& others, const Type& other_type) {
  std::erase_if(own, [&](const Cell* cell) {
    return ranges::any_of(others,
                          [&](const Cell* other) { return are_same_cells(cell, type, other, other_type); });
  });
  return own;
}

std::optional<std::size_t> place_in(const Table& table, const Cell* cell) {
  return cell != nullptr ? std::optional(static_cast<std::size_t>(cell - table.cells.data())) : std::nullopt;
}

/// Where lines overlap, the keys find several cells. One that both versions have there is no change.
void list_changes(const Rule& before, const Rule& after, const Region& row, const Region& column,
                  std::vector<CellChange>& changes) {
  const std::vector<const Cell*> old_cells = cells_at(*before.table, row.before, column.before);
  const std::vector<const Cell*> new_cells = cells_at(*after.table, row.after, column.after);
  std::vector<const Cell*> gone = unmatched(old_cells, before.type, new_cells, after.type);
  if (gone.empty() && new_cells.size() == 1) return;
  std::vector<const Cell*> come = unmatched(new_cells, after.type, old_cells, before.type);
  const std::size_t count = std::max(gone.size(), come.size());
  gone.resize(count, gone.empty() ? old_cells.front() : gone.back());
  come.resize(count, come.empty() ? new_cells.front() : come.back());
  std::vector<std::string> keys = row.keys;
  keys.insert(keys.end(), column.keys.begin(), column.keys.end());
  for (std::size_t i = 0; i < count; ++i) {
    changes.push_back({keys, shown(gone[i], before.type), shown(come[i], after.type),
                       place_in(*before.table, gone[i]), place_in(*after.table, come[i])});
  }
}

}  // namespace

bool are_same_cells(const Cell* then, const Type& old_type, const Cell* now, const Type& type) {
  return meaning_of(then, old_type) == meaning_of(now, type) || work_alike(then, now);
}

TableChange diff_cells(const Rule& before, const Rule& after) {
  const std::optional<AxisChange> rows = diff_axis(before.table->rows, after.table->rows);
  const std::optional<AxisChange> columns = diff_axis(before.table->columns, after.table->columns);
  if (!rows || !columns) return {.has_other_shape = true};
  TableChange change{.has_other_shape = rows->has_other_shape || columns->has_other_shape};
  for (const Region& row : rows->regions) {
    for (const Region& column : columns->regions) list_changes(before, after, row, column, change.cells);
  }
  return change;
}

}  // namespace adjutant
