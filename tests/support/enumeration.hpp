#pragma once

// The plain model that the clever stages are held to: every situation and every throw, one at a time.

#include <map>
#include <string>
#include <vector>

#include "engines/odds/odds.hpp"

namespace adjutant::test {

/// Of a type that has finitely many.
std::vector<Value> every_value(const Type& type);
std::vector<std::vector<Value>> every_argument_list(const Rule& rule);
/// What the rules themselves declare and a query can name, facts included.
std::vector<const Rule*> declared_rules(const Graph& graph);

enum class Defaults : std::uint8_t { given, left_out_too };

/// Each gives every fact and option, or leaves some to their defaults, and gives no roll. Those that break an
/// assumption are left out.
std::vector<Situation> every_situation(const Graph& graph, Defaults defaults = Defaults::given);
bool is_allowed(const Graph& graph, const Situation& situation);
/// As a command would take it, for a failing test to show.
std::string situation_text(const Graph& graph, const Situation& situation);

/// Sees a settled value, its chance, and how the rule came to it.
using ThrowWatcher = FunctionRef<void(const Value&, const Number&, const Trace&)>;
/// Asks the rule once for each way that its dice can fall.
void for_each_throw(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                    const Situation& situation, ThrowWatcher watcher);

/// Thrown where a ruleset cannot be tried case by case.
struct BeyondEnumeration {};

/// Likewise, but throws BeyondEnumeration past a few hundred ways.
void for_each_of_few_throws(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                            const Situation& situation, ThrowWatcher watcher);

/// The chance of each answer: a value's text, `!unknown`, or `!` and the code of a fault.
using Answers = std::map<std::string, Number>;

/// A query sums a pool of numbers.
enum class Pools : std::uint8_t { listed, summed };

Answers answers_of(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                   const Situation& situation, Pools pools = Pools::listed);
/// All that `odds` can tell: the causes of what is unresolved, but not the chance of each.
Answers as_odds_show(Answers answers);
std::string answers_text(const Answers& answers);

}  // namespace adjutant::test
