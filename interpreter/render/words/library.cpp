// A player has not read the standard library, so its short rules are written out where they are used.

#include <algorithm>
#include <map>

#include "render/words/words.hpp"

namespace adjutant::report {

using syntax::Expr;
using syntax::Form;

namespace {

constexpr std::size_t longest_spelt_out = 16;

template <class Test>
std::size_t count_parts(const Expr& expr, const Test& test) {
  std::size_t count = test(expr) ? 1 : 0;
  for (const syntax::ExprPtr& part : expr.parts) count += part ? count_parts(*part, test) : 0;
  return count;
}

std::size_t times_named(const Expr& expr, const std::string& key) {
  return count_parts(expr, [&](const Expr& part) { return part.form == Form::name && part.name.key == key; });
}

syntax::ExprPtr with_arguments(const syntax::ExprPtr& formula,
                               const std::map<std::string, syntax::ExprPtr>& arguments) {
  if (!formula) return formula;
  if (formula->form == Form::name && arguments.contains(formula->name.key))
    return arguments.at(formula->name.key);
  auto copy = std::make_shared<Expr>(*formula);
  for (syntax::ExprPtr& part : copy->parts) part = with_arguments(part, arguments);
  return copy;
}

}  // namespace

bool mentions(const Expr& expr, const std::string& key) {
  return times_named(expr, key) > 0;
}

syntax::ExprPtr spelt_out(const Expr& call, const Scope& scope) {
  const Rule* rule = call.form == Form::call ? scope.rule(call) : nullptr;
  if (rule == nullptr || !rule->in_library || !rule->written->value) return nullptr;
  const syntax::ExprPtr& formula = rule->written->value;
  const std::vector<syntax::Slot>& parameters = *rule->written->parameters;
  if (formula->size > longest_spelt_out || call.parts.size() != parameters.size()) return nullptr;

  // An argument is worked out once, so one that throws dice, or is long, may not be written twice.
  const auto throws = [&](const Expr& part) {
    const Rule* called = scope.rule(part);
    if (called != nullptr) return called->throws_when_called();
    return part.form == Form::die ||
           (part.form == Form::call &&
            (part.name.key == "die" || part.name.key == "draw" || part.name.key == "fresh"));
  };
  std::map<std::string, syntax::ExprPtr> arguments;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Expr& argument = *call.parts[i];
    if (count_parts(argument, throws) > 0 ||
        (argument.size > 2 && times_named(*formula, parameters[i].name.key) > 1))
      return nullptr;
    arguments[parameters[i].name.key] = call.parts[i];
  }
  const Scope inside(scope.vocabulary(), rule->written);
  const auto would_mean_otherwise = [&](const Expr& part) {
    if (part.form == Form::each) return mentions(call, part.name.key) || arguments.contains(part.name.key);
    return part.form == Form::call && inside.rule(part) != scope.rule(part);
  };
  return count_parts(*formula, would_mean_otherwise) > 0 ? nullptr : with_arguments(formula, arguments);
}

}  // namespace adjutant::report
