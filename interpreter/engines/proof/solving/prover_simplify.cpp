// How the prover turns any situation that it found into one that a player can picture.

#include <algorithm>

#include "base/source/scoped.hpp"
#include "engines/proof/solving/prover.hpp"

namespace adjutant::proof {
namespace {

constexpr int nearest_tried = 12;
constexpr std::size_t largest_reworked = 2'000;
constexpr std::size_t most_reworked = 8;
constexpr std::size_t steps_to_rework = 60;
constexpr double share_for_looks = 0.02;

/// Numbers that are rounder than `now`, the roundest first.
std::vector<Number> rounder_than(const Number& now, const Bounds& bounds, const Number& origin) {
  std::vector<Number> found;
  for (int distance = 0; distance <= nearest_tried; ++distance) {
    found.push_back(origin + distance);
    if (distance > 0) found.push_back(origin - distance);
  }
  const Number size = now.sign() < 0 ? -now : now;
  std::vector<Number> units;
  for (Number unit = 1; unit <= size && units.size() < 40; unit = unit * 10)
    units.insert(units.begin(), {unit * 5, unit});
  if (bounds.grain == 0) units.insert(units.end(), {{1, 2}, {1, 4}, {1, 3}, {1, 10}, {1, 8}, {1, 100}});
  for (const Number& unit : units) {
    found.push_back((now / unit).rounded_down() * unit);
    found.push_back((now / unit).rounded_up() * unit);
  }
  found.erase(std::find(found.begin(), found.end(), now), found.end());
  const KeySet allowed = bounds.keys();
  std::erase_if(found, [&](const Number& number) { return !allowed.contains(number); });
  return found;
}

}  // namespace

void Prover::simplify(Term goal) {
  take_in(goal);
  const TermList variables = circuit_.variables();
  const auto try_defaults = [&] {
    for (const Term variable : variables) {
      if (circuit_[variable] != terms_.number(variable)) try_value(goal, variable, terms_.number(variable));
    }
  };
  try_defaults();
  // A fact may be needed only for the throw at hand, so each is also tried with the numbers free to move.
  const auto count_unusual = [&] {
    return std::count_if(variables.begin(), variables.end(),
                         [&](Term variable) { return circuit_[variable] != terms_.number(variable); });
  };
  const auto as_usual = [&](Term truth) {
    return terms_.number(truth).is_zero() ? terms_.negation(truth) : truth;
  };
  TermList truths = approves_ == nullptr && circuit_.size() <= largest_reworked ? variables : TermList();
  std::erase_if(truths, [&](Term variable) { return !terms_.bounds(variable).is_truth(); });
  for (std::size_t i = 0, tries = 0; i < truths.size() && tries < most_reworked; ++i) {
    if (circuit_[truths[i]] == terms_.number(truths[i])) continue;
    ++tries;
    const Model before = circuit_.model_of(variables);
    const auto unusual = count_unusual();
    circuit_.set(truths[i], terms_.number(truths[i]));
    TermList kept;
    for (const Term truth : truths) {
      if (circuit_[truth] == terms_.number(truth)) kept.push_back(as_usual(truth));
    }
    const bool is_found = find_near(goal, terms_.all(std::move(kept)), steps_to_rework);
    if (is_found) try_defaults();
    if (!is_found || count_unusual() > unusual) circuit_.set(before);
  }
  if (approves_ == nullptr) prefer_whole_numbers(goal, variables);
  for (int pass = 0; pass < 2; ++pass) {
    for (const Term variable : variables) round_off(goal, variable);
    if (pass == 0 && !prefers_usual_) reduce_ratios(goal, variables);
    try_defaults();
  }
}

void Prover::simplify(Term goal, FunctionRef<bool()> approves) {
  const Scoped<const FunctionRef<bool()>*> asking(approves_, &approves);
  simplify(goal);
}

void Prover::scatter(Term goal) {
  take_in(goal);
  for (const Term variable : TermList(circuit_.variables())) {
    if (const auto value = walk_.any_value_of(variable)) try_value(goal, variable, *value);
  }
}

void Prover::round_off(Term goal, Term variable) {
  if (circuit_[variable] == terms_.number(variable) || terms_.bounds(variable).is_truth()) return;
  const Bounds& bounds = terms_.bounds(variable);
  const Number origin = (prefers_usual_ ? terms_.number(variable) : bounds.roundest()).rounded();
  for (const Number& number : rounder_than(circuit_[variable], bounds, origin)) {
    if (try_value(goal, variable, number)) return;
  }
}

/// Two numbers that are held in a ratio, as 58 against 29 is, can only be made smaller together.
void Prover::reduce_ratios(Term goal, TermList variables) {
  std::erase_if(variables, [&](Term variable) {
    const Number& now = circuit_[variable];
    return now == terms_.number(variable) || !now.is_whole() || now < 2;
  });
  for (std::size_t i = 0; i < variables.size() && variables.size() <= most_reworked; ++i) {
    for (std::size_t j = i + 1; j < variables.size(); ++j) {
      const Number a = circuit_[variables[i]];
      const Number b = circuit_[variables[j]];
      const Number factor = gcd(a.numerator(), b.numerator());
      if (factor < 2 || !terms_.bounds(variables[i]).keys().contains(a / factor) ||
          !terms_.bounds(variables[j]).keys().contains(b / factor))
        continue;
      circuit_.set(variables[i], a / factor);
      if (!try_value(goal, variables[j], b / factor)) circuit_.set(variables[i], a);
    }
  }
}

/// Fractions that hang together, as in `a = b`, can only be rounded all at once.
void Prover::prefer_whole_numbers(Term goal, const TermList& variables) {
  TermList fractions;
  for (const Term variable : variables) {
    if (!circuit_[variable].is_whole()) round_off(goal, variable);
    if (!circuit_[variable].is_whole()) fractions.push_back(variable);
  }
  if (fractions.empty()) return;
  for (const int parts : {1, 2, 4}) {
    TermList wanted{goal};
    for (const Term variable : fractions) {
      const Term scaled = terms_.times(variable, parts);
      wanted.push_back(terms_.equal(scaled, terms_.floor(scaled)));
    }
    if (find(terms_.all(std::move(wanted)), share_for_looks) == Answer::found) return;
  }
}

}  // namespace adjutant::proof
