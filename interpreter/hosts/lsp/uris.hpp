#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace adjutant::lsp {

/// `file:///C%3A/My%20Rules/a.rules` is `c:/My Rules/a.rules`. Nothing for another scheme.
///
/// `file://server/share/a.rules` is `\\server\share/a.rules`. Windows takes either slash, and to the engine
/// the share is then one name, like a drive, which tidying a path leaves alone.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);
/// As a path is written in a URI.
std::string percent_encoded(std::string_view path);

}  // namespace adjutant::lsp
