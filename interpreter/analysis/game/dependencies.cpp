#include "analysis/game/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/compile/symbols.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

/// A roster's fields are drawn as the roster.
const syntax::Declaration* drawn_as(const Rule& rule) {
  return rule.roster != nullptr ? rule.roster : rule.written;
}

/// `is_chosen` is by Rule::id.
Dependencies dependencies_among(const Game& game, const std::vector<bool>& is_chosen) {
  std::unordered_map<const syntax::Declaration*, const Entry*> entries;
  for (const Entry& entry : game.rulebook().entries) entries.emplace(entry.declaration.get(), &entry);
  Dependencies result{.game = &game};
  std::unordered_map<const syntax::Declaration*, std::size_t> places;
  const auto place_of = [&](const syntax::Declaration* declaration) {
    const auto place = places.emplace(declaration, result.vertices.size());
    if (place.second) result.vertices.push_back({entries.at(declaration)});
    return place.first->second;
  };
  for (const auto& rule : game.graph().rules) {
    if (!is_chosen[rule->id] || rule->is_default()) continue;
    std::set<std::size_t> reads;
    const auto read_type = [&](const Type* type) {
      while (type->item) type = type->item.get();
      const syntax::Declaration* declaration = game.symbols().declaration_of(*type);
      if (declaration != nullptr && !changes_to(game, *entries.at(declaration)).empty())
        reads.insert(place_of(declaration));
    };
    read_type(&rule->type);
    for (const Field& parameter : rule->parameters) read_type(&parameter.type);
    if (rule->type.record) {
      for (const Field& field : rule->type.record->fields) read_type(&field.type);
    }
    for (const Rule* read : rule->reads) {
      if (is_chosen[read->id] && !read->is_default()) reads.insert(place_of(drawn_as(*read)));
    }
    const std::size_t place = place_of(drawn_as(*rule));
    std::vector<std::size_t>& all_reads = result.vertices[place].reads;
    reads.insert(all_reads.begin(), all_reads.end());
    reads.erase(place);
    all_reads.assign(reads.begin(), reads.end());
  }
  return result;
}

/// It does not go on into the library's own workings.
void choose_all_beneath(const Graph& graph, std::vector<bool>& is_chosen) {
  for (auto rule = graph.rules.rbegin(); rule != graph.rules.rend(); ++rule) {
    if (!is_chosen[(*rule)->id] || (*rule)->in_library) continue;
    for (const Rule* read : (*rule)->reads) is_chosen[read->id] = true;
  }
}

/// By Rule::id. A roster's name stands for all of its fields.
std::vector<bool> rules_called(const Graph& graph, std::string_view name) {
  const Rule* named = graph.find(name);
  const std::string key = folded(name);
  std::vector<bool> is_called;
  std::vector<std::string> names;
  for (const auto& rule : graph.rules) {
    const bool is_field = rule->roster != nullptr && folded(rule->roster->name.text) == key;
    is_called.push_back(named != nullptr ? rule.get() == named : is_field);
    names.push_back(rule->roster != nullptr ? rule->roster->name.text : rule->name);
  }
  if (std::find(is_called.begin(), is_called.end(), true) != is_called.end()) return is_called;
  const Rule* outer = graph.find(split(name, '.').front());
  refuse(Code::name, {}, fmt::format("These rules have no fact or rule called `{}`.", name),
         suggestion(outer != nullptr ? outer->name : name, names));
}

}  // namespace

Dependencies dependencies_of(const Game& game) {
  std::vector<bool> is_chosen;
  for (const auto& rule : game.graph().rules) is_chosen.push_back(!rule->in_library);
  choose_all_beneath(game.graph(), is_chosen);
  Dependencies result = dependencies_among(game, is_chosen);
  for (const Entry& entry : game.rulebook().removed) {
    if (entry.declaration->keyword < syntax::Keyword::example) result.vertices.push_back({&entry, true});
  }
  return result;
}

Dependencies dependencies_of(const Game& game, std::string_view name) {
  const Graph& graph = game.graph();
  std::vector<bool> is_beneath = rules_called(graph, name);
  std::vector<bool> is_chosen = is_beneath;
  choose_all_beneath(graph, is_beneath);
  for (const auto& rule : graph.rules) {
    const auto is_above = [&](const Rule* read) -> bool { return is_chosen[read->id]; };
    if (!rule->in_library && std::any_of(rule->reads.begin(), rule->reads.end(), is_above))
      is_chosen[rule->id] = true;
  }
  for (std::size_t id = 0; id < is_chosen.size(); ++id) is_chosen[id] = is_chosen[id] || is_beneath[id];
  return dependencies_among(game, is_chosen);
}

std::vector<const Revision*> changes_to(const Game& game, const Entry& entry) {
  std::vector<const Revision*> changes;
  for (const Revision& revision : entry.history) {
    if (!game.stack().layers[revision.layer].amends.empty()) changes.push_back(&revision);
  }
  return changes;
}

}  // namespace adjutant
