// A difference may lie along a thin edge, as that between two points values does among the army lists that
// are legal. The solver is slow to find one. Changes at random that keep to one side of it soon run into it.

#include <algorithm>
#include <utility>

#include "base/source/hash.hpp"
#include "engines/proof/solving/prover.hpp"

namespace adjutant::proof {
namespace {

/// With fewer terms, the solver is quick.
constexpr std::size_t least_worth_wandering = 600;
constexpr std::size_t steps_to_a_trail = 100;
/// A variable with no more values, such as the length of a list, is also moved one step at a time.
constexpr std::int64_t most_values_of_a_count = 32;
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
  TermList facts;
  TermList counts;
  for (const Term term : terms_behind(goal)) {
    if (!terms_.is(term, Form::variable) || terms_[term].is_loose) continue;
    facts.push_back(term);
    const std::int64_t values = terms_.bounds(term).count().value_or(INT64_MAX);
    if (values > 2 && values <= most_values_of_a_count) counts.push_back(term);
  }
  std::uint64_t state = 0;
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>((state = mix(state, 1)) % count);
  };
  const double end = meter_.spent() + most_work;
  while (!circuit_.is_true(goal)) {
    if (facts.empty() || meter_.spent() >= end) return false;
    meter_.charge(30);
    const std::size_t sort = below(8);
    if (sort == 0) {
      if (const auto move = walk_.step_toward(goal)) try_value(kept, move->first, move->second);
    } else if (sort <= 2 && !counts.empty()) {
      // It is harder to add to a list than to take from it, so that is tried more often.
      const Term count = counts[below(counts.size())];
      const Number value = circuit_[count] + (below(8) == 0 ? -1 : 1);
      if (terms_.bounds(count).keys().contains(value)) try_value(kept, count, value);
    } else {
      const Term fact = facts[below(facts.size())];
      const Bounds& bounds = terms_.bounds(fact);
      const auto values = bounds.count();
      const auto value =
          values ? std::optional(*bounds.low +
                                 below(static_cast<std::size_t>(std::min<std::int64_t>(*values, INT32_MAX))))
                 : walk_.any_value_of(fact);
      if (value) try_value(kept, fact, *value);
    }
  }
  return true;
}

}  // namespace adjutant::proof
