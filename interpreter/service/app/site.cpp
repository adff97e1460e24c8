#include "service/app/site.hpp"

#include <fmt/format.h>

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "service/core/page_file.hpp"

namespace adjutant::web {
namespace {

using service::Storage;

/// Only its start is read, since a page may be larger than any rule file may be.
void require_own(const std::string& path, const Storage& files, std::string_view mark) {
  constexpr std::size_t start = 600;
  if (files.what_is(path) == Storage::Sort::nothing) return;
  std::string bytes;
  if (const auto old = files.what_is(path) == Storage::Sort::file ? files.open(path) : nullptr) {
    while (bytes.size() < start && old->read_more(bytes)) continue;
  }
  if (bytes.substr(0, start).find(mark) != std::string::npos) return;
  refuse(Code::file, {},
         fmt::format("`{}` is there already and is not {}, so it was left alone.", path, mark),
         "Give `-o` a folder of its own.");
}

}  // namespace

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

std::string script_safe(const report::Json& json) {
  // Only a `<` can end a script element, and JSON has one only inside a string.
  return replace_all(json.text(), "<", "\\u003c");
}

Site site_of(std::string page, std::string manifest, std::string_view offline_script) {
  Site site;
  site["offline.js"] = filled(offline_script, {{"stamp", fmt::format("{:016x}", hash_text(page))}});
  site["manifest.json"] = std::move(manifest);
  site["index.html"] = std::move(page);
  return site;
}

bool names_folder(const std::string& path, const Storage& files) {
  const Storage::Sort sort = files.what_is(path);
  const bool has_ending = path.find('.', path.find_last_of("/\\") + 1) != std::string::npos;
  return !path.empty() && (sort == Storage::Sort::folder || (sort == Storage::Sort::nothing && !has_ending));
}

service::Reply site_reply(const service::Request& request, const service::Context& context, Site site,
                          std::string_view mark, std::string_view advice) {
  const std::string folder = request.text(service::output_option);
  std::vector<service::MadeFile> made;
  for (auto& file : site) {
    const std::string path = folder + (folder.ends_with('/') ? "" : "/") + file.first;
    if (request.keeps_files) require_own(path, context.files(), mark);
    made.push_back({service::MadeFile::Sort::in_folder, path, std::move(file.second)});
  }
  return {service::PageResult{folder, advice}, std::move(made)};
}

}  // namespace adjutant::web
