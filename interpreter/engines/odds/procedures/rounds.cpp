#include "engines/odds/procedures/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/source/limits.hpp"
#include "engines/odds/procedures/chain.hpp"

namespace adjutant::odds {
namespace {

/// A procedure that passes a limit after so many states is taken to be the cause.
constexpr std::size_t many_states = 500;
/// In floating point, a procedure whose states are found with this much work is solved as a chain.
constexpr std::uint64_t work_of_small_chain = 2'000'000;
/// In floating point, a procedure that is still going after so many rounds is solved as a chain instead.
constexpr std::size_t most_rounds_followed = 5'000;

void mark_parameters_read(Engine& engine, const Recipe& recipe, Variable* output,
                          std::vector<bool>& is_read) {
  std::unordered_set<const Variable*> read{output};
  for (const Variable* variable : variables_beneath(engine, recipe, {output}))
    read.insert(variable->operands.begin(), variable->operands.end());
  engine.spend(read.size(), 10);
  for (std::size_t i = 0; i < is_read.size(); ++i)
    is_read[i] = is_read[i] || read.contains(recipe.parameters[i]);
}

}  // namespace

Rounds::Rounds(Builder& builder, const Rule& rule, Recipe& until, Recipe& round)
    : builder_(builder),
      engine_(builder.engine),
      rule_(rule),
      until_(until),
      round_(round),
      is_followed_(round.parameters.size(), true),
      next_(round.parameters.size() + 1) {}

void Rounds::narrow_to(std::vector<bool> wanted) {
  Variables next = round_.outputs();
  mark_parameters_read(engine_, until_, until_.outputs()[0], wanted);
  is_followed_.assign(next.size(), false);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (is_followed_[i] || (!wanted[i] && !next[i]->may_fault)) continue;
      is_followed_[i] = has_grown = true;
      mark_parameters_read(engine_, round_, next[i], wanted);
    }
  }
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (!is_followed_[i]) next[i] = builder_.known(0);
  }
  round_.close(std::move(next));
}

void Rounds::lay_out(const std::vector<Factor>& factors) {
  const Variables& outputs = round_.outputs();
  for (const Factor& factor : factors) {
    auto& places = round_layout_.emplace_back();
    for (std::size_t state = 0; state < outputs.size(); ++state) {
      const auto column = std::find(factor.columns->begin(), factor.columns->end(), outputs[state]);
      if (column != factor.columns->end()) places.emplace_back(column - factor.columns->begin(), state + 1);
    }
  }
}

std::optional<Atom> Rounds::prepare_move(const Atom* position) {
  const std::span<const Atom> states(position + 1, next_.size() - 1);
  engine_.spend(10 + 2 * states.size());
  factors_.clear();
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (engine_.atoms.is_fault(states[i])) return states[i];
    next_[i + 1] = until_.parameters[i]->value = round_.parameters[i]->value = states[i];
  }
  Atom stops = position[0];
  if (stops == nothing && until_.throws()) {
    factors_.push_back(until_.odds());
    layout_ = &test_layout_;
    return std::nullopt;
  }
  if (stops == nothing) stops = until_.fresh_value();
  if (stops != 0) return stops == 1 ? engine_.atoms.list_of(states) : stops;

  const std::vector<Factor>& factors = round_.factors();
  if (round_layout_.empty()) lay_out(factors);
  for (const Factor& factor : factors) factors_.push_back(factor.odds);
  layout_ = &round_layout_;
  next_[0] = nothing;
  for (std::size_t i = 0; i < states.size(); ++i) next_[i + 1] = round_.outputs()[i]->value;
  return std::nullopt;
}

void Rounds::place_row(std::size_t factor, std::size_t row) {
  const Atom* cells = factors_[factor]->row(row);
  for (const auto& place : (*layout_)[factor]) next_[place.second] = cells[place.first];
}

void Rounds::list_targets(std::size_t factor, RowIndex& positions, std::vector<std::uint32_t>& targets) {
  if (factors_.empty())
    return targets.push_back(static_cast<std::uint32_t>(positions.place_of(next_.data())));
  const std::size_t rows = factors_[factor]->size();
  const bool is_last = factor + 1 == factors_.size();
  engine_.spend(rows, positions.size() > 50'000 ? 10 : 2);
  for (std::size_t row = 0; row < rows; ++row) {
    place_row(factor, row);
    if (is_last) {
      targets.push_back(static_cast<std::uint32_t>(positions.place_of(next_.data())));
    } else {
      list_targets(factor + 1, positions, targets);
    }
  }
  if (positions.size() > limits::procedure_states) refuse_growth(positions);
}

/// Null if finding all the states takes more than `most_work`.
DistributionPtr Rounds::solve(RowIndex& positions, std::uint64_t most_work) {
  const std::uint64_t spent = engine_.spent();
  Chain chain(engine_);
  std::vector<std::pair<std::size_t, Atom>> ends;
  std::vector<std::uint32_t> targets;
  std::size_t rounds = 0;
  // Finding the states is one half of the work, and solving the chain the other.
  Engine::Loop halves(engine_, 2);
  for (std::size_t state = 0, round_ends_at = 1; state < positions.size(); ++state) {
    Engine::Loop found(engine_, positions.size() + many_states);
    found.done = state;
    if (state == round_ends_at) {
      if (++rounds > limits::rounds * (until_.throws() ? 2 : 1) + 1) refuse_growth(positions);
      round_ends_at = positions.size();
    }
    if (engine_.spent() - spent > most_work) return nullptr;
    targets.clear();
    if (const auto result = prepare_move(positions.row(state))) {
      ends.emplace_back(state, *result);
    } else {
      list_targets(0, positions, targets);
    }
    chain.add_state(factors_, targets);
  }
  halves.done = 1;
  std::vector<Weight> weights;
  Tally tally(engine_, 1, chain.solve(weights));
  if (!weights.back().is_zero()) {
    ends.emplace_back(chain.size(), engine_.atoms.of(Value::needing(std::string(endless_mark) + rule_.name)));
  }
  for (const auto& end : ends) tally[&end.second] += weights[end.first];
  return tally.finish();
}

void Rounds::spread(std::size_t factor, double chance, Tally& next) {
  if (factor == factors_.size()) {
    next[next_.data()] += Weight::of_real(chance);
    return;
  }
  engine_.spend(factors_[factor]->size(), 1);
  for (std::size_t row = 0; row < factors_[factor]->size(); ++row) {
    const double share = chance * factors_[factor]->weights[row].real();
    if (share < limits::least_chance_to_follow) continue;
    place_row(factor, row);
    spread(factor + 1, share, next);
  }
}

/// Round by round, so that a state may grow without end, as long as it is ever less likely to. Null if the
/// procedure goes on for too long.
DistributionPtr Rounds::follow(const Position& start) {
  Tally ends(engine_, 1, 1);
  std::optional<Tally> now(std::in_place, engine_, start.size(), 1);
  (*now)[start.data()] = Weight::one();
  const std::uint64_t most_spent = engine_.spent() + engine_.unspent() / 4 * 3;
  for (std::size_t round = 0; round < most_rounds_followed && engine_.spent() < most_spent; ++round) {
    Tally next(engine_, start.size(), 1);
    double going_on = 0;
    for (std::size_t i = 0; i < now->size(); ++i) {
      if (const auto result = prepare_move(now->row(i))) {
        ends[&*result] += now->weight(i);
      } else {
        going_on += now->weight(i).real();
        spread(0, now->weight(i).real(), next);
      }
    }
    if (going_on < limits::least_chance_to_go_on) return ends.finish();
    now.emplace(std::move(next));
  }
  return nullptr;
}

DistributionPtr Rounds::endings(Operands& starts) {
  Position start(next_.size(), nothing);
  for (std::size_t i = 0; i < is_followed_.size(); ++i) {
    start[i + 1] = is_followed_[i] || engine_.atoms.is_fault(starts[i]) ? starts[i] : 0;
  }
  RowIndex positions(start.size());
  positions.place_of(start.data());
  try {
    if (!engine_.is_approximate()) return solve(positions, UINT64_MAX);
    DistributionPtr odds = solve(positions, work_of_small_chain);
    if (!odds) odds = follow(start);
    return odds ? odds : solve(positions, UINT64_MAX);
  } catch (const Refusal&) {
    if (positions.size() < many_states) throw;
    refuse_growth(positions);
  }
}

void Rounds::refuse_growth(const RowIndex& positions) const {
  std::size_t growing = 0;
  std::size_t most_values = 0;
  for (std::size_t state = 0; state < is_followed_.size(); ++state) {
    RowIndex values(1);
    for (std::size_t i = 0; i < positions.size(); ++i) values.place_of(positions.row(i) + state + 1);
    if (values.size() > most_values) growing = state;
    most_values = std::max(most_values, values.size());
  }
  const Procedure::State& state = rule_.procedure->states[growing];
  engine_.place = {&rule_, (state.next != nullptr ? state.next : state.start)->span};
  engine_.refuse_because(
      fmt::format("it has too many states, with `{}` taking {} values or more", state.name, most_values));
}

void narrow_procedures(Engine& engine, const Recipe& recipe) {
  if (!recipe.throws()) return;
  std::map<Variable*, std::vector<bool>> wanted;
  const auto want = [&](Variable* variable, const Variable* reader) {
    if (!variable->is(Form::procedure) || variable->scope != &recipe) return;
    std::vector<bool>& fields = wanted[variable];
    fields.resize(variable->rounds->state_count());
    if (reader != nullptr && reader->is(Form::field)) {
      fields[reader->node->index] = true;
    } else {
      fields.assign(fields.size(), true);
    }
  };
  for (Variable* output : recipe.outputs()) want(output, nullptr);
  for (const Variable* variable : variables_beneath(engine, recipe, recipe.outputs())) {
    for (Variable* operand : variable->operands) want(operand, variable);
  }
  for (auto& procedure : wanted) procedure.first->rounds->narrow_to(std::move(procedure.second));
}

}  // namespace adjutant::odds
