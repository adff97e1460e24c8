#include "engines/proof/search.hpp"

#include <algorithm>

#include "engines/proof/limits.hpp"

namespace adjutant::proof {

namespace {

/// Among so many cases, a search that cannot try them all only spot-checks so many.
constexpr double hopeless_cases = 1e5;
constexpr double most_hopeless_leads = 100;

double cases_of(const Terms& terms, TermList deciders) {
  std::sort(deciders.begin(), deciders.end());
  deciders.erase(std::unique(deciders.begin(), deciders.end()), deciders.end());
  double cases = 1;
  for (const Term term : deciders)
    cases *= static_cast<double>(terms.bounds(term).count().value_or(INT64_MAX));
  return cases;
}

}  // namespace

Search::Search(Desk& desk, Term goal, std::function<TermList()> deciders,
               std::function<Replay(Effort&)> replay)
    : desk_(desk), goal_(goal), find_deciders_(std::move(deciders)), replay_(std::move(replay)) {}

Replay Search::judge() {
  Effort effort{desk_.prover.budget()};
  Replay verdict = Replay::unclear;
  try {
    verdict = replay_(effort);
  } catch (const Refusal&) {
    verdict = Replay::unclear;
  }
  desk_.prover.charge(effort.work);
  return verdict;
}

/// True wherever a replay would come out as it does here.
Term Search::same_case() {
  if (!deciders_) deciders_ = find_deciders_();
  TermList equalities;
  for (const Term term : *deciders_)
    equalities.push_back(desk_.terms.among(term, KeySet::only(desk_.prover.value(term))));
  desk_.prover.charge(50 * equalities.size());
  return desk_.terms.all(std::move(equalities));
}

Answer Search::find(Term also, double share) {
  return follow_leads(also, share, false);
}

Answer Search::find_plainest(Term preferred) {
  constexpr double share_for_preferred = 0.05;
  if (preferred != yes && follow_leads(preferred, share_for_preferred, true) == Answer::found)
    return Answer::found;
  return follow_leads(yes, 1, true);
}

Answer Search::follow_leads(Term also, double share, bool wants_plain) {
  Prover& prover = desk_.prover;
  const std::uint64_t start = prover.work();
  const auto is_spent = [&] {
    return static_cast<double>(prover.work() - start) > most::replay_work * share * prover.budget();
  };
  for (std::size_t leads = 0; !is_spent() && !prover.is_spent(); ++leads) {
    TermList conditions = ruled_out_;
    conditions.insert(conditions.end(), {goal_, also});
    prover.charge(50 * conditions.size());
    const Term wanted = desk_.terms.all(std::move(conditions));
    const Answer answer = prover.find(wanted, share);
    if (answer != Answer::found) return left_some_unclear_ ? Answer::undecided : answer;

    // Plain situations replay quickest, but all lie in one corner.
    const bool is_plain = (leads & (leads + 1)) == 0 && leads != 1;
    if (is_plain && wants_plain) prover.simplify(wanted);
    if (!is_plain) prover.scatter(wanted);
    const Replay verdict = judge();
    if (verdict == Replay::shown && (is_plain || !wants_plain)) return Answer::found;
    if (verdict == Replay::shown) {
      Term shown = same_case();
      prover.simplify(wanted, [&] {
        if (prover.is_true(shown)) return true;
        if (is_spent() || judge() != Replay::shown) return false;
        shown = same_case();
        return true;
      });
      return judge() == Replay::shown ? Answer::found : Answer::undecided;
    }
    left_some_unclear_ = left_some_unclear_ || verdict == Replay::unclear;
    ruled_out_.push_back(desk_.terms.negation(same_case()));
    if (static_cast<double>(leads) > most_hopeless_leads * prover.budget() &&
        cases_of(desk_.terms, *deciders_) > hopeless_cases * prover.budget())
      break;
  }
  return Answer::undecided;
}

}  // namespace adjutant::proof
