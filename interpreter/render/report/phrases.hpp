#pragma once

// The wording of values, clauses and cells.

#include <optional>
#include <string>
#include <vector>

#include "engines/eval/trace.hpp"
#include "grammar/syntax.hpp"
#include "render/document/text.hpp"

namespace adjutant::report {

/// With each run of spaces and line ends as one space, and cut short if it is very long.
std::string one_line(std::string_view text);

/// "`a`, `b` and `c`"
std::string in_backticks(std::vector<std::string> names);
/// `ruleset`, `errata` or `variant`.
std::string_view sort_of(const std::optional<syntax::Header>& header);

/// As people write it. Dice show their sum too: `7 [3, 4]`.
std::string value_text(const Value& value, const Type& type);
/// As a modifier is written: `+2`.
std::string signed_text(const Value& value, const Type& type);
/// `16.7%`. Only what is impossible or certain is `0%` or `100%`.
std::string percent_text(const Number& chance);
/// `7`, or `about 3.33`.
std::string average_text(const Number& mean);
/// `attackers 12, defenders 9`
std::string fields_text(const Value& record, const Type& type);
/// Without the checks that it keeps to its type. Null stays null.
const Node* as_printed(const Node* node);
/// `melee_dice(12)`, or the bare name.
std::string call_text(const Rule& rule, const std::vector<Value>& arguments, const Node* call);
/// Nothing where the formula is only `value` again.
std::string formula_text(const syntax::Expr& formula, std::string_view value);

/// `-2`, `×1/2`, `forbid`. Without a worked-out amount it gives the written one, if that is a plain value.
std::string amount_text(const Rule& rule, const Clause& clause, const std::optional<Value>& amount);
/// Its condition, after its formula if it has one: `-pin_count, when pinned`.
std::string clause_text(const Clause& clause);
/// Likewise, with each of the two as `say` has it.
std::string clause_text(const Clause& clause, FunctionRef<Text(const syntax::Expr&)> say);
/// `set aside by at_edge`
std::string set_aside_text(const Block& block, const Clause& clause, const ClauseTrace& trace);

/// `melee_base[elite, green]`, by the keys as they are printed.
std::string cell_id(const Rule& table, std::size_t row, std::size_t column);
/// `row 6-8 (score is 7), column elite (defender.morale)`
std::string cell_place_text(const Table& table, const TableTrace& trace);

}  // namespace adjutant::report
