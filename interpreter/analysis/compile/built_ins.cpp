// Holds a call of a built-in function to its signature. The table of them is in graph/built_ins.cpp.

#include <fmt/format.h>

#include "analysis/compile/asking.hpp"
#include "analysis/graph/built_ins.hpp"
#include "base/source/limits.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;

/// One call being compiled.
struct Call {
  Body& body;
  const Expr& expr;
  const Type* hint;
  Signature signature;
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
  return call.result({items}, call.signature == Signature::numbers_to_fraction ? fractional(item) : item);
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
  if (call.signature == Signature::numbers_to_number && values.second.is(Shape::kind))
    call.refuse_argument(0, "numbers", values.second);
  return call.result(values.first, values.second);
}

const Node* of_one_number(const Call& call) {
  const Node* number = call.number(0);
  const bool becomes_whole = call.signature == Signature::number_to_rounded &&
                             number->type.is(Shape::number) && number->type.measure == Measure::none;
  return call.result({number}, becomes_whole ? Type::whole() : number->type);
}

const Node* of_member(const Call& call) {
  const bool gives_whole = call.signature == Signature::member_to_whole;
  const Node* member = call.body.compile(call.argument(0), gives_whole ? nullptr : call.hint);
  if (!member->type.is(Shape::kind) && !member->type.is(Shape::any))
    call.refuse_argument(0, "a member of a kind", member->type);
  return gives_whole ? call.result({member}, Type::whole())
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
  const bool sorts = call.signature == Signature::sorted_and_whole_to_item;
  if (sorts) require_ordered(*items->type.item, items->span);
  if (!sorts && items->type.is(Shape::pool)) {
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

const Node* over_all_throws(const Call& call) {
  const bool is_chance = call.signature == Signature::chance;
  const Node* asked = compile_all_throws(call.body, call.argument(0), call.hint, [&](const Node* node) {
    return is_chance ? call.body.convert(node, Type::yes_no(), "A condition")
                     : as_number(call.body, node, call.operand());
  });
  if (asked->odds_depth >= limits::odds_depth) {
    refuse(Code::limit, call.expr.span,
           fmt::format("At most {} of `chance` and `mean` may lie one beneath another.", limits::odds_depth));
  }
  return is_chance ? call.node(Op::chance, {asked}, Type::number())
                   : call.node(Op::mean, {asked}, fractional(asked->type));
}

const Node* whether_unknown(const Call& call) {
  if (call.body.rule().role != Role::query) {
    refuse(Code::type, call.expr.name.span,
           fmt::format("{} can be asked only in a query or after `expect`, not inside a rule.", call.name()));
  }
  return call.node(Op::is_unknown, {call.body.summed(call.body.compile(call.argument(0)))}, Type::yes_no());
}

const Node* typed(const Call& call) {
  switch (call.signature) {
    case Signature::none: break;
    case Signature::number_to_number:
    case Signature::number_to_rounded: return of_one_number(call);
    case Signature::numbers_to_number:
    case Signature::ordered_values_to_one: return of_alike_values(call);
    case Signature::values_or_list_to_one: return extreme(call);
    case Signature::member_to_whole:
    case Signature::member_and_whole_to_member: return of_member(call);
    case Signature::list_to_whole: return counting(call);
    case Signature::numbers_to_total:
    case Signature::numbers_to_fraction: return totalling(call);
    case Signature::truths_to_truth: return quantifying(call);
    case Signature::list_and_whole_to_item:
    case Signature::sorted_and_whole_to_item: return picking(call);
    case Signature::sorted_and_whole_to_pool: return keeping(call);
    case Signature::lists_to_list: return joining(call);
    case Signature::whole_and_value_to_list: return repeating(call);
    case Signature::die: return one_die(call);
    case Signature::dice: return many_dice(call);
    case Signature::draw: return drawing(call);
    case Signature::fresh: return compile_fresh(call.body, call.argument(0), call.hint, call.expr.span);
    case Signature::chance:
    case Signature::mean: return over_all_throws(call);
    case Signature::is_unknown: return whether_unknown(call);
  }
  return nullptr;
}

}  // namespace

const Node* compile_built_in(Body& body, const Expr& call, const Type* hint) {
  const BuiltIn* built_in = find_built_in(call.name.key);
  if (built_in == nullptr) return nullptr;
  if (!built_in->takes(call.parts.size())) {
    refuse(Code::type, call.span, fmt::format("`{}` is called as `{}`.", built_in->name(), built_in->usage),
           built_in->usage.ends_with("(list)") ? "Several values make a list in square brackets: `[a, b]`."
                                               : "");
  }
  return typed({body, call, hint, built_in->signature, built_in->function});
}

}  // namespace adjutant
