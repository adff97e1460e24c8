#include "render/report/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/report/listing.hpp"

namespace adjutant::report {
namespace {

using syntax::Keyword;
using Vertex = Dependencies::Vertex;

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
        fmt::format("\n{}: {} {}", game.stack().layers[change->layer].title(), verb_of(*change),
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

Json dependencies_json(const Dependencies& dependencies) {
  const Game& game = *dependencies.game;
  const auto change_json = [&](const Revision* change) {
    return Json::object()
        .set("layer", game.stack().layers[change->layer].title())
        .set("event", verb_of(*change))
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

}  // namespace adjutant::report
