#include "engines/odds/unfolding/variable.hpp"

#include <algorithm>
#include <unordered_set>

#include "engines/odds/pools/fuse.hpp"
#include "engines/odds/procedures/rounds.hpp"
#include "engines/odds/running/plan.hpp"
#include "engines/odds/unfolding/builder.hpp"

namespace adjutant::odds {

std::vector<Variable*> variables_beneath(Engine& engine, const Recipe& scope,
                                         const std::vector<Variable*>& outputs,
                                         const std::vector<std::uint32_t>* heights) {
  const Atom walk = engine.next_serial();
  std::vector<Variable*> order;
  // Each with whether its operands have been seen to.
  std::vector<std::pair<Variable*, bool>> waiting;
  const auto meet = [&](const std::vector<Variable*>& variables) {
    const auto first = static_cast<std::ptrdiff_t>(waiting.size());
    for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
      if ((*variable)->scope == &scope && !(*variable)->is_parameter() && (*variable)->walk != walk)
        waiting.emplace_back(*variable, false);
    }
    if (heights == nullptr || waiting.end() - waiting.begin() < first + 2) return;
    std::stable_sort(waiting.begin() + first, waiting.end(), [&](const auto& a, const auto& b) {
      return (*heights)[a.first->position] < (*heights)[b.first->position];
    });
  };
  meet(outputs);
  while (!waiting.empty()) {
    const auto [variable, is_ready] = waiting.back();
    waiting.pop_back();
    if (is_ready) {
      variable->position = static_cast<std::uint32_t>(order.size());
      order.push_back(variable);
    } else if (std::exchange(variable->walk, walk) != walk) {
      waiting.emplace_back(variable, true);
      meet(variable->operands);
    }
  }
  return order;
}

void drop_repeats(std::vector<Variable*>& variables) {
  constexpr std::size_t most_searched = 16;
  std::unordered_set<const Variable*> seen;
  auto kept = variables.begin();
  for (Variable* variable : variables) {
    const bool is_new = variables.size() > most_searched
                            ? seen.insert(variable).second
                            : std::find(variables.begin(), kept, variable) == kept;
    if (is_new) *kept++ = variable;
  }
  variables.erase(kept, variables.end());
}

Recipe::Recipe(Builder& builder, std::size_t depth)
    : builder_(builder), engine_(builder.engine), depth_(depth) {}
Recipe::~Recipe() = default;

void Recipe::close(std::vector<Variable*> results) {
  outputs_ = std::move(results);
  for (Variable*& output : outputs_) output = builder_.solid(output);
  captures_.clear();
  const auto capture = [&](const std::vector<Variable*>& variables) {
    for (Variable* variable : variables) {
      if (!variable->is_known() && variable->scope != this) captures_.push_back(variable);
    }
  };
  capture(outputs_);
  for (const Variable* variable : variables_beneath(engine_, *this, outputs_)) {
    capture(variable->operands);
    throws_ = throws_ || variable->throws || variable->is_handful();
  }
  drop_repeats(captures_);
  values_ = Memo<Atom>(parameters.size() + captures_.size());
  odds_ = Memo<DistributionPtr>(parameters.size() + captures_.size());
}

Region& Recipe::root() {
  if (regions_.empty()) {
    fuse_pools(builder_, *this);
    narrow_procedures(engine_, *this);
    regions_ = plan(engine_, *this);
  }
  return *regions_[0];
}

void Recipe::fill(std::vector<Atom>& key) const {
  auto cell = key.begin();
  for (const Variable* variable : parameters) *cell++ = variable->value;
  for (const Variable* variable : captures_) *cell++ = variable->value;
}

Atom Recipe::value() {
  fill(values_.key());
  return values_.get(engine_, [&] { return fresh_value(); });
}

Atom Recipe::fresh_value() {
  engine_.spend(8);
  run(engine_, root());
  return outputs_[0]->value;
}

DistributionPtr Recipe::odds() {
  fill(odds_.key());
  return odds_.get(engine_, [&] { return odds_of_output(engine_, root()); });
}

Atom Recipe::map(Atom item, Picker* picker) {
  parameters[0]->value = item;
  return throws_ && picker != nullptr ? picker->pick([&] { return odds(); }) : value();
}

const std::vector<Factor>& Recipe::factors() {
  return run(engine_, root());
}

}  // namespace adjutant::odds
