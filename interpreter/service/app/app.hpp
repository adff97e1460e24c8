#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "service/app/site.hpp"

namespace adjutant::web {

// Each throws a Refusal if this program was built without the engine.

/// The phone page: one HTML file that holds the rules, the engine and the page's own scripts.
std::string app_page(const Game& game, const std::vector<std::string>& paths, const service::Storage& files);
/// The same page for a web site.
Site app_site(const Game& game, const std::vector<std::string>& paths, const service::Storage& files);

}  // namespace adjutant::web
