#pragma once

#include <functional>
#include <unordered_set>

#include "engines/proof/encoding/theory.hpp"

namespace adjutant::proof {

enum class Replay : std::uint8_t { shown, refuted, unclear };

/// Looks for a situation in which the goal is true and the evaluator agrees. Terms may allow more than can
/// happen, so a lead that does not hold up is ruled out, and the search goes on. If it runs out of leads,
/// every situation that matters has been tried.
class Search {
public:
  /// `replay` judges the situation where the prover stands, and may throw a Refusal. Its verdict depends
  /// only on the values of the terms that `deciders` gives.
  Search(Theory& theory, Term goal, std::function<TermList()> deciders, std::function<Replay()> replay);

  /// Leaves the prover at the plainest such situation that it can, which was the last to be replayed.
  /// If one in which `preferred` is true is easy to find, it takes that.
  Answer find_plainest(Term preferred = yes);
  /// Any such situation in which `also` is true. `share` is of the usual effort.
  Answer find(Term also, double share);
  /// Of the situation where the prover stands.
  Replay judge();

  bool met_false_leads() const { return !ruled_out_.empty(); }

private:
  Answer follow_leads(Term also, double share, bool wants_plain);
  Answer try_every_case(Term wanted, double share, double most_work);
  Answer make_plain(Term wanted, double end);
  const TermList& deciders();
  Term same_case();

  Theory& theory_;
  Term goal_;
  std::function<TermList()> find_deciders_;
  std::function<Replay()> replay_;
  std::optional<TermList> deciders_;
  TermList ruled_out_;
  /// Hashes of the deciders' values.
  std::unordered_set<std::uint64_t> refuted_;
  bool left_some_unclear_ = false;
};

}  // namespace adjutant::proof
