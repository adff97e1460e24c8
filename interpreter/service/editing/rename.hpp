#pragma once

#include <string>

#include "service/editing/session.hpp"

namespace adjutant::editing {

/// The name that would be renamed, without any quotes. Throws a Refusal that says why it cannot be.
Span name_to_rename(const Spot& spot);
/// In every layer and chart. The edits are tried first: it throws a Refusal unless each name in those layers
/// would mean what it does now.
Edits rename(Session& session, const Spot& spot, const std::string& new_name);

}  // namespace adjutant::editing
