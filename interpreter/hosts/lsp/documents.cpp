#include "hosts/lsp/documents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/source/unicode.hpp"
#include "hosts/lsp/uris.hpp"

namespace adjutant::lsp {
namespace {

std::size_t offset_in(std::string_view text, EditorPosition position) {
  std::size_t at = 0;
  for (std::size_t line = 0; line < position.line && at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) ++line;
  }
  for (std::size_t units = 0; at < text.size() && text[at] != '\n' && text[at] != '\r';) {
    const std::size_t size = unicode::decode(text.substr(at)).size;
    units += size == 4 ? 2 : 1;
    if (units > position.column) break;
    at += size;
  }
  return at;
}

}  // namespace

void Document::replace(EditorPosition from, EditorPosition to, std::string_view replacement) {
  const std::size_t begin = offset_in(text, from);
  text.replace(begin, std::max(begin, offset_in(text, to)) - begin, replacement);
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
