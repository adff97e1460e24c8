#include "service/app/app.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/game/game.hpp"
#include "base/source/text.hpp"
#include "render/sheet/html.hpp"
#include "service/app/pack.hpp"

namespace adjutant::embedded {
// The files of page/, and then those that engine/ holds or builds.
std::string_view app_html(), app_css();
std::string_view controls_js(), dom_js(), main_js(), odds_js(), picker_js(), ruling_js(), situation_js(),
    umpire_js();
std::string_view worker_js(), engine_js(), engine_base64();
}  // namespace adjutant::embedded

namespace adjutant::web {
namespace {

using Slots = std::map<std::string_view, std::string>;

Slots engine_slots() {
#ifdef ADJUTANT_HAS_ENGINE
  return {{"worker", std::string(embedded::engine_js()).append(embedded::worker_js())},
          {"engine", std::string(embedded::engine_base64())}};
#else
  refuse(Code::usage, {}, "This copy of Adjutant was built without the engine that a phone page holds.",
         "In a checkout, `./run app FILE -o PAGE` installs Emscripten and builds the engine.\n"
         "With CMake alone, install Emscripten and configure with `-DADJUTANT_ENGINE=ON`.");
#endif
}

/// Only a `<` can end a script element, and JSON has one only inside a string.
std::string in_script(const report::Json& json) {
  return replace_all(json.text(), "<", "\\u003c");
}

/// The page's modules import one another by name, and this gives each name its text.
report::Json import_map() {
  using namespace embedded;
  const std::map<std::string, std::string_view> modules{
      {"controls", controls_js()},   {"dom", dom_js()},       {"main", main_js()},
      {"odds", odds_js()},           {"picker", picker_js()}, {"ruling", ruling_js()},
      {"situation", situation_js()}, {"umpire", umpire_js()}};
  report::Json imports = report::Json::object();
  for (const auto& module : modules) {
    std::string address = "data:text/javascript;charset=utf-8,";
    for (const char c : module.second)
      address +=
          c == '%' || c == '#' || c == '\n' ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
    imports.set("app/" + module.first + ".js", address);
  }
  return report::Json::object().set("imports", imports);
}

/// In one pass, so that nothing which fills a `{{slot}}` is taken for another.
std::string filled(std::string_view form, const Slots& slots) {
  std::string page;
  for (auto open = form.find("{{"); open != std::string_view::npos; open = form.find("{{")) {
    const std::size_t close = form.find("}}", open);
    page.append(form.substr(0, open)).append(slots.at(form.substr(open + 2, close - open - 2)));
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

}  // namespace

std::string app_page(const Game& game, const std::vector<std::string>& paths, const service::Storage& files) {
  Slots slots = engine_slots();
  slots["title"] = sheet::escaped(title_of(game.stack()));
  slots["style"] = embedded::app_css();
  slots["pack"] = in_script(pack_rules(paths, files));
  slots["modules"] = in_script(import_map());
  return filled(embedded::app_html(), slots);
}

}  // namespace adjutant::web
