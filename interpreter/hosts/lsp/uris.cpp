#include "hosts/lsp/uris.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "analysis/layers/files.hpp"
#include "base/source/text.hpp"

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

bool starts_with_drive(std::string_view path) {
  return path.size() >= 2 && std::isalpha(static_cast<unsigned char>(path[0])) != 0 && path[1] == ':' &&
         (path.size() == 2 || path[2] == '/');
}

}  // namespace

std::optional<std::string> path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (folded(uri.substr(0, scheme.size())) != scheme) return std::nullopt;
  std::string path = percent_decoded(uri.substr(scheme.size()));
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) return std::nullopt;
  if (folded(path).starts_with("//localhost/")) path.erase(2, std::string_view("localhost").size());
  const std::size_t slashes = std::min(path.find_first_not_of('/'), path.size());
  const std::string rest = path.substr(slashes);
  // Editors differ over the case of a drive's letter or a server's name, even with themselves.
  if (starts_with_drive(rest)) return normal_path(folded(rest.substr(0, 2)) + '/' + rest.substr(2));
  const std::size_t end = rest.find('/');
  if (slashes == 1 || slashes == 3 || end == std::string::npos) return normal_path(path);
  return normal_path(fmt::format(R"(\\{}\{})", folded(rest.substr(0, end)), rest.substr(end + 1)));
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
  if (starts_with_drive(path))
    return fmt::format("file:///{}{}", path.substr(0, 2), percent_encoded(path.substr(2)));
  if (path.starts_with(R"(\\)")) return "file:" + percent_encoded(replace_all(path, "\\", "/"));
  return "file://" + percent_encoded(path);
}

}  // namespace adjutant::lsp
