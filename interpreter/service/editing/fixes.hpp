#pragma once

#include <optional>
#include <string>

#include "service/editing/session.hpp"

namespace adjutant::editing {

struct Fix {
  std::string title;
  Edits edits;
};

/// For a misspelt name, a stale `was`, or a table without a row or column. Nothing for the rest.
std::optional<Fix> fix_for(Session& session, const Problem& problem);

/// Adds the rows or columns that a gap's situation falls in. Their cells are `?`, for the author to fill in.
std::optional<Fix> fix_for_gap(Session& session, const Problem& problem);

}  // namespace adjutant::editing
