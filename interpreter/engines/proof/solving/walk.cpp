#include "engines/proof/solving/walk.hpp"

#include <algorithm>

#include "base/source/hash.hpp"

namespace adjutant::proof {
namespace {

/// How far from its one end, or from 0, a value is picked in a run without two ends.
constexpr int open_reach = 24;
constexpr std::int64_t widest_pick = 1'000'000'000;

}  // namespace

std::size_t Walk::below(std::size_t count) {
  state_ = mix(state_, 1);
  return static_cast<std::size_t>(state_ % count);
}

bool Walk::can_move(Aim aim) const {
  const Bounds& bounds = terms_.bounds(aim.term);
  return aim.is_up ? !bounds.is_at_most(circuit_[aim.term]) : !bounds.is_at_least(circuit_[aim.term]);
}

std::optional<std::pair<Term, Number>> Walk::step_toward(Term truth) {
  for (std::optional<Aim> aim = Aim{truth, true}; aim; aim = descend(*aim)) {
    const TermData& data = terms_[aim->term];
    std::optional<Number> value;
    Term variable = aim->term;
    if (data.form == Form::variable) {
      const Number& now = circuit_[variable];
      value = pick(variable, aim->is_up ? from(now, false) : up_to(now, false));
    } else if (data.form == Form::among && terms_.is(data.operands[0], Form::variable)) {
      variable = data.operands[0];
      value = pick(variable, aim->is_up ? data.keys : KeySet::all() - data.keys);
    } else if (data.form == Form::lookup && terms_.is(data.operands[0], Form::variable)) {
      variable = data.operands[0];
      value = better_place(*aim);
    }
    if (value) return std::pair(variable, std::move(*value));
  }
  return std::nullopt;
}

std::optional<Number> Walk::better_place(Aim aim) {
  const TermData& data = terms_[aim.term];
  const Number& now = circuit_[aim.term];
  const Bounds& places = terms_.bounds(data.operands[0]);
  for (std::size_t i = 0, start = below(data.numbers.size()); i < data.numbers.size(); ++i) {
    const std::size_t place = (start + i) % data.numbers.size();
    const bool is_better = aim.is_up ? data.numbers[place] > now : data.numbers[place] < now;
    if (is_better && *places.low <= place && place <= *places.high) return place;
  }
  return std::nullopt;
}

std::optional<Number> Walk::any_value_of(Term variable) {
  return terms_.bounds(variable).is_truth() ? Number(below(2)) : pick(variable, KeySet::all());
}

std::optional<Walk::Aim> Walk::descend(Aim aim) {
  const TermData& data = terms_[aim.term];
  if (data.form == Form::capped && below(2) == 0) return Aim{data.operands[0], aim.is_up};
  if (data.form == Form::choice) return through_choice(data, aim.is_up);
  if (data.form == Form::among) {
    const Term subject = data.operands[0];
    const KeySet wanted = aim.is_up ? data.keys : terms_.bounds(subject).clip(KeySet::all() - data.keys);
    if (wanted.empty()) return std::nullopt;
    const Interval& run = wanted.intervals()[below(wanted.intervals().size())];
    return Aim{subject, run.low && *run.low >= circuit_[subject]};
  }
  std::optional<Aim> picked;
  std::size_t seen = 0;
  for (std::size_t i = 0; i < data.operands.size(); ++i) {
    bool is_reversed = data.form == Form::negation || (data.form == Form::quotient && i == 1);
    if (data.form == Form::lookup) is_reversed = below(2) == 0;
    if (data.form == Form::sum) is_reversed = data.numbers[i].sign() < 0;
    if (data.form == Form::product) is_reversed = circuit_[data.operands[1 - i]].sign() < 0;
    const Aim next{data.operands[i], aim.is_up != is_reversed};
    if (can_move(next) && below(++seen) == 0) picked = next;
  }
  return picked;
}

std::optional<Walk::Aim> Walk::through_choice(const TermData& data, bool is_up) {
  const bool holds = circuit_.is_true(data.operands[0]);
  const Aim taken{data.operands[holds ? 1 : 2], is_up};
  const Term other = data.operands[holds ? 2 : 1];
  const Number& now = circuit_[taken.term];
  const bool other_may_help =
      is_up ? !terms_.bounds(other).is_at_most(now) : !terms_.bounds(other).is_at_least(now);
  if (can_move(taken) && (!other_may_help || below(2) == 0)) return taken;
  return Aim{data.operands[0], !holds};
}

std::optional<Number> Walk::pick(Term variable, const KeySet& keys) {
  const Bounds& bounds = terms_.bounds(variable);
  if (bounds.is_truth()) return keys.contains(1) ? 1 : 0;
  const KeySet allowed = bounds.clip(keys);
  if (allowed.empty()) return std::nullopt;
  const Interval& run = allowed.intervals()[below(allowed.intervals().size())];
  const Number low = run.low ? *run.low : run.high.value_or(open_reach / 2) - open_reach;
  const Number high = run.high.value_or(low + open_reach);
  // Ends matter more than middles, and most of all the end that is next to the present value.
  const std::size_t sort = below(4);
  Number value = sort == 0 ? low : high;
  if (sort >= 2) {
    const Number width = std::min((high - low).rounded_down(), Number(widest_pick));
    value = low.rounded_up() + below(static_cast<std::size_t>(*width.as_word()) + 1);
  }
  return run.contains(value) ? value : bounds.grain == 0 ? (low + high) / 2 : low;
}

}  // namespace adjutant::proof
