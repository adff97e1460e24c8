#include "engines/proof/replaying/search.hpp"

#include <algorithm>

#include "base/source/diagnostic.hpp"

namespace adjutant::proof {
namespace {

/// After so many false leads, it is likely quicker to replay every case than to look for more.
constexpr std::size_t leads_before_every_case = 8;
/// Among so many cases, a search that cannot try them all only spot-checks so many.
constexpr double hopeless_cases = 1e5;
constexpr double most_hopeless_leads = 100;

double cases_of(const Terms& terms, const TermList& deciders) {
  double cases = 1;
  for (const Term term : deciders)
    cases *= static_cast<double>(terms.bounds(term).count().value_or(INT64_MAX));
  return cases;
}

/// What a truth demands of the situation, whatever the dice do.
Term demands_of(Terms& terms, Term truth) {
  TermList demands = terms.is(truth, Form::all) ? terms[truth].operands : TermList{truth};
  std::erase_if(demands, [&](Term demand) { return terms[demand].is_loose; });
  return terms.all(std::move(demands));
}

}  // namespace

Search::Search(Theory& theory, Term goal, std::function<TermList()> deciders, std::function<Replay()> replay)
    : theory_(theory), goal_(goal), find_deciders_(std::move(deciders)), replay_(std::move(replay)) {}

Replay Search::judge() {
  try {
    return replay_();
  } catch (const Refusal&) {
    return Replay::unclear;
  }
}

const TermList& Search::deciders() {
  if (deciders_) return *deciders_;
  TermList found = find_deciders_();
  std::erase_if(found, [&](Term term) { return theory_.terms.is_constant(term); });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return deciders_.emplace(std::move(found));
}

/// True wherever a replay would come out as it does here.
Term Search::same_case() {
  TermList equalities;
  for (const Term term : deciders())
    equalities.push_back(theory_.terms.among(term, KeySet::only(theory_.prover.value(term))));
  return theory_.terms.all(std::move(equalities));
}

Answer Search::find(Term also, double share) {
  return follow_leads(also, share, false);
}

Answer Search::find_plainest(Term preferred) {
  constexpr double share_for_preferred = 0.05;
  if (preferred != yes) {
    const Answer answer = follow_leads(preferred, share_for_preferred, true);
    if (answer == Answer::found) return answer;
  }
  return follow_leads(yes, 1, true);
}

Answer Search::follow_leads(Term also, double share, bool wants_plain) {
  Prover& prover = theory_.prover;
  Meter& meter = theory_.meter;
  const double end = meter.spent() + meter.allowance(most::replay_work * share);
  for (std::size_t leads = 0; leads == 0 || meter.spent() < end; ++leads) {
    TermList conditions = ruled_out_;
    conditions.insert(conditions.end(), {goal_, also});
    meter.charge(50 * conditions.size());
    const Term wanted = theory_.terms.all(std::move(conditions));
    Answer answer = Answer::undecided;
    if (leads == leads_before_every_case) answer = try_every_case(wanted, share, end - meter.spent());
    if (answer == Answer::found) return wants_plain ? make_plain(wanted, end) : answer;
    if (answer == Answer::undecided) answer = prover.find(wanted, share);
    if (answer != Answer::found) return left_some_unclear_ ? Answer::undecided : answer;

    // Plain situations replay quickest, but all lie in one corner.
    const bool is_plain = (leads & (leads + 1)) == 0 && leads != 1;
    if (is_plain && wants_plain) prover.simplify(wanted);
    if (!is_plain) prover.scatter(wanted);
    const Replay verdict = judge();
    if (verdict == Replay::shown) return is_plain || !wants_plain ? Answer::found : make_plain(wanted, end);
    left_some_unclear_ = left_some_unclear_ || verdict == Replay::unclear;
    ruled_out_.push_back(theory_.terms.negation(same_case()));
    if (static_cast<double>(leads) > most_hopeless_leads * meter.budget() &&
        cases_of(theory_.terms, deciders()) > hopeless_cases * meter.budget())
      break;
  }
  meter.fall_short();
  return Answer::undecided;
}

Answer Search::try_every_case(Term wanted, double share, double most_work) {
  Prover& prover = theory_.prover;
  std::unordered_set<std::uint64_t> seen;
  return prover.try_every_case(deciders(), demands_of(theory_.terms, wanted), most_work, [&] {
    std::uint64_t key = 0;
    for (const Term term : deciders()) key = mix(key, prover.value(term).hash());
    if (refuted_.contains(key) || !seen.insert(key).second) return false;
    if (judge() == Replay::refuted) {
      refuted_.insert(key);
      return false;
    }
    // It counts only if the terms too have it as a lead.
    const Answer lead = prover.find(theory_.terms.both(wanted, same_case()), share);
    const Replay verdict = lead == Answer::found  ? judge()
                           : lead == Answer::none ? Replay::refuted
                                                  : Replay::unclear;
    left_some_unclear_ = left_some_unclear_ || verdict == Replay::unclear;
    return verdict == Replay::shown;
  });
}

/// From a situation that replays, taking only steps after which it still does.
Answer Search::make_plain(Term wanted, double end) {
  Prover& prover = theory_.prover;
  Term shown = same_case();
  prover.simplify(wanted, [&] {
    if (prover.is_true(shown)) return true;
    if (theory_.meter.spent() > end || judge() != Replay::shown) return false;
    shown = same_case();
    return true;
  });
  return judge() == Replay::shown ? Answer::found : Answer::undecided;
}

}  // namespace adjutant::proof
