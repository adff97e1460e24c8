#pragma once

#include <string_view>
#include <vector>

#include "render/report/listing.hpp"

namespace adjutant::author {

/// The declarations, clauses, fields and members that have each of the words in their id, description or
/// cite, or in those of the amendment that set them. Letter case does not matter, and `_` is a space.
std::vector<report::ListedLine> search(const Game& game, std::string_view words);

void write_matches(report::Page& page, const std::vector<report::ListedLine>& matches,
                   std::string_view words);

}  // namespace adjutant::author
