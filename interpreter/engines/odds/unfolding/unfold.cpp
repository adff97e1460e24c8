#include "engines/odds/unfolding/unfold.hpp"

#include <numeric>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "analysis/graph/functions.hpp"
#include "base/values/writing.hpp"
#include "engines/odds/procedures/rounds.hpp"

namespace adjutant::odds {
namespace {

/// A function is written out where it is called, so that its dice join those of its caller. Past these
/// sizes, it is a recipe of its own, so that a chain of calls cannot blow up.
constexpr std::size_t largest_written_out = 2'000;
constexpr std::size_t most_variables_written_out = 100'000;
/// A `for` over a list this short is written out for each item. One that throws dice gains less by it.
constexpr std::size_t longest_unrolled = 64;
constexpr std::size_t longest_unrolled_with_dice = 8;

Variable* returned(Builder& builder, const Rule& caller, const Node& call, Variable* result) {
  const bool can_blame = call.rule->in_library || call.rule->table;
  if (!can_blame || !result->may_fault || result->is_sketch()) return result;
  return builder.computed({result}, [&caller, &call](Operands& operands) {
    if (!operands.atoms().is_fault(operands[0])) return operands[0];
    operands.engine().spend(200);
    return operands.atoms().of(returned_to(caller, call, operands.value(0)));
  });
}

/// `x for k in 1..n`, where `x` does not read `k`.
bool only_repeats(const Node& each) {
  if (each.op != Op::each || (each.operands[2]->free_slots & slot_bit(each.index)) != 0) return false;
  const Node& source = *each.operands[0];
  const auto is_one = [](const Node& node) {
    return node.op == Op::constant && node.constant == Value(Number(1));
  };
  return is_one(*each.operands[1]) && source.op == Op::apply && source.function == Function::whole_range &&
         is_one(*source.operands[0]);
}

DistributionPtr one_face(const Rule& rule, const Node& node, Operands& operands) {
  Engine& engine = operands.engine();
  Value list = operands.value(0).as_dice();
  if (list.is_known() && list.items().empty()) {
    list = fault_in(rule, Diagnostic(Code::range, "This die has no faces.").at(node.span));
  }
  if (!list.is_known()) return certainly(engine, engine.atoms.of(list));
  std::vector<Atom> faces;
  faces.reserve(list.items().size());
  for (const Value& face : list.items()) faces.push_back(engine.atoms.of(face));
  return any_one_of(engine, faces);
}

}  // namespace

Variable* Unfolder::unfold(const Rule& rule, const std::vector<Value>& arguments) {
  Variables given;
  for (const Value& argument : arguments) given.push_back(builder_.known(argument));
  const bool is_name = !rule.is_function && rule.id != Rule::outside_graph;
  return from_the_top(*rule.body, [&] { return is_name ? named(rule) : body_of(rule, given); });
}

Variable* Unfolder::unfold(const Node& node, const Frame& frame) {
  Slots slots(*frame.rule);
  for (std::size_t i = 0; i < frame.slots.size(); ++i) slots.variables[i] = builder_.known(frame.slots[i]);
  Afresh afresh{builder_.scope};
  const Scoped inside(afresh_, &afresh);
  return from_the_top(node, [&] { return walk(node, slots); });
}

Variable* Unfolder::from_the_top(const Node& node, FunctionRef<Variable*()> work) {
  return guard_.from_the_top(node, work, [&](const Rule& name) { named(name); });
}

bool Unfolder::is_certain(const Node& node, const Slots& slots) {
  if (node.is_random) return false;
  for (std::size_t i = 0; node.free_slots != 0 && i < slots.variables.size(); ++i) {
    const Variable* held = slots.variables[i];
    if (held != nullptr && !held->is_known() && (node.free_slots & slot_bit(i)) != 0) return false;
  }
  return true;
}

Frame Unfolder::frame_of(const Slots& slots) const {
  Frame frame(slots.rule);
  for (std::size_t i = 0; i < slots.variables.size(); ++i) {
    if (slots.variables[i] != nullptr && slots.variables[i]->is_known())
      frame.slots[i] = builder_.value_of(*slots.variables[i]);
  }
  return frame;
}

Variable* Unfolder::walk(const Node& node, Slots& slots) {
  if (node.op == Op::constant) return builder_.known(node.constant);
  if (node.op == Op::local) return slots.variables[node.index];
  if (is_certain(node, slots)) {
    Frame frame = frame_of(slots);
    return builder_.known(evaluator_.evaluate(node, frame));
  }
  const auto deeper = guard_.one_deeper();
  // A refusal should point into the user's rules.
  Place& place = builder_.engine.place;
  const Scoped at(place, slots.rule.in_library ? place : Place{&slots.rule, node.span});
  return dispatch(node, slots);
}

Variable* Unfolder::walk_lazily(const Node& node, Slots& slots) {
  if (node.op == Op::constant || node.op == Op::local || !is_certain(node, slots)) return walk(node, slots);
  return builder_.deferred(
      [this, &node, frame = frame_of(slots)]() mutable { return evaluator_.evaluate(node, frame); });
}

Variables Unfolder::walk_operands(const Node& node, Slots& slots) {
  Variables operands;
  operands.reserve(node.operands.size());
  for (const Node* operand : node.operands) operands.push_back(walk(*operand, slots));
  return operands;
}

Variable* Unfolder::dispatch(const Node& node, Slots& slots) {
  const Rule& rule = slots.rule;
  switch (node.op) {
    case Op::call: return call(node, slots);
    case Op::choice: return choose(node, slots);
    case Op::conjunction:
    case Op::disjunction: return connect(node, slots);
    case Op::apply:
      if (node.function == Function::sum && only_repeats(*node.operands[0]))
        return builder_.apply(rule, node, {repeated_throws(*node.operands[0], slots)});
      return builder_.apply(rule, node, walk_operands(node, slots));
    case Op::field: return builder_.field(node, walk(*node.operands[0], slots));
    case Op::record: return builder_.record(walk_operands(node, slots));
    case Op::list: return builder_.list(walk_operands(node, slots), false);
    case Op::each: return each(node, slots);
    case Op::fit: {
      Variable* variable = builder_.computed(walk_operands(node, slots), [&rule, &node](Operands& operands) {
        const Value value = operands.value(0);
        const bool is_kept = fits(value, node.type);
        operands.engine().spend(is_kept ? 4 * value.weight() : 300);
        return is_kept ? operands[0] : operands.atoms().of(fit(rule, node, value));
      });
      variable->may_fault = true;
      variable->linear_within = node.type.range.get();
      if (node.type.range && !node.type.range->step) variable->linearity = Linearity::affine;
      return variable;
    }
    case Op::die: return die(node, slots);
    case Op::dice: return dice(node, walk(*node.operands[0], slots), *node.operands[1], slots);
    case Op::draw: return builder_.handful(rule, node, walk_operands(node, slots));
    case Op::block: return block(slots);
    case Op::table: return table(slots);
    case Op::procedure: return procedure(slots);
    case Op::is_unknown:
      return builder_.computed(walk_operands(node, slots), [](Operands& operands) {
        const Value value = settled(operands.value(0));
        return operands.atoms().of(value.is_fault() ? value : Value::of(value.is_unknown()));
      });
    default: return ask_evaluator(node, slots);
  }
}

/// For a `chance` or `mean` that reads the item of a `for` over dice.
Variable* Unfolder::ask_evaluator(const Node& node, const Slots& slots) {
  Variables operands;
  for (Variable* slot : slots.variables) operands.push_back(slot != nullptr ? slot : builder_.known(0));
  Variable* variable =
      builder_.computed(std::move(operands), [this, &node, &rule = slots.rule](Operands& values) {
        values.engine().spend(2'000);
        Frame frame(rule);
        for (std::size_t i = 0; i < values.size(); ++i) frame.slots[i] = values.value(i);
        return values.atoms().of(evaluator_.evaluate(node, frame));
      });
  variable->may_fault = true;
  return variable;
}

Variable* Unfolder::named(const Rule& rule) {
  if (const auto found = names_.find(&rule); found != names_.end()) return found->second;
  guard_.enter(rule);
  const Scoped once_for_all(builder_.scope, &builder_.root());
  const auto given = situation_.rules.find(rule.id);
  Variable* variable = given != situation_.rules.end() ? builder_.known(given->second) : body_of(rule, {});
  return names_[&rule] = variable;
}

Variable* Unfolder::body_of(const Rule& rule, const Variables& arguments) {
  Slots slots(rule);
  std::copy(arguments.begin(), arguments.end(), slots.variables.begin());
  if (rule.asking != Asking::fresh) return walk(*rule.body, slots);
  Afresh afresh{builder_.scope};
  const Scoped inside(afresh_, &afresh);
  return walk(*rule.body, slots);
}

Variable* Unfolder::known_part(const Rule& fresh, const Variables& arguments) {
  const auto is_sound = [](const Variable* argument) { return argument->is_known() && !argument->may_fault; };
  if (!known_odds || fresh.asking != Asking::fresh || !fresh.type.is_scalar() ||
      !ranges::all_of(arguments, is_sound))
    return nullptr;
  std::vector<Value> values;
  for (const Variable* argument : arguments) values.push_back(builder_.value_of(*argument));
  const Odds* known = known_odds(fresh, values);
  if (known == nullptr) return nullptr;
  Variable* part = builder_.thrown({}, [known](Operands& none) {
    auto odds = std::make_shared<Distribution>(none.engine(), 1);
    odds->cells.reserve(known->outcomes.size());
    odds->weights.reserve(known->outcomes.size());
    for (const Outcome& outcome : known->outcomes) {
      odds->cells.push_back(none.atoms().of(outcome.value));
      odds->weights.emplace_back(outcome.weight);
    }
    odds->total = known->total;
    return finished(none.engine(), std::move(odds));
  });
  part->is_count = known->outcomes.front().value.number().sign() >= 0;
  return part;
}

Variable* Unfolder::thrown_once(const Rule& copy, const Variables& arguments) {
  if (const auto found = afresh_->names.find(copy.copy_of); found != afresh_->names.end())
    return found->second;
  const Scoped once_for_all(builder_.scope, afresh_->scope);
  Variable* variable = body_of(copy, arguments);
  return afresh_->names[copy.copy_of] = variable;
}

Variable* Unfolder::call(const Node& node, Slots& slots) {
  const Rule& callee = *node.rule;
  if (!callee.is_function) return returned(builder_, slots.rule, node, named(callee));
  if (const Rule* value = callee.given_as(); value != nullptr && situation_.rules.contains(value->id))
    return named(*value);
  Variables arguments = walk_operands(node, slots);
  if (callee.is_thrown_once()) return returned(builder_, slots.rule, node, thrown_once(callee, arguments));
  if (Variable* part = known_part(callee, arguments)) return part;
  const bool is_written_out =
      size_in_full(callee) <= largest_written_out && builder_.size() < most_variables_written_out;
  Variable* result = is_written_out ? body_of(callee, arguments) : call_apart(callee, arguments);
  // A setting that is a fault has stopped its `with` already.
  arguments.resize(arguments.size() - callee.targets.size());
  return builder_.unless_fault(arguments, returned(builder_, slots.rule, node, result));
}

std::size_t Unfolder::size_in_full(const Rule& rule) {
  if (const auto found = sizes->find(&rule); found != sizes->end()) return found->second;
  std::size_t size = 0;
  for_each_node(rule, [&](const Node& node) {
    if (node.op == Op::call && node.rule->is_function) size += size_in_full(*node.rule);
    if (node.op != Op::constant) ++size;
  });
  return (*sizes)[&rule] = std::min(size, largest_written_out + 1);
}

Variable* Unfolder::call_apart(const Rule& rule, const Variables& arguments) {
  // What reads the names of a `fresh` lies inside that, and reads its settings there as those names do.
  const bool is_inside = rule.reads_afresh();
  const std::size_t passed = arguments.size() - (is_inside ? rule.targets.size() : 0);
  std::vector<Atom> known;
  Variables operands;
  for (Variable* argument : std::span(arguments).first(passed)) {
    known.push_back(argument->is_known() ? argument->value : nothing);
    if (known.back() == nothing) operands.push_back(argument);
  }
  Recipe*& recipe = (is_inside ? afresh_->functions : functions_)[{&rule, known}];
  if (recipe == nullptr) {
    Recipe& made = builder_.new_recipe(is_inside ? *afresh_->scope : builder_.root());
    const Scoped inside(builder_.scope, &made);
    Variables parameters = arguments;
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (known[i] != nothing) continue;
      parameters[i] = builder_.new_parameter(made);
      parameters[i]->may_fault = rule.parameters[i].type.has_items();
    }
    made.close({body_of(rule, parameters)});
    recipe = &made;
  }
  Variable* output = recipe->outputs()[0];
  if (output->is_known()) return output;
  operands.insert(operands.end(), recipe->captures().begin(), recipe->captures().end());
  const auto pass_to = [callee = recipe](Operands& values) {
    for (std::size_t i = 0; i < callee->parameters.size(); ++i) callee->parameters[i]->value = values[i];
    return callee;
  };
  Variable* variable =
      recipe->throws() ? builder_.thrown(std::move(operands),
                                         [pass_to](Operands& values) { return pass_to(values)->odds(); })
                       : builder_.computed(std::move(operands),
                                           [pass_to](Operands& values) { return pass_to(values)->value(); });
  variable->may_fault = variable->may_fault || output->may_fault;
  return variable;
}

Variable* Unfolder::choose(const Node& node, Slots& slots) {
  Variable* condition = walk(*node.operands[0], slots);
  if (condition->is_known()) {
    return is_small(condition->value) ? walk(*node.operands[condition->value != 0 ? 1 : 2], slots)
                                      : condition;
  }
  Variable* then = walk_lazily(*node.operands[1], slots);
  return builder_.choice(condition, then, walk_lazily(*node.operands[2], slots));
}

Variable* Unfolder::connect(const Node& node, Slots& slots) {
  const bool decisive = node.op == Op::disjunction;
  Variable* result = builder_.known(decisive ? 0 : 1);
  for (const Node* operand : node.operands) {
    if (result->is_known() && result->value == (decisive ? 1 : 0)) break;
    result = builder_.connect(decisive, result,
                              result->is_known() ? walk(*operand, slots) : walk_lazily(*operand, slots));
  }
  return result;
}

Variable* Unfolder::item_of_each(const Node& node, Slots& slots, Variable* item, std::uint32_t depth,
                                 bool& is_filtered) {
  const Scoped bound(slots.variables[node.index], item);
  Variable* wanted = walk(*node.operands[1], slots);
  if (wanted->is_known() && wanted->value == 1) return walk(*node.operands[2], slots);
  is_filtered = true;
  Variable* left_out = builder_.known(nothing);
  return builder_.choice(wanted, wanted->is_known() ? left_out : walk_lazily(*node.operands[2], slots),
                         left_out, depth);
}

Variable* Unfolder::each(const Node& node, Slots& slots) {
  Variable* source = walk(*node.operands[0], slots);
  const bool is_pool = node.type.is(Shape::pool);
  const std::uint32_t depth = source->depth + 1;
  bool is_filtered = source->is_filtered;

  Variables items;
  if (source->is(Form::list) && (is_pool || !source->is_pool)) items = source->operands;
  if (source->is_known()) {
    const Value list = builder_.value_of(*source).as_dice();
    if (!list.is_known() || list.items().empty()) return builder_.known(list);
    const bool throws = node.operands[1]->throws || node.operands[2]->throws;
    if (list.items().size() <= (throws ? longest_unrolled_with_dice : longest_unrolled)) {
      for (const Value& item : list.items()) items.push_back(builder_.known(item));
    }
  }
  if (items.empty()) {
    Recipe& body = builder_.new_recipe(*builder_.scope);
    {
      const Scoped inside(builder_.scope, &body);
      Variable* item = builder_.new_parameter(body);
      item->may_fault = source->may_fault;
      body.close({item_of_each(node, slots, item, depth, is_filtered)});
    }
    return builder_.each(source, &body, is_pool);
  }
  for (Variable*& item : items) {
    Variable* result = item_of_each(node, slots, item, depth, is_filtered);
    const auto unless_left_out = [](Operands& both) {
      return both[0] == nothing || both.atoms().is_stop(both[0]) ? both[0] : both[1];
    };
    item = source->is_filtered ? builder_.computed({item, result}, unless_left_out, 1) : result;
  }
  return builder_.list(std::move(items), is_pool, is_filtered ? depth : 0);
}

Variable* Unfolder::die(const Node& node, Slots& slots) {
  if (node.operands.empty()) {
    Variable* variable = builder_.thrown({}, [sides = node.index](Operands& operands) {
      std::vector<Atom> faces(sides);
      std::iota(faces.begin(), faces.end(), 1);
      return any_one_of(operands.engine(), faces);
    });
    variable->is_count = true;
    return variable;
  }
  Variable* faces = walk(*node.operands[0], slots);
  Variable* variable = builder_.thrown(
      {faces}, [&rule = slots.rule, &node](Operands& operands) { return one_face(rule, node, operands); });
  const Value list = faces->is_known() ? builder_.value_of(*faces) : Value();
  const bool has_faces = list.has_items() && !list.items().empty();
  variable->may_fault = variable->may_fault || !has_faces;
  variable->is_count =
      has_faces && ranges::all_of(list.items(), [](const Value& face) { return face.number().sign() >= 0; });
  return variable;
}

Variable* Unfolder::repeated_throws(const Node& each, Slots& slots) {
  static const Range counts{.low = 0};
  Variable* count = walk(*each.operands[0]->operands[1], slots);
  if (!count->is_count) {
    count = builder_.computed({count}, [](Operands& last) {
      return last.atoms().is_known(last[0]) && last.atoms().is_less(last[0], 0) ? 0 : last[0];
    });
    count->is_count = true;
    count->linearity = Linearity::affine;
    count->linear_within = &counts;
  }
  return dice(each, count, *each.operands[2], slots);
}

Variable* Unfolder::dice(const Node& node, Variable* count, const Node& die, Slots& slots) {
  if (count->is_known()) {
    const Value checked = checked_count(slots.rule, node, builder_.value_of(*count), "dice");
    if (checked.is_no()) return builder_.known(Value::pool({}));
  }
  Recipe& body = builder_.new_recipe(*builder_.scope);
  {
    const Scoped inside(builder_.scope, &body);
    body.close({walk(die, slots)});
  }
  return builder_.handful(slots.rule, node, {count}, &body);
}

Variable* Unfolder::procedure(Slots& slots) {
  const Procedure& procedure = *slots.rule.procedure;
  Variables operands;
  for (const auto& state : procedure.states) {
    slots.variables[state.slot] = operands.emplace_back(builder_.solid(walk(*state.start, slots)));
  }
  const auto recipe_of = [&](FunctionRef<Variables()> outputs) -> Recipe& {
    Recipe& recipe = builder_.new_recipe(*builder_.scope);
    const Scoped inside(builder_.scope, &recipe);
    for (const auto& state : procedure.states) {
      slots.variables[state.slot] = builder_.new_parameter(recipe);
      slots.variables[state.slot]->may_fault = !state.start->type.is_scalar();
    }
    recipe.close(outputs());
    operands.insert(operands.end(), recipe.captures().begin(), recipe.captures().end());
    return recipe;
  };
  Recipe& until = recipe_of([&] { return Variables{walk(*procedure.until, slots)}; });
  Recipe& round = recipe_of([&] {
    for (const auto& let : procedure.lets) slots.variables[let.slot] = walk(*let.value, slots);
    Variables next;
    for (const auto& state : procedure.states) {
      next.push_back(state.next != nullptr ? walk(*state.next, slots) : slots.variables[state.slot]);
    }
    return next;
  });
  auto rounds = std::make_shared<Rounds>(builder_, slots.rule, until, round);
  Variable* variable =
      builder_.thrown(std::move(operands), [rounds](Operands& starts) { return rounds->endings(starts); });
  variable->form = Form::procedure;
  variable->rounds = std::move(rounds);
  variable->may_fault = variable->may_fault || until.outputs()[0]->may_fault ||
                        ranges::any_of(round.outputs(), &Variable::may_fault);
  return variable;
}

}  // namespace adjutant::odds
