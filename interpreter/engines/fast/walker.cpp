#include "engines/fast/walker.hpp"

namespace adjutant::fast {
namespace {

void describe(const Formula& formula, std::vector<Term>& description) {
  description.insert(description.end(),
                     {static_cast<Term>(formula.form), formula.status, formula.number.numerator,
                      formula.number.denominator, formula.is_there, static_cast<Term>(formula.items.size())});
  for (const Formula& item : formula.items) describe(item, description);
}

std::size_t size_of(const Formula& formula) {
  std::size_t size = 1;
  for (const Formula& item : formula.items) size += size_of(item);
  return size;
}

/// `inner`, unless `outer` is not 0: an unknown condition or record hides what lies beneath it.
Formula hidden_by(Terms& terms, Term outer, Formula inner) {
  inner.status = terms.select(outer, outer, inner.status);
  return inner;
}

}  // namespace

Formula Walker::walk(const Node& node, const Rule& rule, Locals& locals) {
  Formula formula = dispatch(node, rule, locals);
  terms_.spend(size_of(formula));
  if (terms_[formula.status].low > 0) return Formula::blank(formula.status);
  // Whoever reads a whole number takes just its numerator.
  if (node.type.is_discrete() && !formula.number.is_whole())
    formula.number = {terms_.divide(formula.number.numerator, formula.number.denominator)};
  return formula;
}

Formula Walker::work_out(const Rule& rule, Locals arguments) {
  arguments.resize(rule.slot_count);
  return walk(*rule.body, rule, arguments);
}

std::vector<Formula> Walker::walk_all(const Node& node, const Rule& rule, Locals& locals) {
  std::vector<Formula> operands;
  operands.reserve(node.operands.size());
  for (const Node* operand : node.operands) operands.push_back(walk(*operand, rule, locals));
  return operands;
}

Term Walker::doubt_among(const std::vector<Formula>& formulas) {
  Term doubt = Term::zero;
  for (const Formula& formula : formulas) doubt = terms_.either(doubt, terms_.both(formula.status, unsure));
  return doubt;
}

Formula Walker::dispatch(const Node& node, const Rule& rule, Locals& locals) {
  const auto part = [&](const Node& inner) { return walk(inner, rule, locals); };
  switch (node.op) {
    case Op::constant: return formula_of(terms_, node.constant);
    case Op::not_given: return Formula::blank(unknown);
    case Op::input: {
      if (const auto known = inputs.find(node.index); known != inputs.end()) return known->second;
      return node.operands.empty() ? Formula::blank(unknown) : part(*node.operands[0]);
    }
    case Op::local: return locals[node.index];
    case Op::call:
      if (given.contains(node.rule->given_as())) return names.at(node.rule->given_as());
      if (node.rule->asking == Asking::fresh && node.rule->body->is_random) return {};
      return node.rule->is_function ? call(*node.rule, walk_all(node, rule, locals)) : names.at(node.rule);
    case Op::choice: return choice(node, rule, locals);
    case Op::conjunction:
    case Op::disjunction: return connective(node, rule, locals);
    case Op::apply: return apply_to(terms_, node, walk_all(node, rule, locals));
    case Op::field: {
      Formula record = part(*node.operands[0]);
      return record.items.empty() ? record
                                  : hidden_by(terms_, record.status, std::move(record.items[node.index]));
    }
    case Op::record: {
      std::vector<Formula> fields = walk_all(node, rule, locals);
      const Term status = doubt_among(fields);
      return Formula::of(std::move(fields), status);
    }
    case Op::list:
      return node.operands.size() <= most_places ? Formula::of(walk_all(node, rule, locals)) : Formula{};
    case Op::each: return each(node, rule, locals);
    case Op::fit: return fit_to(terms_, node.type, part(*node.operands[0]));
    case Op::block: return translate_block(terms_, rule, part);
    case Op::table: return translate_table(terms_, rule, part);
    default: return {};
  }
}

Formula Walker::call(const Rule& callee, std::vector<Formula> arguments) {
  std::pair<const Rule*, std::vector<Term>> key{&callee, {}};
  for (const Formula& argument : arguments) describe(argument, key.second);
  if (const auto known = calls_.find(key); known != calls_.end()) return known->second;
  const Term doubt = doubt_among(arguments);
  Formula result = work_out(callee, std::move(arguments));
  result.status = terms_.either(result.status, doubt);
  return calls_.emplace(std::move(key), std::move(result)).first->second;
}

Formula Walker::choice(const Node& node, const Rule& rule, Locals& locals) {
  Formula condition = walk(*node.operands[0], rule, locals);
  if (condition.is(Formula::Form::blank)) return condition;
  const Formula then = condition.term() != Term::zero ? walk(*node.operands[1], rule, locals) : Formula{};
  const Formula otherwise = condition.term() != Term::one ? walk(*node.operands[2], rule, locals) : Formula{};
  return hidden_by(terms_, condition.status, select(terms_, condition.term(), then, otherwise));
}

Formula Walker::connective(const Node& node, const Rule& rule, Locals& locals) {
  const bool decisive = node.op == Op::disjunction;
  std::vector<Formula> truths;
  for (const Node* operand : node.operands) {
    const Formula& truth = truths.emplace_back(walk(*operand, rule, locals));
    if (truth.status == Term::zero && truth.term() == (decisive ? Term::one : Term::zero)) break;
  }
  return connect(terms_, truths, decisive);
}

Formula Walker::each(const Node& node, const Rule& rule, Locals& locals) {
  const Formula source = walk(*node.operands[0], rule, locals);
  const Term source_status = status_as_dice(terms_, source);
  if (!source.is(Formula::Form::items)) return Formula::blank(source_status);
  // A pool's items are in no order here, which only a list made from them would show.
  if (node.operands[0]->type.is(Shape::pool) && !node.type.is(Shape::pool)) return {};
  std::vector<Formula> results;
  Term status = Term::zero;
  for (const Formula& item : source.items) {
    locals[node.index] = item;
    locals[node.index].is_there = Term::one;
    const Formula wanted = walk(*node.operands[1], rule, locals);
    status = terms_.either(status, terms_.select(item.is_there, wanted.status, Term::zero));
    const Term is_there = terms_.both(item.is_there, wanted.term());
    if (is_there == Term::zero) continue;
    results.push_back(walk(*node.operands[2], rule, locals));
    results.back().is_there = is_there;
  }
  return hidden_by(terms_, source_status, Formula::of(std::move(results), status));
}

}  // namespace adjutant::fast
