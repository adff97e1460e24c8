#include "service/author/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "analysis/compile/symbols.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/report/listing.hpp"

namespace adjutant::author {
namespace {

using syntax::Keyword;
using Vertex = Dependencies::Vertex;

/// What errata and variants did to it.
std::vector<const Revision*> changes_to(const Game& game, const Entry& entry) {
  std::vector<const Revision*> changes;
  for (const Revision& revision : entry.history) {
    if (!game.stack().layers[revision.layer].amends.empty()) changes.push_back(&revision);
  }
  return changes;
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
      if (is_chosen[read->id] && !read->is_default()) reads.insert(place_of(read->written));
    }
    const std::size_t place = place_of(rule->written);
    result.vertices[place].reads.assign(reads.begin(), reads.end());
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

/// A type, or a name of the library, may be spelt as one of the rules' own values is.
std::string id_of(const Vertex& vertex) {
  const syntax::Declaration& declaration = *vertex.entry->declaration;
  return fmt::format("{}{}{}", vertex.entry->in_library ? "stdlib/" : "",
                     declaration.is_type() ? fmt::format("{} ", to_text(declaration.keyword)) : "",
                     declaration.name.text);
}

std::string dot_quoted(std::string_view text) {
  std::string escaped = replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\"");
  return '"' + replace_all(replace_all(escaped, "&", "&amp;"), "\n", "\\n") + '"';
}

std::string_view dot_shape(Keyword keyword) {
  if (keyword <= Keyword::record) return "tab";
  if (keyword <= Keyword::option) return "ellipse";
  if (keyword == Keyword::roll) return "hexagon";
  return keyword >= Keyword::assume ? "note" : "box";
}

/// Pale, and apart for those who confuse red with green. The label names the layer as well.
std::string_view layer_colour(const Game& game, std::size_t layer) {
  constexpr std::array<std::string_view, 6> colours{"#ffe2a8", "#bfe3f7", "#bde8d6",
                                                    "#f0cfe2", "#f7f2b0", "#d9d2f0"};
  const auto& layers = game.stack().layers;
  const auto earlier = std::count_if(layers.begin(), layers.begin() + static_cast<std::ptrdiff_t>(layer),
                                     [](const Layer& other) { return !other.amends.empty(); });
  return colours[static_cast<std::size_t>(earlier) % colours.size()];
}

std::string dot_vertex(const Game& game, const Vertex& vertex) {
  constexpr std::size_t most_changes_shown = 6;
  const syntax::Declaration& declaration = *vertex.entry->declaration;
  std::string label = fmt::format("{} {}", to_text(declaration.keyword), declaration.name.text);
  if (vertex.entry->in_library) label += "\n(standard library)";
  const std::vector<const Revision*> changes = changes_to(game, *vertex.entry);
  std::vector<std::string> lines;
  for (const Revision* change : changes) {
    const std::size_t dot = change->id.find('.');
    std::string line =
        fmt::format("\n{}: {} {}", game.stack().layers[change->layer].title(), report::verb_of(*change),
                    dot == std::string::npos ? "it" : change->id.substr(dot + 1));
    if (lines.empty() || lines.back() != line) lines.push_back(std::move(line));
  }
  for (std::size_t i = 0; i < std::min(lines.size(), most_changes_shown); ++i) label += lines[i];
  if (lines.size() > most_changes_shown)
    label += fmt::format("\nand {} more", lines.size() - most_changes_shown);
  const std::string fill = changes.empty() ? ""
                                           : fmt::format(R"(, style="filled{}", fillcolor="{}")",
                                                         vertex.is_removed ? ",dashed" : "",
                                                         layer_colour(game, changes.back()->layer));
  return fmt::format("  {} [label={}, shape={}{}];\n", dot_quoted(id_of(vertex)), dot_quoted(label),
                     dot_shape(declaration.keyword), fill);
}

}  // namespace

Dependencies dependencies_of(const Game& game) {
  std::vector<bool> is_chosen;
  for (const auto& rule : game.graph().rules) is_chosen.push_back(!rule->in_library);
  choose_all_beneath(game.graph(), is_chosen);
  Dependencies result = dependencies_among(game, is_chosen);
  for (const Entry& entry : game.rulebook().removed) {
    if (entry.declaration->keyword < Keyword::example) result.vertices.push_back({&entry, true});
  }
  return result;
}

Dependencies dependencies_of(const Game& game, std::string_view name) {
  const Graph& graph = game.graph();
  const Rule* chosen = graph.find(name);
  if (chosen == nullptr) {
    std::vector<std::string> names;
    for (const auto& rule : graph.rules) names.push_back(rule->name);
    const Rule* outer = graph.find(split(name, '.').front());
    refuse(Code::name, {}, fmt::format("These rules have no fact or rule called `{}`.", name),
           suggestion(outer != nullptr ? outer->name : name, names));
  }
  std::vector<bool> is_beneath(graph.rules.size());
  is_beneath[chosen->id] = true;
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

std::string to_dot(const Dependencies& dependencies) {
  const Game& game = *dependencies.game;
  std::string text =
      fmt::format("digraph {} {{\n  rankdir=LR;\n  node [fontname=\"Helvetica\", fontsize=11];\n",
                  dot_quoted(game.stack().layers[game.stack().roots.front()].title()));
  for (const Vertex& vertex : dependencies.vertices) text += dot_vertex(game, vertex);
  for (const Vertex& vertex : dependencies.vertices) {
    for (const std::size_t read : vertex.reads)
      text += fmt::format("  {} -> {};\n", dot_quoted(id_of(dependencies.vertices[read])),
                          dot_quoted(id_of(vertex)));
  }
  return text + "}\n";
}

report::Json dependencies_json(const Dependencies& dependencies) {
  using report::Json;
  const Game& game = *dependencies.game;
  const auto change_json = [&](const Revision* change) {
    return Json::object()
        .set("layer", game.stack().layers[change->layer].title())
        .set("event", report::verb_of(*change))
        .set("id", change->id);
  };
  const auto vertex_json = [&](const Vertex& vertex) {
    return Json::object()
        .set("id", id_of(vertex))
        .set("keyword", to_text(vertex.entry->declaration->keyword))
        .set("reads",
             Json::array(vertex.reads, [&](std::size_t read) { return id_of(dependencies.vertices[read]); }))
        .set("changes", Json::array(changes_to(game, *vertex.entry), change_json));
  };
  return Json::object()
      .set("nodes", Json::array(dependencies.vertices, vertex_json))
      .set("dot", to_dot(dependencies));
}

}  // namespace adjutant::author
