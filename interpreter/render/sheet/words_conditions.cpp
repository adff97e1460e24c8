// A `not` is carried inwards until it meets a comparison or a name, where it reads most easily.

#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "render/sheet/terms.hpp"
#include "render/sheet/words.hpp"

namespace adjutant::sheet {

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

struct Term {
  const Expr* expr;
  bool is_denied;
};

/// The operands of a run of `and`, or of `or`.
void gather_terms(const Expr& written, bool is_denied, bool is_and, std::vector<Term>& terms) {
  const Expr& expr = meant(written);
  if (expr.form == Form::unary && expr.op == Operator::logical_not) {
    gather_terms(*expr.parts[0], !is_denied, is_and, terms);
  } else if (is_connective(expr) && ((expr.op == Operator::logical_and) != is_denied) == is_and) {
    for (const syntax::ExprPtr& part : expr.parts) gather_terms(*part, is_denied, is_and, terms);
  } else {
    terms.push_back({&expr, is_denied});
  }
}

}  // namespace

bool Words::is_member(const Expr& expr) const {
  if (expr.form == Form::quoted) return true;
  if (expr.form != Form::name && expr.form != Form::field) return false;
  // In `Formation.line` the first name is a kind's, which is no value; or it is also that of a fact of the
  // kind.
  const Expr& first = expr.form == Form::field ? *expr.parts[0] : expr;
  if (first.form != Form::name) return false;
  const Type* type = type_of(first);
  if (expr.form == Form::field && type != nullptr) return !type->is(Shape::record);
  if (local(first.name) != nullptr || type != nullptr) return false;
  return edition_.has_member(expr.name.key) &&
         (expr.form == Form::name || edition_.find_type(first.name.key) != nullptr);
}

Html Words::predicate(const Html& subject, const syntax::Name& quality, bool is_denied) const {
  const std::string_view verb = verb_in(quality.key);
  const std::string words = spaced(quality.text);
  if (!is_denied) return Html(subject).then(words);
  if (verb.empty()) return Html(subject).then("not " + words);
  const std::string rest = words.substr(std::min(verb.size(), words.size()));
  const bool owns = verb == "has" && !rest.ends_with("ed");
  if (verb == "can") return Html(subject).then("cannot" + rest);
  return Html(subject).then((owns ? "does not have" : std::string(verb) + " not") + rest);
}

Words::Statement Words::connective(const Expr& expr, bool is_denied) {
  const bool is_and = (expr.op == Operator::logical_and) != is_denied;
  std::vector<Term> terms;
  gather_terms(expr, is_denied, is_and, terms);
  std::vector<Html> parts;
  int depth = 0;
  for (const Term& term : terms) {
    const Statement part = statement(*term.expr, term.is_denied);
    if (part.depth > 1) {
      parts.push_back("(" + part.html + ")");
    } else {
      parts.push_back((is_and && is_connective(*term.expr) ? "either " : "") + part.html);
    }
    // The "or" of "4 or more" must not be taken for one between two conditions.
    const bool has_own_or = !is_and && part.html.text().find(" or ") != std::string::npos;
    depth = std::max({depth, part.depth, has_own_or ? 1 : 0});
  }
  return {joined(parts, Html(depth > 0 ? "," : "") + (is_and ? " and " : " or ")), depth + 1};
}

Words::Statement Words::comparison(const Expr& expr, bool is_denied) {
  const Relation& relation = *relation_of(is_denied ? relation_of(expr.op)->opposite : expr.op);
  const Expr& left = meant(*expr.parts[0]);
  const Expr& right = meant(*expr.parts[1]);
  if ((right.form == Form::yes || right.form == Form::no) && relation.op <= Operator::is_not) {
    const bool is_same = relation.op == Operator::equal || relation.op == Operator::is;
    return statement(left, is_same == (right.form == Form::no));
  }
  const Type* type = type_of(left);
  const bool is_of_kind =
      is_member(right) || (type != nullptr && type->kind && right.form == Form::name &&
                           local(right.name) == nullptr && type->kind->find(right.name.text));
  const bool is_choice = right.form == Form::list && relation.op >= Operator::in;
  const bool is_run = right.form == Form::binary && right.op == Operator::range;
  const std::string_view pattern = is_of_kind                                      ? relation.of_member
                                   : is_choice || is_run || is_plain_number(right) ? relation.of_number
                                                                                   : relation.of_other;
  const Html object =
      is_choice && !right.parts.empty() ? list(right.parts, " or ") : operand(right, Hold::lead_in);
  const std::size_t gap = pattern.find("{}");
  return {operand(left, Hold::lead_in) + " " + pattern.substr(0, gap) + object + pattern.substr(gap + 2),
          is_choice && right.parts.size() > 1 ? 1 : 0};
}

Words::Statement Words::statement(const Expr& written, bool is_denied) {
  const Expr& expr = meant(written);
  if (expr.form == Form::unary && expr.op == Operator::logical_not)
    return statement(*expr.parts[0], !is_denied);
  if (expr.form == Form::setting) return statement(*syntax::as_comparison(expr), is_denied);
  if (is_connective(expr)) return connective(expr, is_denied);
  if (expr.form == Form::binary && relation_of(expr.op) != nullptr) return comparison(expr, is_denied);
  if (expr.form == Form::yes || expr.form == Form::no)
    return {(expr.form == Form::yes) != is_denied ? "always" : "never"};
  if (expr.form == Form::name && names_an_option(expr))
    return {"option “" + name(expr.name) + (is_denied ? "” is off" : "” is on")};
  if (expr.form == Form::name)
    return {predicate(verb_in(expr.name.key).empty() ? "" : "it", expr.name, is_denied)};
  if (expr.form == Form::field)
    return {predicate(operand(*expr.parts[0], Hold::whole), expr.name, is_denied)};
  if (expr.form == Form::call && expr.parts.size() == 1) {
    const Expr& argument = meant(*expr.parts[0]);
    const bool is_quantifier = (expr.name.key == "any" || expr.name.key == "all") && !is_declared(expr.name);
    if (is_quantifier && argument.form == Form::each)
      return {each(argument, (is_denied ? "not " : "") + expr.name.key).html, 2};
    if (!verb_in(expr.name.key).empty())
      return {predicate(operand(argument, Hold::whole), expr.name, is_denied)};
  }
  const Phrase words = phrase(expr);
  if (!is_denied) return {words.html, words.hold == Hold::open ? 2 : 0};
  return {"not " + (words.hold == Hold::whole ? words.html : "(" + words.html + ")")};
}

}  // namespace adjutant::sheet
