// How each built-in function is typed. What it does is in graph/functions.cpp.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/compile/body.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;

/// One call being compiled.
struct Call {
  Body& body;
  const Expr& expr;
  const Type* hint;
  Function function;

  const Expr& argument(std::size_t i) const { return *expr.parts[i]; }
  std::string name() const { return fmt::format("`{}`", expr.name.key); }
  std::string operand() const { return fmt::format("What {} is given", name()); }
  const Type* item_hint() const { return hint != nullptr ? hint->item.get() : nullptr; }
  const Node* items(std::size_t i, const Type* of = nullptr) const {
    return body.compile_items(argument(i), of, name());
  }
  const Node* number(std::size_t i) const {
    return as_number(body, body.compile(argument(i), hint), operand());
  }
  const Node* whole(std::size_t i) const {
    return body.compile_as(argument(i), Type::whole(), fmt::format("This part of {}", name()));
  }
  const Node* result(Nodes operands, const Type& type) const {
    return body.apply(function, std::move(operands), type.without_limits(), expr.span);
  }
  const Node* node(Op op, Nodes operands, const Type& type) const {
    return body.make(
        {.op = op, .operands = std::move(operands), .type = type.without_limits(), .span = expr.span});
  }
  [[noreturn]] void refuse_argument(std::size_t i, std::string_view needs, const Type& found,
                                    std::string advice = {}) const {
    refuse(Code::type, argument(i).span,
           fmt::format("{} needs {}, but finds {}.", name(), needs, in_words(found)), std::move(advice));
  }
};

Type fractional(const Type& type) {
  return type.is(Shape::any) ? type : Type::number(type.measure);
}

const Node* counting(const Call& call) {
  const Expr& argument = call.argument(0);
  if (argument.form == Form::binary && argument.op == syntax::Operator::in) {
    refuse(Code::type, argument.span, fmt::format("{} needs to know which items are meant.", call.name()),
           "Add `where` and a condition, or give it just the list.");
  }
  const Node* items = call.items(0);
  if (call.function == Function::count && argument.form == Form::each && argument.parts[0] &&
      items->type.item->is(Shape::yes_no)) {
    refuse(Code::type, argument.span, "This would count every item, whether it comes to yes or to no.",
           fmt::format("To count those that pass, write `count({} in … where …)`.", argument.name.text));
  }
  return call.result({items}, Type::whole());
}

const Node* totalling(const Call& call) {
  const Node* items = call.items(0, call.hint);
  Type item = *items->type.item;
  // The sum of `[]` is a known 0, so it needs a type.
  if (item.is(Shape::any))
    item = call.hint != nullptr && call.hint->is(Shape::number) ? *call.hint : Type::whole();
  if (!item.is(Shape::number))
    call.refuse_argument(0, "numbers", item, item.is(Shape::yes_no) ? "Use `count(x in … where …)`." : "");
  return call.result({items}, call.function == Function::average ? fractional(item) : item);
}

const Node* quantifying(const Call& call) {
  const Op folding = call.function == Function::any ? Op::conjunction : Op::disjunction;
  const Node* items = call.argument(0).form == Form::each
                          ? call.body.compile_each(call.argument(0), nullptr, folding)
                          : call.items(0);
  const Type& item = *items->type.item;
  if (!item.is(Shape::yes_no) && !item.is(Shape::any)) {
    call.refuse_argument(0, "a yes or no for each item", item,
                         fmt::format("For example: `{}(u.routed for u in stack)`.", call.expr.name.key));
  }
  return call.result({items}, Type::yes_no());
}

std::pair<Nodes, Type> alike(const Call& call) {
  Nodes values = call.body.compile_together(call.expr.parts, call.hint);
  for (const Node*& value : values) value = call.body.summed(value);
  Type type = call.body.unify(values, call.hint);
  require_ordered(type, call.expr.span);
  return {std::move(values), std::move(type)};
}

const Node* extreme(const Call& call) {
  if (call.expr.parts.size() > 1) {
    const auto values = alike(call);
    return call.result(
        {call.body.gather(values.first, Type::many(Shape::list, values.second), call.expr.span)},
        values.second);
  }
  const Node* items = call.items(0, call.hint);
  require_ordered(*items->type.item, items->span);
  return call.result({items}, *items->type.item);
}

const Node* of_alike_values(const Call& call) {
  const auto values = alike(call);
  if (call.function == Function::remainder && values.second.is(Shape::kind))
    call.refuse_argument(0, "numbers", values.second);
  return call.result(values.first, values.second);
}

const Node* of_one_number(const Call& call) {
  const Node* number = call.number(0);
  const bool becomes_whole = call.function != Function::absolute && number->type.is(Shape::number) &&
                             number->type.measure == Measure::none;
  return call.result({number}, becomes_whole ? Type::whole() : number->type);
}

const Node* of_member(const Call& call) {
  const Node* member =
      call.body.compile(call.argument(0), call.function == Function::step ? call.hint : nullptr);
  if (!member->type.is(Shape::kind) && !member->type.is(Shape::any))
    call.refuse_argument(0, "a member of a kind", member->type);
  return call.function == Function::rank ? call.result({member}, Type::whole())
                                         : call.result({member, call.whole(1)}, member->type);
}

const Node* joining(const Call& call) {
  Nodes both = call.body.compile_together(call.expr.parts, call.hint);
  const Type type = call.body.unify(both);
  if (!type.has_items() && !type.is(Shape::any))
    call.refuse_argument(0, "two lists or two pools", type, "A pool of one die is written `1d6`.");
  return call.result(std::move(both), type);
}

const Node* repeating(const Call& call) {
  const Node* count = call.whole(0);
  Nodes item{call.body.summed(call.body.compile(call.argument(1), call.item_hint()))};
  const Type type = call.body.unify(item, call.item_hint());
  return call.result({count, item[0]}, Type::many(Shape::list, type));
}

const Node* picking(const Call& call) {
  const Node* items = call.items(0, call.hint);
  if (call.function == Function::nth_highest) require_ordered(*items->type.item, items->span);
  if (call.function == Function::item && items->type.is(Shape::pool)) {
    call.refuse_argument(0, "a list", items->type, "Dice lie in no order. Use `nth_highest`.");
  }
  return call.result({items, call.whole(1)}, *items->type.item);
}

const Node* keeping(const Call& call) {
  const Node* items = call.items(0, call.item_hint());
  require_ordered(*items->type.item, items->span);
  const Node* count = call.expr.parts.size() > 1
                          ? call.whole(1)
                          : call.body.constant(Number(1), Type::whole(), call.expr.span);
  return call.result({items, count}, Type::many(Shape::pool, *items->type.item));
}

const Node* one_die(const Call& call) {
  if (call.argument(0).form == Form::number)
    call.refuse_argument(0, "a list of faces", Type::whole(), "Write `d6`, or `die(1..n)`.");
  const Node* faces = call.items(0, call.hint);
  return call.node(Op::die, {faces}, *faces->type.item);
}

const Node* many_dice(const Call& call) {
  const Node* count = call.whole(0);
  const Node* die = call.body.summed(call.body.compile(call.argument(1), call.item_hint()));
  if (!die->throws && !die->type.is(Shape::any)) {
    refuse(Code::type, die->span,
           "This throws no dice of its own, so every die of the pool would show the same.",
           die->is_random ? "A name is thrown only once. For a fresh throw, declare it with brackets, as in "
                            "`value shot() = d6`."
                          : "Write a die here, such as `d6`. For copies of one value, use `repeat`.");
  }
  return call.node(Op::dice, {count, die}, Type::many(Shape::pool, die->type));
}

const Node* drawing(const Call& call) {
  const Node* count = call.whole(0);
  const Node* deck = call.items(1, call.item_hint());
  return call.node(Op::draw, {count, deck}, Type::many(Shape::pool, *deck->type.item));
}

template <Op Question>
const Node* asking(const Call& call) {
  if (call.body.rule().role != Role::query) {
    refuse(Code::type, call.expr.name.span,
           fmt::format("{} can be asked only in a query or after `expect`, not inside a rule.", call.name()));
  }
  if (Question == Op::is_unknown)
    return call.node(Question, {call.body.summed(call.body.compile(call.argument(0)))}, Type::yes_no());
  if (Question == Op::chance)
    return call.node(Question, {call.body.compile_condition(call.argument(0))}, Type::number());
  const Node* number = call.number(0);
  return call.node(Question, {number}, fractional(number->type));
}

struct BuiltIn {
  /// How it is called, which is also its name.
  std::string_view usage;
  std::size_t least;
  std::size_t most;
  const Node* (*compile)(const Call&);
  Function function = Function::add;

  std::string_view name() const { return usage.substr(0, usage.find('(')); }
};

constexpr std::array built_ins{
    BuiltIn{"count(list)", 1, 1, counting, Function::count},
    BuiltIn{"largest_set(pool)", 1, 1, counting, Function::largest_set},
    BuiltIn{"sum(list)", 1, 1, totalling, Function::sum},
    BuiltIn{"average(list)", 1, 1, totalling, Function::average},
    BuiltIn{"any(list)", 1, 1, quantifying, Function::any},
    BuiltIn{"all(list)", 1, 1, quantifying, Function::all},
    BuiltIn{"min(a, b, …)", 1, SIZE_MAX, extreme, Function::min},
    BuiltIn{"max(a, b, …)", 1, SIZE_MAX, extreme, Function::max},
    BuiltIn{"clamp(x, low, high)", 3, 3, of_alike_values, Function::clamp},
    BuiltIn{"remainder(a, b)", 2, 2, of_alike_values, Function::remainder},
    BuiltIn{"abs(x)", 1, 1, of_one_number, Function::absolute},
    BuiltIn{"round_up(x)", 1, 1, of_one_number, Function::round_up},
    BuiltIn{"round_down(x)", 1, 1, of_one_number, Function::round_down},
    BuiltIn{"round(x)", 1, 1, of_one_number, Function::round},
    BuiltIn{"rank(member)", 1, 1, of_member, Function::rank},
    BuiltIn{"step(member, places)", 2, 2, of_member, Function::step},
    BuiltIn{"join(a, b)", 2, 2, joining, Function::join},
    BuiltIn{"repeat(n, x)", 2, 2, repeating, Function::repeat},
    BuiltIn{"item(list, i)", 2, 2, picking, Function::item},
    BuiltIn{"nth_highest(pool, k)", 2, 2, picking, Function::nth_highest},
    BuiltIn{"highest(pool, k)", 1, 2, keeping, Function::highest},
    BuiltIn{"lowest(pool, k)", 1, 2, keeping, Function::lowest},
    BuiltIn{"drop_highest(pool, k)", 1, 2, keeping, Function::drop_highest},
    BuiltIn{"drop_lowest(pool, k)", 1, 2, keeping, Function::drop_lowest},
    BuiltIn{"die([faces])", 1, 1, one_die},
    BuiltIn{"dice(n, die)", 2, 2, many_dice},
    BuiltIn{"draw(n, list)", 2, 2, drawing},
    BuiltIn{"chance(condition)", 1, 1, asking<Op::chance>},
    BuiltIn{"mean(x)", 1, 1, asking<Op::mean>},
    BuiltIn{"unknown(x)", 1, 1, asking<Op::is_unknown>},
};

}  // namespace

const Node* compile_built_in(Body& body, const Expr& call, const Type* hint) {
  const auto* built_in = std::find_if(built_ins.begin(), built_ins.end(),
                                      [&](const BuiltIn& one) { return one.name() == call.name.key; });
  if (built_in == built_ins.end()) return nullptr;
  if (call.parts.size() < built_in->least || call.parts.size() > built_in->most) {
    refuse(Code::type, call.span, fmt::format("`{}` is called as `{}`.", built_in->name(), built_in->usage),
           built_in->usage.ends_with("(list)") ? "Several values make a list in square brackets: `[a, b]`."
                                               : "");
  }
  return built_in->compile({body, call, hint, built_in->function});
}

std::vector<std::string> built_in_names() {
  std::vector<std::string> names;
  names.reserve(built_ins.size());
  for (const BuiltIn& built_in : built_ins) names.emplace_back(built_in.name());
  return names;
}

}  // namespace adjutant
