#pragma once

// From one place where a name stands to all the others.

#include <optional>
#include <string>
#include <vector>

#include "service/editing/session.hpp"

namespace adjutant::editing {

/// Where the name was first declared, or the start of the file that is named.
std::optional<Location> definition(const Spot& spot);

/// Its uses and amendments, in every layer that can see it. By file, then by place.
std::vector<Location> mentions(Session& session, const Spot& spot, bool with_declaration);

/// The name that would be renamed, without any quotes. Throws a Refusal that says why it cannot be.
Span name_to_rename(const Spot& spot);
/// In every layer and chart. The edits are tried first: it throws a Refusal unless each name in those layers
/// would mean what it does now.
Edits rename(Session& session, const Spot& spot, const std::string& new_name);

}  // namespace adjutant::editing
