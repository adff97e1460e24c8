#pragma once

#include <memory>
#include <optional>

#include "engines/compare/ruling_diff.hpp"
#include "engines/proof/replaying/encoded_game.hpp"
#include "engines/proof/replaying/search.hpp"

namespace adjutant::proof {

/// One rule in both versions, in a situation where they differ.
struct Difference {
  Scene before;
  Scene after;
  /// They differ in their odds.
  bool is_by_odds = false;
  /// True in every situation where they differ, and at `situation`.
  Term goal = no;
  Model situation;
  /// What the scenes came to when shows() last said yes.
  RulingSide was;
  RulingSide now;
};

/// What a scene comes to. Throws a Refusal past a limit.
RulingSide side_of(const Scene& scene, bool by_odds, Meter& meter);
bool are_alike(const RulingSide& a, const RulingSide& b);
/// Whether the scenes come out otherwise. If so, it sets `is_by_odds`, `was` and `now`. It throws a Refusal
/// past a limit.
bool shows(Difference& difference, Meter& meter);

/// Compares two versions of the rules, one rule at a time. Taken from the bottom up, what is proved the same
/// becomes one term in both, and what differs is known to need a difference beneath it.
class Comparer {
public:
  struct Narrowing {
    Situation before;
    Situation after;
    bool keeps_options = false;
    /// Each `?` may be any value. Nothing can then be replayed, so `found` is only a lead.
    bool guesses_blanks = false;
    /// Only `none` is of use, so a lead from exact terms is taken as `found` without being replayed.
    bool wants_only_proof = false;
    /// People will read of a difference, so its situation is made as plain as it can be.
    bool wants_plainest = false;
    /// See EncoderOptions::typical.
    Situation typical_before;
    Situation typical_after;
    /// Situations of the old version from which to look for a difference.
    std::vector<Situation> starts;
  };

  Comparer(const Game& before, const Game& after, Narrowing narrowing, Worker& worker);

  /// Whether the assumptions of both leave any situation.
  Answer consistency() const { return consistency_; }
  /// Whether the rule, and all that it reads, is written alike in both.
  bool is_untouched(const Rule& rule);

  /// Of a rule of the new version that the old has too. After `found`, there is a difference().
  Answer compare(const Rule& rule);
  const Difference& difference() const { return difference_; }
  /// After `none`: not even a rule that reads it can tell the two versions apart.
  bool is_one(const Rule& rule) { return is_untouched(rule) || sources_.at(&rule).where == no; }
  /// Whether the terms of the difference() are true only where there is one.
  bool is_exact();
  /// The search for the rule that was last compared.
  Search& search() { return *search_; }

  const Narrowing& narrowing() const { return narrowing_; }
  Theory& theory() { return theory_; }
  EncodedGame& before() { return before_; }
  EncodedGame& after() { return after_; }

private:
  /// Where a rule can differ, as the rules that read it see it.
  struct Source {
    Term where = no;
    /// A situation in which it does, if one is known.
    std::optional<Model> situation;
    Term goal = no;
  };

  Answer compare_encoded(const Rule& old, const Rule& rule);
  Term source_of(const Rule& read);
  Term sources_beneath(const Rule& old, const Rule& rule);
  Term workings_differ(const Rule& old, const Rule& rule);
  void walk_up_from_beneath(const Rule& rule, Term goal, bool is_exact);
  std::vector<Prover::Trail> trails_for(const Rule& old, const Symbolic& was, const Symbolic& now);
  Replay replay(const Rule& old, const Rule& rule);
  void take_as_one(const Rule& old, const Rule& rule);

  Narrowing narrowing_;
  Theory theory_;
  Fingerprints old_prints_;
  Fingerprints new_prints_;
  std::unordered_set<std::string> altered_defaults_;
  EncodedGame before_;
  EncodedGame after_;
  Answer consistency_ = Answer::undecided;
  std::unordered_map<const Rule*, Source> sources_;
  std::optional<Search> search_;
  Difference difference_;
};

}  // namespace adjutant::proof
