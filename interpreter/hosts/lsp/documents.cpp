#include "hosts/lsp/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "analysis/layers/files.hpp"
#include "base/source/text.hpp"
#include "base/source/unicode.hpp"

namespace adjutant::lsp {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    at += is_escape ? 2 : 0;
  }
  return decoded;
}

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

std::optional<std::string> path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (folded(uri.substr(0, scheme.size())) != scheme) return std::nullopt;
  std::string path = percent_decoded(uri.substr(scheme.size()));
  for (const std::string_view here : {"///", "//localhost/"}) {
    if (path.starts_with(here)) path.erase(0, here.size() - 1);
  }
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) return std::nullopt;
  // Editors differ over the case of a drive's letter, even with themselves.
  if (path.find(":/") == 2) path = folded(path.substr(1, 1)) + path.substr(2);
  return normal_path(path);
}

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("-_.!~*'()/").find(letter) != std::string_view::npos;
    encoded += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string uri_of_path(std::string_view path) {
  if (path.find(":/") == 1)
    return fmt::format("file:///{}{}", path.substr(0, 2), percent_encoded(path.substr(2)));
  return "file://" + percent_encoded(path);
}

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
