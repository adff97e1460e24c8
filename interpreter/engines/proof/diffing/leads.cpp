#include "engines/proof/diffing/leads.hpp"

#include <algorithm>
#include <unordered_set>

namespace adjutant::proof {
namespace {

constexpr std::size_t tries_from_a_start = 3;
constexpr std::size_t steps_to_a_lead = 60;
constexpr std::size_t steps_to_the_goal = 300;

}  // namespace

Term deciders_differ(Terms& terms, TermList before, TermList after) {
  const std::unordered_set<Term> old(before.begin(), before.end());
  const std::unordered_set<Term> now(after.begin(), after.end());
  // What only one version has is paired in the order met.
  if (before.size() != after.size()) {
    std::erase_if(before, [&](Term term) { return now.contains(term); });
    std::erase_if(after, [&](Term term) { return old.contains(term); });
  }
  TermList differences;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (!terms[before[i]].is_loose && !terms[after[i]].is_loose)
      differences.push_back(terms.negation(terms.equal(before[i], after[i])));
  }
  return terms.any(std::move(differences));
}

bool shows_along(Term lead, Term goal, const std::vector<Prover::Trail>& trails, Prover& prover,
                 Search& search) {
  for (std::size_t i = 0; lead != no && i < tries_from_a_start * trails.size(); ++i) {
    if (prover.meter().left() <= 0) break;
    prover.move_to(trails[i % trails.size()].start);
    if (!prover.find_near(lead, yes, steps_to_a_lead << (i / trails.size() * 2))) continue;
    if (search.judge() == Replay::shown) return true;
    if (prover.find_near(goal, lead, steps_to_the_goal)) return false;
  }
  prover.move_to({});
  return false;
}

}  // namespace adjutant::proof
