#include "service/amending/conditions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/words/scope.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {
namespace {

/// Records inside records soon make more fields than anyone can choose from.
constexpr std::size_t deepest_field = 2;

void add_subjects(const Game& game, const Subject& subject, std::size_t depth, std::vector<Subject>& all) {
  const Type& type = subject.type;
  if (!tests_for(type).empty()) all.push_back(subject);
  if (depth == deepest_field) return;
  const auto add_field = [&](const std::string& name, const Type& of) {
    add_subjects(game, {subject.id + '.' + name, of, subject.group}, depth + 1, all);
  };
  if (type.record) {
    for (const Field& field : type.record->fields) add_field(field.name, field.type);
  }
  if (!type.kind || depth > 0) return;
  for (const auto& rule : game.graph().rules) {
    if (rule->roster != nullptr && rule->parameters.front().type.kind == type.kind && !rule->body->is_random)
      add_field(rule->name.substr(rule->name.find('.') + 1), rule->type);
  }
}

std::string term_written(Draft& draft, const std::vector<Subject>& subjects, const Term& term) {
  if (!term.text.empty()) return to_text(*typing::parsed(term.text).expr);
  if (!typing::one_line(term.new_fact).empty()) {
    const std::string name = draft.fresh_name(term.new_fact, "fact");
    draft.append(fmt::format("fact {}: yes/no = no", name), term.new_fact);
    return term.test == "no" ? "not " + name : name;
  }
  const auto subject = std::find_if(subjects.begin(), subjects.end(),
                                    [&](const Subject& one) { return one.id == term.subject; });
  if (subject == subjects.end()) refuse(Code::name, {}, "Choose what each part of the condition is about.");
  for (const Test& test : tests_for(subject->type)) {
    if (test.id != term.test) continue;
    const Type& type = subject->type.has_items() ? *subject->type.item : subject->type;
    std::string value = subject->type.is(Shape::yes_no) ? "" : typing::amount_from(term.value, type);
    // A member that shares its name with a fact or a rule needs its kind's.
    if (type.kind && type.kind->find(value) && draft.game().graph().find(value) != nullptr)
      value = fmt::format("{}.{}", type.kind->name, value);
    return fmt::format(fmt::runtime(test.pattern), subject->id, value);
  }
  refuse(Code::usage, {}, fmt::format("`{}` cannot be tested in that way.", subject->id));
}

}  // namespace

std::vector<Subject> subjects_of(const Game& game) {
  std::vector<Subject> all;
  for (const auto& rule : game.graph().rules) {
    if (rule->written == nullptr || rule->in_library || rule->roster != nullptr ||
        !rule->parameters.empty() || rule->is_function || rule->role > Role::table || rule->body->is_random)
      continue;
    const std::string_view group = rule->role == Role::fact     ? "On the table"
                                   : rule->role == Role::option ? "Agreed before the game"
                                                                : "Worked out by the rules";
    add_subjects(game, {rule->name, rule->type, group, rule->origin.description}, 0, all);
  }
  return all;
}

std::vector<Subject> subjects_of(const Game& game, const Rule& rule) {
  std::vector<Subject> all;
  for (const Field& parameter : rule.parameters)
    add_subjects(game, {parameter.name, parameter.type, "This rule is asked about"}, 0, all);
  return all;
}

std::vector<Test> tests_for(const Type& type) {
  if (type.is(Shape::yes_no)) return {{"yes", "yes", "{0}"}, {"no", "no", "not {0}"}};
  if (type.is(Shape::list) && type.item->kind)
    return {{"has", "include", "{1} in {0}"}, {"lacks", "do not include", "{1} not in {0}"}};
  std::vector<Test> tests;
  if (type.kind) tests = {{"is", "is", "{0} is {1}"}, {"is not", "is not", "{0} is not {1}"}};
  if (type.is_ordered()) {
    tests.insert(tests.end(), {{">=", "is at least", "{0} >= {1}"},
                               {"<=", "is at most", "{0} <= {1}"},
                               {">", "is more than", "{0} > {1}"},
                               {"<", "is less than", "{0} < {1}"}});
  }
  if (type.is(Shape::number))
    tests.insert(tests.end(), {{"=", "is", "{0} = {1}"}, {"!=", "is not", "{0} != {1}"}});
  return tests;
}

Terms terms_of(const syntax::Expr* condition) {
  if (condition == nullptr) return {};
  const syntax::Expr& whole = report::meant(*condition);
  if (whole.form == syntax::Form::yes) return {};
  const bool is_any = whole.op == syntax::Operator::logical_or;
  if (whole.form != syntax::Form::binary || (!is_any && whole.op != syntax::Operator::logical_and))
    return {{&whole}};
  Terms terms{.is_any = is_any};
  for (const syntax::ExprPtr& part : whole.parts) {
    const Terms inner = terms_of(part.get());
    const bool is_flat = inner.parts.size() > 1 && inner.is_any == is_any;
    if (is_flat) terms.parts.insert(terms.parts.end(), inner.parts.begin(), inner.parts.end());
    if (!is_flat) terms.parts.push_back(&report::meant(*part));
  }
  return terms;
}

Term term_of(const syntax::Expr& part) {
  Term term{.text = to_text(part)};
  if (part.form != syntax::Form::binary || part.op < syntax::Operator::equal ||
      part.op > syntax::Operator::at_least)
    return term;
  const syntax::Expr& value = *part.parts[1];
  term.subject = to_text(*part.parts[0]);
  term.test = to_text(part.op);
  term.value = value.form == syntax::Form::quoted ? value.name.text : to_text(value);
  return term;
}

std::vector<std::string> terms_written(Draft& draft, const Rule& rule, const Act& act) {
  std::vector<Subject> subjects = subjects_of(draft.game(), rule);
  for (Subject& subject : subjects_of(draft.game())) subjects.push_back(std::move(subject));
  std::vector<std::string> terms;
  terms.reserve(act.terms.size());
  for (const Term& term : act.terms) terms.push_back(term_written(draft, subjects, term));
  return terms;
}

std::string joined_terms(const std::vector<std::string>& terms, bool is_any) {
  std::vector<std::string> held;
  for (const std::string& term : terms) {
    const typing::Parsed read = typing::parsed(term);
    const syntax::Expr& expr = *read.expr;
    const bool is_loose = expr.form == syntax::Form::conditional || expr.form == syntax::Form::with ||
                          (expr.form == syntax::Form::binary && expr.op == syntax::Operator::logical_or);
    held.push_back(is_loose && !expr.is_bracketed && terms.size() > 1 ? '(' + term + ')' : term);
  }
  return fmt::format("{}", fmt::join(held, is_any ? " or " : " and "));
}

}  // namespace adjutant::amending
