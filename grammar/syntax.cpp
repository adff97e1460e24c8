#include "grammar/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/limits.hpp"

namespace adjutant::syntax {
namespace {

/// Puts `name =` before the first operand of `expr`.
ExprPtr compared(const ExprPtr& name, const ExprPtr& expr, Span whole) {
  const bool is_operator = !expr->is_bracketed && (expr->form == Form::binary || expr->form == Form::unary);
  if (is_operator && expr->op <= Operator::logical_and) {
    Expr connective = *expr;
    connective.parts[0] = compared(name, expr->parts[0], whole);
    connective.span.begin = whole.begin;
    return make_expr(std::move(connective));
  }
  if ((is_operator && expr->op < Operator::range) ||
      (expr->form == Form::conditional && !expr->is_bracketed)) {
    refuse(Code::syntax, expr->span,
           fmt::format("To compare `{}` with this, put it in parentheses.", name->name.text),
           "`name = …` sets a field only in a record. Comparisons do not chain.");
  }
  whole.end = expr->span.end;
  return make_expr({.form = Form::binary, .op = Operator::equal, .span = whole, .parts = {name, expr}});
}

}  // namespace

ExprPtr make_expr(Expr&& expr) {
  std::size_t size = 1;
  expr.height = 1;
  for (const ExprPtr& part : expr.parts) {
    if (!part) continue;
    expr.height = std::max(expr.height, part->height + 1);
    size += part->size;
  }
  if (expr.height > limits::expression_height || size > limits::terms) {
    refuse(Code::limit, expr.span,
           size > limits::terms
               ? fmt::format("This expression has more than the limit of {} terms.", limits::terms)
               : fmt::format("This expression has more than the limit of {} operators in a row.",
                             limits::expression_height),
           "Give parts of it names of their own, or use `modifiers` for a long sum.");
  }
  expr.size = static_cast<std::uint32_t>(size);
  return std::make_shared<const Expr>(std::move(expr));
}

ExprPtr as_comparison(const Expr& setting) {
  const ExprPtr name = make_expr({.form = Form::name, .span = setting.name.span, .name = setting.name});
  return compared(name, setting.parts[0], setting.span);
}

}  // namespace adjutant::syntax
