#include "engines/odds/unfolding/builder.hpp"

#include <array>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "analysis/graph/built_ins.hpp"
#include "analysis/graph/functions.hpp"
#include "engines/odds/distributions/sums.hpp"
#include "engines/odds/running/plan.hpp"

namespace adjutant::odds {
namespace {

/// A choice among more sketches than this is worked out as a value.
constexpr std::uint32_t most_branches = 48;

bool holds_fault(const Value& value) {
  return value.has_items() ? ranges::any_of(value.items(), holds_fault) : value.is_fault();
}

Atom apply_to_values(const Rule& rule, const Node& node, Operands& operands) {
  std::array<Value, 3> values;
  std::uint64_t work = 15;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    values[i] = operands.value(i);
    work += 4 * values[i].weight();
    if (built_in_for(node.function).needs == Needs::all_fields)
      operands.engine().evaluator.note_defaults_in(values[i]);
  }
  const Value result = adjutant::apply(rule, node, {values.data(), operands.size()});
  operands.engine().spend(work + (result.is_known() ? 4 * result.weight() : 200));
  return operands.atoms().of(result);
}

template <class Operation>
Variable::Compute on_small_numbers(const Rule& rule, const Node& node) {
  return [&rule, &node](Operands& operands) {
    const std::int64_t a = operands[0];
    const std::int64_t b = operands[1];
    return is_small(a) && is_small(b) ? operands.atoms().of_whole(Operation()(a, b))
                                      : apply_to_values(rule, node, operands);
  };
}

template <class Comparison>
void compare_with(Variable& variable, Engine& engine, const Rule& rule, const Node& node) {
  variable.compute = on_small_numbers<Comparison>(rule, node);
  variable.shortcut = [&engine](std::span<const DistributionPtr> odds) -> DistributionPtr {
    if (!odds[0] || !odds[1]) return nullptr;
    return comparison_of(engine, *odds[0], *odds[1],
                         [](Atom a, Atom b) { return Comparison()(a, b) ? 1 : 0; });
  };
}

template <class Operation>
void add_with(Variable& variable, Engine& engine, const Rule& rule, const Node& node) {
  variable.compute = on_small_numbers<Operation>(rule, node);
  variable.linearity = Linearity::affine;
  variable.shortcut = [&engine](std::span<const DistributionPtr> odds) {
    return odds[0] && odds[1] ? sum_of_two(engine, *odds[0], *odds[1], Operation()(0, 1)) : nullptr;
  };
}

void say_how_to_apply(Variable& variable, Engine& engine, const Rule& rule, const Node& node) {
  switch (node.function) {
    case Function::add: return add_with<std::plus<>>(variable, engine, rule, node);
    case Function::subtract: return add_with<std::minus<>>(variable, engine, rule, node);
    case Function::less: return compare_with<std::less<>>(variable, engine, rule, node);
    case Function::at_most: return compare_with<std::less_equal<>>(variable, engine, rule, node);
    case Function::greater: return compare_with<std::greater<>>(variable, engine, rule, node);
    case Function::at_least: return compare_with<std::greater_equal<>>(variable, engine, rule, node);
    case Function::equal: return compare_with<std::equal_to<>>(variable, engine, rule, node);
    case Function::not_equal: return compare_with<std::not_equal_to<>>(variable, engine, rule, node);
    case Function::multiply:
      variable.compute = on_small_numbers<std::multiplies<>>(rule, node);
      variable.linearity = Linearity::product;
      return;
    case Function::logical_not:
      variable.compute = [](Operands& operands) {
        return is_small(operands[0]) ? 1 - operands[0] : operands[0];
      };
      return;
    default:
      variable.compute = [&rule, &node](Operands& operands) { return apply_to_values(rule, node, operands); };
      if (node.function == Function::negate) variable.linearity = Linearity::affine;
  }
}

bool can_fault(const Node& node, const Variables& operands) {
  const Faults faults = built_in_for(node.function).faults;
  if (faults == Faults::if_second_is_zero) return !operands[1]->is_known() || operands[1]->value == 0;
  return faults == Faults::if_second_is_negative ? !operands[1]->is_count : faults == Faults::sometimes;
}

bool gives_count(const Node& node, const Variables& operands) {
  switch (node.function) {
    case Function::absolute:
    case Function::count:
    case Function::largest_set:
    case Function::rank: return true;
    case Function::add:
    case Function::multiply:
    case Function::divide:
    case Function::round_up:
    case Function::round_down:
    case Function::round: return ranges::all_of(operands, &Variable::is_count);
    default: return false;
  }
}

}  // namespace

Recipe* scope_of(const Variables& variables) {
  Recipe* innermost = nullptr;
  for (const Variable* variable : variables) {
    if (!variable->is_known() && (innermost == nullptr || variable->scope->depth() > innermost->depth()))
      innermost = variable->scope;
  }
  return innermost;
}

Builder::Builder(Engine& shared) : engine(shared) {
  scope = &recipes_.emplace_back(*this, 0);
}

Builder::~Builder() = default;

Recipe& Builder::new_recipe(const Recipe& around) {
  engine.keep(sizeof(Recipe));
  return recipes_.emplace_back(*this, around.depth() + 1);
}

Variable* Builder::add(Variable variable) {
  engine.spend(30);
  engine.keep(2 * sizeof(Variable));
  variable.place = engine.place;
  return &variables_.emplace_back(std::move(variable));
}

Variable* Builder::add_over_operands(Variable variable) {
  if (!variable.is_sketch() && !variable.is(Form::reading)) {
    for (Variable*& operand : variable.operands) operand = solid(operand);
  }
  if (variable.scope == nullptr) variable.scope = scope_of(variable.operands);
  if (variable.is_known()) {
    Operands operands(engine, variable);
    return known(variable.compute(operands));
  }
  variable.may_fault = variable.may_fault || ranges::any_of(variable.operands, &Variable::may_fault);
  return add(std::move(variable));
}

Variable* Builder::new_parameter(Recipe& recipe) {
  return recipe.parameters.emplace_back(add({.scope = &recipe, .form = Form::parameter}));
}

Variable* Builder::known(Atom value) {
  if (is_small(value)) return add({.value = value, .is_count = value >= 0});
  const Value whole = engine.atoms.value(value);
  return add({.value = value, .may_fault = holds_fault(whole), .is_count = whole.number().sign() >= 0});
}

Variable* Builder::computed(Variables operands, Variable::Compute compute, std::size_t strict) {
  const auto count = static_cast<std::uint32_t>(std::min(strict, operands.size()));
  return add_over_operands({.strict = count, .operands = std::move(operands), .compute = std::move(compute)});
}

Variable* Builder::deferred(std::function<Value()> work) {
  auto compute = [work = std::move(work), result = std::optional<Atom>()](Operands& operands) mutable {
    if (!result) result = operands.atoms().of(work());
    return *result;
  };
  return add({.compute = std::move(compute), .scope = scope, .may_fault = true});
}

Variable* Builder::thrown(Variables operands, Variable::Throw throws) {
  const auto count = static_cast<std::uint32_t>(operands.size());
  return add_over_operands(
      {.strict = count, .operands = std::move(operands), .throws = std::move(throws), .scope = scope});
}

Variable* Builder::solid(Variable* variable) {
  if (!variable->is_sketch()) return variable;
  if (variable->solid != nullptr) return variable->solid;
  const Scoped at(engine.place, variable->place);
  const Variables& operands = variable->operands;
  if (variable->is(Form::choice))
    return variable->solid = plain_choice(operands[0], operands[1], operands[2], 0);
  if (!variable->is(Form::record)) return variable->solid = solid_items(variable);
  return variable->solid = computed(operands, [](Operands& fields) {
           fields.engine().spend(20 + 6 * fields.size());
           std::vector<Atom> atoms(fields.size());
           for (std::size_t i = 0; i < atoms.size(); ++i) {
             atoms[i] = fields[i];
             if (fields.atoms().is_fault(atoms[i])) return atoms[i];
           }
           return fields.atoms().list_of(atoms);
         });
}

Variable* Builder::apply(const Rule& rule, const Node& node, Variables operands) {
  if (Variable* result = apply_to_sketch(rule, node, operands)) return result;
  return apply_plainly(rule, node, std::move(operands));
}

Variable* Builder::apply_plainly(const Rule& rule, const Node& node, Variables operands) {
  Variable variable{.strict = static_cast<std::uint32_t>(operands.size()),
                    .may_fault = can_fault(node, operands),
                    .is_count = gives_count(node, operands)};
  variable.operands = std::move(operands);
  say_how_to_apply(variable, engine, rule, node);
  return add_over_operands(std::move(variable));
}

Variable* Builder::plain_choice(Variable* condition, Variable* then, Variable* otherwise,
                                std::uint32_t stop_depth) {
  Variable* variable = computed(
      {condition, then, otherwise},
      [stop_depth](Operands& operands) {
        const Atom truth = operands[0];
        if (is_small(truth)) return operands[truth != 0 ? 1 : 2];
        return stop_depth == 0 ? truth : operands.atoms().stop(operands.value(0), stop_depth);
      },
      1);
  variable->is_count = then->is_count && otherwise->is_count;
  return variable;
}

Variable* Builder::choice(Variable* condition, Variable* then, Variable* otherwise,
                          std::uint32_t stop_depth) {
  if (condition->is_known()) {
    if (is_small(condition->value)) return condition->value != 0 ? then : otherwise;
    return stop_depth == 0 ? condition : known(engine.atoms.stop(value_of(*condition), stop_depth));
  }
  const std::uint32_t branches = then->branches + (then == otherwise ? 1 : otherwise->branches);
  if (stop_depth != 0 || (!then->is_sketch() && !otherwise->is_sketch()) || branches > most_branches) {
    return plain_choice(condition, then, otherwise, stop_depth);
  }
  return add_over_operands({.operands = {condition, then, otherwise},
                            .form = Form::choice,
                            .depth = std::max(then->depth, otherwise->depth),
                            .branches = branches});
}

Variable* Builder::in_each_branch(const Variable& choice, FunctionRef<Variable*(Variable*)> change,
                                  std::uint32_t stop_depth) {
  const Variables& operands = choice.operands;
  Variable* then = change(operands[1]);
  return this->choice(operands[0], then, operands[2] == operands[1] ? then : change(operands[2]), stop_depth);
}

Variable* Builder::connect(bool decisive, Variable* first, Variable* second) {
  if (first->is_known() && first->value == (decisive ? 0 : 1)) return second;
  return computed(
      {first, second},
      [decisive](Operands& operands) {
        const Atom a = operands[0];
        if (is_small(a)) return (a != 0) == decisive ? a : operands[1];
        Connective both(decisive);
        both.add(operands.value(0));
        both.add(operands.value(1));
        return operands.atoms().of(both.value());
      },
      1);
}

/// A variable that is a fault exactly when `variable` is, and that lists no pool.
Variable* Builder::with_same_fault(Variable* variable) {
  if (!variable->is_sketch()) return variable;
  if (variable->is(Form::record)) return first_fault(variable->operands);
  if (variable->is(Form::choice))
    return in_each_branch(*variable, [&](Variable* branch) { return with_same_fault(branch); });
  return partial(Fold::stops, variable);
}

/// Yes if there is none.
Variable* Builder::first_fault(const Variables& suspects) {
  Variable* found = known(1);
  for (Variable* suspect : suspects) {
    if (!suspect->may_fault) continue;
    found = computed({found, with_same_fault(suspect)}, [](Operands& operands) {
      const bool is_first = is_small(operands[0]) && operands.atoms().is_fault(operands[1]);
      return is_first ? operands.atoms().unstopped(operands[1]) : operands[0];
    });
  }
  return found;
}

Variable* Builder::unless_fault(const Variables& suspects, Variable* result) {
  return ranges::any_of(suspects, &Variable::may_fault) ? choice(first_fault(suspects), result, result)
                                                        : result;
}

Variable* Builder::record(Variables fields) {
  Variable variable{.operands = std::move(fields), .form = Form::record};
  for (const Variable* field : variable.operands)
    variable.branches = std::max(variable.branches, field->branches + 1);
  if (scope_of(variable.operands) != nullptr && variable.branches <= most_branches)
    return add_over_operands(std::move(variable));
  variable.place = engine.place;
  return solid(&variable);
}

Variable* Builder::field(const Node& node, Variable* record) {
  if (record->is(Form::record)) return unless_fault(record->operands, record->operands[node.index]);
  if (record->is(Form::choice))
    return in_each_branch(*record, [&](Variable* branch) { return field(node, branch); });
  const auto compute = [&node](Operands& operands) {
    operands.engine().spend(4);
    const Value whole = operands.value(0);
    if (!whole.is_known()) return operands[0];
    return operands.atoms().of(operands.engine().evaluator.read_field(whole, node.index));
  };
  return add_over_operands(
      {.strict = 1, .operands = {record}, .compute = compute, .form = Form::field, .node = &node});
}

}  // namespace adjutant::odds
