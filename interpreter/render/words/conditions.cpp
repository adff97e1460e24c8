// A `not` is carried inwards until it meets a comparison or a name, where it reads most easily.

#include <algorithm>
#include <array>
#include <memory>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {

using syntax::Expr;
using syntax::Form;
using syntax::Operator;

namespace {

struct Relation {
  Operator op;
  Operator opposite;
  /// `{}` stands for what it is compared with: a number, a member of a kind, or anything else.
  std::string_view of_number;
  std::string_view of_member;
  std::string_view of_other;
};

constexpr std::array<Relation, 10> relations{{
    {Operator::equal, Operator::not_equal, "is {}", "is {}", "equals {}"},
    {Operator::not_equal, Operator::equal, "is not {}", "is not {}", "differs from {}"},
    {Operator::is, Operator::is_not, "is {}", "is {}", "is the same as {}"},
    {Operator::is_not, Operator::is, "is not {}", "is not {}", "is not the same as {}"},
    {Operator::less, Operator::at_least, "is under {}", "is below {}", "is less than {}"},
    {Operator::at_most, Operator::greater, "is {} or less", "is {} or below", "is at most {}"},
    {Operator::greater, Operator::at_most, "is over {}", "is above {}", "is more than {}"},
    {Operator::at_least, Operator::less, "is {} or more", "is {} or above", "is at least {}"},
    {Operator::in, Operator::not_in, "is {}", "is {}", "is among {}"},
    {Operator::not_in, Operator::in, "is not {}", "is not {}", "is not among {}"},
}};

const Relation* relation_of(Operator op) {
  const auto* found =
      std::find_if(relations.begin(), relations.end(), [&](const Relation& known) { return known.op == op; });
  return found != relations.end() ? found : nullptr;
}

bool is_plain_number(const Expr& expr) {
  return expr.form == Form::number || expr.form == Form::not_given ||
         (expr.form == Form::unary && is_plain_number(*expr.parts[0]));
}

bool is_connective(const Expr& expr) {
  return expr.form == Form::binary && (expr.op == Operator::logical_and || expr.op == Operator::logical_or);
}

/// The verb with which a name starts, as in `has_guns`, or nothing.
std::string_view verb_in(std::string_view key) {
  constexpr std::array<std::string_view, 7> verbs{"is", "was", "has", "can", "may", "must", "will"};
  const std::string_view first = key.substr(0, key.find('_'));
  return first != key && std::find(verbs.begin(), verbs.end(), first) != verbs.end() ? first : "";
}

struct Operand {
  const Expr* expr;
  bool is_denied;
};

/// The operands of a run of `and`, or of `or`.
void gather_operands(const Expr& written, bool is_denied, bool is_and, std::vector<Operand>& operands) {
  const Expr& expr = meant(written);
  if (expr.form == Form::unary && expr.op == Operator::logical_not) {
    gather_operands(*expr.parts[0], !is_denied, is_and, operands);
  } else if (is_connective(expr) && ((expr.op == Operator::logical_and) != is_denied) == is_and) {
    for (const syntax::ExprPtr& part : expr.parts) gather_operands(*part, is_denied, is_and, operands);
  } else {
    operands.push_back({&expr, is_denied});
  }
}

struct Assertion {
  Text text;
  /// How many levels of "and" and "or" it has.
  int depth = 0;
};

Assertion assertion(const Expr& written, const Scope& scope, bool is_denied);

/// `quality` is a name, a field or a call that is yes or no.
Text predicate(Text subject, const Expr& quality, const Scope& scope, bool is_denied) {
  const Text word = scope.word_for(quality);
  const std::string_view verb = verb_in(quality.name.shown_key());
  if (!is_denied || verb.empty() || word.runs().size() > 1)
    return subject.then((is_denied ? "not " : "") + word, " ");
  const std::string words = word.to_string();
  const std::string rest = words.substr(std::min(verb.size(), words.size()));
  const bool owns = verb == "has" && !rest.ends_with("ed");
  const std::string denial = verb == "can" ? "cannot" : owns ? "does not have" : std::string(verb) + " not";
  return subject.then(Text(denial + rest).linked(word.runs().front().target), " ");
}

Assertion connective(const Expr& expr, const Scope& scope, bool is_denied) {
  const bool is_and = (expr.op == Operator::logical_and) != is_denied;
  std::vector<Operand> operands;
  gather_operands(expr, is_denied, is_and, operands);
  std::vector<Text> parts;
  int depth = 0;
  for (const Operand& operand : operands) {
    const Assertion part = assertion(*operand.expr, scope, operand.is_denied);
    const bool is_either = is_and && is_connective(*operand.expr);
    parts.push_back(part.depth > 1 ? "(" + part.text + ")" : (is_either ? "either " : "") + part.text);
    // The "or" of "4 or more" must not be taken for one between two conditions.
    const bool has_own_or = !is_and && part.text.to_string().find(" or ") != std::string::npos;
    depth = std::max({depth, part.depth, has_own_or ? 1 : 0});
  }
  return {joined(parts, std::string(depth > 0 ? "," : "") + (is_and ? " and " : " or ")), depth + 1};
}

/// A comparison, less its left side.
Assertion relation_words(const Expr& expr, const Scope& scope, bool is_denied) {
  const Relation& relation = *relation_of(is_denied ? relation_of(expr.op)->opposite : expr.op);
  const Expr& right = meant(*expr.parts[1]);
  const Type* type = scope.type_of(meant(*expr.parts[0]));
  const bool is_of_kind =
      scope.is_member(right) || (type != nullptr && type->kind && right.form == Form::name &&
                                 scope.local(right.name) == nullptr && type->kind->find(right.name.text));
  const bool is_choice = right.form == Form::list && relation.op >= Operator::in;
  const bool is_run = right.form == Form::binary && right.op == Operator::range;
  const std::string_view pattern = is_of_kind                                      ? relation.of_member
                                   : is_choice || is_run || is_plain_number(right) ? relation.of_number
                                                                                   : relation.of_other;
  const Text object = is_choice && !right.parts.empty() ? list_words(right.parts, " or ", scope)
                      : is_of_kind && right.form == Form::name
                          ? Text(spaced(right.name.text))
                          : amount_words(right, scope).held(Hold::lead_in);
  const std::size_t gap = pattern.find("{}");
  return {pattern.substr(0, gap) + object + pattern.substr(gap + 2),
          is_choice && right.parts.size() > 1 ? 1 : 0};
}

Assertion comparison(const Expr& expr, const Scope& scope, bool is_denied) {
  const Form right = meant(*expr.parts[1]).form;
  if ((right == Form::yes || right == Form::no) && expr.op <= Operator::is_not) {
    const bool is_same = (expr.op == Operator::equal || expr.op == Operator::is) != is_denied;
    return assertion(*expr.parts[0], scope, is_same == (right == Form::no));
  }
  const Assertion relation = relation_words(expr, scope, is_denied);
  return {amount_words(*expr.parts[0], scope).held(Hold::lead_in) + " " + relation.text, relation.depth};
}

/// An `if` whose branches are conditions, as the "and" and "or" that it comes to. Null where that is longer.
syntax::ExprPtr without_if(const Expr& choice) {
  const auto both = [](Operator op, const syntax::ExprPtr& a, const syntax::ExprPtr& b) {
    return std::make_shared<const Expr>(Expr{.form = Form::binary, .op = op, .parts = {a, b}});
  };
  const syntax::ExprPtr& test = choice.parts[0];
  auto denial =
      std::make_shared<const Expr>(Expr{.form = Form::unary, .op = Operator::logical_not, .parts = {test}});
  const Form then = meant(*choice.parts[1]).form;
  const Form otherwise = meant(*choice.parts[2]).form;
  if (then == Form::yes && otherwise == Form::no) return test;
  if (then == Form::no && otherwise == Form::yes) return denial;
  if (then == Form::yes) return both(Operator::logical_or, test, choice.parts[2]);
  if (then == Form::no) return both(Operator::logical_and, denial, choice.parts[2]);
  if (otherwise == Form::yes) return both(Operator::logical_or, denial, choice.parts[1]);
  if (otherwise == Form::no) return both(Operator::logical_and, test, choice.parts[1]);
  if (!test->is_guard) return nullptr;
  // `previous and X` in an `if` group leaves what stood there to be said once.
  const Expr& now = meant(*choice.parts[1]);
  if (is_connective(now) && now.parts.size() == 2 && to_text(*now.parts[0]) == to_text(*choice.parts[2])) {
    const bool narrows = now.op == Operator::logical_and;
    return both(
        now.op, choice.parts[2],
        both(narrows ? Operator::logical_or : Operator::logical_and, narrows ? denial : test, now.parts[1]));
  }
  return both(Operator::logical_or, both(Operator::logical_and, test, choice.parts[1]),
              both(Operator::logical_and, denial, choice.parts[2]));
}

Assertion assertion(const Expr& written, const Scope& scope, bool is_denied) {
  const Expr& expr = meant(written);
  if (expr.form == Form::unary && expr.op == Operator::logical_not)
    return assertion(*expr.parts[0], scope, !is_denied);
  if (expr.is_guard) {
    const Assertion guard = assertion(*expr.parts[0], Scope(scope.vocabulary(), nullptr), is_denied);
    return {guard.text, guard.depth > 0 ? 2 : 0};
  }
  if (expr.form == Form::setting) return assertion(*syntax::as_comparison(expr), scope, is_denied);
  if (const syntax::ExprPtr plain = expr.form == Form::conditional ? without_if(expr) : nullptr) {
    const Assertion words = assertion(*plain, scope, is_denied);
    return {words.text, words.depth > 0 ? std::max(words.depth, 2) : 0};
  }
  if (is_connective(expr)) return connective(expr, scope, is_denied);
  if (expr.form == Form::binary && relation_of(expr.op) != nullptr) return comparison(expr, scope, is_denied);
  if (expr.form == Form::yes || expr.form == Form::no)
    return {(expr.form == Form::yes) != is_denied ? "always" : "never"};
  const Rule* rule = scope.rule(expr);
  if (rule != nullptr && rule->role == Role::option)
    return {"option " +
            quoted_words(Text(spaced(rule->name)).linked(anchor_of(rule->name, false, rule->in_library))) +
            (is_denied ? " is off" : " is on")};
  if (expr.form == Form::name)
    return {predicate(verb_in(expr.name.shown_key()).empty() ? "" : "it", expr, scope, is_denied)};
  const std::string_view verb = verb_in(expr.name.shown_key());
  const bool has_one_argument =
      rule != nullptr && !rule->in_library && expr.parts.size() == 1 && !rule->parameters.empty();
  if (has_one_argument && (expr.name.shown_key() == "has" || expr.name.shown_key() == "is")) {
    const std::string denial = expr.name.shown_key() == "has" ? "does not have" : "is not";
    return {
        "it " +
        (is_denied ? Text(denial).linked(scope.word_for(expr).runs().front().target) : scope.word_for(expr)) +
        " " + amount_words(*expr.parts[0], scope).held(Hold::whole)};
  }
  // In `may_form(line)` the argument is not who may.
  const auto is_an_actor = [&](const Type& type) {
    const Entry* kind = type.kind ? scope.vocabulary().find_type(folded(type.kind->name)) : nullptr;
    return type.record || (kind != nullptr && kind->declaration->sheet) || verb == "is" || verb == "has";
  };
  const bool has_subject = expr.form == Form::field ||
                           (has_one_argument && !verb.empty() && is_an_actor(rule->parameters.front().type));
  if (has_one_argument && !verb.empty() && !has_subject)
    return {predicate("it", expr, scope, is_denied) + " (" + amount_words(*expr.parts[0], scope).text + ")"};
  if (has_subject)
    return {predicate(amount_words(*expr.parts[0], scope).held(Hold::whole), expr, scope, is_denied)};
  if (const syntax::ExprPtr formula = spelt_out(expr, scope)) {
    const Assertion words = assertion(*formula, scope, is_denied);
    return {words.text, words.depth > 0 ? 2 : 0};
  }
  const bool is_quantifier = expr.form == Form::call && rule == nullptr && expr.parts.size() == 1 &&
                             (expr.name.key == "any" || expr.name.key == "all");
  if (is_quantifier && meant(*expr.parts[0]).form == Form::each)
    return {each_words(meant(*expr.parts[0]), (is_denied ? "not " : "") + expr.name.key, scope).text, 2};
  const Phrase words = amount_words(expr, scope);
  if (is_denied) return {"not " + words.held(Hold::whole)};
  return {words.text, words.hold == Hold::open ? 2 : 0};
}

}  // namespace

Text condition_words(const Expr& expr, const Scope& scope, bool is_denied) {
  return assertion(expr, scope, is_denied).text;
}

std::optional<Text> test_of_item(const Expr& expr, const syntax::Name& item, const Scope& scope) {
  if (expr.form != Form::binary || relation_of(expr.op) == nullptr) return std::nullopt;
  const Expr& left = *expr.parts[0];
  if (left.form != Form::name || left.name.key != item.key || mentions(*expr.parts[1], item.key))
    return std::nullopt;
  return relation_words(expr, scope, false).text;
}

}  // namespace adjutant::report
