#include "analysis/graph/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/contains.hpp>
#include <range/v3/algorithm/max_element.hpp>
#include <range/v3/algorithm/min_element.hpp>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

using Items = std::vector<Value>;

/// One `apply` node with its operands.
struct Application {
  const Rule& rule;
  const Node& node;
  std::span<const Value> operands;

  const Number& number(std::size_t i) const { return operands[i].number(); }
  const Items& items(std::size_t i = 0) const { return operands[i].items(); }
  std::string text(std::size_t i) const {
    return to_text(operands[i], node.operands[i]->type, Style::for_people);
  }
  Value sized(Number result) const { return checked_size(std::move(result), node.span); }
  Value out_of_range(std::string message, std::string hint = {}) const {
    return fault_in(rule,
                    Diagnostic(Code::range, std::move(message)).at(node.span).with_hint(std::move(hint)));
  }
};

[[noreturn]] void refuse_too_many(const Node& node, const Number& count, std::string_view what) {
  refuse(Code::limit, node.span,
         fmt::format("This makes {} {}, and the limit is {}.", count.to_text(), what, limits::items));
}

/// How much of its operands a function must know.
Obstacle obstacle_to(const Application& call) {
  Obstacle obstacle;
  switch (call.node.function) {
    case Function::any:
    case Function::all:
    case Function::as_pool:
    case Function::as_list:
    case Function::item:
    case Function::join:
      for (const Value& operand : call.operands) obstacle.pass(operand.as_dice());
      break;
    case Function::count:
      if (obstacle.pass(call.operands[0].as_dice())) {
        for (const Value& item : call.items()) obstacle.pass(item);
      }
      break;
    case Function::repeat:
      for (const Value& operand : call.operands) obstacle.pass(operand);
      break;
    default:
      for (const Value& operand : call.operands) obstacle.pass_all_of(operand);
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

Value clamped(const Application& call) {
  if (call.number(1) <= call.number(2)) return std::clamp(call.number(0), call.number(1), call.number(2));
  return call.out_of_range(
      fmt::format("`clamp` cannot keep a value from {} up to {}.", call.text(1), call.text(2)),
      "The low end comes first: `clamp(x, low, high)`.");
}

Number sum_of(const Application& call) {
  Number sum;
  for (const Value& item : call.items()) sum = checked_size(sum + item.number(), call.node.span);
  return sum;
}

Value of_something(const Application& call) {
  const Function function = call.node.function;
  const Items& items = call.items();
  if (items.empty()) {
    const char* what = function == Function::average ? "average"
                       : function == Function::min   ? "least"
                                                     : "greatest";
    return call.out_of_range(fmt::format("There is nothing here to take the {} of.", what),
                             "Say what happens then, with `if count(…) = 0 then … else …`.");
  }
  if (function == Function::average) return sum_of(call) / items.size();
  return function == Function::min ? *ranges::min_element(items) : *ranges::max_element(items);
}

Value connected(const Items& items, bool decisive) {
  Connective result(decisive);
  for (const Value& item : items) {
    if (result.add(item)) break;
  }
  return result.value();
}

Value largest_set(Items items) {
  std::sort(items.begin(), items.end());
  std::size_t largest = 0;
  for (std::size_t i = 0, run = 0; i < items.size(); ++i) {
    run = i > 0 && items[i] == items[i - 1] ? run + 1 : 1;
    largest = std::max(largest, run);
  }
  return Number(largest);
}

Value nth(const Application& call) {
  const Items& items = call.items();
  if (call.number(1) < 1 || call.number(1) > items.size()) {
    return call.out_of_range(
        fmt::format("There is no number {} among {}.", call.text(1), counted(items.size(), "item")),
        "Items are counted from 1.");
  }
  const std::size_t place = call.operands[1].index();
  if (call.node.function == Function::item) return items[place - 1];
  return Value::pool(items).items()[items.size() - place];
}

Value kept(const Application& call) {
  if (call.number(1) < 0)
    return call.out_of_range(fmt::format("I cannot keep or drop {} dice.", call.text(1)));
  const Value pool = Value::pool(call.items());
  const Items& dice = pool.items();
  const auto count = *std::min(call.number(1), Number(dice.size())).as_word();
  switch (call.node.function) {
    case Function::highest: return Value::of(Items(dice.end() - count, dice.end()));
    case Function::lowest: return Value::of(Items(dice.begin(), dice.begin() + count));
    case Function::drop_highest: return Value::of(Items(dice.begin(), dice.end() - count));
    default: return Value::of(Items(dice.begin() + count, dice.end()));
  }
}

Value joined(const Application& call) {
  Items both = call.items(0);
  both.insert(both.end(), call.items(1).begin(), call.items(1).end());
  return call.node.type.is(Shape::pool) ? Value::pool(std::move(both)) : Value::of(std::move(both));
}

Value whole_range(const Application& call) {
  const Number room = (call.number(1) - call.number(0) + 1) * call.operands[1].weight();
  if (room > limits::items) refuse_too_many(call.node, room, "items");
  Items items;
  for (Number next = call.number(0); next <= call.number(1); next = next + 1) items.emplace_back(next);
  return Value::of(std::move(items));
}

Value repeated(const Application& call) {
  Value count = checked_count(call.rule, call.node, call.operands[0], "items");
  if (!count.is_known()) return count;
  const Number room = count.number() * call.operands[1].weight();
  if (room > limits::items) refuse_too_many(call.node, room, "items");
  return Value::of(Items(count.index(), call.operands[1]));
}

Value of_known(const Application& call) {
  const auto x = [&](std::size_t i) -> const Number& { return call.number(i); };
  switch (call.node.function) {
    case Function::negate: return -x(0);
    case Function::add: return call.sized(x(0) + x(1));
    case Function::subtract: return call.sized(x(0) - x(1));
    case Function::multiply: return call.sized(x(0) * x(1));
    case Function::divide: return call.sized(x(0) / x(1));
    case Function::remainder: return call.sized(x(0) - x(1) * (x(0) / x(1)).rounded_down());
    case Function::absolute: return x(0).sign() < 0 ? -x(0) : x(0);
    case Function::round_up: return x(0).rounded_up();
    case Function::round_down: return x(0).rounded_down();
    case Function::round: return x(0).rounded();
    case Function::clamp: return clamped(call);
    case Function::logical_not: return negated(call.operands[0]);
    case Function::less: return Value::of(x(0) < x(1));
    case Function::at_most: return Value::of(x(0) <= x(1));
    case Function::greater: return Value::of(x(0) > x(1));
    case Function::at_least: return Value::of(x(0) >= x(1));
    case Function::between: return Value::of(x(1) <= x(0) && x(0) <= x(2));
    case Function::rank: return x(0) + 1;
    case Function::step:
      return std::clamp(x(0) + x(1), Number(0), Number(call.node.type.kind->members.size() - 1));
    case Function::equal: return Value::of(call.operands[0] == call.operands[1]);
    case Function::not_equal: return Value::of(call.operands[0] != call.operands[1]);
    case Function::count: return Number(call.items().size());
    case Function::sum: return sum_of(call);
    case Function::average:
    case Function::min:
    case Function::max: return of_something(call);
    case Function::any: return connected(call.items(), true);
    case Function::all: return connected(call.items(), false);
    case Function::largest_set: return largest_set(call.items());
    case Function::as_pool: return Value::pool(call.items());
    case Function::as_list: return call.operands[0];
    case Function::item:
    case Function::nth_highest: return nth(call);
    case Function::highest:
    case Function::lowest:
    case Function::drop_highest:
    case Function::drop_lowest: return kept(call);
    case Function::contains: return Value::of(ranges::contains(call.items(), call.operands[1]));
    case Function::join: return joined(call);
    case Function::whole_range: return whole_range(call);
    case Function::repeat: return repeated(call);
  }
  return {};
}

}  // namespace

Value apply(const Rule& rule, const Node& node, std::span<const Value> operands) {
  const Application call{rule, node, operands};
  if (node.function == Function::sum && operands[0].is_total()) return operands[0].number();
  const Obstacle obstacle = obstacle_to(call);
  const bool divides = node.function == Function::divide || node.function == Function::remainder;
  // Nothing can be divided by zero, so it need not be known what is.
  if (divides && operands[1].is_no() && !obstacle.value().is_fault()) return division_by_zero(call);
  return obstacle ? obstacle.value() : of_known(call);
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
  if (value.number() > limits::items) refuse_too_many(node, value.number(), what);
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
