#pragma once

#include <span>

#include "analysis/graph/graph.hpp"

namespace adjutant {

/// The result of an `apply` node of `rule`, whose operands may be unknown or faults.
/// Throws a Refusal past a limit.
Value apply(const Rule& rule, const Node& node, std::span<const Value> operands);

/// The result of a `fit` node.
Value fit(const Rule& rule, const Node& node, const Value& value);

/// `value` if it is a count from 0 to the limit on items, else a range fault or a Refusal. `what` is what
/// is counted, such as "dice".
Value checked_count(const Rule& rule, const Node& node, const Value& value, std::string_view what);

/// Throws a Refusal past the limit on items.
void check_room_for(const Node& node, const Number& count, std::string_view what);

/// `number`, or a Refusal if it has too many digits.
Number checked_size(Number number, Span place);

/// Makes `finding` a fault of `rule`.
Value fault_in(const Rule& rule, Diagnostic finding);

/// What `caller` gets from a call. A fault that blames its caller becomes the caller's own.
Value returned_to(const Rule& caller, const Node& call, Value result);

}  // namespace adjutant
