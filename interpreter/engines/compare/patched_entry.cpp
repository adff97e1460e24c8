#include "engines/compare/patched_entry.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

using syntax::Clause;
using syntax::Declaration;
using syntax::Name;
using syntax::Slot;
using Ids = std::set<std::string>;

const Name& name_of(const Name& member) {
  return member;
}
template <class Part>
const Name& name_of(const Part& part) {
  return part.name;
}

/// Text from either version may mention it, so it must answer to every name that it has had.
const Name& fuller_name(const Name& before, const Name& after) {
  return after.names ? after : before;
}

class Patcher {
public:
  explicit Patcher(const Ids& taken) : taken_(taken) {}

  /// In the order of the version that `id` is taken from, with each other part after its own neighbour.
  template <class Part>
  std::vector<Part> parts(const std::vector<Part>& before, const std::vector<Part>& after,
                          const std::string& id) const {
    const bool leads_new = taken_.contains(id);
    const std::vector<Part>& others = leads_new ? before : after;
    const auto id_of = [&](const Part& part) { return id + '.' + folded(name_of(part).text); };
    std::unordered_map<std::string_view, const Part*> unpaired;
    for (const Part& other : others) unpaired.emplace(name_of(other).key, &other);
    std::vector<Part> kept;
    for (const Part& part : leads_new ? after : before) {
      if (const auto twin = unpaired.extract(name_of(part).key)) {
        kept.push_back(leads_new ? mixed(*twin.mapped(), part, id_of(part))
                                 : mixed(part, *twin.mapped(), id_of(part)));
      } else if (taken_.contains(id_of(part)) == leads_new) {
        kept.push_back(part);
      }
    }
    const Part* neighbour = nullptr;
    for (const Part& other : others) {
      const bool is_own = unpaired.contains(name_of(other).key);
      if (is_own && taken_.contains(id_of(other)) == leads_new) continue;
      if (is_own) {
        const auto is_neighbour = [&](const Part& part) {
          return name_of(part).key == name_of(*neighbour).key;
        };
        kept.insert(
            neighbour != nullptr ? std::find_if(kept.begin(), kept.end(), is_neighbour) + 1 : kept.begin(),
            other);
      }
      neighbour = &other;
    }
    return kept;
  }

private:
  static Name mixed(const Name& before, const Name& after, const std::string& /*id*/) {
    return fuller_name(before, after);
  }

  Slot mixed(const Slot& before, const Slot& after, const std::string& id) const {
    Slot field = taken_.contains(id) ? after : before;
    field.name = fuller_name(before.name, after.name);
    return field;
  }

  Clause mixed(const Clause& before, const Clause& after, const std::string& id) const {
    Clause clause = taken_.contains(id) ? after : before;
    clause.name = fuller_name(before.name, after.name);
    if (before.is_group() && after.is_group()) clause.members = parts(before.members, after.members, id);
    return clause;
  }

  const Ids& taken_;
};

/// The cells of a roster that are read from the new version's rows.
class NewCells {
public:
  NewCells(const Declaration& before, const Declaration& after, const Ids& taken) {
    for (const Name& member : before.members) old_members_.insert(member.key);
    for (const Slot& field : before.fields) old_fields_.insert(field.name.key);
    for (const Slot& field : after.fields)
      has_new_fields_ = has_new_fields_ || !old_fields_.contains(field.name.key);
    for (const Name& member : after.members) {
      std::unordered_set<std::string>& fields = taken_[member.key];
      const std::string start = folded(after.name.text + '.' + member.text + '.');
      for (auto id = taken.lower_bound(start); id != taken.end() && id->starts_with(start); ++id)
        fields.insert(id->substr(start.size()));
    }
  }

  bool has(const std::string& member, const std::string& field) const {
    const auto known = taken_.find(member);
    return known != taken_.end() &&
           (known->second.contains(field) || !old_members_.contains(member) || !old_fields_.contains(field));
  }

  /// It says no where it does not know the name.
  bool has_none(const std::string& member) const {
    const auto known = taken_.find(member);
    return !has_new_fields_ && known != taken_.end() && known->second.empty() &&
           old_members_.contains(member);
  }

private:
  bool has_new_fields_ = false;
  std::unordered_set<std::string> old_members_;
  std::unordered_set<std::string> old_fields_;
  /// For each member of the new version.
  std::unordered_map<std::string, std::unordered_set<std::string>> taken_;
};

std::vector<std::shared_ptr<const RosterEdit>> patched_rows(const Entry& before, const Entry& after,
                                                            const Ids& taken) {
  const auto cells = std::make_shared<const NewCells>(*before.declaration, *after.declaration, taken);
  std::vector<std::shared_ptr<const RosterEdit>> edits;
  for (const bool is_new : {false, true}) {
    for (const auto& edit : (is_new ? after : before).roster_edits) {
      auto confined = std::make_shared<RosterEdit>(*edit);
      if (is_new)
        std::erase_if(confined->rows,
                      [&](const RosterEdit::Row& row) { return cells->has_none(row.member.key); });
      confined->reaches = [cells, is_new](const std::string& member, const std::string& field) {
        return cells->has(member, field) == is_new;
      };
      edits.push_back(std::move(confined));
    }
  }
  return edits;
}

}  // namespace

Entry patched_entry(const Entry& before, const Entry& after, const Ids& taken) {
  const Declaration& old = *before.declaration;
  const Declaration& now = *after.declaration;
  const std::string id = folded(now.name.text);
  Entry entry = taken.contains(id) ? after : before;
  auto declaration = std::make_shared<Declaration>(*entry.declaration);
  declaration->name = fuller_name(old.name, now.name);
  const Patcher patcher(taken);
  if (old.is_block() && now.is_block()) {
    declaration->clauses = patcher.parts(old.clauses, now.clauses, id);
    entry.removed_amounts = after.removed_amounts;
    entry.removed_amounts.insert(entry.removed_amounts.end(), before.removed_amounts.begin(),
                                 before.removed_amounts.end());
  }
  if (old.is_type() && old.keyword == now.keyword) {
    declaration->members = patcher.parts(old.members, now.members, id);
    declaration->fields = patcher.parts(old.fields, now.fields, id);
    entry.roster_edits = patched_rows(before, after, taken);
  }
  entry.declaration = std::move(declaration);
  return entry;
}

}  // namespace adjutant
