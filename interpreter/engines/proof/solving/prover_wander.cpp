// A difference may lie along a thin edge, as that between two points values does among the army lists that
// are legal. The solver is slow to find one. Changes at random that keep to one side of it soon run into it.

#include <algorithm>
#include <utility>

#include "engines/proof/solving/prover.hpp"

namespace adjutant::proof {
namespace {

/// With fewer terms, the solver is quick.
constexpr std::size_t least_worth_wandering = 600;
constexpr std::size_t steps_to_a_trail = 100;
/// With no edge to keep to, what is not found soon is seldom found.
constexpr double work_for_a_term_at_large = 100;

}  // namespace

bool Prover::follow_trails(Term goal, double most_work) {
  const std::size_t size = trails_ ? terms_behind(goal).size() : 0;
  if (size < least_worth_wandering) return false;
  const Model before = situation();
  // Once is enough, whatever is asked next.
  const std::vector<Trail> trails = std::exchange(trails_, nullptr)();
  for (const Trail& trail : trails) {
    move_to(trail.start);
    double work = most_work / static_cast<double>(trails.size());
    if (trail.kept == yes) work = std::min(work, work_for_a_term_at_large * static_cast<double>(size));
    if (find_near(trail.kept, yes, steps_to_a_trail) && wander(goal, trail.kept, work)) return true;
  }
  move_to(before);
  return false;
}

bool Prover::wander(Term goal, Term kept, double most_work) {
  TermList variables = terms_behind(goal);
  std::erase_if(variables,
                [&](Term term) { return !terms_.is(term, Form::variable) || terms_[term].is_loose; });
  const double end = meter_.spent() + most_work;
  for (std::size_t step = 0; !circuit_.is_true(goal); ++step) {
    if (variables.empty() || meter_.spent() >= end) return false;
    meter_.charge(30);
    if (step % 2 == 0) {
      if (const auto move = walk_.step_toward(goal)) try_value(kept, move->first, move->second);
    } else {
      const Term variable = variables[step / 2 % variables.size()];
      if (const auto value = walk_.any_value_of(variable)) try_value(kept, variable, *value);
    }
  }
  return true;
}

}  // namespace adjutant::proof
