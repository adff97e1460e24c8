#include "service/app/app.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "render/document/markup.hpp"
#include "service/app/pack.hpp"

namespace adjutant::embedded {
// web/tools/phone.ts makes them.
std::string_view page_html(), offline_js(), manifest_json();
}  // namespace adjutant::embedded

namespace adjutant::web {
namespace {

using Slots = std::map<std::string_view, std::string>;

struct Parts {
  std::string_view page;
  std::string_view offline;
  std::string_view manifest;
};

Parts parts() {
#ifdef ADJUTANT_HAS_ENGINE
  return {embedded::page_html(), embedded::offline_js(), embedded::manifest_json()};
#else
  refuse(Code::usage, {}, "This copy of Adjutant was built without the engine that a phone page holds.",
         "In a checkout, `./run app FILE -o PAGE` installs Emscripten and builds the engine.\n"
         "With CMake alone, install Emscripten, run `npm ci` in interpreter/web, and configure with "
         "`-DADJUTANT_ENGINE=ON`.");
#endif
}

/// In one pass, so that nothing which fills a `{{slot:name}}` is taken for another.
std::string filled(std::string_view form, const Slots& slots) {
  constexpr std::string_view opening = "{{slot:";
  std::string page;
  for (auto open = form.find(opening); open != std::string_view::npos; open = form.find(opening)) {
    const std::size_t name = open + opening.size();
    const std::size_t close = form.find("}}", name);
    page.append(form.substr(0, open)).append(slots.at(form.substr(name, close - name)));
    form.remove_prefix(close + 2);
  }
  return page.append(form);
}

std::string title_of(const Stack& stack) {
  const Layer& book = *std::find_if(stack.layers.begin(), stack.layers.end(),
                                    [](const Layer& layer) { return !layer.is_library; });
  const bool has_title = book.header() && !book.header()->title.empty();
  return has_title ? book.title() : std::string(split(book.path(), '/').back());
}

std::string page_of(const Game& game, const std::vector<std::string>& paths, const service::Storage& files,
                    std::string head) {
  // Only a `<` can end a script element, and JSON has one only inside a string.
  return filled(parts().page, {{"title", report::escaped(title_of(game.stack()))},
                               {"head", std::move(head)},
                               {"pack", replace_all(pack_rules(paths, files).text(), "<", "\\u003c")}});
}

}  // namespace

std::string app_page(const Game& game, const std::vector<std::string>& paths, const service::Storage& files) {
  return page_of(game, paths, files, "");
}

std::map<std::string, std::string> app_site(const Game& game, const std::vector<std::string>& paths,
                                            const service::Storage& files) {
  const std::string page = page_of(game, paths, files, R"(<link rel="manifest" href="manifest.json">)");
  return {
      {"index.html", page},
      {"manifest.json", filled(parts().manifest, {{"name", report::Json(title_of(game.stack())).text()}})},
      {"offline.js", filled(parts().offline, {{"stamp", fmt::format("{:016x}", hash_text(page))}})}};
}

}  // namespace adjutant::web
