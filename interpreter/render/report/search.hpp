#pragma once

#include <string_view>
#include <vector>

#include "render/report/listing.hpp"

namespace adjutant::report {

/// The declarations, clauses, fields and members that have each of the words in their id, description or
/// cite, or in those of the amendment that set them. Letter case does not matter, and `_` is a space.
std::vector<ListedLine> search(const Game& game, std::string_view words);

void write_matches(Page& page, const std::vector<ListedLine>& matches, std::string_view words);

}  // namespace adjutant::report
