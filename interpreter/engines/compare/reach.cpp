#include "engines/compare/reach.hpp"

#include <set>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

void note_names_in(const Type& type, std::set<std::string_view>& names) {
  if (type.kind) names.insert(type.kind->name);
  if (type.item) note_names_in(*type.item, names);
  if (!type.record || !names.insert(type.record->name).second) return;
  for (const Field& field : type.record->fields) note_names_in(field.type, names);
}

}  // namespace

std::optional<RosterCell> cell_of(const ClauseChange& change) {
  const std::size_t start = change.declaration.size() + 1;
  const std::size_t dot = change.id.rfind('.');
  if (!change.is_type || change.sort != ClauseChange::Sort::changed || change.keeps_working ||
      dot == std::string::npos || dot < start)
    return std::nullopt;
  return RosterCell{change.id.substr(start, dot - start), change.declaration + change.id.substr(dot)};
}

Reach::Reach(const Graph& before, const Graph& after, const std::vector<ClauseChange>& changes) {
  for (std::size_t place = 0; place < changes.size(); ++place) {
    const ClauseChange& change = changes[place];
    if (change.keeps_working) continue;
    const auto cell = cell_of(change);
    const bool is_column = change.is_type && change.id != change.declaration &&
                           (before.find(change.id) != nullptr || after.find(change.id) != nullptr);
    if (cell || is_column) {
      by_rule_[folded(cell ? cell->rule : change.id)].push_back(place);
    } else {
      (change.is_type ? by_type_ : by_rule_)[folded(change.declaration)].push_back(place);
    }
  }
}

const std::vector<std::size_t>& Reach::within(const Rule& rule) {
  const auto [known, is_new] = known_.try_emplace(&rule);
  std::vector<std::size_t>& places = known->second;
  if (!is_new || rule.in_library) return places;
  if (const auto own = by_rule_.find(folded(rule.name)); own != by_rule_.end()) places = own->second;
  if (by_type_.empty()) return places;
  std::set<std::string_view> types;
  for_each_node(rule, [&](const Node& node) { note_names_in(node.type, types); });
  for (const Field& parameter : rule.parameters) note_names_in(parameter.type, types);
  for (const std::string_view name : types) {
    if (const auto type = by_type_.find(folded(name)); type != by_type_.end())
      places.insert(places.end(), type->second.begin(), type->second.end());
  }
  return places;
}

std::vector<std::size_t> Reach::of(const Rule& old, const Rule& rule) {
  std::set<std::size_t> places;
  for (const Rule* version : {&old, &rule}) {
    for (const Rule* other : rules_beneath(*version)) {
      const std::vector<std::size_t>& own = within(*other);
      places.insert(own.begin(), own.end());
    }
  }
  return {places.begin(), places.end()};
}

}  // namespace adjutant
