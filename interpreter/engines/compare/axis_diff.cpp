#include "engines/compare/axis_diff.hpp"

#include <algorithm>
#include <range/v3/algorithm/contains.hpp>
#include <set>

#include "base/values/key_box.hpp"

namespace adjutant {
namespace {

constexpr std::size_t most_lines_compared = 3'000;

using Boxes = std::vector<KeyBox>;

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

Boxes outside_all(Boxes boxes, const Boxes& cuts) {
  for (auto cut = cuts.begin(); cut != cuts.end() && !boxes.empty(); ++cut) boxes = outside(boxes, *cut);
  return boxes;
}

std::vector<std::string> printed_keys(const Line& line) {
  std::vector<std::string> keys;
  keys.reserve(line.keys.size());
  for (const KeyCell& key : line.keys) keys.push_back(key.text);
  return keys;
}

/// All the keys that find just these lines of one version.
struct Patch {
  Lines lines;
  Boxes boxes;
  /// Its line, if that overlaps no other.
  const Line* whole = nullptr;
};

class AxisComparison {
public:
  AxisComparison(const Axis& before, const Axis& after) : before_(before), after_(after) {
    for (std::size_t i = 0; i < after.keys.size(); ++i)
      types_.push_back(merged_type(before.keys[i].node->type, after.keys[i].node->type));
  }

  std::optional<std::vector<Region>> regions() {
    const Boxes old_boxes = boxes_of(before_);
    const Boxes new_boxes = boxes_of(after_);
    const auto ranks_alike = [](const Line& a, const Line& b) { return a.tier == b.tier; };
    if (old_boxes == new_boxes &&
        std::equal(before_.lines.begin(), before_.lines.end(), after_.lines.begin(), ranks_alike)) {
      for (std::size_t i = 0; i < new_boxes.size(); ++i)
        regions_.push_back({printed_keys(after_.lines[i]), {i}, {i}});
      return std::move(regions_);
    }
    if (old_boxes.size() + new_boxes.size() > most_lines_compared) return std::nullopt;
    const auto old_patches = patches_of(before_, old_boxes);
    const auto new_patches = patches_of(after_, new_boxes);
    if (!old_patches || !new_patches) return std::nullopt;
    for (const Patch& now : *new_patches) {
      for (const Patch& then : *old_patches) add(both(then.boxes, now.boxes), then, now);
      add(outside_all(now.boxes, old_boxes), {}, now);
    }
    for (const Patch& then : *old_patches) add(outside_all(then.boxes, new_boxes), then, {});
    return std::move(regions_);
  }

private:
  Boxes boxes_of(const Axis& axis) const {
    Boxes boxes;
    for (const Line& line : axis.lines) {
      KeyBox& box = boxes.emplace_back();
      for (std::size_t i = 0; i < types_.size(); ++i)
        box.push_back(in_merged(line.keys[i].admits, axis.keys[i].node->type, types_[i]));
    }
    return boxes;
  }

  static Boxes both(const Boxes& a, const Boxes& b) {
    Boxes boxes;
    for (const KeyBox& one : a) {
      for (const KeyBox& other : b) {
        if (auto shared = shared_by(one, other)) boxes.push_back(std::move(*shared));
      }
    }
    return boxes;
  }

  /// It lies between two whole numbers, or two members.
  bool is_void(const KeyBox& box) const {
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (box[i].tidied_for(types_[i]).empty()) return true;
    }
    return false;
  }

  /// Nothing if the lines cut one another into too many.
  std::optional<std::vector<Patch>> patches_of(const Axis& axis, const Boxes& boxes) const {
    std::vector<Patch> patches;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      Patch own{{i}, {boxes[i]}, &axis.lines[i]};
      for (std::size_t other = 0; other < boxes.size() && axis.lines[i].tier > 0; ++other) {
        if (axis.lines[other].tier < axis.lines[i].tier) own.boxes = outside(own.boxes, boxes[other]);
      }
      for (std::size_t earlier = patches.size(); earlier-- > 0;) {
        Patch& other = patches[earlier];
        Boxes shared = both(other.boxes, own.boxes);
        std::erase_if(shared, [&](const KeyBox& box) { return is_void(box); });
        if (shared.empty()) continue;
        for (Patch* cut : {&own, &other}) *cut = {cut->lines, outside_all(cut->boxes, shared)};
        patches.push_back({other.lines, std::move(shared)});
        patches.back().lines.push_back(i);
      }
      patches.push_back(std::move(own));
      std::erase_if(patches, [](const Patch& patch) { return patch.boxes.empty(); });
      if (patches.size() > most_lines_compared) return std::nullopt;
    }
    return patches;
  }

  void add(const Boxes& boxes, const Patch& then, const Patch& now) {
    std::vector<Region> pieces;
    for (const KeyBox& box : boxes) {
      Region piece{{}, then.lines, now.lines};
      for (std::size_t i = 0; i < box.size(); ++i) piece.keys.push_back(to_text(box[i], types_[i]));
      if (!ranges::contains(piece.keys, std::string())) pieces.push_back(std::move(piece));
    }
    if (pieces.empty()) return;
    // A whole line goes by its printed keys.
    for (const Patch* patch : {&then, &now}) {
      if (patch->whole != nullptr && outside_all(patch->boxes, boxes).empty())
        pieces = {{printed_keys(*patch->whole), then.lines, now.lines}};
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

bool shifts_otherwise(const std::vector<Region>& regions) {
  std::set<std::pair<std::size_t, std::size_t>> moves;
  for (const Region& region : regions) {
    for (const std::size_t then : region.before) {
      for (const std::size_t now : region.after) moves.emplace(then, now);
    }
  }
  return std::adjacent_find(moves.begin(), moves.end(), [](const auto& a, const auto& b) {
           return a.first == b.first || a.second >= b.second;
         }) != moves.end();
}

}  // namespace

std::optional<AxisChange> diff_axis(const Axis& before, const Axis& after) {
  auto regions = have_like_keys(before, after) ? AxisComparison(before, after).regions() : std::nullopt;
  if (!regions) return std::nullopt;
  const bool has_other_shape =
      has_more_or_fewer_lines(before, after) || (after.shift != nullptr && shifts_otherwise(*regions));
  return AxisChange{std::move(*regions), has_other_shape};
}

}  // namespace adjutant
