// The evaluator walks a rule's nodes, and works out only what the answer asks for, so that `needs` and
// `assumed` name nothing idle. This file has names, calls and plain expressions; dice and procedures are in
// evaluator_dice.cpp.

#include "engines/eval/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/graph/built_ins.hpp"
#include "analysis/graph/functions.hpp"
#include "base/source/hash.hpp"
#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "engines/eval/block.hpp"
#include "engines/eval/lookup.hpp"

namespace adjutant {
namespace {

constexpr std::size_t most_remembered_calls = 200'000;
constexpr std::size_t work_between_looks = 20'000;
constexpr std::size_t most_traced = 100'000;

/// Equal, and with the same defaults behind them, so that a remembered call hides no assumption.
bool is_identical(const Value& a, const Value& b) {
  if (!a.has_items() || !b.has_items()) return a.default_of() == b.default_of() && a == b;
  return a.default_of() == b.default_of() &&
         std::equal(a.items().begin(), a.items().end(), b.items().begin(), b.items().end(), is_identical);
}

/// What a cap was applied to: a `clamp`'s first operand, or what a `min` or `max` sets against a fixed
/// number.
std::optional<Value> uncapped(const Node& node, std::span<const Value> operands) {
  if (node.function == Function::clamp) return operands[0];
  if (node.function != Function::min && node.function != Function::max) return std::nullopt;
  const Node& list = *node.operands[0];
  if (list.op != Op::list || list.operands.size() != 2) return std::nullopt;
  const bool first_is_fixed = list.operands[0]->op == Op::constant;
  if (first_is_fixed == (list.operands[1]->op == Op::constant)) return std::nullopt;
  return operands[0].items()[first_is_fixed ? 1 : 0];
}

/// Dice are told as they fell, so only the items of a list are named.
bool is_decided_by_items(const Node& node) {
  const Node& items = *node.operands[0];
  if (items.op != Op::each || !items.operands[0]->type.is(Shape::list)) return false;
  return node.function == Function::count ? items.operands[1]->op != Op::constant
                                          : node.function == Function::any || node.function == Function::all;
}

/// Most cells of a roster are constants, which need no call. Null for any other rule or cell.
const Value* constant_field(const Rule& rule, const Value& member) {
  if (rule.roster == nullptr || rule.is_made() || !member.is_known()) return nullptr;
  const Node* cell = rule.table->cells[member.index()].value;
  return cell != nullptr && cell->op == Op::constant && rule.body->op == Op::table ? &cell->constant
                                                                                   : nullptr;
}

std::size_t cost_of(const Value& value) {
  if (!value.is_scalar()) return 2 * value.weight();
  return value.number().as_word() ? 0 : value.number().bit_count() / 4;
}

}  // namespace

bool Evaluator::Call::operator==(const Call& other) const {
  return rule == other.rule && owner == other.owner && afresh == other.afresh &&
         std::equal(arguments.begin(), arguments.end(), other.arguments.begin(), is_identical);
}

std::size_t Evaluator::CallHash::operator()(const Call& call) const {
  std::uint64_t hash = mix(reinterpret_cast<std::uintptr_t>(call.rule), call.afresh);
  for (const Value& argument : call.arguments) hash = mix(hash, argument.hash());
  return static_cast<std::size_t>(hash);
}

Evaluator::Evaluator(const Graph& graph, const Situation& situation, EvaluationAids aids)
    : graph_(graph), situation_(situation), aids_(aids) {}

Value Evaluator::ask(const Rule& rule, std::vector<Value> arguments) {
  const Value value = from_the_top(*rule.body, [&] {
    if (!rule.is_function && rule.id != Rule::outside_graph) return named(rule).value;
    Frame frame(rule, arguments);
    return work_out(frame).value;
  });
  note_defaults_in(value);
  return settled(value);
}

Value Evaluator::evaluate(const Node& node, Frame& frame) {
  return from_the_top(node, [&] { return walk(node, frame); });
}

Value Evaluator::from_the_top(const Node& node, FunctionRef<Value()> work) {
  return guard_.from_the_top(node, work, [&](const Rule& name) { named(name); });
}

void Evaluator::look_up_from_work(const Node& node, const Frame& frame) {
  if (aids_.job != nullptr) aids_.job->stop_if_cancelled();
  next_look_ = std::min(work_ + work_between_looks, limits::work);
  if (work_ <= limits::work) return;
  refuse(
      Diagnostic(Code::limit, fmt::format("This ruling takes more than the limit of {} steps.", limits::work))
          .at(node.span, "I had got as far as this")
          .about(frame.rule->name));
}

Value Evaluator::walk(const Node& node, Frame& frame) {
  spend(1, node, frame);
  // A third of all nodes are constants, which lead no deeper.
  if (node.op == Op::constant) return node.constant;
  const auto deeper = guard_.one_deeper();
  return dispatch(node, frame);
}

Value Evaluator::dispatch(const Node& node, Frame& frame) {
  switch (node.op) {
    case Op::constant: return node.constant;
    case Op::not_given: return Value::not_given(node.label);
    case Op::input: return input(node, frame, true);
    case Op::local: return frame.slots[node.index];
    case Op::call: return call(node, frame);
    case Op::choice: {
      Value condition = walk(*node.operands[0], frame);
      return condition.is_known() ? walk(*node.operands[condition.is_yes() ? 1 : 2], frame) : condition;
    }
    case Op::conjunction:
    case Op::disjunction: return connect(node, frame);
    case Op::apply:
      return step_ != nullptr && !is_in_loop_ && is_decided_by_items(node) ? apply_and_name_items(node, frame)
                                                                           : apply_function(node, frame);
    case Op::field: return field(node, frame);
    case Op::record:
    case Op::list: return gather(node, frame);
    case Op::each: return each(node, frame);
    case Op::fit: {
      const Value value = walk(*node.operands[0], frame);
      spend(cost_of(value), node, frame);
      return fit(*frame.rule, node, value);
    }
    case Op::die: return throw_die(node, frame);
    case Op::dice: return throw_dice(node, frame);
    case Op::draw: return draw(node, frame);
    case Op::block:
    case Op::table: return decide(node, frame);
    case Op::procedure: return run_procedure(frame);
    case Op::chance:
    case Op::mean:
      if (aids_.oracle == nullptr) refuse(Code::type, node.span, "Odds cannot be asked for here.");
      return aids_.oracle->expectation(node, frame, *this);
    case Op::is_unknown: {
      Value value = settled(walk(*node.operands[0], frame));
      return value.is_fault() ? value : Value::of(value.is_unknown());
    }
  }
  return {};
}

Evaluator::Remembered Evaluator::work_out(Frame& frame) {
  const Rule& rule = *frame.rule;
  const bool is_traced = aids_.trace != nullptr && (!rule.is_function || has_room_in_trace());
  const auto step = is_traced ? std::make_unique<Step>(Step{&rule}) : nullptr;
  const Scoped recording(step_, step.get());
  const Scoped<const Node*> outside_parts(part_, nullptr);
  const Scoped rounds_are_a_loop(is_in_loop_, rule.procedure != nullptr);

  const auto given = situation_.rules.find(rule.id);
  const bool is_given = given != situation_.rules.end();
  Value value;
  try {
    value = is_given ? given->second : walk(*rule.body, frame);
  } catch (Refusal& refusal) {
    // A value that grows past a limit does not know whose it is.
    Diagnostic& limit = refusal.diagnostics.front();
    if (limit.place.span.file == nullptr) limit.place = Label(rule.origin.span, "");
    throw;
  }
  if (!step) return {std::move(value), std::nullopt};

  step->arguments.assign(frame.slots.data(), frame.slots.data() + rule.parameters.size());
  step->value = value;
  step->is_given = is_given;
  aids_.trace->steps.push_back(std::move(*step));
  return {std::move(value), aids_.trace->steps.size() - 1};
}

const Evaluator::Remembered& Evaluator::named(const Rule& rule) {
  if (const auto known = names_.find(&rule); known != names_.end()) return known->second;
  guard_.enter(rule);
  Frame frame(rule);
  return names_.emplace(&rule, work_out(frame)).first->second;
}

Evaluator::Remembered Evaluator::called(const Node& node, const Frame& caller, std::vector<Value> arguments) {
  const Rule& rule = *node.rule;
  if (const Rule* value = rule.given_as(); value != nullptr && situation_.rules.contains(value->id))
    return named(*value);
  Frame frame(rule, arguments);
  frame.path = mix(caller.path, node.site);
  if (caller.owner->role != Role::query || rule.is_made()) frame.owner = caller.owner;
  if (rule.is_thrown_once() && afresh_ != nullptr) return thrown_once(frame);
  const auto work = [&] { return rule.asking == Asking::fresh ? thrown_afresh(frame) : work_out(frame); };
  const bool throws = rule.throws_when_called();
  if (throws && aids_.thrower != nullptr) return work();

  const bool reads_afresh = rule.reads_afresh() && afresh_ != nullptr;
  Call key{&rule, throws ? frame.owner : nullptr, reads_afresh ? afresh_->serial : 0, std::move(arguments)};
  if (const auto known = calls_.find(key); known != calls_.end()) return known->second;
  Remembered result = work();
  if (calls_.size() >= most_remembered_calls) calls_.clear();
  return calls_.emplace(std::move(key), std::move(result)).first->second;
}

Value Evaluator::call(const Node& node, Frame& frame) {
  std::vector<Value> arguments;
  for (const Node* operand : node.operands) {
    Value argument = walk(*operand, frame);
    if (argument.is_fault()) return argument;
    if (const Value* cell = aids_.trace == nullptr ? constant_field(*node.rule, argument) : nullptr) {
      spend(cost_of(*cell), node, frame);
      return *cell;
    }
    spend(cost_of(argument), node, frame);
    if (arguments.empty()) arguments.reserve(node.operands.size());
    arguments.push_back(std::move(argument));
  }
  if (node.rule->is_function) spend(4 + node.rule->slot_count, node, frame);
  Remembered result = node.rule->is_function ? called(node, frame, std::move(arguments)) : named(*node.rule);
  note_reading(node, result);
  return returned_to(*frame.rule, node, std::move(result.value));
}

Value Evaluator::input(const Node& node, Frame& frame, bool is_read) {
  const auto given = situation_.inputs.find(node.index);
  Value value = given != situation_.inputs.end() ? given->second : left_out(node, frame, is_read);
  if (is_read && step_ != nullptr) note_reading(node, {value, std::nullopt});
  return value;
}

Value Evaluator::left_out(const Node& node, Frame& frame, bool is_read) {
  Value value =
      node.operands.empty() ? Value::needing(graph_.inputs[node.index].name) : walk(*node.operands[0], frame);
  // A default that a `with` has altered is told only if the usual one is not.
  if (is_read && aids_.notes_defaults && value.is_known() &&
      (!frame.rule->is_made() || !assumed_.contains(node.index)))
    assumed_.insert_or_assign(node.index, value);
  if (!is_read && value.is_known()) value.mark_default_of(node.index);
  return value;
}

Value Evaluator::connect(const Node& node, Frame& frame) {
  Connective result(node.op == Op::disjunction);
  for (const Node* operand : node.operands) {
    if (result.add(walk(*operand, frame))) break;
  }
  return result.value();
}

Value Evaluator::apply_function(const Node& node, Frame& frame) {
  const auto operand_at = [&](std::size_t i) {
    Value value = i < node.operands.size() ? walk(*node.operands[i], frame) : Value();
    spend(node.function == Function::item ? 0 : cost_of(value), node, frame);
    return value;
  };
  const std::array values{operand_at(0), operand_at(1), operand_at(2)};
  const std::span<const Value> operands(values.data(), node.operands.size());
  if (built_in_for(node.function).needs == Needs::all_fields) {
    for (const Value& operand : operands) note_defaults_in(operand);
  }
  Value result = apply(*frame.rule, node, operands);
  spend(cost_of(result), node, frame);
  if (step_ != nullptr && result.is_scalar()) {
    const std::optional<Value> before = uncapped(node, operands);
    if (before && *before != result && has_room_in_trace()) step_->caps.push_back({&node, *before, result});
  }
  return result;
}

Value Evaluator::apply_and_name_items(const Node& node, Frame& frame) {
  Deciders deciders{.node = &node, .part = part_};
  const Value results = each(*node.operands[0], frame, &deciders.items);
  spend(1 + cost_of(results), node, frame);
  deciders.result = apply(*frame.rule, node, {&results, 1});
  if (!deciders.result.is_known()) return deciders.result;
  if (node.function != Function::count) {
    std::vector<Deciders::Item> decisive;
    for (std::size_t i = 0; i < deciders.items.size(); ++i) {
      if (results.items()[i] == Value::of(node.function == Function::any))
        decisive.push_back(deciders.items[i]);
    }
    deciders.items = std::move(decisive);
  }
  if (!deciders.items.empty() && has_room_in_trace()) step_->deciders.push_back(deciders);
  return deciders.result;
}

Value Evaluator::field(const Node& node, Frame& frame) {
  Value record = walk(*node.operands[0], frame);
  return record.is_known() ? read_field(record, node.index) : record;
}

Value Evaluator::read_field(const Value& record, std::size_t index) {
  Value value = record.items()[index];
  if (value.default_of() != Value::no_input) assumed_.emplace(value.default_of(), value);
  value.mark_default_of(Value::no_input);
  return value;
}

Value Evaluator::gather(const Node& node, Frame& frame) {
  // Passing a fact's record around reads none of its fields.
  const bool is_fact = node.op == Op::record && frame.rule->role <= Role::option;
  std::vector<Value> items;
  items.reserve(node.operands.size());
  for (const Node* operand : node.operands) {
    const bool is_unread = is_fact && operand->op == Op::input;
    items.push_back(is_unread ? input(*operand, frame, false) : walk(*operand, frame));
    if (node.op == Op::record && items.back().is_fault()) return items.back();
  }
  return Value::of(std::move(items));
}

Value Evaluator::each(const Node& node, Frame& frame, std::vector<Deciders::Item>* kept) {
  Value source = walk(*node.operands[0], frame).as_dice();
  if (!source.is_known()) return source;
  const Scoped looping(is_in_loop_, true);
  std::vector<Value> results;
  Obstacle obstacle;
  for (std::size_t i = 0; i < source.items().size(); ++i) {
    frame.slots[node.index] = source.items()[i];
    const Value wanted = walk_item(*node.operands[1], frame, node.site, i);
    if (!obstacle.pass(wanted) || !wanted.is_yes()) continue;
    results.push_back(walk_item(*node.operands[2], frame, node.site, i));
    if (kept != nullptr) kept->push_back({i, source.items()[i]});
  }
  if (obstacle) return obstacle.value();
  return node.type.is(Shape::pool) ? Value::pool(std::move(results)) : Value::of(std::move(results));
}

Value Evaluator::decide(const Node& node, Frame& frame) {
  const Rule& rule = *frame.rule;
  const bool is_traced = is_recording(rule);
  const auto evaluate_part = [&](const Node& part) {
    const Scoped reading_for(part_, is_traced ? &part : part_);
    Value value = walk(part, frame);
    spend(cost_of(value), part, frame);
    return value;
  };
  if (node.op == Op::block) {
    spend(rule.block->clauses.size(), node, frame);
    BlockTrace* trace = is_traced ? &step_->block.emplace() : nullptr;
    Value value = decide_block(rule, evaluate_part, trace);
    if (trace == nullptr || rule.block->waivers.empty()) return value;
    const Scoped<Step*> unrecorded(step_, nullptr);
    trace_waivers(*rule.block, evaluate_part, *trace);
    return value;
  }
  const Table& table = *rule.table;
  spend(table.rows.is_by_member ? 1 : table.rows.lines.size() + table.columns.lines.size(), node, frame);
  return look_up(rule, evaluate_part, is_traced ? &step_->table.emplace() : nullptr);
}

void Evaluator::note_defaults_in(const Value& value) {
  if (value.default_of() != Value::no_input) assumed_.emplace(value.default_of(), value);
  if (!value.has_items()) return;
  for (const Value& item : value.items()) note_defaults_in(item);
}

void Evaluator::note_reading(const Node& node, const Remembered& read) {
  if (step_ == nullptr) return;
  const bool is_repeat = !step_->readings.empty() && step_->readings.back().node == &node &&
                         step_->readings.back().step == read.step;
  if (!is_repeat && has_room_in_trace()) step_->readings.push_back({&node, read.step, read.value, part_});
}

bool Evaluator::has_room_in_trace() {
  if (++traced_ > most_traced) aids_.trace->is_complete = false;
  return aids_.trace->is_complete;
}

}  // namespace adjutant
