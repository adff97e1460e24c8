#include "engines/compare/cell_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/source/text.hpp"
#include "base/values/key_box.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

/// A key's type with the members of both versions, the new one's first.
Type merged_type(const Type& before, const Type& after) {
  if (!after.is(Shape::kind)) return before.is_whole ? after : before;
  std::vector<std::string> members = after.kind->members;
  for (const std::string& member : before.kind->members) {
    if (!after.kind->find(member)) members.push_back(member);
  }
  return Type::of(std::make_shared<const Kind>(after.kind->name, std::move(members), after.kind->ordered));
}

KeySet in_merged(const KeySet& keys, const Type& own, const Type& merged) {
  if (!own.is(Shape::kind) || keys.is_all()) return keys;
  std::vector<Interval> members;
  for (std::size_t i = 0; i < own.kind->members.size(); ++i) {
    const Number place = *merged.kind->find(own.kind->members[i]);
    if (keys.contains(i)) members.push_back({place, place});
  }
  return KeySet(std::move(members)).tidied_for(merged);
}

/// Keys, and the line that they find in each version.
struct Region {
  std::vector<std::string> keys;
  std::optional<std::size_t> before;
  std::optional<std::size_t> after;
};

class AxisComparison {
public:
  AxisComparison(const Axis& before, const Axis& after) : before_(before), after_(after) {
    for (std::size_t i = 0; i < after.keys.size(); ++i)
      types_.push_back(merged_type(before.keys[i].node->type, after.keys[i].node->type));
  }

  std::vector<Region> regions() {
    std::vector<KeyBox> old_boxes = boxes_of(before_);
    std::vector<KeyBox> new_boxes = boxes_of(after_);
    const auto ranks_alike = [](const Line& a, const Line& b) { return a.tier == b.tier; };
    if (old_boxes == new_boxes &&
        std::equal(before_.lines.begin(), before_.lines.end(), after_.lines.begin(), ranks_alike)) {
      for (std::size_t i = 0; i < new_boxes.size(); ++i) regions_.push_back({printed(after_.lines[i]), i, i});
      return std::move(regions_);
    }
    const Found old_found = found_by(before_, old_boxes);
    const Found new_found = found_by(after_, new_boxes);
    for (std::size_t now = 0; now < new_found.size(); ++now) {
      for (const std::size_t then : partners(now, old_boxes, new_boxes))
        add(both(old_found[then], new_found[now]), then, now, old_found, new_found);
      add(less(new_found[now], old_boxes), std::nullopt, now, old_found, new_found);
    }
    for (std::size_t then = 0; then < old_found.size(); ++then)
      add(less(old_found[then], new_boxes), then, std::nullopt, old_found, new_found);
    return std::move(regions_);
  }

private:
  /// For each line, the keys that find it.
  using Found = std::vector<std::vector<KeyBox>>;

  static std::vector<std::size_t> partners(std::size_t now, const std::vector<KeyBox>& old_boxes,
                                           const std::vector<KeyBox>& new_boxes) {
    std::vector<std::size_t> lines;
    for (std::size_t then = 0; then < old_boxes.size(); ++then) {
      if (shared_by(old_boxes[then], new_boxes[now])) lines.push_back(then);
    }
    return lines;
  }

  static std::vector<std::string> printed(const Line& line) {
    std::vector<std::string> keys;
    keys.reserve(line.keys.size());
    for (const KeyCell& key : line.keys) keys.push_back(key.text);
    return keys;
  }

  std::vector<KeyBox> boxes_of(const Axis& axis) const {
    std::vector<KeyBox> boxes;
    for (const Line& line : axis.lines) {
      KeyBox& box = boxes.emplace_back();
      for (std::size_t i = 0; i < types_.size(); ++i)
        box.push_back(in_merged(line.keys[i].admits, axis.keys[i].node->type, types_[i]));
    }
    return boxes;
  }

  static std::vector<KeyBox> less(std::vector<KeyBox> boxes, const std::vector<KeyBox>& cuts) {
    for (auto cut = cuts.begin(); cut != cuts.end() && !boxes.empty(); ++cut) boxes = outside(boxes, *cut);
    return boxes;
  }

  static std::vector<KeyBox> both(const std::vector<KeyBox>& a, const std::vector<KeyBox>& b) {
    std::vector<KeyBox> boxes;
    for (const KeyBox& one : a) {
      for (const KeyBox& other : b) {
        if (auto shared = shared_by(one, other)) boxes.push_back(std::move(*shared));
      }
    }
    return boxes;
  }

  static Found found_by(const Axis& axis, const std::vector<KeyBox>& boxes) {
    Found found;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      found.push_back({boxes[i]});
      for (std::size_t other = 0; other < boxes.size() && axis.lines[i].tier > 0; ++other) {
        if (axis.lines[other].tier < axis.lines[i].tier) found.back() = outside(found.back(), boxes[other]);
      }
    }
    return found;
  }

  void add(const std::vector<KeyBox>& boxes, std::optional<std::size_t> then, std::optional<std::size_t> now,
           const Found& old_found, const Found& new_found) {
    std::vector<Region> pieces;
    for (const KeyBox& box : boxes) {
      Region piece{{}, then, now};
      for (std::size_t i = 0; i < box.size(); ++i) piece.keys.push_back(to_text(box[i], types_[i]));
      if (std::none_of(piece.keys.begin(), piece.keys.end(),
                       [](const std::string& key) { return key.empty(); }))
        pieces.push_back(std::move(piece));
    }
    if (pieces.empty()) return;
    // A whole line goes by its printed keys.
    if (now && less(new_found[*now], boxes).empty()) {
      pieces = {{printed(after_.lines[*now]), then, now}};
    } else if (then && less(old_found[*then], boxes).empty()) {
      pieces = {{printed(before_.lines[*then]), then, now}};
    }
    regions_.insert(regions_.end(), pieces.begin(), pieces.end());
  }

  const Axis& before_;
  const Axis& after_;
  std::vector<Type> types_;
  std::vector<Region> regions_;
};

bool have_like_keys(const Axis& a, const Axis& b) {
  return std::equal(
      a.keys.begin(), a.keys.end(), b.keys.begin(), b.keys.end(), [](const TableKey& x, const TableKey& y) {
        return x.node->type.shape == y.node->type.shape && x.node->type.measure == y.node->type.measure;
      });
}

/// Such axes are compared line by line, however long they are.
bool have_same_lines(const Axis& a, const Axis& b) {
  const auto is_same_key = [](const TableKey& x, const TableKey& y) {
    return !x.node->type.kind || x.node->type.kind->members == y.node->type.kind->members;
  };
  const auto is_same_cell = [](const KeyCell& x, const KeyCell& y) { return x.admits == y.admits; };
  const auto is_same_line = [&](const Line& x, const Line& y) {
    return x.tier == y.tier && std::equal(x.keys.begin(), x.keys.end(), y.keys.begin(), is_same_cell);
  };
  return std::equal(a.keys.begin(), a.keys.end(), b.keys.begin(), is_same_key) &&
         std::equal(a.lines.begin(), a.lines.end(), b.lines.begin(), b.lines.end(), is_same_line);
}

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

/// A line that no key finds still matters: a shift can reach it, and it makes its key one that is needed.
bool has_more_or_fewer_lines(const Axis& before, const Axis& after) {
  const auto count = [](const Axis& axis) {
    std::set<std::size_t> printed;
    for (const Line& line : axis.lines) printed.insert(line.printed);
    return printed.size();
  };
  // The parts of a line that an amendment has split are no more lines, even once they are written out.
  return count(before) != count(after) && before.lines.size() != after.lines.size();
}

bool is_reordered(const Axis& axis, const std::vector<Region>& regions) {
  if (axis.shift == nullptr) return false;
  std::map<std::size_t, std::size_t> moves;
  for (const Region& region : regions) {
    if (region.before && region.after &&
        moves.emplace(*region.before, *region.after).first->second != *region.after)
      return true;
  }
  return std::adjacent_find(moves.begin(), moves.end(),
                            [](const auto& a, const auto& b) { return a.second >= b.second; }) != moves.end();
}

}  // namespace

bool are_same_cells(const Cell* then, const Type& old_type, const Cell* now, const Type& type) {
  return meaning_of(then, old_type) == meaning_of(now, type) || work_alike(then, now);
}

TableChange diff_cells(const Rule& before, const Rule& after) {
  const Table& old_table = *before.table;
  const Table& new_table = *after.table;
  constexpr std::size_t most_lines_compared = 3'000;
  const auto is_comparable = [](const Axis& a, const Axis& b) {
    return have_like_keys(a, b) &&
           (a.lines.size() + b.lines.size() <= most_lines_compared || have_same_lines(a, b));
  };
  if (!is_comparable(old_table.rows, new_table.rows) || !is_comparable(old_table.columns, new_table.columns))
    return {.has_other_shape = true};

  const std::vector<Region> rows = AxisComparison(old_table.rows, new_table.rows).regions();
  const std::vector<Region> columns = AxisComparison(old_table.columns, new_table.columns).regions();
  TableChange change{.has_other_shape = is_reordered(new_table.rows, rows) ||
                                        is_reordered(new_table.columns, columns) ||
                                        has_more_or_fewer_lines(old_table.rows, new_table.rows) ||
                                        has_more_or_fewer_lines(old_table.columns, new_table.columns)};
  for (const Region& row : rows) {
    for (const Region& column : columns) {
      const Cell* then = row.before && column.before ? &old_table.cell(*row.before, *column.before) : nullptr;
      const Cell* now = row.after && column.after ? &new_table.cell(*row.after, *column.after) : nullptr;
      if (are_same_cells(then, before.type, now, after.type)) continue;
      CellChange cell{row.keys, shown(then, before.type), shown(now, after.type)};
      if (then != nullptr) cell.old_place = static_cast<std::size_t>(then - old_table.cells.data());
      if (now != nullptr) cell.new_place = static_cast<std::size_t>(now - new_table.cells.data());
      cell.keys.insert(cell.keys.end(), column.keys.begin(), column.keys.end());
      change.cells.push_back(std::move(cell));
    }
  }
  return change;
}

}  // namespace adjutant
