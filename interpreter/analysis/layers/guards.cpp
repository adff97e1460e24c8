#include "analysis/layers/guards.hpp"

#include <algorithm>
#include <set>

#include "analysis/layers/working.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

using namespace syntax;

bool is_guard_or_its_denial(const Expr& expr) {
  return expr.is_guard || (expr.form == Form::unary && expr.parts[0]->is_guard);
}

ExprPtr guarded_if_other(const ExprPtr& guard, const ExprPtr& now, const ExprPtr& old) {
  return to_text(*now, Spelling::canonical) == to_text(*old, Spelling::canonical) ? old
                                                                                  : guarded(guard, now, old);
}

std::set<std::string> ids_of(const std::vector<Path>& paths) {
  std::set<std::string> ids;
  for (const Path& path : paths) ids.insert(to_text(path, Spelling::canonical));
  return ids;
}

}  // namespace

ExprPtr guarded(const ExprPtr& guard, const ExprPtr& now, const ExprPtr& old) {
  return guard ? make_expr({.form = Form::conditional, .span = now->span, .parts = {guard, now, old}}) : now;
}

ExprPtr outside_groups(const ExprPtr& expr) {
  if (!expr || expr->parts.empty()) return expr;
  if (expr->form == Form::conditional && expr->parts[0]->is_guard) return outside_groups(expr->parts[2]);
  if (is_guard_or_its_denial(*expr)) return condition_of({.name = {.span = expr->span}});
  if (expr->form == Form::binary && is_guard_or_its_denial(*expr->parts[0]))
    return outside_groups(expr->parts[1]);
  Expr copy = *expr;
  for (ExprPtr& part : copy.parts) part = outside_groups(part);
  return copy.parts == expr->parts ? expr : make_expr(std::move(copy));
}

void confine(Clause& clause, const ExprPtr& guard, bool wanted) {
  for (Clause& member : clause.members) confine(member, guard, wanted);
  if (clause.is_group()) return;
  const ExprPtr test =
      wanted ? guard
             : make_expr(
                   {.form = Form::unary, .op = Operator::logical_not, .span = guard->span, .parts = {guard}});
  clause.condition = !clause.condition ? test
                                       : make_expr({.form = Form::binary,
                                                    .op = Operator::logical_and,
                                                    .span = clause.condition->span,
                                                    .parts = {test, clause.condition}});
}

bool can_merge(const Clause& now, const Clause& old) {
  return !now.is_group() && !old.is_group() && now.is_waiver() == old.is_waiver() &&
         now.is_otherwise == old.is_otherwise;
}

Clause merged(const ExprPtr& guard, Clause now, const Clause& old) {
  if (now.amount) now.amount = guarded_if_other(guard, now.amount, old.amount);
  if (now.condition || old.condition)
    now.condition = guarded_if_other(guard, condition_of(now), condition_of(old));
  now.instead = old.instead;
  if (!old.instead.empty() || ids_of(now.named()) != ids_of(old.named()))
    now.instead.push_back({guard, now.named()});
  now.overrides = old.overrides;
  now.waives = old.waives;
  // Its words stand where the group does not apply, too.
  now.words = old.words;
  return now;
}

bool apply_alike(const Amendment& a, const Amendment& b) {
  return a.guard && b.guard ? says_the_same(*a.guard, *b.guard) : a.guard == b.guard;
}

ExprPtr condition_of(const Clause& clause) {
  if (clause.condition) return clause.condition;
  return make_expr({.form = Form::yes, .span = clause.name.span, .name = {"yes", "yes", {}}});
}

}  // namespace adjutant
