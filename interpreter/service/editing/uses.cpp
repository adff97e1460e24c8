#include "service/editing/uses.hpp"

#include <filesystem>
#include <map>

#include "base/source/text.hpp"
#include "service/editing/scanning.hpp"

namespace adjutant::editing {
namespace {

std::optional<Location> file_named_at(const Spot& spot) {
  for (const Word& word : words_in(line_around(*spot.file, spot.offset))) {
    if (word.sort != Word::Sort::quoted || spot.offset < word.span.begin || spot.offset > word.span.end)
      continue;
    const std::string written = replace_all(without_quotes(word.span).text(), "\\", "/");
    const auto beside = std::filesystem::path(spot.file->path()).parent_path() / written;
    for (const std::string& path : {normal_path(beside.generic_string()), written, written + ".rules"}) {
      if (const SourceFile* file = source_at(spot.game().stack(), path))
        return Location(Span::of(*file, 0, 0));
    }
  }
  return std::nullopt;
}

}  // namespace

void add_place(Places& places, Span place) {
  places.emplace(std::pair(place.file->path(), place.begin), place);
}

Family::Family(Session& session, const Spot& spot) : declared(spot.symbol()->declared) {
  const std::string& home = declared.file->path();
  paths = session.neighbours().layers_reaching(home);
  paths.insert(spot.layer->path);
  for (const std::string& path : paths) {
    const LoadedLayer& layer = layers.emplace_back(session.load(path));
    const SourceFile* file = layer.game ? source_at(layer.game->stack(), home) : nullptr;
    const IndexedSymbol* symbol = file != nullptr ? layer.index().at(*file, declared.begin) : nullptr;
    if (symbol == nullptr) continue;
    if (symbol->sort == IndexedSymbol::Sort::field) entries.push_back(symbol->entry);
    for (const Span place : symbol->uses) add_place(mentions, place);
    for (const Span place : symbol->amendments) add_place(mentions, place);
  }
}

std::optional<Location> definition(const Spot& spot) {
  const IndexedSymbol* symbol = spot.symbol();
  return symbol != nullptr ? Location(symbol->declared) : file_named_at(spot);
}

std::vector<Location> mentions(Session& session, const Spot& spot, bool with_declaration) {
  if (spot.symbol() == nullptr) return {};
  Family family(session, spot);
  if (with_declaration) add_place(family.mentions, family.declared);
  std::vector<Location> places;
  for (const auto& mention : family.mentions) places.emplace_back(mention.second);
  return places;
}

}  // namespace adjutant::editing
