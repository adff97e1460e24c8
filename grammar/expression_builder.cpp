#include "grammar/expression_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/numerals.hpp"
#include "grammar/printer.hpp"

namespace adjutant::syntax {
namespace {

Span joined(Span first, Span last) {
  return {first.file, first.begin, last.end};
}

ExprPtr as_expression(const ExprPtr& argument) {
  return argument->form == Form::setting ? as_comparison(*argument) : argument;
}

/// `where` ends the sentence "A `with` needs parentheses …".
void refuse_bare_with(const Expr& expr, std::string_view where) {
  if (expr.form != Form::with || expr.is_bracketed) return;
  refuse(Code::syntax, expr.span, fmt::format("A `with` needs parentheses {}.", where),
         fmt::format("Write `({})`, so that it is plain where its settings end.", to_text(expr)));
}

/// After `with a =`, these could as well be read as belonging to what is asked.
bool is_loose(const Expr& value) {
  if (value.is_bracketed) return false;
  if (value.form == Form::unary && value.op == Operator::logical_not) return is_loose(*value.parts[0]);
  return value.form == Form::conditional || (value.form == Form::binary && value.op < Operator::range);
}

}  // namespace

ExpressionBuilder::ExpressionBuilder(std::string_view text, Span place)
    : text_(text), place_(place), is_at_place_(place.text() == text) {}

Span ExpressionBuilder::span(Match match) const {
  return is_at_place_ ? Span::of(*place_.file, place_.begin + match.begin, place_.begin + match.end) : place_;
}

Match ExpressionBuilder::match(const char* begin, const char* end) const {
  const auto first = static_cast<std::size_t>(begin - text_.data());
  return {first, std::max(first, token_end(static_cast<std::size_t>(end - text_.data())))};
}

void ExpressionBuilder::push(Match match, Expr&& expr) {
  expr.span = span(match);
  operands_.push_back({match.begin, make_expr(std::move(expr))});
}

ExprPtr ExpressionBuilder::take_operand() {
  ExprPtr operand = std::move(operands_.back().what);
  operands_.pop_back();
  return operand;
}

void ExpressionBuilder::forget_operands() {
  operands_.clear();
  operators_.clear();
  open_brackets.clear();
  has_mapping_ = has_arguments_ = false;
  list_bound_.reset();
  type_ = {};
}

std::vector<ExprPtr> ExpressionBuilder::take_operands(Match match) {
  std::size_t count = 0;
  while (count < operands_.size() && operands_[operands_.size() - 1 - count].begin >= match.begin) ++count;
  std::vector<ExprPtr> taken(count);
  while (count > 0) taken[--count] = take_operand();
  return taken;
}

std::vector<ExpressionBuilder::Waiting<Operator>> ExpressionBuilder::take_operators(Match match) {
  auto first = operators_.end();
  while (first != operators_.begin() && (first - 1)->begin >= match.begin) --first;
  std::vector<Waiting<Operator>> taken(first, operators_.end());
  operators_.erase(first, operators_.end());
  return taken;
}

bool ExpressionBuilder::has_one_operand(Match match) const {
  return operands_.back().begin == match.begin;
}

void ExpressionBuilder::name(Match match) {
  last_name = {std::string(text(match)), folded(text(match)), span(match)};
}

void ExpressionBuilder::quoted(Match match) {
  const std::string_view letters = trimmed(text(match));
  last_name = {std::string(letters), folded(plain(letters)), span(match)};
}

void ExpressionBuilder::name_operand(Match match) {
  push(match, {.form = Form::name, .name = last_name});
}

void ExpressionBuilder::quoted_operand(Match match) {
  push(match, {.form = Form::quoted, .name = last_name});
}

void ExpressionBuilder::truth(Match match) {
  name(match);
  push(match, {.form = last_name.key == "yes" || last_name.key == "allow" ? Form::yes : Form::no,
               .name = last_name});
}

void ExpressionBuilder::previous(Match match) {
  push(match, {.form = Form::previous});
}

void ExpressionBuilder::not_given(Match match) {
  push(match, {.form = Form::not_given});
}

void ExpressionBuilder::number(Match match) {
  const auto is_digit = [&](std::size_t at) {
    return at < text_.size() && text_[at] >= '0' && text_[at] <= '9';
  };
  const std::size_t at = match.begin;
  // In `max(1,000, x)` the comma would quietly part two numbers.
  if (at >= 2 && text_[at - 1] == ',' && is_digit(at - 2) && text_[at] == '0' && is_digit(at + 1) &&
      is_digit(at + 2)) {
    refuse(Code::syntax, span({at - 2, match.end}),
           "A comma cannot group thousands, since it also parts values.", "Write 1000 for a thousand.");
  }
  Quantity quantity = read_quantity(text(match), span(match));
  push(match, {.form = Form::number, .measure = quantity.measure, .number = std::move(quantity.number)});
}

void ExpressionBuilder::dice(Match match) {
  const std::string_view written = text(match);
  const std::size_t letter = written.find_first_of("dD");
  const bool is_percent = written.back() == '%';
  const Number sides = is_percent ? 100 : read_quantity(written.substr(letter + 1), span(match)).number;
  if (sides.is_zero()) refuse(Code::syntax, span(match), "A die needs at least one face.");
  if (sides > limits::die_faces) {
    refuse(Code::limit, span(match), fmt::format("A die may have at most {} faces.", limits::die_faces));
  }
  push(match, {.form = Form::die, .measure = is_percent ? Measure::percent : Measure::none, .number = sides});
  if (letter == 0) return;
  const Number count = read_quantity(written.substr(0, letter), span(match)).number;
  push(match, {.form = Form::handful, .number = count, .parts = {take_operand()}});
}

void ExpressionBuilder::setting(Match match) {
  const std::vector<ExprPtr> parts = take_operands(match);
  push(match, {.form = Form::setting, .name = parts[0]->name, .parts = {parts[1]}});
}

void ExpressionBuilder::comprehension(Match match) {
  if (has_one_operand(match)) return;
  const std::vector<ExprPtr> parts = take_operands(match);
  const ExprPtr first = as_expression(parts[0]);
  refuse_bare_with(*parts.back(), "after `where`");
  if (std::exchange(has_mapping_, false)) {
    push(match, {.form = Form::each,
                 .name = parts[1]->name,
                 .parts = {first, parts[2], parts.size() > 3 ? parts[3] : nullptr}});
    return;
  }
  if (first->form != Form::binary || first->op != Operator::in || first->parts[0]->form != Form::name) {
    refuse(Code::syntax, first->span, "Before `where` I need a name for each item, and the list.",
           "For example: `count(u in stack where u.routed)`. A clause's condition follows `when`.");
  }
  push(match,
       {.form = Form::each, .name = first->parts[0]->name, .parts = {nullptr, first->parts[1], parts[1]}});
}

void ExpressionBuilder::bracketed(Match match) {
  Expr inner = *take_operand();
  inner.is_bracketed = true;
  push(match, std::move(inner));
}

void ExpressionBuilder::list(Match match) {
  std::vector<ExprPtr> items = take_operands(match);
  // `[x for x in xs]` is meant as one list, not as a list of one list.
  if (items.size() == 1 && items[0]->form == Form::each && !items[0]->is_bracketed) {
    refuse(Code::syntax, span(match), "`for` and `where` stand in round brackets, not square ones.",
           "For example: `(u.men for u in stack)`.");
  }
  for (const ExprPtr& item : items) refuse_bare_with(*item, "in a list");
  push(match, {.form = Form::list, .parts = std::move(items)});
}

void ExpressionBuilder::name_or_call(Match match) {
  if (!std::exchange(has_arguments_, false)) return;
  std::vector<ExprPtr> parts = take_operands(match);
  const ExprPtr callee = parts.front();
  parts.erase(parts.begin());
  for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i)
    refuse_bare_with(*parts[i], "beside other arguments");
  push(match, {.form = Form::call, .name = callee->name, .parts = std::move(parts)});
}

void ExpressionBuilder::fields(Match match) {
  if (has_one_operand(match)) return;
  const std::vector<ExprPtr> parts = take_operands(match);
  ExprPtr whole = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    whole = make_expr({.form = Form::field,
                       .span = joined(whole->span, parts[i]->span),
                       .name = parts[i]->name,
                       .parts = {whole}});
  }
  operands_.push_back({match.begin, whole});
}

void ExpressionBuilder::prefixed(Match match) {
  if (has_one_operand(match)) return;
  const auto signs = take_operators(match);
  for (auto sign = signs.rbegin(); sign != signs.rend(); ++sign) {
    push({sign->begin, match.end}, {.form = Form::unary, .op = sign->what, .parts = {take_operand()}});
  }
}

void ExpressionBuilder::chain(Match match) {
  if (has_one_operand(match)) return;
  std::vector<ExprPtr> parts = take_operands(match);
  const auto signs = take_operators(match);
  if (signs[0].what <= Operator::logical_and) {
    push(match, {.form = Form::binary, .op = signs[0].what, .parts = std::move(parts)});
    return;
  }
  ExprPtr whole = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    whole = make_expr({.form = Form::binary,
                       .op = signs[i - 1].what,
                       .span = joined(whole->span, parts[i]->span),
                       .parts = {whole, parts[i]}});
  }
  operands_.push_back({match.begin, std::move(whole)});
}

void ExpressionBuilder::conditional(Match match) {
  const std::vector<ExprPtr> parts = take_operands(match);
  for (const ExprPtr& part : parts) refuse_bare_with(*part, "inside an `if`");
  ExprPtr rest = parts.back();
  for (std::size_t next = parts.size() - 1; next > 0; next -= 2) {
    const Span place = joined(next == 2 ? span(match) : parts[next - 2]->span, rest->span);
    rest = make_expr(
        {.form = Form::conditional, .span = place, .parts = {parts[next - 2], parts[next - 1], rest}});
  }
  operands_.push_back({match.begin, rest});
}

void ExpressionBuilder::with(Match match) {
  if (has_one_operand(match)) return;
  std::vector<ExprPtr> parts = take_operands(match);
  parts[0] = as_expression(parts[0]);
  for (std::size_t i = 2; i < parts.size(); i += 2) {
    if (!is_loose(*parts[i])) continue;
    refuse(Code::syntax, parts[i]->span, "After `with`, a value like this needs parentheses.",
           fmt::format("If all of it is the value, write `{} = ({})`. If not, put the `with` in parentheses, "
                       "as in `(q with a = 1) > 2`.",
                       to_text(*parts[i - 1]), to_text(*parts[i])));
  }
  push(match, {.form = Form::with, .parts = std::move(parts)});
}

Number ExpressionBuilder::bound(Match match) {
  Quantity quantity = read_quantity(text(match), span(match));
  if (quantity.measure == Measure::none) return std::move(quantity.number);
  if (type_.measure != Measure::none && type_.measure != quantity.measure) {
    refuse(Code::type, span(match), "A range cannot mix two measures.");
  }
  type_.measure = quantity.measure;
  return std::move(quantity.number);
}

void ExpressionBuilder::yes_no_type(Match match) {
  type_ = {.form = TypeExpr::Form::yes_no, .span = span(match)};
}

void ExpressionBuilder::wrap_type(TypeExpr::Form form, Match match) {
  auto item = std::make_shared<const TypeExpr>(take_type());
  type_ = {.form = form, .item = std::move(item), .span = span(match)};
}

void ExpressionBuilder::list_type(Match match) {
  wrap_type(TypeExpr::Form::list, match);
  type_.bound = std::exchange(list_bound_, std::nullopt);
}

void ExpressionBuilder::pool_type(Match match) {
  wrap_type(TypeExpr::Form::pool, match);
}

}  // namespace adjutant::syntax
