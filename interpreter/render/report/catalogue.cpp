#include "render/report/catalogue.hpp"

#include <algorithm>
#include <map>

#include "analysis/layers/files.hpp"
#include "grammar/parser.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

constexpr std::string_view library_folder = "stdlib";
constexpr std::string_view extension = ".rules";

struct BundledFile {
  std::string path;
  syntax::File syntax;

  std::string title() const { return syntax.header ? syntax.header->title : std::string(); }
  std::string module_name() const { return path.substr(0, path.size() - extension.size()); }
  bool is_ruleset() const { return !syntax.header || syntax.header->amends.empty(); }
  std::vector<std::string> names() const {
    std::vector<std::string> names;
    for (const syntax::Declaration& declaration : syntax.declarations) {
      if (declaration.keyword <= syntax::Keyword::procedure) names.push_back(declaration.name.text);
    }
    return names;
  }
};

struct Catalogue {
  /// By folder, with each game's rulesets before its layers.
  std::map<std::string, std::vector<BundledFile>> games;
  std::vector<BundledFile> modules;
};

Catalogue read_catalogue() {
  Catalogue catalogue;
  for (const auto& [path, text] : bundled_files()) {
    if (!path.ends_with(extension)) continue;
    BundledFile file{std::string(path), syntax::parse_file(SourceFile::make(std::string(path), text))};
    const std::string folder(path.substr(0, path.find('/')));
    // A game's file without a header is a part that another one uses.
    if (folder == library_folder) {
      catalogue.modules.push_back(std::move(file));
    } else if (file.syntax.header) {
      catalogue.games[folder].push_back(std::move(file));
    }
  }
  for (auto& game : catalogue.games) {
    std::stable_partition(game.second.begin(), game.second.end(),
                          [](const BundledFile& file) { return file.is_ruleset(); });
  }
  return catalogue;
}

Json file_json(const BundledFile& file) {
  const syntax::Header& header = *file.syntax.header;
  return Json::object()
      .set("file", file.path)
      .set("sort", sort_of(header))
      .set("title", header.title)
      .set_if_any("description", header.words.description)
      .set_if_any("dated", header.date)
      .set("amends", Json::array(header.amends, [](const syntax::Name& path) { return path.text; }));
}

Json module_json(const BundledFile& file) {
  return Json::object()
      .set("name", file.module_name())
      .set("file", file.path)
      .set("title", file.title())
      .set("names", file.names());
}

}  // namespace

void write_catalogue(Page& page) {
  const Catalogue catalogue = read_catalogue();
  std::vector<Row> rows;
  for (const auto& [folder, files] : catalogue.games) {
    if (!rows.empty()) rows.push_back({Text()});
    for (const BundledFile& file : files) {
      rows.push_back({Text(file.path, Tone::code), Text(sort_of(file.syntax.header), Tone::faint),
                      Text(file.title(), file.is_ruleset() ? Tone::strong : Tone::plain)});
    }
  }
  page.line(Text("Games", Tone::strong) + ": give one of these to any command as its FILE, from any folder.");
  page.columns(rows, 2);

  rows.clear();
  for (const BundledFile& file : catalogue.modules) {
    Text names;
    for (const std::string& name : file.names()) names.then(Text(name, Tone::faint), ", ");
    rows.push_back({Text(file.module_name(), Tone::code), Text(file.title()).then(names, ": ")});
  }
  page.gap();
  page.line(Text("Standard library", Tone::strong) +
            prose(": bring a module into your rules with `use \"stdlib/NAME\"`."));
  page.columns(rows, 2);
}

Json catalogue_json() {
  const Catalogue catalogue = read_catalogue();
  const auto game_json = [](const auto& game) {
    return Json::object().set("name", game.first).set("files", Json::array(game.second, file_json));
  };
  return Json::object()
      .set("games", Json::array(catalogue.games, game_json))
      .set("modules", Json::array(catalogue.modules, module_json));
}

}  // namespace adjutant::report
