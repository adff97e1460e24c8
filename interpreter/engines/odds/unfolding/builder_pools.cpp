// Lists and pools stay sketches for as long as they can. A reading is pushed down through choices, joins and
// lists, until it meets a value or a handful of dice; only what needs the items themselves lists them.

#include <array>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "analysis/graph/functions.hpp"
#include "engines/odds/distributions/sums.hpp"
#include "engines/odds/unfolding/builder.hpp"

namespace adjutant::odds {
namespace {

/// A pool that has been through more operations or joins than this is listed, to spare the stack.
constexpr std::uint32_t deepest_sketch = 48;

std::optional<Fold> fold_for(Function function) {
  switch (function) {
    case Function::sum: return Fold::sum;
    case Function::count: return Fold::count;
    case Function::min: return Fold::min;
    case Function::max: return Fold::max;
    case Function::any: return Fold::any;
    case Function::all: return Fold::all;
    default: return std::nullopt;
  }
}

Value no_items() {
  return Value::of(std::vector<Value>());
}

std::function<Value()> of_empty_list(const Rule& rule, const Node& node) {
  return [&rule, &node] {
    const Value none = no_items();
    return apply(rule, node, {&none, 1});
  };
}

bool is_never_empty(const Variable& variable) {
  if (variable.is(Form::list)) return !variable.is_filtered;
  return variable.is(Form::dice) && variable.operands[0]->is_known() && variable.operands[0]->value > 0;
}

bool reads_as_count(Fold fold, const Variable& source) {
  if (fold == Fold::count || fold == Fold::largest_set) return true;
  if (source.is(Form::dice)) return source.body->outputs()[0]->is_count;
  if (!source.is(Form::list) || source.is_filtered) return false;
  return fold == Fold::max ? ranges::any_of(source.operands, &Variable::is_count)
                           : ranges::all_of(source.operands, &Variable::is_count);
}

Atom map_items(Operands& operands, Recipe* body, bool is_pool) {
  Atoms& atoms = operands.atoms();
  const Value source = operands.value(0).as_dice();
  if (!source.is_known()) return atoms.of(source);
  operands.engine().spend(20 + 10 * source.weight());
  std::vector<Value> items;
  Obstacle obstacle;
  for (const Value& item : source.items()) {
    const Atom result = body != nullptr ? body->map(atoms.of(item)) : atoms.of(item);
    if (atoms.is_stop(result)) obstacle.pass(atoms.value(result));
    if (result != nothing) items.push_back(atoms.value(result));
  }
  if (obstacle) return atoms.of(obstacle.value());
  return atoms.of(is_pool ? Value::pool(std::move(items)) : Value::of(std::move(items)));
}

/// Of a pool's size, the place that is asked for, and the item in that place.
Atom nth_or_fault(const Rule& rule, const Node& node, Operands& operands) {
  const Atom size = operands[0];
  if (is_small(size) && operands[1] >= 1 && operands[1] <= size)
    return operands.atoms().unstopped(operands[2]);
  operands.engine().spend(200);
  const std::array<Value, 2> values{
      is_small(size) ? Value::of(std::vector<Value>(static_cast<std::size_t>(size))) : operands.value(0),
      operands.value(1)};
  return operands.atoms().of(apply(rule, node, values));
}

}  // namespace

Variable* Builder::list(Variables items, bool is_pool, std::uint32_t depth) {
  Variable variable{.operands = std::move(items),
                    .form = Form::list,
                    .is_pool = is_pool,
                    .is_filtered = depth != 0,
                    .depth = std::max(depth, 1U)};
  // A lone item may be taken out again as it is, as when a record is copied.
  if (variable.operands.size() == 1 && variable.operands[0]->branches < deepest_sketch) {
    variable.branches = variable.operands[0]->branches + 1;
  } else {
    for (Variable*& item : variable.operands) item = solid(item);
  }
  if (scope_of(variable.operands) != nullptr) return add_over_operands(std::move(variable));
  const Atom whole = partial_of_list(is_pool ? Fold::pool : Fold::list, variable)->value;
  return whole == nothing ? known(no_items()) : known(engine.atoms.unstopped(whole));
}

Variable* Builder::handful(const Rule& rule, const Node& node, Variables operands, Recipe* body) {
  for (Variable*& operand : operands) operand = solid(operand);
  // The count is the pool's own, so that it can be asked about another number of dice.
  if (operands[0]->is_known()) operands[0] = known(operands[0]->value);
  const bool may_fault = body == nullptr || !operands[0]->is_count || body->outputs()[0]->may_fault;
  if (body != nullptr) operands.insert(operands.end(), body->captures().begin(), body->captures().end());
  return add_over_operands({.operands = std::move(operands),
                            .scope = scope,
                            .form = body != nullptr ? Form::dice : Form::draw,
                            .may_fault = may_fault,
                            .is_pool = true,
                            .rule = &rule,
                            .node = &node,
                            .body = body});
}

Variable* Builder::each(Variable* source, Recipe* body, bool is_pool) {
  const auto of_part = [&](Variable* part) { return each(part, body, is_pool); };
  if (source->is(Form::choice)) return in_each_branch(*source, of_part);
  if (source->is(Form::join) && (is_pool || !source->is_pool)) {
    return join(of_part(source->operands[0]), of_part(source->operands[1]), is_pool);
  }
  const bool throws = body != nullptr && body->throws();
  Variable variable{.operands = {source},
                    .may_fault = body != nullptr && body->outputs()[0]->may_fault,
                    .is_pool = is_pool,
                    .body = body};
  if (body != nullptr)
    variable.operands.insert(variable.operands.end(), body->captures().begin(), body->captures().end());
  variable.scope = throws ? scope : scope_of(variable.operands);
  if (!source->is_handful() || source->scope != variable.scope || source->depth > deepest_sketch)
    variable.operands[0] = solid(source);
  if (throws || variable.operands[0]->is_handful()) {
    variable.form = Form::each;
    variable.depth = variable.operands[0]->depth + 1;
  } else {
    variable.strict = static_cast<std::uint32_t>(variable.operands.size());
    variable.compute = [body, is_pool](Operands& operands) { return map_items(operands, body, is_pool); };
  }
  return add_over_operands(std::move(variable));
}

Variable* Builder::join(Variable* first, Variable* second, bool is_pool) {
  // Of two faults a ruling tells the first, though parts are otherwise combined in any order.
  if (first->is_known() && engine.atoms.is_fault(first->value)) return first;
  Variable variable{.operands = {first, second},
                    .form = Form::join,
                    .is_pool = is_pool,
                    .depth = std::max(first->depth, second->depth),
                    .branches = first->branches + second->branches};
  for (Variable*& part : variable.operands) {
    if (part->is_known()) part = known(value_of(*part).as_dice());
  }
  if ((first->is_sketch() || second->is_sketch()) && variable.branches <= deepest_sketch)
    return add_over_operands(std::move(variable));
  return solid_items(&variable);
}

Variable* Builder::as_pool(Variable* source) {
  if (source->is_sketch() && source->is_pool) return source;
  if (!source->is(Form::list)) return each(source, nullptr, true);
  return list(source->operands, true, source->is_filtered ? source->depth : 0);
}

Variable* Builder::solid_items(Variable* sketch) {
  const Fold fold = sketch->is_pool ? Fold::pool : Fold::list;
  if (sketch->is(Form::join)) {
    return computed(sketch->operands, [fold](Operands& operands) {
      Atoms& atoms = operands.atoms();
      const Value first = operands.value(0);
      if (first.is_fault()) return atoms.of(first);
      const Value second = operands.value(1);
      operands.engine().spend(40 + 10 * (first.weight() + second.weight()));
      return atoms.unstopped(
          combine(atoms, fold, of_items(atoms, fold, first), of_items(atoms, fold, second)));
    });
  }
  // The order of a list comes from that of its source.
  if (sketch->is(Form::each) && !sketch->is_pool) sketch->operands[0] = solid(sketch->operands[0]);
  return finished_reading(fold, sketch, no_items);
}

/// `source` as something that a Handful in `where` can sort: a handful, a join with one in it, or a value.
Variable* Builder::gathered(Variable* source, const Recipe* where) {
  if (source->is(Form::list)) return solid(as_pool(source));
  if (source->scope != where || source->depth > deepest_sketch) return solid(source);
  if (!source->is(Form::join)) return source->is_handful() ? source : solid(source);
  Variable*& found = gathered_[source];
  if (found == nullptr)
    found = join(gathered(source->operands[0], where), gathered(source->operands[1], where), true);
  return found;
}

Variable* Builder::keep(const Rule& rule, const Node& node, Function keeps, Variable* source,
                        Variable* count) {
  // Rules that take the same dice share their readings. Only a count that may be a fault has a place of its
  // own.
  Variable* alone = nullptr;
  Variable*& found = count->is_known() && count->is_count ? kept_[{source, keeps, count->value}] : alone;
  if (found != nullptr) return found;
  return found = add_over_operands({.operands = {source, count},
                                    .form = Form::keep,
                                    .keeps = keeps,
                                    .may_fault = !count->is_count,
                                    .is_pool = true,
                                    .depth = source->depth + 1,
                                    .rule = &rule,
                                    .node = &node});
}

/// What needs the items sorted.
Variable* Builder::in_order(const Rule& rule, const Node& node, const Variables& operands) {
  const auto with_source = [&](Variable* source) {
    Variables changed = operands;
    changed[0] = source;
    return changed;
  };
  if (operands[0]->is(Form::choice)) {
    return in_each_branch(*operands[0],
                          [&](Variable* branch) { return in_order(rule, node, with_source(branch)); });
  }
  Variable* source = gathered(operands[0], scope_of(operands));
  if (!source->is_sketch()) return apply_plainly(rule, node, with_source(source));
  if (node.function == Function::largest_set)
    return finished_reading(Fold::largest_set, source, of_empty_list(rule, node));
  if (node.function != Function::nth_highest) return keep(rule, node, node.function, source, operands[1]);

  Variable* down_to_it = keep(rule, node, Function::highest, source, operands[1]);
  Variable* all = keep(rule, node, Function::drop_lowest, source, known(0));
  Variable* nth = computed({partial(Fold::count, all), operands[1], partial(Fold::min, down_to_it)},
                           [&rule, &node](Operands& read) { return nth_or_fault(rule, node, read); });
  nth->may_fault = true;
  return nth;
}

Variable* Builder::contains(Variable* source, Variable* wanted) {
  Recipe& body = new_recipe(*scope);
  const std::uint32_t depth = source->depth + 1;
  body.close({computed({new_parameter(body), wanted}, [depth](Operands& operands) {
    const Value item = settled(operands.value(0));
    operands.engine().evaluator.note_defaults_in(item);
    if (!item.is_known()) return operands.atoms().stop(item, depth);
    return item == operands.value(1) ? 1 : nothing;
  })});
  return computed({partial(Fold::max, each(source, &body, true)), wanted}, [](Operands& operands) {
    Obstacle obstacle;
    if (operands.atoms().is_stop(operands[0])) obstacle.pass(operands.value(0));
    obstacle.pass_all_of(operands.value(1));
    operands.engine().evaluator.note_defaults_in(operands.value(1));
    return operands.atoms().of(obstacle ? obstacle.value() : Value::of(operands[0] != nothing));
  });
}

Variable* Builder::partial_of_list(Fold fold, const Variable& list) {
  // Each step takes in two unsettled operands at most, so that independent items never multiply up.
  Variable* so_far = nullptr;
  for (auto next = list.operands.begin(); next != list.operands.end();) {
    const bool is_first = so_far == nullptr;
    Variables step = is_first ? Variables() : Variables{so_far};
    for (std::size_t open = step.size(); next != list.operands.end() && (open < 2 || (*next)->is_known());
         ++next) {
      open += (*next)->is_known() ? 0 : 1;
      step.push_back(*next);
    }
    so_far = computed(std::move(step), [fold, is_first](Operands& operands) {
      Atoms& atoms = operands.atoms();
      if (keeps_items(fold)) operands.engine().spend(operands.size(), 50 + 6 * operands.value(0).weight());
      Atom result = is_first ? of_item(atoms, fold, operands[0]) : operands[0];
      for (std::size_t i = 1; i < operands.size(); ++i)
        result = combine(atoms, fold, result, of_item(atoms, fold, operands[i]));
      return result;
    });
    if (is_additive(fold)) so_far->linearity = Linearity::affine;
    if (fold != Fold::sum || so_far->operands.size() != 2) continue;
    so_far->shortcut = [this](std::span<const DistributionPtr> odds) {
      return odds[0] && odds[1] ? sum_of_two(engine, *odds[0], *odds[1]) : nullptr;
    };
  }
  return so_far != nullptr ? so_far : known(of_no_items(fold));
}

Variable* Builder::partial(Fold fold, Variable* source) {
  Variable*& found = partials_[{source, fold}];
  if (found != nullptr) return found;
  const auto of_part = [&](Variable* part) { return partial(fold, part); };
  if (source->is(Form::choice)) return found = in_each_branch(*source, of_part, 1);
  if (source->is(Form::list)) return found = partial_of_list(fold, *source);
  if (source->is(Form::join) && fold != Fold::largest_set) {
    return found =
               computed({of_part(source->operands[0]), of_part(source->operands[1])},
                        [fold](Operands& parts) { return combine(parts.atoms(), fold, parts[0], parts[1]); });
  }
  if (source->is_sketch())
    return found = add_over_operands({.operands = {source}, .form = Form::reading, .fold = fold});
  return found = computed({source}, [fold](Operands& operands) {
           const Value items = operands.value(0);
           operands.engine().spend(5 + 3 * items.weight());
           return of_items(operands.atoms(), fold, items);
         });
}

Variable* Builder::finished_reading(Fold fold, Variable* source, std::function<Value()> if_empty) {
  Variable variable{.strict = 1,
                    .operands = {partial(fold, source)},
                    .may_fault = (fold == Fold::min || fold == Fold::max) && !is_never_empty(*source),
                    .is_count = reads_as_count(fold, *source)};
  variable.compute = [if_empty = std::move(if_empty)](Operands& operands) {
    return operands[0] == nothing ? operands.atoms().of(if_empty()) : operands.atoms().unstopped(operands[0]);
  };
  variable.linearity = Linearity::affine;
  variable.shortcut = [this](std::span<const DistributionPtr> odds) {
    const auto is_finished = [&](Atom part) { return part != nothing && !engine.atoms.is_stop(part); };
    return ranges::all_of(odds[0]->cells, is_finished) ? odds[0] : nullptr;
  };
  return add_over_operands(std::move(variable));
}

Variable* Builder::total(Variable* source) {
  return finished_reading(Fold::sum, source);
}

Variable* Builder::size_of(Variable* source) {
  return finished_reading(Fold::count, source);
}

/// Null where the sketch is no help.
Variable* Builder::apply_to_sketch(const Rule& rule, const Node& node, const Variables& operands) {
  Variable* source = operands[0];
  if (node.function == Function::join) return join(source, operands[1], node.type.is(Shape::pool));
  if (!source->is_sketch()) return nullptr;
  if (const auto fold = fold_for(node.function))
    return finished_reading(*fold, source, of_empty_list(rule, node));
  switch (node.function) {
    case Function::as_list: return source;
    case Function::as_pool: return as_pool(source);
    case Function::contains: return source->is(Form::list) ? nullptr : contains(source, operands[1]);
    case Function::largest_set:
    case Function::nth_highest:
    case Function::highest:
    case Function::lowest:
    case Function::drop_highest:
    case Function::drop_lowest: return in_order(rule, node, operands);
    case Function::item: {
      const Variable& place = *operands[1];
      const bool is_plain =
          source->is(Form::list) && !source->is_pool && !source->is_filtered && place.is_known();
      const bool is_there =
          place.value >= 1 && static_cast<std::size_t>(place.value) <= source->operands.size();
      return is_plain && is_there ? source->operands[static_cast<std::size_t>(place.value) - 1] : nullptr;
    }
    case Function::average: {
      Variable* average = computed(
          {total(source), partial(Fold::count, source)},
          [if_empty = of_empty_list(rule, node)](Operands& read) {
            read.engine().spend(20);
            if (!read.atoms().is_known(read[0])) return read[0];
            if (!is_small(read[1])) return read.atoms().unstopped(read[1]);
            return read.atoms().of(read[1] == 0 ? if_empty() : Value(read.value(0).number() / read[1]));
          });
      average->may_fault = true;
      return average;
    }
    default: return nullptr;
  }
}

}  // namespace adjutant::odds
