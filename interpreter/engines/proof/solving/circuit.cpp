#include "engines/proof/solving/circuit.hpp"

#include <algorithm>

#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {

void Circuit::add(Term term) {
  if (has(term)) return;
  if (slots_.size() < terms_.size()) slots_.resize(terms_.size() + terms_.size() / 2);
  std::vector<std::pair<Term, std::size_t>> path{{term, 0}};
  while (!path.empty()) {
    auto& [current, next] = path.back();
    const TermList& operands = terms_[current].operands;
    if (next == operands.size()) {
      take_in(current);
      path.pop_back();
    } else if (const Term operand = operands[next++]; !has(operand)) {
      path.emplace_back(operand, 0);
    }
  }
}

void Circuit::take_in(Term term) {
  const TermData& data = terms_[term];
  slots_[term] = {data.form == Form::variable ? resting(term) : compute(data), round_};
  if (data.form == Form::variable) variables_.push_back(term);
  for (const Term operand : data.operands) {
    uses_.push_back({term, slots_[operand].first_use});
    slots_[operand].first_use = static_cast<std::uint32_t>(uses_.size() - 1);
  }
  ++size_;
  terms_.charge(1);
}

void Circuit::clear() {
  ++round_;
  size_ = 0;
  uses_.clear();
  variables_.clear();
  waiting_ = {};
}

void Circuit::rest_at(const Model& model) {
  for (const auto& [variable, value] : model) resting_[variable] = value;
}

const Number& Circuit::resting(Term variable) const {
  const auto found = resting_.find(variable);
  return found != resting_.end() ? found->second : terms_.number(variable);
}

Number Circuit::compute(const TermData& data) {
  const auto x = [&](std::size_t i) -> const Number& { return slots_[data.operands[i]].value; };
  const auto holds = [&](Term truth) { return is_true(truth); };
  const auto sized = [](Number number) {
    if (!number.as_word() && number.bit_count() > most::number_bits) throw TooLarge();
    return number;
  };
  terms_.charge(1 + data.operands.size() / 4);
  switch (data.form) {
    case Form::constant:
    case Form::variable: return data.numbers.front();
    case Form::among: return data.keys.contains(x(0)) ? 1 : 0;
    case Form::negation: return x(0).is_zero() ? 1 : 0;
    case Form::all: return std::all_of(data.operands.begin(), data.operands.end(), holds) ? 1 : 0;
    case Form::any: return std::any_of(data.operands.begin(), data.operands.end(), holds) ? 1 : 0;
    case Form::choice: return x(x(0).is_zero() ? 2 : 1);
    case Form::product: return sized(x(0) * x(1));
    case Form::quotient: return x(1).is_zero() ? Number(0) : sized(x(0) / x(1));
    case Form::floor: return x(0).rounded_down();
    case Form::least: return std::min(x(0), x(1));
    case Form::greatest: return std::max(x(0), x(1));
    case Form::lookup: return data.numbers[static_cast<std::size_t>(*x(0).as_word())];
    case Form::narrowed:
    case Form::capped: return x(0);
    case Form::sum: break;
  }
  Number sum = data.numbers.back();
  for (std::size_t i = 0; i < data.operands.size(); ++i) {
    if (!x(i).is_zero()) sum = sum + data.numbers[i] * x(i);
  }
  return sum;
}

void Circuit::store(Term term, Number value) {
  if (slots_[term].value == value) return;
  slots_[term].value = std::move(value);
  for (std::uint32_t use = slots_[term].first_use; use != none; use = uses_[use].next) {
    const Term user = uses_[use].by;
    if (!std::exchange(slots_[user].is_waiting, true)) waiting_.push(user);
  }
}

void Circuit::propagate() {
  while (!waiting_.empty()) {
    const Term term = waiting_.top();
    waiting_.pop();
    slots_[term].is_waiting = false;
    store(term, compute(terms_[term]));
  }
}

void Circuit::set(Term variable, const Number& value) {
  terms_.charge(1);
  store(variable, value);
  propagate();
}

void Circuit::set(const Model& model) {
  for (const auto& entry : model) add(entry.first);
  for (const auto& [variable, value] : model) store(variable, value);
  propagate();
}

Model Circuit::model_of(const TermList& variables) const {
  Model model;
  model.reserve(variables.size());
  for (const Term variable : variables) model.emplace_back(variable, slots_[variable].value);
  return model;
}

}  // namespace adjutant::proof
