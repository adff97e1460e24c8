#pragma once

#include <set>
#include <string>
#include <string_view>

#include "analysis/graph/graph.hpp"

namespace adjutant {

/// The words of `text` that stand for the rules' own declarations, folded. The same word may elsewhere be a
/// parameter, a member, a built-in function or a rule of the library. `text` is the working of `clause`, or,
/// without one, of `rule` less its clauses.
std::set<std::string> own_names_in(std::string_view text, const Graph& graph, const Rule& rule,
                                   const syntax::Clause* clause);

}  // namespace adjutant
