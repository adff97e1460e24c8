#pragma once

// What the commands that write a page share.

#include <string>

#include "hosts/cli/command.hpp"

namespace adjutant::cli {

/// The file after `-o`. It refuses if there is none, or if a file that is no page would be written over.
std::string page_path(const Request& request);
/// Says where the page is, and then `more`.
void announce_page(const Request& request, const std::string& path, const std::string& more);

}  // namespace adjutant::cli
