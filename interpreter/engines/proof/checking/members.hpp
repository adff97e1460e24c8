#pragma once

// The members of a table's result kind that can never arise.

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// For each kind that a table gives, and that no fact can be: the rules that give it, that table first.
std::vector<std::vector<const Rule*>> givers_of_kinds(const Graph& graph);
/// Reports the members that none of the givers of one kind can give.
void inspect_members(Inspector& inspector, const std::vector<const Rule*>& givers, Report& report);

}  // namespace adjutant::proof
