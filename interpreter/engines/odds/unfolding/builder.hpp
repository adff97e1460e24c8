#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "base/source/scoped.hpp"
#include "engines/odds/unfolding/variable.hpp"

namespace adjutant::odds {

using Variables = std::vector<Variable*>;

/// Makes and owns variables. What can be worked out at once becomes a known variable. A variable that throws
/// no dice belongs to the innermost recipe that it reads from, so that what does not vary is not worked out
/// again. Plain values are in builder.cpp, and lists and pools in builder_pools.cpp.
class Builder {
public:
  explicit Builder(Engine& shared);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  Recipe& root() { return recipes_.front(); }
  Recipe& new_recipe(const Recipe& around);
  Variable* new_parameter(Recipe& recipe);
  std::size_t size() const { return variables_.size(); }

  Variable* known(Atom value);
  Variable* known(const Value& value) { return known(engine.atoms.of(value)); }
  Value value_of(const Variable& variable) const { return engine.atoms.value(variable.value); }
  /// The operands after the first `strict` are worked out only when `compute` asks for them.
  Variable* computed(Variables operands, Variable::Compute compute, std::size_t strict = SIZE_MAX);
  /// Worked out once, when it is first asked for.
  Variable* deferred(std::function<Value()> work);
  Variable* thrown(Variables operands, Variable::Throw throws);
  /// A variable that can be worked out, and has the value of `variable`, which may be a sketch.
  Variable* solid(Variable* variable);

  Variable* apply(const Rule& rule, const Node& node, Variables operands);
  /// With `stop_depth`, a condition that is not known gives a stop.
  Variable* choice(Variable* condition, Variable* then, Variable* otherwise, std::uint32_t stop_depth = 0);
  Variable* connect(bool decisive, Variable* first, Variable* second);
  /// The first of `suspects` that is a fault, or else `result`.
  Variable* unless_fault(const Variables& suspects, Variable* result);
  Variable* record(Variables fields);
  Variable* field(const Node& node, Variable* record);

  /// `depth` is 0 unless some items may be `nothing`, or stops of that depth.
  Variable* list(Variables items, bool is_pool, std::uint32_t depth = 0);
  /// A `dice` or `draw` node. `body` is one throw of a die.
  Variable* handful(const Rule& rule, const Node& node, Variables operands, Recipe* body = nullptr);
  /// `body` gives the new item, `nothing`, or a stop one deeper than `source`.
  Variable* each(Variable* source, Recipe* body, bool is_pool);
  /// The sum of a list or pool.
  Variable* total(Variable* source);
  Variable* size_of(Variable* source);

  Engine& engine;
  /// Where new dice are thrown.
  Recipe* scope = nullptr;

private:
  Variable* add(Variable variable);
  /// Gives it the scope of its operands, and may_fault if one of them does.
  Variable* add_over_operands(Variable variable);
  Variable* apply_plainly(const Rule& rule, const Node& node, Variables operands);
  Variable* apply_to_sketch(const Rule& rule, const Node& node, const Variables& operands);
  Variable* plain_choice(Variable* condition, Variable* then, Variable* otherwise, std::uint32_t stop_depth);
  Variable* in_each_branch(const Variable& choice, FunctionRef<Variable*(Variable*)> change,
                           std::uint32_t stop_depth = 0);
  Variable* first_fault(const Variables& suspects);
  Variable* with_same_fault(Variable* variable);

  Variable* solid_items(Variable* sketch);
  Variable* join(Variable* first, Variable* second, bool is_pool);
  Variable* as_pool(Variable* source);
  Variable* gathered(Variable* source, const Recipe* where);
  Variable* in_order(const Rule& rule, const Node& node, const Variables& operands);
  Variable* keep(const Rule& rule, const Node& node, Function keeps, Variable* source, Variable* count);
  Variable* contains(Variable* source, Variable* wanted);
  Variable* partial(Fold fold, Variable* source);
  Variable* partial_of_list(Fold fold, const Variable& list);
  /// `if_empty` gives the result where there were no items.
  Variable* finished_reading(Fold fold, Variable* source, std::function<Value()> if_empty = {});

  std::deque<Recipe> recipes_;
  std::deque<Variable> variables_;
  std::map<std::pair<const Variable*, Fold>, Variable*> partials_;
  std::map<const Variable*, Variable*> gathered_;
  std::map<std::tuple<const Variable*, Function, Atom>, Variable*> kept_;
};

/// The innermost of the recipes that the variables belong to; null if all are known.
Recipe* scope_of(const Variables& variables);

}  // namespace adjutant::odds
