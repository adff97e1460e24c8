#pragma once

// What some rules hold, for a player to pick from.

#include <string>

#include "render/report/json.hpp"
#include "service/form/shelf.hpp"

namespace adjutant::web {

/// The layers, the worked examples and the names of the options.
report::Json contents_json(const Game& whole);
/// The questions, and all else that a player may search for.
report::Json index_json(const Game& game);
/// The enquiry that sets an example up. Throws a Refusal.
report::Json example_json(const Shelf& shelf, const std::string& name);

}  // namespace adjutant::web
