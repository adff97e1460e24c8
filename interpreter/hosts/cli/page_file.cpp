#include "hosts/cli/page_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/source/text.hpp"
#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {

std::string page_path(const Request& request) {
  std::string path = request.text(output_option);
  if (path.empty()) {
    request.misused("Say where the page should go.",
                    fmt::format("For example, add `-o {}.html`.", request.command->name));
  }
  const std::string name = folded(path);
  std::error_code ignored;
  if (!name.ends_with(".html") && !name.ends_with(".htm") &&
      std::filesystem::is_regular_file(path, ignored)) {
    refuse(Code::file, {},
           fmt::format("`{}` is there already and is not a page, so it was left alone.", path),
           "Give `-o` a name that ends in `.html`.");
  }
  return path;
}

void announce_page(const Request& request, const std::string& path, const std::string& more) {
  answer(
      request, [&] { return report::Json::object().set("status", "ok").set("file", path); },
      [&](report::Page& page) { page.line(fmt::format("Wrote {}. {}", path, more)); });
}

}  // namespace adjutant::cli
