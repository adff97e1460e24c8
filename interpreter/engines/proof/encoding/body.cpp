#include "engines/proof/encoding/body.hpp"

#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "engines/proof/encoding/dice.hpp"
#include "engines/proof/encoding/functions.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/encoding/procedures.hpp"
#include "engines/proof/encoding/unknowns.hpp"

namespace adjutant::proof {
namespace {

constexpr std::uint64_t work_per_node = 10;

bool ignores_order(Function function) {
  return (function >= Function::count && function <= Function::as_pool) || function == Function::contains;
}

Status first_fault(Terms& terms, const std::vector<Symbolic>& symbols) {
  std::vector<Status> faults;
  for (const Symbolic& symbol : symbols) {
    if (symbol.status.fault != no) faults.push_back({no, symbol.status.fault, symbol.status.cause});
  }
  return obstacle(terms, faults);
}

/// For what is read only once its fault has been dealt with.
std::vector<Symbolic> without_faults(std::vector<Symbolic> symbols) {
  for (Symbolic& symbol : symbols) symbol.status = {symbol.status.fault == yes ? yes : symbol.status.unknown};
  return symbols;
}

}  // namespace

Encoding BodyEncoder::encode(const Rule& rule, std::vector<Symbolic> parameters) {
  const Lineage lineage{mix(key_of(rule.name), rule.in_library ? 1 : 0)};
  try {
    Afresh afresh{lineage};
    const Scoped inside(afresh_, rule.reads_afresh() ? &afresh : nullptr);
    SymbolicFrame frame(rule, parameters, lineage);
    encoding_.value = walk(*rule.body, frame);
  } catch (const TooLarge&) {
    encoding_ = {.is_too_large = true};
    encoding_.value = abridged(rule, parameters, lineage, nullptr);
  }
  encoding_.parameters = std::move(parameters);
  return std::move(encoding_);
}

Symbolic BodyEncoder::walk(const Node& node, SymbolicFrame& frame) {
  if (node.op == Op::constant) return symbol_of(terms, node.constant, node.type);
  terms.charge(work_per_node);
  if (++nodes_ > limits::work / 4 || terms.size() - first_term_ > most::terms_of_rule ||
      encoder.theory().meter.left_of_run() <= 0)
    throw TooLarge();
  std::vector<Decider>& deciders = encoding_.deciders;
  const std::size_t earlier = deciders.size();
  Symbolic result = dispatch(node, frame);
  if (!is_loose(terms, result)) {
    deciders.resize(earlier);
    note(result);
  }
  return result;
}

Symbolic BodyEncoder::walk_to_hand_on(const Node& node, SymbolicFrame& frame) {
  const std::size_t earlier = encoding_.deciders.size();
  Symbolic result = walk(node, frame);
  if (!is_loose(terms, result)) {
    encoding_.deciders.resize(earlier);
    note(lacking(result.status));
  }
  return result;
}

void BodyEncoder::note(const Symbolic& value) {
  const bool tells = value.held || !value.status.is_clear() || !terms.is_constant(value.value);
  if (tells && !is_loose(terms, value)) encoding_.deciders.push_back({value});
}

Symbolic BodyEncoder::dispatch(const Node& node, SymbolicFrame& frame) {
  switch (node.op) {
    case Op::not_given:
      if (!encoder.options().guesses_blanks || node.span.file == nullptr) return lacking({.unknown = yes});
      return any_value(terms, node.type, mix(hash_text(node.span.file->path()), node.span.begin));
    case Op::input: return input(node, frame);
    case Op::local: return frame.slots[node.index];
    case Op::call: return call(node, frame);
    case Op::choice: return choice(node, frame);
    case Op::conjunction:
    case Op::disjunction: return connected(terms, walk_operands(node, frame), node.op == Op::disjunction);
    case Op::apply: return apply(node, frame);
    case Op::field: {
      const Symbolic record = walk(*node.operands[0], frame);
      return then(terms, record.status, record.field(node.index));
    }
    case Op::record:
    case Op::list: return gather(node, frame);
    case Op::each: return encode_each(*this, node, frame, true);
    case Op::fit: return fit(node, frame);
    case Op::die: return encode_die(*this, node, frame);
    case Op::dice: return encode_dice(*this, node, frame);
    case Op::draw: return encode_draw(*this, node, frame);
    case Op::block:
    case Op::table: return decide(frame);
    case Op::procedure: return encode_procedure(*this, frame);
    case Op::chance:
    case Op::mean: return expectation(node, frame);
    default: throw TooLarge();
  }
}

Lineage BodyEncoder::lineage_at(const Node& node, const SymbolicFrame& frame) {
  Lineage lineage = frame.lineage.along(frame.minds_sites ? node.site : 0);
  if (!node.throws || script != nullptr) return lineage;
  while (!paths_.insert(lineage.path).second) lineage.path = mix(lineage.path, 1);
  return lineage;
}

Lineage BodyEncoder::lineage_of_result(const Rule& rule, const std::vector<Symbolic>& arguments,
                                       Lineage lineage) {
  const bool throws = rule.is_made() ? rule.body->is_random : rule.body->throws;
  if (throws && script != nullptr) script->has_failed = true;
  while (throws && rule.is_made() && !paths_.insert(lineage.path).second) lineage.path = mix(lineage.path, 1);
  return lineages.of_result(encoder.fingerprints().of(rule), throws, arguments, lineage);
}

std::vector<Symbolic> BodyEncoder::walk_operands(const Node& node, SymbolicFrame& frame) {
  std::vector<Symbolic> operands;
  operands.reserve(node.operands.size());
  for (const Node* operand : node.operands) operands.push_back(walk(*operand, frame));
  return operands;
}

Symbolic BodyEncoder::input(const Node& node, SymbolicFrame& frame) {
  Inputs& inputs = encoder.inputs();
  const Term left_out = inputs.is_left_out(node.index);
  if (left_out == no) return inputs.value(node.index);
  Symbolic usual = node.operands.empty() ? lacking({.unknown = yes}) : walk(*node.operands[0], frame);
  if (left_out == yes) return usual;
  encoding_.deciders.insert(encoding_.deciders.end(), {{scalar(left_out)}, {inputs.value(node.index)}});
  return choose(terms, left_out, usual, inputs.value(node.index));
}

Symbolic BodyEncoder::choice(const Node& node, SymbolicFrame& frame) {
  const Symbolic condition = walk(*node.operands[0], frame);
  const Symbolic taken = condition.value != no ? walk(*node.operands[1], frame) : Symbolic();
  const Symbolic other = condition.value != yes ? walk(*node.operands[2], frame) : Symbolic();
  return then(terms, condition.status, choose(terms, condition.value, taken, other));
}

Symbolic BodyEncoder::gather(const Node& node, SymbolicFrame& frame) {
  const std::vector<Symbolic> operands = walk_operands(node, frame);
  if (node.op == Op::record)
    return then(terms, first_fault(terms, operands), record_of(without_faults(operands)));
  return {{}, terms.constant(operands.size()), record_of(operands).held};
}

Symbolic BodyEncoder::fit(const Node& node, SymbolicFrame& frame) {
  Symbolic value = walk(*node.operands[0], frame);
  const Term exceeds = terms.negation(fits(terms, value, node.type));
  value.status = then(terms, value.status, fault_in(terms, *frame.blamed, Code::range, exceeds));
  return fitted(terms, value, node.type);
}

Symbolic BodyEncoder::decide(SymbolicFrame& frame) {
  const Rule& rule = *frame.rule;
  std::optional<Profiles>& profiles = encoder.calls_of(rule).profiles;
  if (!profiles && is_by_member(rule)) profiles.emplace(*this, rule);
  const auto encode_part = [&](const Node& part) { return walk(part, frame); };
  // The rule that is being encoded ends after all that it calls, so its parts are what is left here.
  BlockTerms block;
  TableTerms table;
  Symbolic value = rule.block ? encode_block(terms, rule, encode_part, block)
                   : profiles ? profiles->encode(*this, frame, table)
                              : encode_table(terms, rule, encode_part, table);
  encoding_.block = std::move(block);
  encoding_.table = std::move(table);
  return value;
}

Symbolic BodyEncoder::apply(const Node& node, SymbolicFrame& frame) {
  std::vector<Symbolic> operands;
  for (const Node* operand : node.operands) {
    const bool is_heap = operands.empty() && operand->op == Op::each && ignores_order(node.function);
    operands.push_back(is_heap ? encode_each(*this, *operand, frame, false) : walk(*operand, frame));
  }
  return encode_function(terms, *frame.blamed, node, operands);
}

/// Only the bounds of a chance or mean are followed. The very same terms have the same one.
Symbolic BodyEncoder::expectation(const Node& node, SymbolicFrame& frame) {
  const Scoped<ThrowScript*> unscripted(script, nullptr);
  const Node& asked = *node.operands[0];
  Symbolic thrown = walk(asked, frame);
  if (!asked.is_random) return thrown;
  TermList spelling;
  spell(thrown, spelling);
  const Lineage lineage{hash_of(spelling)};
  const Bounds& bounds = terms.bounds(thrown.value);
  Symbolic result = scalar(lineages.variable(lineage, 0, {bounds.low, bounds.high, 0}));
  if (thrown.status.is_clear()) return result;
  // It fails as some throw does, and that need not be the throw at which another version fails.
  const Scoped apart(frame.lineage, frame.lineage.along(lineage.path));
  result.status = walk(asked, frame).status;
  return result;
}

Symbolic BodyEncoder::named(const Rule& rule) {
  return encoding_.deciders.emplace_back(Decider{encoder.encode(rule).value, &rule}).value;
}

Symbolic BodyEncoder::call(const Node& node, SymbolicFrame& frame) {
  const Rule& rule = *node.rule;
  std::vector<Symbolic> operands;
  operands.reserve(node.operands.size());
  for (const Node* operand : node.operands) operands.push_back(walk_to_hand_on(*operand, frame));
  const std::vector<Symbolic> arguments = without_faults(operands);
  const Situation* given = encoder.options().given;
  Symbolic result;
  if (!rule.is_function) {
    result = named(rule);
  } else if (const Rule* value = rule.given_as();
             value != nullptr && given != nullptr && given->rules.contains(value->id)) {
    result = named(*value);
  } else {
    SymbolicFrame inner(rule, arguments, lineage_at(node, frame));
    if (rule.asking != Asking::none) inner.blamed = frame.blamed;
    result = rule.is_thrown_once() && afresh_ != nullptr ? thrown_once(std::move(inner))
                                                         : called(std::move(inner));
  }
  if (rule.is_function && !rule.in_library && !rule.is_made()) {
    const Status status = then(terms, first_fault(terms, operands), settled(terms, result));
    if (status.fault != no) encoding_.calls.push_back({&rule, arguments, status});
  }
  result.status = returned_to(terms, *frame.blamed, result.status);
  return then(terms, first_fault(terms, operands), std::move(result));
}

Remembered BodyEncoder::work_out(SymbolicFrame& frame) {
  Afresh afresh{frame.lineage, script};
  const Scoped inside(afresh_, frame.rule->asking == Asking::fresh ? &afresh : afresh_);
  std::vector<Decider>& deciders = encoding_.deciders;
  const auto earlier = static_cast<std::ptrdiff_t>(deciders.size());
  Remembered result{walk(*frame.rule->body, frame)};
  result.deciders.assign(deciders.begin() + earlier, deciders.end());
  deciders.erase(deciders.begin() + earlier, deciders.end());
  // Along a chain of calls they would double at each step.
  std::unordered_set<std::uint64_t> seen;
  std::erase_if(result.deciders, [&](const Decider& decider) {
    TermList spelling{static_cast<Term>(decider.name != nullptr ? decider.name->id + 1 : 0)};
    spell(decider.value, spelling);
    return !seen.insert(hash_of(spelling)).second;
  });
  return result;
}

Symbolic BodyEncoder::recalled(const Remembered& result) {
  terms.charge(2 * result.deciders.size());
  encoding_.deciders.insert(encoding_.deciders.end(), result.deciders.begin(), result.deciders.end());
  return result.value;
}

Symbolic BodyEncoder::thrown_once(SymbolicFrame frame) {
  Afresh& afresh = *afresh_;
  const Rule* name = frame.rule->copy_of;
  if (const auto known = afresh.names.find(name); known != afresh.names.end()) return recalled(known->second);
  // It is thrown for the `fresh`, and not for whichever item first reads it.
  const Scoped own(script, afresh.script);
  frame.lineage = afresh.lineage.along(key_of(name->name));
  Remembered thrown = work_out(frame);
  return recalled(afresh.names[name] = std::move(thrown));
}

Symbolic BodyEncoder::called(SymbolicFrame frame) {
  const Rule& rule = *frame.rule;
  const std::vector<Symbolic> arguments = frame.arguments();
  Encoder::Calls& calls = encoder.calls_of(rule);
  calls.had_unknowns = calls.had_unknowns || !settled(terms, record_of(arguments)).is_clear();
  TermList spelling{static_cast<Term>(frame.blamed->id)};
  for (const Symbolic& argument : arguments) spell(argument, spelling);
  if (const auto known = calls.results.find(spelling); known != calls.results.end())
    return recalled(known->second);
  const bool is_vast = encoder.is_vast(rule);
  if ((is_vast || nodes_ > most::inlined_nodes) && !rule.reads_afresh() && !calls.profiles) {
    encoding_.is_abridged = encoding_.is_abridged || !is_vast;
    return abridged(rule, arguments, frame.lineage, &encoder.encode(rule));
  }
  const Remembered result = work_out(frame);
  const bool throws = rule.is_made() ? rule.body->is_random : rule.body->throws;
  if (!throws && (encoding_.is_whole || !is_loose(terms, result.value)))
    calls.results[std::move(spelling)] = result;
  return recalled(result);
}

/// Any result that keeps to the bounds of `whole`, the rule for all arguments.
Symbolic BodyEncoder::abridged(const Rule& rule, const std::vector<Symbolic>& arguments, Lineage lineage,
                               const Encoding* whole) {
  encoding_.is_whole = false;
  lineage = lineage_of_result(rule, arguments, lineage);
  Symbolic result = lineages.any_value(rule.type, lineage);
  const Status status = whole != nullptr ? settled(terms, whole->value) : Status{yes};
  const bool is_sure = status.unknown == no && settled(terms, record_of(arguments)).is_clear();
  if (!is_sure) result.status.unknown = lineages.variable(lineage, 1, Bounds::truth());
  if (status.fault != no) {
    result.status.fault = lineages.variable(lineage, 2, Bounds::truth());
    result.status.cause = lineages.variable(
        lineage, 3, rule.is_made() ? any_cause(encoder.graph()) : terms.bounds(status.cause));
  }
  if (whole != nullptr && rule.type.is_scalar()) {
    const Bounds& bounds = terms.bounds(whole->value.value);
    result.value = lineages.variable(lineage, 4, {bounds.low, bounds.high, bounds.grain == 1 ? 1 : 0});
  }
  return result;
}

}  // namespace adjutant::proof
