#pragma once

#include <string>
#include <vector>

namespace adjutant::web {

/// The phone page: one HTML file that holds the rules, the engine and the page's own scripts.
/// Throws a Refusal if the rules do not compile, or if this program was built without the engine.
std::string app_page(const std::vector<std::string>& paths);

}  // namespace adjutant::web
