#pragma once

#include "analysis/graph/graph.hpp"

namespace adjutant {

// A loop's item or a parameter is not a setting. These warn where one bears the name of a fact that a rule in
// its body goes on reading.

Diagnostics hidden_facts(const Graph& graph);
Diagnostics hidden_facts(const Graph& graph, const Rule& query);

}  // namespace adjutant
