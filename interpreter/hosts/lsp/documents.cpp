#include "hosts/lsp/documents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "hosts/lsp/uris.hpp"
#include "hosts/lsp/utf16.hpp"

namespace adjutant::lsp {
namespace {

std::size_t offset_in(std::u16string_view text, EditorPosition position) {
  const auto end_of_line = [&](std::size_t from) {
    return std::min(text.find_first_of(u"\r\n", from), text.size());
  };
  std::size_t at = 0;
  for (std::size_t line = 0; line < position.line && at < text.size(); ++line) {
    at = end_of_line(at);
    at = std::min(at + (text.substr(at).starts_with(u"\r\n") ? 2 : 1), text.size());
  }
  return at + std::min(position.column, end_of_line(at) - at);
}

}  // namespace

void Document::replace(EditorPosition from, EditorPosition to, std::string_view replacement) {
  const std::size_t begin = offset_in(text, from);
  text.replace(begin, std::max(begin, offset_in(text, to)) - begin, to_units(replacement));
}

std::string Documents::open(Document document, bool is_rules) {
  std::string path = path_of_uri(document.uri).value_or("");
  if (path.empty()) {
    path = fmt::format("/unsaved/{}", replace_all(percent_encoded(document.uri), "/", "%2F"));
    if (is_rules && !path.ends_with(".rules")) path += ".rules";
  }
  open_[path] = std::move(document);
  return path;
}

std::string Documents::path_of(const std::string& uri) const {
  if (const auto path = path_of_uri(uri)) return open_.contains(*path) ? *path : "";
  const auto found =
      std::find_if(open_.begin(), open_.end(), [&](const auto& open) { return open.second.uri == uri; });
  return found != open_.end() ? found->first : "";
}

Document* Documents::at(const std::string& path) {
  const auto found = open_.find(path);
  return found != open_.end() ? &found->second : nullptr;
}

std::string Documents::uri_of(const std::string& path) const {
  const auto found = open_.find(path);
  return found != open_.end() ? found->second.uri : uri_of_path(path);
}

}  // namespace adjutant::lsp
