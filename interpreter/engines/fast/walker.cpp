#include "engines/fast/walker.hpp"

namespace adjutant::fast {
namespace {

void describe(const Formula& formula, std::vector<Wire>& description) {
  description.insert(description.end(),
                     {static_cast<Wire>(formula.form), formula.status, formula.number.numerator,
                      formula.number.denominator, formula.is_there, static_cast<Wire>(formula.items.size())});
  for (const Formula& item : formula.items) describe(item, description);
}

std::size_t size_of(const Formula& formula) {
  std::size_t size = 1;
  for (const Formula& item : formula.items) size += size_of(item);
  return size;
}

/// `inner`, unless `outer` is not 0: an unknown condition or record hides what lies beneath it.
Formula hidden_by(Wires& wires, Wire outer, Formula inner) {
  inner.status = wires.select(outer, outer, inner.status);
  return inner;
}

}  // namespace

Formula Walker::walk(const Node& node, const Rule& rule, Locals& locals) {
  Formula formula = dispatch(node, rule, locals);
  wires_.spend(size_of(formula));
  if (wires_[formula.status].low > 0) return Formula::blank(formula.status);
  // Whoever reads a whole number takes just its numerator.
  if (node.type.is_discrete() && !formula.number.is_whole())
    formula.number = {wires_.divide(formula.number.numerator, formula.number.denominator)};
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

Wire Walker::doubt_among(const std::vector<Formula>& formulas) {
  Wire doubt = Wire::zero;
  for (const Formula& formula : formulas) doubt = wires_.either(doubt, wires_.both(formula.status, unsure));
  return doubt;
}

Formula Walker::dispatch(const Node& node, const Rule& rule, Locals& locals) {
  const auto part = [&](const Node& inner) { return walk(inner, rule, locals); };
  switch (node.op) {
    case Op::constant: return formula_of(wires_, node.constant);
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
    case Op::apply: return apply_to(wires_, node, walk_all(node, rule, locals));
    case Op::field: {
      Formula record = part(*node.operands[0]);
      return record.items.empty() ? record
                                  : hidden_by(wires_, record.status, std::move(record.items[node.index]));
    }
    case Op::record: {
      std::vector<Formula> fields = walk_all(node, rule, locals);
      const Wire status = doubt_among(fields);
      return Formula::of(std::move(fields), status);
    }
    case Op::list:
      return node.operands.size() <= most_places ? Formula::of(walk_all(node, rule, locals)) : Formula{};
    case Op::each: return each(node, rule, locals);
    case Op::fit: return fit_to(wires_, node.type, part(*node.operands[0]));
    case Op::block: return translate_block(wires_, rule, part);
    case Op::table: return translate_table(wires_, rule, part);
    default: return {};
  }
}

Formula Walker::call(const Rule& callee, std::vector<Formula> arguments) {
  std::pair<const Rule*, std::vector<Wire>> key{&callee, {}};
  for (const Formula& argument : arguments) describe(argument, key.second);
  if (const auto known = calls_.find(key); known != calls_.end()) return known->second;
  const Wire doubt = doubt_among(arguments);
  Formula result = work_out(callee, std::move(arguments));
  result.status = wires_.either(result.status, doubt);
  return calls_.emplace(std::move(key), std::move(result)).first->second;
}

Formula Walker::choice(const Node& node, const Rule& rule, Locals& locals) {
  Formula condition = walk(*node.operands[0], rule, locals);
  if (condition.is(Formula::Form::blank)) return condition;
  const Formula then = condition.wire() != Wire::zero ? walk(*node.operands[1], rule, locals) : Formula{};
  const Formula otherwise = condition.wire() != Wire::one ? walk(*node.operands[2], rule, locals) : Formula{};
  return hidden_by(wires_, condition.status, select(wires_, condition.wire(), then, otherwise));
}

Formula Walker::connective(const Node& node, const Rule& rule, Locals& locals) {
  const bool decisive = node.op == Op::disjunction;
  std::vector<Formula> truths;
  for (const Node* operand : node.operands) {
    const Formula& truth = truths.emplace_back(walk(*operand, rule, locals));
    if (truth.status == Wire::zero && truth.wire() == (decisive ? Wire::one : Wire::zero)) break;
  }
  return connect(wires_, truths, decisive);
}

Formula Walker::each(const Node& node, const Rule& rule, Locals& locals) {
  const Formula source = walk(*node.operands[0], rule, locals);
  const Wire source_status = status_as_dice(wires_, source);
  if (!source.is(Formula::Form::items)) return Formula::blank(source_status);
  // A pool's items are in no order here, which only a list made from them would show.
  if (node.operands[0]->type.is(Shape::pool) && !node.type.is(Shape::pool)) return {};
  std::vector<Formula> results;
  Wire status = Wire::zero;
  for (const Formula& item : source.items) {
    locals[node.index] = item;
    locals[node.index].is_there = Wire::one;
    const Formula wanted = walk(*node.operands[1], rule, locals);
    status = wires_.either(status, wires_.select(item.is_there, wanted.status, Wire::zero));
    const Wire is_there = wires_.both(item.is_there, wanted.wire());
    if (is_there == Wire::zero) continue;
    results.push_back(walk(*node.operands[2], rule, locals));
    results.back().is_there = is_there;
  }
  return hidden_by(wires_, source_status, Formula::of(std::move(results), status));
}

}  // namespace adjutant::fast
