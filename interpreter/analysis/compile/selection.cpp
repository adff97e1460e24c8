// An amendment reaches exactly the keys written. A printed row that covers more is split into the part that
// they name and the rest, so the table stays a grid. What only `else` matched gets a row of its own, which
// outranks the `else`. Rounded and shifted keys are never split, since there a line's place is its meaning.

#include "analysis/compile/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/cells.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using syntax::Amendment;

std::vector<syntax::Cell> parts_of(const syntax::Cell& brackets, std::size_t key_count) {
  if (key_count == 1) return {brackets};
  std::vector<syntax::Cell> parts;
  for (const std::string_view piece : split(brackets.text, ',')) {
    const std::string_view text = trimmed(piece);
    const std::size_t begin =
        brackets.span.begin +
        static_cast<std::size_t>((text.empty() ? piece : text).data() - brackets.text.data());
    parts.push_back({std::string(text), Span::of(*brackets.span.file, begin, begin + text.size())});
  }
  if (parts.size() <= key_count) return parts;
  refuse(
      Code::type, brackets.span,
      fmt::format("There are {} here, but the table has only {}.", counted(parts.size(), "key"), key_count),
      "Commas part the keys. For several values of one key, write a range, or an amendment for each.");
}

KeyCell read_selected_key(const Grid& grid, const syntax::Cell& cell, TableKey key) {
  if (key.rounding != Rounding::none) {
    try {
      const KeyCell point = read_key_cell(grid.body.symbols, cell, key);
      if (point.threshold && !point.admits.is_all())
        return {.admits = KeySet::only(*point.threshold), .text = cell.text};
    } catch (const Refusal&) {
      // It may still be a range, which names every line that it finds.
    }
    key.rounding = Rounding::none;
  }
  return read_key_cell(grid.body.symbols, cell, key);
}

/// Where the line is the one that the keys find.
std::vector<KeyBox> found_at(const std::vector<DraftLine>& lines, const Line& line,
                             const std::vector<KeyCell>& keys, const Axis& axis,
                             FunctionRef<bool(const DraftLine&)> counts) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].is_else && !line.keys[i].is_else) return {};
  }
  const auto shared = shared_by(admitted_by(line.keys), admitted_by(keys));
  if (!shared) return {};
  std::vector<KeyBox> boxes{*shared};
  bool can_be_outranked = false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    can_be_outranked =
        can_be_outranked ||
        (!keys[i].admits.is_all() && (line.keys[i].is_else || axis.keys[i].rounding != Rounding::none));
  }
  if (!can_be_outranked) return boxes;
  for (const DraftLine& other : lines) {
    if (!boxes.empty() && other.line.tier < line.tier && counts(other))
      boxes = outside(boxes, admitted_by(other.line.keys));
  }
  std::erase_if(boxes, [&](const KeyBox& box) {
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (box[i].tidied_for(axis.keys[i].node->type).empty()) return true;
    }
    return false;
  });
  return boxes;
}

/// A key under `any` is not looked at, so it is cut last, and only where the other keys are those amended.
std::vector<KeyBox> outside_sparing_any(const std::vector<KeyBox>& boxes, const KeyBox& cut,
                                        const KeyBox& whole) {
  KeyBox others = cut;
  for (std::size_t i = 0; i < cut.size(); ++i) others[i] = whole[i].is_all() ? whole[i] : cut[i];
  std::vector<KeyBox> rest = outside(boxes, others);
  for (const KeyBox& box : boxes) {
    const auto shared = shared_by(box, others);
    for (KeyBox& piece : shared ? outside({*shared}, cut) : std::vector<KeyBox>())
      rest.push_back(std::move(piece));
  }
  return rest;
}

class Splitter {
public:
  Splitter(const Axis& axis, const DraftLine& line, const std::vector<KeyCell>& keys)
      : axis_(axis), line_(line), keys_(keys) {}

  /// The lines that take this one's place, each with whether it is selected.
  std::vector<std::pair<DraftLine, bool>> split(std::vector<KeyBox> found) const {
    const KeyBox whole = admitted_by(line_.line.keys);
    std::vector<KeyBox> selected;
    std::vector<KeyBox> rest{whole};
    for (KeyBox& box : found) {
      for (std::size_t i = 0; i < box.size(); ++i) box[i] = splits(i) ? box[i] : whole[i];
      std::vector<KeyBox> fresh{box};
      for (const KeyBox& earlier : selected) fresh = outside(fresh, earlier);
      selected.insert(selected.end(), fresh.begin(), fresh.end());
      rest = outside_sparing_any(rest, box, whole);
    }
    std::vector<std::pair<DraftLine, bool>> pieces;
    for (const KeyBox& box : selected) add_piece(box, true, pieces);
    if (leaves_else()) {
      pieces.emplace_back(line_, false);
      return pieces;
    }
    for (const KeyBox& box : rest) add_piece(box, false, pieces);
    std::stable_sort(pieces.begin(), pieces.end(),
                     [](const auto& a, const auto& b) { return starts_lower(a.first.line, b.first.line); });
    return pieces;
  }

  bool leaves_else() const {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (splits(i) && line_.line.keys[i].is_else) return true;
    }
    return false;
  }

private:
  bool splits(std::size_t key) const {
    return axis_.shift == nullptr && axis_.keys[key].rounding == Rounding::none &&
           !keys_[key].admits.is_all();
  }

  static bool starts_lower(const Line& a, const Line& b) {
    for (std::size_t i = 0; i < a.keys.size(); ++i) {
      if (a.keys[i].admits == b.keys[i].admits) continue;
      return a.keys[i].admits.intervals().front().low < b.keys[i].admits.intervals().front().low;
    }
    return false;
  }

  void add_piece(const KeyBox& box, bool is_selected, std::vector<std::pair<DraftLine, bool>>& pieces) const {
    DraftLine piece = line_;
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (box[i] == piece.line.keys[i].admits) continue;
      const Type& type = axis_.keys[i].node->type;
      const KeySet keys = box[i].tidied_for(type);
      if (keys.empty()) return;
      piece.line.keys[i] = {.admits = keys, .text = to_text(keys, type)};
    }
    pieces.emplace_back(std::move(piece), is_selected);
  }

  const Axis& axis_;
  const DraftLine& line_;
  const std::vector<KeyCell>& keys_;
};

}  // namespace

KeyBox admitted_by(const std::vector<KeyCell>& keys) {
  KeyBox box;
  box.reserve(keys.size());
  for (const KeyCell& key : keys) box.push_back(key.admits);
  return box;
}

Selector select_by_cells(const Grid& grid, std::size_t axis, std::span<const syntax::Cell> key_cells) {
  Selector selector;
  selector[1 - axis].assign(grid.axes[1 - axis].keys.size(), {.admits = KeySet::all()});
  for (std::size_t i = 0; i < key_cells.size(); ++i)
    selector[axis].push_back(read_selected_key(grid, key_cells[i], grid.axes[axis].keys[i]));
  return selector;
}

Selector read_selector(const Grid& grid, const syntax::Cell& brackets, std::optional<std::size_t> only_axis) {
  Selector selector;
  std::vector<std::pair<const TableKey*, KeyCell*>> slots;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    selector[axis].assign(grid.axes[axis].keys.size(), {.admits = KeySet::all()});
    for (std::size_t i = 0; i < selector[axis].size() && only_axis.value_or(axis) == axis; ++i) {
      slots.emplace_back(&grid.axes[axis].keys[i], &selector[axis][i]);
    }
  }
  const std::vector<syntax::Cell> parts = parts_of(brackets, slots.size());
  // A member by itself may be of any key, if not of the first.
  const auto is_its_member = [&](const auto& slot) {
    return slot.first->node->type.kind && slot.first->node->type.kind->find(parts[0].text);
  };
  if (parts.size() == 1 && std::count_if(slots.begin(), slots.end(), is_its_member) == 1) {
    slots = {*std::find_if(slots.begin(), slots.end(), is_its_member)};
  }
  for (std::size_t i = 0; i < parts.size(); ++i)
    *slots[i].second = read_selected_key(grid, parts[i], *slots[i].first);
  return selector;
}

bool is_amended_by(const Grid& grid, const DraftLine& line, const Amendment& edit) {
  const Stack& stack = grid.body.symbols.stack();
  const auto is_beneath = [&](const Amendment& other) {
    return stack.sees(edit.span, other.span) && !stack.sees(other.span, edit.span);
  };
  return (line.added_by == nullptr || is_beneath(*line.added_by)) &&
         (line.removed_by == nullptr || !is_beneath(*line.removed_by));
}

std::vector<std::size_t> find_lines(Grid& grid, std::size_t axis, const std::vector<KeyCell>& keys,
                                    FunctionRef<bool(const DraftLine&)> counts) {
  grid.rank_lines(axis);
  const std::vector<DraftLine>& lines = grid.lines[axis];
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (counts(lines[i]) && !found_at(lines, lines[i].line, keys, grid.axes[axis], counts).empty())
      found.push_back(i);
  }
  return found;
}

std::vector<std::size_t> select_lines(Grid& grid, std::size_t axis, const std::vector<KeyCell>& keys,
                                      const Amendment& edit) {
  const auto counts = [&](const DraftLine& line) { return is_amended_by(grid, line, edit); };
  std::vector<DraftLine>& lines = grid.lines[axis];
  std::vector<std::pair<std::size_t, std::vector<std::pair<DraftLine, bool>>>> splits;
  for (const std::size_t i : find_lines(grid, axis, keys, counts)) {
    const Splitter splitter(grid.axes[axis], lines[i], keys);
    // A key that only `else` finds is not there to be removed.
    if (edit.verb == Amendment::Verb::remove && splitter.leaves_else()) continue;
    auto pieces = splitter.split(found_at(lines, lines[i].line, keys, grid.axes[axis], counts));
    if (!pieces.empty()) splits.emplace_back(i, std::move(pieces));
  }
  std::vector<std::size_t> selected;
  std::size_t inserted = 0;
  for (auto& split : splits) {
    const std::size_t first = split.first + inserted;
    for (std::size_t i = 0; i < split.second.size(); ++i) {
      if (i == 0) lines[first] = std::move(split.second[i].first);
      if (i > 0) grid.insert(axis, first + i, std::move(split.second[i].first), first);
      if (split.second[i].second) selected.push_back(first + i);
    }
    inserted += split.second.size() - 1;
  }
  return selected;
}

}  // namespace adjutant
