#include <fmt/format.h>

#include "analysis/compile/body.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using syntax::Expr;
using syntax::Form;
using syntax::Operator;

const Node* number_beside(Body& body, const Expr& expr, const Expr& side) {
  const Node* node = body.compile(side);
  if (node->type.is(Shape::number)) return node;
  return as_number(body, node, fmt::format("What stands beside `{}`", to_text(expr.op)));
}

const Node* logic(Body& body, const Expr& expr) {
  Nodes operands;
  operands.reserve(expr.parts.size());
  for (const auto& part : expr.parts) operands.push_back(body.compile_condition(*part));
  if (expr.op == Operator::logical_not)
    return body.apply(Function::logical_not, std::move(operands), Type::yes_no(), expr.span);
  return body.make({.op = expr.op == Operator::logical_and ? Op::conjunction : Op::disjunction,
                    .operands = std::move(operands),
                    .type = Type::yes_no(),
                    .span = expr.span});
}

const Node* compared(Body& body, Function function, std::span<const syntax::ExprPtr> sides, Span span) {
  Nodes operands = body.compile_together(sides, nullptr);
  for (const Node*& operand : operands) operand = body.summed(operand);
  const Type type = body.unify(operands);
  if (function != Function::equal && function != Function::not_equal) require_ordered(type, span);
  return body.apply(function, std::move(operands), Type::yes_no(), span);
}

const Node* membership(Body& body, const Expr& expr) {
  const Expr& among = *expr.parts[1];
  if (among.form == Form::binary && among.op == Operator::range) {
    const std::vector sides{expr.parts[0], among.parts[0], among.parts[1]};
    return compared(body, Function::between, sides, expr.span);
  }
  const Node* item = nullptr;
  const Node* items = nullptr;
  if (among.form == Form::list) {
    std::vector all = among.parts;
    all.insert(all.begin(), expr.parts[0]);
    Nodes nodes = body.compile_together(all, nullptr);
    for (const Node*& node : nodes) node = body.summed(node);
    const Type type = body.unify(nodes);
    item = nodes.front();
    items = body.gather({nodes.begin() + 1, nodes.end()}, Type::many(Shape::list, type), among.span);
  } else {
    items = body.compile_items(among, nullptr, "`in`");
    const Type& type = *items->type.item;
    item = body.summed(body.compile(*expr.parts[0], &type));
    const bool fits_any = is_bare_zero(*item) && type.is(Shape::number);
    if (!fits_any && !common_type(item->type, type)) refuse_mixing(*item, *items, type);
  }
  return body.apply(Function::contains, {items, item}, Type::yes_no(), expr.span);
}

const Node* range(Body& body, const Expr& expr, const Type* hint) {
  Nodes ends = body.compile_together(expr.parts, hint != nullptr ? hint->item.get() : nullptr);
  if (ends[0]->type.is(Shape::kind) && ends[0]->op == Op::constant && ends[1]->op == Op::constant) {
    const Type kind = body.unify(ends);
    require_ordered(kind, expr.span);
    std::vector<Value> members;
    for (std::size_t i = ends[0]->constant.index(); i <= ends[1]->constant.index(); ++i)
      members.emplace_back(i);
    return body.constant(Value::of(std::move(members)), Type::many(Shape::list, kind), expr.span);
  }
  for (const Node*& end : ends)
    end = body.convert(end, Type::whole(), "Each end of a range that serves as a list");
  return body.apply(Function::whole_range, std::move(ends), Type::many(Shape::list, Type::whole()),
                    expr.span);
}

Type product_type(const Expr& expr, const Type& a, const Type& b) {
  if (a.is(Shape::any) || b.is(Shape::any)) return {};
  const bool divides = expr.op == Operator::divide;
  if (divides && a.measure == b.measure) return Type::number();
  if (b.measure == Measure::none)
    return a.is_whole && b.is_whole && !divides ? Type::whole() : Type::number(a.measure);
  if (a.measure == Measure::none && !divides) return Type::number(b.measure);
  const bool has_percent = a.measure == Measure::percent || b.measure == Measure::percent;
  refuse(Code::type, expr.span,
         fmt::format("I cannot {} {} by {}.", divides ? "divide" : "multiply", in_words(a), in_words(b)),
         has_percent ? "To take a percentage, write `50% of …`."
                     : fmt::format("To get a plain number, first divide by `1{}`.", suffix(b.measure)));
}

const Node* arithmetic(Body& body, const Expr& expr, const Type* hint) {
  Nodes operands;
  operands.reserve(expr.parts.size());
  for (const auto& part : expr.parts) operands.push_back(number_beside(body, expr, *part));
  if (expr.op == Operator::plus) return operands[0];
  if (expr.op == Operator::minus)
    return body.apply(Function::negate, operands, operands[0]->type.without_limits(), expr.span);
  if (expr.op == Operator::add || expr.op == Operator::subtract) {
    Type type = body.unify(operands, hint);
    return body.apply(expr.op == Operator::add ? Function::add : Function::subtract, std::move(operands),
                      std::move(type), expr.span);
  }
  if (expr.op == Operator::of && operands[0]->type.measure == Measure::percent) {
    const Node* hundred = body.constant(Number(100), Type::number(Measure::percent), operands[0]->span);
    operands[0] = body.apply(Function::divide, {operands[0], hundred}, Type::number(), operands[0]->span);
  }
  if (expr.op == Operator::divide && is_bare_zero(*operands[0]))
    operands[0] = body.convert(operands[0], operands[1]->type, "This");
  Type type = product_type(expr, operands[0]->type, operands[1]->type);
  return body.apply(expr.op == Operator::divide ? Function::divide : Function::multiply, std::move(operands),
                    std::move(type), expr.span);
}

}  // namespace

const Node* compile_operator(Body& body, const Expr& expr, const Type* hint) {
  switch (expr.op) {
    case Operator::logical_or:
    case Operator::logical_and:
    case Operator::logical_not: return logic(body, expr);
    case Operator::equal:
    case Operator::is: return compared(body, Function::equal, expr.parts, expr.span);
    case Operator::not_equal:
    case Operator::is_not: return compared(body, Function::not_equal, expr.parts, expr.span);
    case Operator::less: return compared(body, Function::less, expr.parts, expr.span);
    case Operator::at_most: return compared(body, Function::at_most, expr.parts, expr.span);
    case Operator::greater: return compared(body, Function::greater, expr.parts, expr.span);
    case Operator::at_least: return compared(body, Function::at_least, expr.parts, expr.span);
    case Operator::in: return membership(body, expr);
    case Operator::not_in:
      return body.apply(Function::logical_not, {membership(body, expr)}, Type::yes_no(), expr.span);
    case Operator::range: return range(body, expr, hint);
    default: return arithmetic(body, expr, hint);
  }
}

}  // namespace adjutant
