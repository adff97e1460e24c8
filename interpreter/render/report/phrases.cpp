#include "render/report/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"
#include "render/document/page.hpp"

namespace adjutant::report {
namespace {

constexpr std::size_t longest_phrase = 300;

/// It names nothing and throws nothing, so its value says all that there is to say.
bool is_plain_value(const syntax::Expr& written, const Node& node) {
  if (node.op == Op::fit) return is_plain_value(written, *node.operands.front());
  if (written.form == syntax::Form::unary && !node.operands.empty()) {
    return is_plain_value(*written.parts.front(), *node.operands.front());
  }
  return node.op == Op::constant || node.op == Op::not_given;
}

std::string keys_text(const Line& line) {
  std::vector<std::string_view> cells;
  for (const KeyCell& key : line.keys) cells.emplace_back(key.text);
  return fmt::format("{}", fmt::join(cells, " | "));
}

/// `score is 7`, or only `morale` where the printed key is the very value.
std::string key_values_text(const Axis& axis, const AxisTrace& trace) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < trace.keys.size(); ++i) {
    if (!trace.keys[i]) continue;
    const TableKey& key = axis.keys[i];
    const std::string value =
        trace.keys[i]->is_known() ? value_text(*trace.keys[i], key.node->type) : "not known";
    const bool is_printed =
        !trace.found.empty() && folded(axis.lines[trace.found.front()].keys[i].text) == folded(value);
    parts.push_back(is_printed ? one_line(key.text) : fmt::format("{} is {}", one_line(key.text), value));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string shift_text(const Axis& axis, const AxisTrace& trace, bool is_row) {
  if (!trace.shift || !trace.shift->is_known() || trace.shift->number().is_zero() || trace.found.empty())
    return {};
  const Number& places = trace.shift->number();
  const bool is_forward = places.sign() > 0;
  const std::string_view way = is_row ? (is_forward ? "down" : "up") : (is_forward ? "right" : "left");
  const Number wanted = Number(trace.found.front()) + places;
  const bool stopped = !trace.read.empty() && wanted != Number(trace.read.front());
  return fmt::format("shifted {} {} from {}{}", (is_forward ? places : -places).to_text(), way,
                     keys_text(axis.lines[trace.found.front()]), stopped ? ", stopping at the edge" : "");
}

std::string axis_text(const Axis& axis, const AxisTrace& trace, bool is_row) {
  if (axis.keys.empty()) return {};
  std::string why =
      Text(key_values_text(axis, trace)).then(shift_text(axis, trace, is_row), "; ").to_string(false);
  if (trace.read.empty()) return why;
  return fmt::format("{} {}{}", is_row ? "row" : "column", keys_text(axis.lines[trace.read.front()]),
                     why.empty() ? why : " (" + why + ")");
}

}  // namespace

std::string one_line(std::string_view text) {
  std::string line;
  for (const char c : trimmed(text)) {
    const bool is_space = c == ' ' || c == '\n' || c == '\t';
    if (!is_space || !line.ends_with(' ')) line += is_space ? ' ' : c;
  }
  return clipped(line, longest_phrase);
}

std::string in_backticks(std::vector<std::string> names) {
  for (std::string& name : names) name = fmt::format("`{}`", name);
  return listed(names);
}

std::string_view sort_of(const std::optional<syntax::Header>& header) {
  if (!header || header->sort == syntax::Header::Sort::ruleset) return "ruleset";
  return header->sort == syntax::Header::Sort::errata ? "errata" : "variant";
}

std::string value_text(const Value& value, const Type& type) {
  if (value.is_fault()) return std::string(to_text(value.fault().finding.code));
  std::string text = clipped(to_text(value, type, Style::for_people), longest_phrase);
  if (!type.is_pool_of_numbers() || !value.has_items()) return text;
  Number total;
  for (const Value& die : value.items()) total = total + die.number();
  return fmt::format("{} {}", value_text(total, *type.item), text);
}

std::string signed_text(const Value& value, const Type& type) {
  return (value.is_scalar() && value.number().sign() > 0 ? "+" : "") + value_text(value, type);
}

std::string percent_text(const Number& chance) {
  if (chance.is_whole()) return chance.is_zero() ? "0%" : "100%";
  const std::int64_t tenths = *(chance * 1000).rounded().as_word();
  if (tenths == 0 || tenths == 1000) return tenths == 0 ? "<0.1%" : ">99.9%";
  return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string average_text(const Number& mean) {
  if (mean.is_whole()) return mean.to_text();
  return fmt::format("{}{:.2f}", (mean * 100).is_whole() ? "" : "about ", mean.approximately());
}

std::string fields_text(const Value& record, const Type& type) {
  if (!record.has_items() || !type.is(Shape::record)) return value_text(record, type);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < record.items().size(); ++i) {
    const Field& field = type.record->fields[i];
    parts.push_back(field.name + " " + value_text(record.items()[i], field.type));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

const Node* as_printed(const Node* node) {
  while (node != nullptr && node->op == Op::fit) node = node->operands.front();
  return node;
}

std::string call_text(const Rule& rule, const std::vector<Value>& arguments, const Node* call) {
  if (!rule.is_function) return one_line(rule.name);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    const Type& type = rule.parameters[i].type;
    // A whole unit would fill the line, so it goes by what the caller wrote.
    const std::string written = call != nullptr ? one_line(call->operands[i]->span.text()) : "";
    const std::string unit = written.empty() || written.size() > 30 ? rule.parameters[i].name : written;
    parts.push_back(type.is(Shape::record) ? unit
                                           : clipped(to_text(arguments[i], type, Style::for_people), 40));
  }
  return fmt::format("{}({})", rule.name, fmt::join(parts, ", "));
}

std::string formula_text(const syntax::Expr& formula, std::string_view value) {
  std::string text = one_line(syntax::to_text(formula));
  if (text == value || formula.form == syntax::Form::number) text.clear();
  return text;
}

std::string amount_text(const Rule& rule, const Clause& clause, const std::optional<Value>& amount) {
  const bool is_constant = clause.amount->op == Op::constant;
  if (!amount && !is_constant) {
    return is_plain_value(*clause.written->amount, *clause.amount) ? syntax::to_text(*clause.written->amount)
                                                                   : "";
  }
  const Value& value = amount ? *amount : clause.amount->constant;
  if (rule.type.is(Shape::record)) return {};
  if (rule.role == Role::action && value.is_known()) return value.is_yes() ? "allow" : "forbid";
  if (rule.role == Role::modifiers) return signed_text(value, rule.type);
  return (rule.role == Role::multipliers ? "×" : "") + clipped(value_text(value, rule.type), 30);
}

std::string clause_text(const Clause& clause) {
  return clause_text(clause, [](const syntax::Expr& expr) { return Text(one_line(syntax::to_text(expr))); });
}

std::string clause_text(const Clause& clause, FunctionRef<Text(const syntax::Expr&)> say) {
  const syntax::Clause& written = *clause.written;
  Text text;
  if (!is_plain_value(*written.amount, *clause.amount)) text = say(*written.amount);
  if (written.condition) text.then("when " + say(*written.condition), ", ");
  if (written.is_otherwise) text.then("as no other clause applies", ", ");
  return text.to_string(false);
}

std::string set_aside_text(const Block& block, const Clause& clause, const ClauseTrace& trace) {
  if (trace.state == ClauseTrace::State::waived) {
    const Waiver& waiver = block.waivers[trace.by.front()];
    const Origin& origin = waiver.origin;
    return fmt::format("waived by {}{}: {}", waiver.id, origin.cite.empty() ? "" : " [" + origin.cite + "]",
                       origin.description.empty()
                           ? "when " + one_line(syntax::to_text(*waiver.written->condition))
                           : origin.description);
  }
  std::vector<std::string> others;
  for (const std::size_t other : trace.by) others.push_back(block.clauses[other].id);
  if (trace.state == ClauseTrace::State::overridden || !clause.group) return "set aside by " + listed(others);
  return fmt::format("set aside for {}, since only one of the group counts", listed(others));
}

std::string cell_id(const Rule& table, std::size_t row, std::size_t column) {
  std::vector<std::string_view> keys;
  for (const Line* line : {&table.table->rows.lines[row], &table.table->columns.lines[column]}) {
    for (const KeyCell& key : line->keys) keys.emplace_back(key.text);
  }
  return fmt::format("{}[{}]", table.name, fmt::join(keys, ", "));
}

std::string cell_place_text(const Table& table, const TableTrace& trace) {
  return Text(axis_text(table.rows, trace.rows, true))
      .then(axis_text(table.columns, trace.columns, false), ", ")
      .to_string(false);
}

}  // namespace adjutant::report
