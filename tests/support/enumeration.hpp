#pragma once

// The plain model that the clever stages are held to: every situation and every throw, one at a time.

#include <vector>

#include "engines/eval/evaluator.hpp"

namespace adjutant::test {

/// Of a type that has finitely many.
std::vector<Value> every_value(const Type& type);
std::vector<std::vector<Value>> every_argument_list(const Rule& rule);
/// Each gives every fact and option, and no roll. Those that break an assumption are left out.
std::vector<Situation> every_situation(const Graph& graph);

/// Sees a settled value, its chance, and how the rule came to it.
using ThrowWatcher = FunctionRef<void(const Value&, const Number&, const Trace&)>;
/// Asks the rule once for each way that its dice can fall.
void for_each_throw(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                    const Situation& situation, ThrowWatcher watcher);

}  // namespace adjutant::test
