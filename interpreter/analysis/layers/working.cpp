#include "analysis/layers/working.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using namespace syntax;

std::optional<Quantity> arithmetic(Operator op, const Quantity& a, const Quantity& b) {
  const Measure either = a.measure != Measure::none ? a.measure : b.measure;
  if (a.number.bit_count() + b.number.bit_count() > limits::computed_digits) return std::nullopt;
  switch (op) {
    case Operator::add:
    case Operator::subtract:
      if (a.measure != b.measure && !a.number.is_zero() && !b.number.is_zero()) return std::nullopt;
      return Quantity{op == Operator::add ? a.number + b.number : a.number - b.number, either};
    case Operator::multiply: return Quantity{a.number * b.number, either};
    case Operator::of:
      return Quantity{a.number * b.number / (a.measure == Measure::percent ? 100 : 1), b.measure};
    case Operator::divide:
      if (b.number.is_zero()) return std::nullopt;
      return Quantity{a.number / b.number, a.measure == b.measure ? Measure::none : a.measure};
    default: return std::nullopt;
  }
}

std::optional<Quantity> literal_value(const Expr& expr) {
  if (expr.form == Form::number) return Quantity{expr.number, expr.measure};
  if (expr.parts.empty() ||
      (expr.form != Form::previous && expr.form != Form::unary && expr.form != Form::binary)) {
    return std::nullopt;
  }
  auto first = literal_value(*expr.parts[0]);
  if (!first || expr.form == Form::previous || expr.op == Operator::plus) return first;
  if (expr.form == Form::unary) return Quantity{-first->number, first->measure};
  const auto second = literal_value(*expr.parts[1]);
  return second ? arithmetic(expr.op, *first, *second) : std::nullopt;
}

/// `Formation.line` against `line`.
bool is_qualified(const Expr& a, const Expr& b) {
  return a.form == Form::field && a.parts[0]->form == Form::name &&
         (b.form == Form::name || b.form == Form::quoted) && a.name.shown_key() == b.name.shown_key();
}

ExprPtr without_previous(ExprPtr expr) {
  while (expr->form == Form::previous && !expr->parts.empty()) expr = ExprPtr(expr->parts[0]);
  return expr;
}

/// The same words, with a `previous` wherever the other has one.
bool quotes(const ExprPtr& said, const ExprPtr& old) {
  if (!said || !old) return said == old;
  if (!holds_previous(said)) return says_the_same(*said, *old);
  if (said->form == Form::previous) return old->form == Form::previous;
  return said->form == old->form && said->op == old->op && said->name.key == old->name.key &&
         std::equal(said->parts.begin(), said->parts.end(), old->parts.begin(), old->parts.end(), quotes);
}

bool agree_by_field(const ExprPtr& a, const ExprPtr& b, FindRecord find_record) {
  if (!a || !b) return false;
  if (says_the_same(*a, *b)) return true;
  const ExprPtr call = without_previous(a)->form == Form::call ? without_previous(a) : without_previous(b);
  const Declaration* record = call->form == Form::call ? find_record(call->name) : nullptr;
  if (record == nullptr || record->keyword != Keyword::record) return false;
  return std::all_of(record->fields.begin(), record->fields.end(), [&](const Slot& field) {
    const ExprPtr own = field_said(a, *record, field);
    const ExprPtr other = field_said(b, *record, field);
    // Two defaults are the same, and looking into them may never end.
    return own == other ? own != nullptr : agree_by_field(own, other, find_record);
  });
}

std::string in_any_order(std::vector<std::string> lines) {
  std::sort(lines.begin(), lines.end());
  return fmt::format("{{{}}}", fmt::join(lines, "\n"));
}

}  // namespace

bool says_the_same(const Expr& a, const Expr& b) {
  const auto left = literal_value(a);
  const auto right = literal_value(b);
  if (left && right)
    return left->number == right->number && (left->measure == right->measure || left->number.is_zero());
  return is_qualified(a, b) || is_qualified(b, a) ||
         to_text(a, Spelling::canonical) == to_text(b, Spelling::canonical);
}

bool stands_as_said(const ExprPtr& was, const ExprPtr& old, FindRecord find_record,
                    const Synonyms& synonyms) {
  if (quotes(was, old) || agree_by_field(with_previous(was, old), old, find_record)) return true;
  return !synonyms.empty() && stands_as_said(synonyms.unified(was), synonyms.unified(old), find_record, {});
}

void refuse_stale(std::string_view id, const Saying& was, const Saying& stands, std::string correction) {
  refuse(
      Diagnostic(
          Code::stale,
          fmt::format("This says that `{}` was `{}`, but in the rules that it amends {}.", id, was.text,
                      stands.text.empty() ? "nothing stands there" : fmt::format("it is `{}`", stands.text)))
          .at(was.span, "this is out of date")
          .also(stands.span, "this is what stands")
          .with_hint(
              {"It was written for another version of the rules. If it still makes sense, correct its `was`.",
               std::move(correction)}));
}

ExprPtr field_said(const ExprPtr& expr, const Declaration& record, const Slot& field) {
  const ExprPtr call = without_previous(expr);
  if (call->form != Form::call || !record.name.answers_to(call->name.key)) {
    return make_expr({.form = Form::field, .span = call->span, .name = field.name, .parts = {call}});
  }
  for (const ExprPtr& part : call->parts) {
    if (part->form == Form::setting && field.name.answers_to(part->name.key)) return part->parts[0];
  }
  const bool is_copy = !call->parts.empty() && call->parts[0]->form != Form::setting;
  return is_copy ? field_said(call->parts[0], record, field) : field.usual;
}

std::string working_of(const Clause& clause) {
  std::vector<std::string> members;
  members.reserve(clause.members.size());
  for (const Clause& member : clause.members) members.push_back(working_of(member));
  return heading(clause, Spelling::canonical) + in_any_order(std::move(members));
}

std::string working_of(const Row& row) {
  std::string text;
  for (const Cell& cell : row.cells) text.append(folded(plain(cell.text))).append("|");
  return text;
}

std::string working_of(const Declaration& declaration) {
  std::vector<std::string> lines;
  lines.reserve(declaration.clauses.size() + declaration.fields.size() + declaration.statements.size());
  for (const Clause& clause : declaration.clauses) lines.push_back(working_of(clause));
  for (const Slot& field : declaration.fields) lines.push_back(to_text(field, Spelling::canonical));
  for (const Statement& statement : declaration.statements)
    lines.push_back(to_text(statement, Spelling::canonical));
  std::string text = heading(declaration, Spelling::canonical) + in_any_order(std::move(lines));
  if (declaration.table) {
    for (const Row& row : declaration.table->rows) text.append(working_of(row)).append("\n");
  }
  if (declaration.guard) text += " if " + to_text(*declaration.guard, Spelling::canonical);
  return declaration.keyword == Keyword::note ? text + declaration.words.description : text;
}

bool holds_previous(const ExprPtr& expr) {
  if (!expr) return false;
  if (expr->form == Form::previous) return expr->parts.empty();
  return std::any_of(expr->parts.begin(), expr->parts.end(), holds_previous);
}

ExprPtr with_previous(const ExprPtr& expr, const ExprPtr& old) {
  if (!holds_previous(expr)) return expr;
  Expr copy = *expr;
  for (ExprPtr& part : copy.parts) part = with_previous(part, old);
  if (copy.form == Form::previous) copy.parts = {old};
  return make_expr(std::move(copy));
}

}  // namespace adjutant
