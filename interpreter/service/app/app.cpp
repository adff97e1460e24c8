#include "service/app/app.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "render/document/markup.hpp"
#include "service/app/pack.hpp"

namespace adjutant::embedded {
// web/tools/phone.ts makes them.
std::string_view page_html(), offline_js(), manifest_json();
}  // namespace adjutant::embedded

namespace adjutant::web {
namespace {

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

std::string title_of(const Stack& stack) {
  const Layer& book = *std::find_if(stack.layers.begin(), stack.layers.end(),
                                    [](const Layer& layer) { return !layer.is_library; });
  const bool has_title = book.header() && !book.header()->title.empty();
  return has_title ? book.title() : std::string(split(book.path(), '/').back());
}

std::string page_of(const Game& game, const std::vector<std::string>& paths, const service::Storage& files,
                    std::string head) {
  return filled(parts().page, {{"title", report::escaped(title_of(game.stack()))},
                               {"head", std::move(head)},
                               {"pack", script_safe(pack_rules(paths, files))}});
}

}  // namespace

std::string app_page(const Game& game, const std::vector<std::string>& paths, const service::Storage& files) {
  return page_of(game, paths, files, "");
}

Site app_site(const Game& game, const std::vector<std::string>& paths, const service::Storage& files) {
  return site_of(page_of(game, paths, files, std::string(manifest_link)),
                 filled(parts().manifest, {{"name", report::Json(title_of(game.stack())).text()}}),
                 parts().offline);
}

}  // namespace adjutant::web
