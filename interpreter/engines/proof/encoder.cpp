#include "engines/proof/encoder.hpp"

#include <algorithm>

#include "base/source/hash.hpp"
#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "engines/proof/encode_function.hpp"
#include "engines/proof/items.hpp"
#include "engines/proof/limits.hpp"
#include "engines/proof/unknowns.hpp"

namespace adjutant::proof {
namespace {

std::uint64_t key_of(std::string_view name) {
  return hash_text(folded(name));
}

std::uint64_t key_of(const Rule& rule, const Field& parameter) {
  return mix(key_of(rule.name), key_of(parameter.name));
}

std::optional<std::size_t> find_parameter(const Rule& rule, const Field& wanted) {
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    if (folded(rule.parameters[i].name) == folded(wanted.name)) return i;
  }
  return std::nullopt;
}

/// Parameters go by place, as calls do, unless one was added or taken away.
std::optional<std::size_t> counterpart_of(std::size_t place, const Rule& rule, const Rule& other) {
  if (rule.parameters.size() == other.parameters.size()) return place;
  if (const auto named = find_parameter(other, rule.parameters[place])) return named;
  const bool is_renamed = place < other.parameters.size() && !find_parameter(rule, other.parameters[place]);
  return is_renamed ? std::optional(place) : std::nullopt;
}

Status first_fault(Terms& terms, const std::vector<Symbol>& symbols) {
  std::vector<Status> faults;
  for (const Symbol& symbol : symbols) {
    if (symbol.status.fault != no) faults.push_back({no, symbol.status.fault, symbol.status.cause});
  }
  return obstacle(terms, faults);
}

/// For what is read only once its fault has been dealt with.
std::vector<Symbol> without_faults(std::vector<Symbol> symbols) {
  for (Symbol& symbol : symbols) symbol.status = {symbol.status.fault == yes ? yes : symbol.status.unknown};
  return symbols;
}

}  // namespace

Encoder::Encoder(Desk& desk, const Graph& graph, EncoderOptions options)
    : desk_(desk),
      terms_(desk.terms),
      graph_(graph),
      options_(options),
      version_(++desk.versions),
      fingerprints_(graph) {}

// Names are encoded from the bottom up, so the walk never recurses along a chain of them.
void Encoder::prepare(const Rule& rule) {
  const auto is_done = [&](const Rule& other) { return prepared_.contains(&other); };
  from_the_bottom_up(rule, is_done, [&](const Rule& other) {
    if (!other.is_function) encodings_.emplace(&other, work_out(other, {}));
    prepared_.insert(&other);
  });
}

const Encoding& Encoder::encode(const Rule& rule) {
  prepare(rule);
  if (const auto known = encodings_.find(&rule); known != encodings_.end()) return known->second;
  return encodings_.emplace(&rule, work_out(rule, any_parameters(rule))).first->second;
}

const Encoding& Encoder::encode_beside(const Rule& rule, const Rule& counterpart) {
  if (!rule.is_function) return encode(rule);
  if (const auto known = beside_.find(&rule); known != beside_.end()) return known->second;
  const std::vector<Symbol>& theirs = options_.lead->encode(counterpart).parameters;
  prepare(rule);
  Conversion conversion(terms_, true);
  std::vector<Symbol> parameters;
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    const Field& parameter = rule.parameters[i];
    const std::uint64_t key = mix(key_of(rule, parameter), version_);
    const auto place = counterpart_of(i, rule, counterpart);
    parameters.push_back(
        place ? conversion.convert(theirs[*place], counterpart.parameters[*place].type, parameter.type, key)
              : any_value(terms_, parameter.type, key));
  }
  Encoding encoding = work_out(rule, std::move(parameters));
  encoding.takes_parameters = conversion.is_possible();
  return beside_.emplace(&rule, std::move(encoding)).first->second;
}

std::vector<Symbol> Encoder::any_parameters(const Rule& rule) {
  std::vector<Symbol> parameters;
  parameters.reserve(rule.parameters.size());
  for (const Field& parameter : rule.parameters)
    parameters.push_back(any_value(terms_, parameter.type, key_of(rule, parameter)));
  return parameters;
}

Encoder::Frame Encoder::frame_for(const Rule& rule, std::vector<Symbol> arguments, Lineage lineage) const {
  arguments.resize(rule.slot_count);
  return {&rule, std::move(arguments), lineage};
}

Encoding Encoder::work_out(const Rule& rule, std::vector<Symbol> parameters) {
  Encoding encoding{.parameters = std::move(parameters)};
  const Scoped job(job_, Job{&encoding});
  const Lineage lineage{mix(key_of(rule.name), rule.in_library ? 1 : 0)};
  try {
    Frame frame = frame_for(rule, encoding.parameters, lineage);
    encoding.value = walk(*rule.body, frame);
  } catch (const TooLarge&) {
    encoding = {.parameters = encoding.parameters, .is_too_large = true};
    encoding.value = abridged(rule, encoding.parameters, lineage, nullptr);
  }
  apply_given(rule, encoding.value);
  if (options_.looks_back && rule.role == Role::roll) take_roll_of_lead(rule, encoding.value);
  return encoding;
}

void Encoder::take_roll_of_lead(const Rule& roll, Symbol& value) {
  const Rule* theirs = options_.lead->graph().find(roll.name);
  if (theirs == nullptr || theirs->is_function || value.status.fault != no ||
      !are_comparable(theirs->type, roll.type))
    return;
  const Symbol& thrown = options_.lead->encode(*theirs).value;
  const auto total = [&](const Symbol& symbol) {
    return roll.type.is_pool_of_numbers() ? sum_of(terms_, symbol) : symbol.value;
  };
  Conversion conversion(terms_, false);
  Symbol taken = conversion.convert(thrown, theirs->type, roll.type, version_);
  const Term is_possible =
      terms_.both(conversion.is_possible(), terms_.among(total(taken), terms_.bounds(total(value)).keys()));
  taken.status = {terms_.negation(terms_.both(is_possible, is_known(terms_, thrown.status)))};
  value = std::move(taken);
}

void Encoder::apply_given(const Rule& rule, Symbol& value) {
  if (options_.given == nullptr || !options_.given->rules.contains(rule.id)) return;
  const Value& given = options_.given->rules.at(rule.id);
  const Symbol fixed = symbol_of(terms_, given, rule.type);
  if (rule.role == Role::roll) {
    const Term matches = given.is_total() ? terms_.among(sum_of(terms_, value), KeySet::only(given.number()))
                                          : are_equal(terms_, value, fixed, rule.type);
    conditions_.push_back(terms_.choice(is_known(terms_, value.status), matches, yes));
  }
  if (!given.is_total()) value = fixed;
}

bool Encoder::ranges_freely(std::size_t place) const {
  if (options_.given != nullptr && options_.given->inputs.contains(place)) return false;
  const Input& input = graph_.inputs[place];
  return !options_.keeps_options || !input.is_option() || input.usual() == nullptr;
}

const Symbol& Encoder::input(std::size_t place) {
  if (const auto known = inputs_.find(place); known != inputs_.end()) return known->second;
  const Input& input = graph_.inputs[place];
  Encoder* lead = options_.lead;
  const std::size_t shared =
      lead != nullptr ? lead->graph().find_input(input.name).value_or(SIZE_MAX) : SIZE_MAX;
  const std::uint64_t key = mix(key_of(input.name), version_);
  Symbol symbol;
  if (options_.given != nullptr && options_.given->inputs.contains(place)) {
    symbol = symbol_of(terms_, options_.given->inputs.at(place), input.type);
  } else if (shared != SIZE_MAX && lead->ranges_freely(shared)) {
    Conversion conversion(terms_, true);
    symbol = conversion.convert(lead->input(shared), lead->graph().inputs[shared].type, input.type, key);
    conditions_.push_back(conversion.is_possible());
    if (options_.looks_back) symbol.status.unknown = terms_.negation(conditions_.back());
  } else {
    const Node* usual = input.usual();
    symbol = any_value(terms_, input.type, key,
                       usual != nullptr && usual->op == Op::constant ? &usual->constant : nullptr);
  }
  return inputs_.emplace(place, std::move(symbol)).first->second;
}

Term Encoder::is_left_out(std::size_t place) {
  if (!ranges_freely(place))
    return options_.given != nullptr && options_.given->inputs.contains(place) ? no : yes;
  if (const auto known = left_out_.find(place); known != left_out_.end()) return known->second;
  const Input& input = graph_.inputs[place];
  Encoder* lead = options_.lead;
  const auto shared = lead != nullptr ? lead->graph().find_input(input.name) : std::nullopt;
  if (shared && lead->ranges_freely(*shared)) return left_out_[place] = lead->is_left_out(*shared);
  const Node* usual = input.usual();
  while (usual != nullptr && usual->op == Op::field) usual = usual->operands[0];
  const bool matters =
      (options_.left_to_default != nullptr && options_.left_to_default->contains(folded(input.name))) ||
      (usual != nullptr && usual->op == Op::call && settled(terms_, encode(*usual->rule).value).fault != no);
  return left_out_[place] =
             matters ? terms_.variable(key_of(input.name + " left out"), Bounds::truth(), 1) : no;
}

Symbol Encoder::read_input(const Node& node, Frame& frame) {
  const Term left_out = is_left_out(node.index);
  if (left_out == no) return input(node.index);
  Symbol usual = node.operands.empty() ? lacking({.unknown = yes}) : walk(*node.operands[0], frame);
  return left_out == yes ? usual : choose(terms_, left_out, usual, input(node.index));
}

TermList Encoder::conditions() {
  TermList truths;
  for (const Rule* assumption : graph_.assumptions)
    truths.push_back(terms_.negation(is_no(terms_, encode(*assumption).value)));
  for (std::size_t place = 0; place < graph_.inputs.size() && options_.lead != nullptr; ++place) {
    const Graph& other = options_.lead->graph();
    const auto shared = other.find_input(graph_.inputs[place].name);
    const bool is_altered =
        shared && fingerprint_of(other.inputs[*shared].type) != fingerprint_of(graph_.inputs[place].type);
    if (is_altered && ranges_freely(place)) input(place);
  }
  for (const auto& rule : graph_.rules) {
    if (options_.given != nullptr && options_.given->rules.contains(rule->id)) encode(*rule);
  }
  truths.insert(truths.end(), conditions_.begin(), conditions_.end());
  return truths;
}

Symbol Encoder::walk(const Node& node, Frame& frame) {
  if (++job_.nodes > limits::work / 4) throw TooLarge();
  switch (node.op) {
    case Op::constant: return symbol_of(terms_, node.constant, node.type);
    case Op::not_given:
      if (!options_.guesses_blanks || node.span.file == nullptr) return lacking({.unknown = yes});
      return any_value(terms_, node.type, mix(hash_text(node.span.file->path()), node.span.begin));
    case Op::input: return read_input(node, frame);
    case Op::local: return frame.slots[node.index];
    case Op::call: return call(node, frame);
    case Op::choice: return choice(node, frame);
    case Op::conjunction:
    case Op::disjunction: return connected(terms_, walk_operands(node, frame), node.op == Op::disjunction);
    case Op::apply: return encode_function(terms_, *frame.rule, node, walk_operands(node, frame));
    case Op::field: {
      const Symbol record = walk(*node.operands[0], frame);
      return then(terms_, record.status, record.field(node.index));
    }
    case Op::record:
    case Op::list: return gather(node, frame);
    case Op::each: return each(node, frame);
    case Op::fit: return fit(node, frame);
    case Op::die: return throw_die(node, frame);
    case Op::dice: return throw_dice(node, frame);
    case Op::draw: return draw(node, frame);
    case Op::block:
    case Op::table: return decide(node, frame);
    case Op::procedure: return run_procedure(frame);
    case Op::chance:
    case Op::mean:
    case Op::is_unknown: break;  // Only queries and examples have these.
  }
  throw TooLarge();
}

std::vector<Symbol> Encoder::walk_operands(const Node& node, Frame& frame) {
  std::vector<Symbol> operands;
  operands.reserve(node.operands.size());
  for (const Node* operand : node.operands) operands.push_back(walk(*operand, frame));
  return operands;
}

Symbol Encoder::choice(const Node& node, Frame& frame) {
  const Symbol condition = walk(*node.operands[0], frame);
  const Symbol taken = condition.value != no ? walk(*node.operands[1], frame) : Symbol();
  const Symbol other = condition.value != yes ? walk(*node.operands[2], frame) : Symbol();
  return then(terms_, condition.status, choose(terms_, condition.value, taken, other));
}

Symbol Encoder::gather(const Node& node, Frame& frame) {
  const std::vector<Symbol> operands = walk_operands(node, frame);
  if (node.op == Op::record)
    return then(terms_, first_fault(terms_, operands), record_of(without_faults(operands)));
  return {{}, terms_.constant(operands.size()), record_of(operands).held};
}

Symbol Encoder::fit(const Node& node, Frame& frame) {
  Symbol value = walk(*node.operands[0], frame);
  const Term exceeds = terms_.negation(fits(terms_, value, node.type));
  value.status = then(terms_, value.status, fault_in(terms_, *frame.rule, Code::range, exceeds));
  return fitted(terms_, value, node.type);
}

Symbol Encoder::decide(const Node& node, Frame& frame) {
  const auto encode_part = [&](const Node& part) { return walk(part, frame); };
  // The rule that is being encoded ends after all that it calls, so its parts are what is left here.
  BlockTerms block;
  TableTerms table;
  Symbol value = node.op == Op::block ? encode_block(terms_, *frame.rule, encode_part, block)
                                      : encode_table(terms_, *frame.rule, encode_part, table);
  job_.encoding->block = std::move(block);
  job_.encoding->table = std::move(table);
  return value;
}

Symbol Encoder::call(const Node& node, Frame& frame) {
  const Rule& rule = *node.rule;
  const std::vector<Symbol> operands = walk_operands(node, frame);
  const std::vector<Symbol> arguments = without_faults(operands);
  Symbol result =
      rule.is_function ? called(rule, arguments, lineage_at(node, frame)) : encodings_.at(&rule).value;
  if (rule.is_function && !rule.in_library) {
    const Status status = then(terms_, first_fault(terms_, operands), settled(terms_, result));
    if (status.fault != no) job_.encoding->calls.push_back({&rule, arguments, status});
  }
  result.status = returned_to(terms_, *frame.rule, result.status);
  return then(terms_, first_fault(terms_, operands), std::move(result));
}

Symbol Encoder::called(const Rule& rule, std::vector<Symbol> arguments, Lineage lineage) {
  if (!settled(terms_, record_of(arguments)).is_clear()) given_unknowns_.insert(&rule);
  std::pair<const Rule*, TermList> key{&rule, {}};
  for (const Symbol& argument : arguments) spell(argument, key.second);
  if (const auto known = calls_.find(key); known != calls_.end()) return known->second;
  const auto whole = encodings_.find(&rule);
  const bool is_vast = whole != encodings_.end() && whole->second.is_abridged;
  Symbol result;
  if (is_vast || job_.nodes > most::inlined_nodes) {
    job_.encoding->is_abridged = job_.encoding->is_abridged || !is_vast;
    result = abridged(rule, arguments, lineage, &encode(rule));
  } else {
    Frame frame = frame_for(rule, std::move(arguments), lineage);
    result = walk(*rule.body, frame);
  }
  if (!rule.body->throws) calls_.emplace(std::move(key), result);
  return result;
}

/// Any result that keeps to the bounds of `whole`, the rule for all arguments.
Symbol Encoder::abridged(const Rule& rule, const std::vector<Symbol>& arguments, Lineage lineage,
                         const Encoding* whole) {
  has_abridged_ = true;
  lineage = of_result(rule, arguments, lineage);
  Symbol result = any_result(rule.type, lineage);
  const Status status = whole != nullptr ? settled(terms_, whole->value) : Status{yes};
  const bool is_sure = status.unknown == no && settled(terms_, record_of(arguments)).is_clear();
  if (!is_sure) result.status.unknown = variable(lineage, 1, Bounds::truth());
  if (status.fault != no) {
    result.status.fault = variable(lineage, 2, Bounds::truth());
    result.status.cause = variable(lineage, 3, terms_.bounds(status.cause));
  }
  if (whole != nullptr && rule.type.is_scalar()) {
    const Bounds& bounds = terms_.bounds(whole->value.value);
    result.value = variable(lineage, 4, {bounds.low, bounds.high, bounds.grain == 1 ? 1 : 0});
  }
  return result;
}

Value value_of(Prover& prover, const Symbol& symbol, const Type& type) {
  if (prover.is_true(symbol.status.fault) || prover.is_true(symbol.status.unknown))
    return Value::not_given({});
  if (type.is_scalar()) return prover.value(symbol.value);
  std::vector<Value> items;
  for (std::size_t i = 0; i < symbol.parts().size(); ++i) {
    const Part& part = symbol.parts()[i];
    const Number count = prover.value(part.count);
    if (count + items.size() > limits::items) throw TooLarge();
    if (count.is_zero()) continue;
    const Type& item = type.is(Shape::record) ? type.record->fields[i].type : *type.item;
    items.insert(items.end(), Value(count).index(), value_of(prover, part.item, item));
  }
  return type.is(Shape::pool) ? Value::pool(std::move(items)) : Value::of(std::move(items));
}

}  // namespace adjutant::proof
