#include "analysis/graph/functions.hpp"

#include <fmt/format.h>

#include "analysis/graph/built_ins.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

Obstacle obstacle_to(Needs needs, std::span<const Value> operands) {
  Obstacle obstacle;
  for (const Value& operand : operands) {
    if (needs == Needs::all || needs == Needs::all_fields) {
      obstacle.pass_all_of(operand);
    } else if (obstacle.pass(needs == Needs::operands ? operand : operand.as_dice()) &&
               needs == Needs::items) {
      for (const Value& item : operand.items()) obstacle.pass(item);
    }
  }
  return obstacle;
}

Value division_by_zero(const Application& call) {
  const Span divisor = call.node.operands[1]->span;
  return fault_in(call.rule,
                  Diagnostic(Code::division, fmt::format("`{}` divides by zero.", call.rule.name))
                      .at(divisor.file == call.node.span.file ? divisor : call.node.span, "this is 0")
                      .with_hint("Say what happens then, with `if … = 0 then … else …`."));
}

}  // namespace

std::string Application::text(std::size_t i) const {
  return to_text(operands[i], node.operands[i]->type, Style::for_people);
}

Value Application::sized(Number result) const {
  return checked_size(std::move(result), node.span);
}

Value Application::out_of_range(std::string message, std::string hint) const {
  return fault_in(rule, Diagnostic(Code::range, std::move(message)).at(node.span).with_hint(std::move(hint)));
}

void check_room_for(const Node& node, const Number& count, std::string_view what) {
  if (count <= limits::items) return;
  refuse(Code::limit, node.span,
         fmt::format("This makes {} {}, and the limit is {}.", count.to_text(), what, limits::items));
}

Value apply(const Rule& rule, const Node& node, std::span<const Value> operands) {
  const Application call{rule, node, operands};
  if (node.function == Function::sum && operands[0].is_total()) return operands[0].number();
  const BuiltIn& built_in = built_in_for(node.function);
  const Obstacle obstacle = obstacle_to(built_in.needs, operands);
  const bool divides = built_in.faults == Faults::if_second_is_zero;
  // Nothing can be divided by zero, so it need not be known what is.
  if (divides && operands[1].is_no() && !obstacle.value().is_fault()) return division_by_zero(call);
  return obstacle ? obstacle.value() : built_in.meaning(call);
}

Value fit(const Rule& rule, const Node& node, const Value& value) {
  if (fits(value, node.type)) return value;
  const bool too_long = value.has_items() && node.type.bound && value.items().size() > *node.type.bound;
  const std::string found =
      too_long ? counted(value.items().size(), "item") : to_text(value, node.type, Style::for_people);
  return fault_in(rule,
                  Diagnostic(Code::range, fmt::format("{} is declared as `{}`, but here it comes to {}.",
                                                      node.label, to_text(node.type), found))
                      .at(node.span)
                      .with_hint("Widen what is declared, or keep the value inside it, as `clamp` does."));
}

Value checked_count(const Rule& rule, const Node& node, const Value& value, std::string_view what) {
  if (!value.is_known()) return value;
  check_room_for(node, value.number(), what);
  if (value.number() >= 0) return value;
  return fault_in(
      rule, Diagnostic(Code::range, fmt::format("There cannot be {} {}.", value.number().to_text(), what))
                .at(node.span)
                .with_hint("If that should mean none, write `max(0, …)`."));
}

Number checked_size(Number number, Span place) {
  constexpr std::size_t most_bits = limits::computed_digits * 10 / 3;
  if (number.as_word() || number.bit_count() <= most_bits) return number;
  refuse(Code::limit, place,
         fmt::format("This number grows past the limit of {} digits.", limits::computed_digits));
}

Value fault_in(const Rule& rule, Diagnostic finding) {
  return Value::fault(std::move(finding).about(rule.name), rule.in_library);
}

Value returned_to(const Rule& caller, const Node& call, Value result) {
  if (!result.is_fault() || !result.fault().blames_caller || caller.role == Role::query) return result;
  Diagnostic finding = result.fault().finding;
  finding.other_places.insert(finding.other_places.begin(), finding.place);
  return fault_in(caller,
                  std::move(finding).at(call.span, fmt::format("`{}` gets there from here", caller.name)));
}

}  // namespace adjutant
