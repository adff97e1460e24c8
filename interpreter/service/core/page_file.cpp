#include "service/core/page_file.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"

namespace adjutant::service {

std::string page_path(const Request& request, const Storage& files) {
  std::string path = request.text(output_option);
  if (!request.keeps_files) return path.empty() ? fmt::format("{}.html", request.command->name) : path;
  if (path.empty()) {
    request.misused("Say where the page should go.",
                    fmt::format("For example, add `-o {}.html`.", request.command->name));
  }
  const std::string name = folded(path);
  for (const std::string_view ending : {".pdf", ".doc", ".docx", ".odt", ".rtf", ".png", ".jpg", ".svg",
                                        ".md", ".txt", ".csv", ".xlsx", ".json"}) {
    if (!name.ends_with(ending)) continue;
    request.misused(
        fmt::format("I write a web page, which would not open under the name `{}`.", path),
        fmt::format(
            "Give `-o` a name that ends in `.html`.{}",
            ending == ".pdf" ? " For a PDF, open that in a browser, choose Print, and save it as PDF." : ""));
  }
  if (!name.ends_with(".html") && !name.ends_with(".htm") && files.what_is(path) == Storage::Sort::file) {
    refuse(Code::file, {},
           fmt::format("`{}` is there already and is not a page, so it was left alone.", path),
           "Give `-o` a name that ends in `.html`.");
  }
  return path;
}

Reply page_reply(const std::string& path, std::string html, std::string_view advice) {
  return {PageResult{path, advice}, {{MadeFile::Sort::page, path, std::move(html)}}};
}

void write_each(const std::vector<MadeFile>& files, void (*write)(const MadeFile&)) {
  Diagnostics failures;
  for (const MadeFile& file : files) {
    try {
      write(file);
    } catch (const Refusal& refusal) {
      collect(failures, refusal);
    }
  }
  refuse_if_any(std::move(failures));
}

report::Json PageResult::json() const {
  return report::Json::object().set("status", "ok").set("file", path);
}

std::string PageResult::text(const report::Look& look) const {
  return on_page(look, [&](report::Page& page) { page.line(fmt::format("Wrote {}. {}", path, advice)); });
}

}  // namespace adjutant::service
