#pragma once

#include "analysis/graph/graph.hpp"
#include "engines/eval/trace.hpp"

namespace adjutant {

/// Works out a condition, amount, key or cell. Blocks and tables ask for each at most once.
using EvaluatePart = FunctionRef<Value(const Node&)>;

/// The value of the rule's block. `trace` may be null.
Value decide_block(const Rule& rule, EvaluatePart evaluate, BlockTrace* trace = nullptr);

/// Finds which of the clauses that did not hold were waived. `evaluate` should leave no trace.
void trace_waivers(const Block& block, EvaluatePart evaluate, BlockTrace& trace);

}  // namespace adjutant
