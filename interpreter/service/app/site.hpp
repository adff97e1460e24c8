#pragma once

// What the phone page and the workbench share: each is one file, or a folder for a web site.

#include <map>
#include <string>
#include <string_view>

#include "service/core/context.hpp"
#include "service/core/reply.hpp"
#include "service/core/request.hpp"

namespace adjutant::web {

using Slots = std::map<std::string_view, std::string>;

/// In one pass, so that nothing which fills a `{{slot:name}}` is taken for another.
std::string filled(std::string_view form, const Slots& slots);
/// JSON, for the inside of a script element.
std::string script_safe(const report::Json& json);

/// Goes into the head of a page that is part of a site.
inline constexpr std::string_view manifest_link = R"(<link rel="manifest" href="manifest.json">)";

/// The files that let a browser install a page and open it offline, by name.
using Site = std::map<std::string, std::string>;
Site site_of(std::string page, std::string manifest, std::string_view offline_script);

/// A name without an ending is a folder's, unless a file has it.
bool names_folder(const std::string& path, const service::Storage& files);
/// Writes a site into the folder after `-o`. It refuses to write over a file without `mark` near its start.
service::Reply site_reply(const service::Request& request, const service::Context& context, Site site,
                          std::string_view mark, std::string_view advice);

}  // namespace adjutant::web
