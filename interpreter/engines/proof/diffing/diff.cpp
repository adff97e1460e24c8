// First the rulings that a change reaches are compared from the bottom up, since each verdict helps the next,
// and each difference is described. Then the changes are tried one by one, and the other options.

#include "engines/proof/diff.hpp"

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>

#include "base/source/text.hpp"
#include "engines/compare/names.hpp"
#include "engines/compare/reach.hpp"
#include "engines/proof/diffing/blame.hpp"
#include "engines/proof/diffing/causes.hpp"
#include "engines/proof/diffing/caveats.hpp"
#include "engines/proof/diffing/only_when.hpp"
#include "engines/proof/diffing/showing.hpp"
#include "engines/proof/replaying/examples.hpp"
#include "engines/umpire/giving.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace proof {
namespace {

using Verdict = RulingChange::Verdict;

/// Of what is left of the run. The rest is for what follows.
constexpr double share_for_verdicts = 0.85;
constexpr double share_for_a_description = 0.4;

Situation narrowed(const Game& game, const Game& other, const std::vector<Setting>& settings) {
  return read_situation(game, settings_for_version(game, other, settings), Assumptions::unchecked);
}

std::vector<bool> with_readers(const Graph& graph, std::vector<bool> is_reached) {
  for (const auto& rule : graph.rules) {
    for (const Rule* read : rule->reads) is_reached[rule->id] = is_reached[rule->id] || is_reached[read->id];
  }
  return is_reached;
}

/// The rules' `questions` in their order, then what else players ask for, then the rest from the top down.
void put_in_order(std::vector<RulingChange>& rulings, const Graph& graph) {
  const auto rest = std::stable_partition(rulings.begin(), rulings.end(),
                                          [](const RulingChange& ruling) { return ruling.is_asked_for; });
  std::reverse(rest, rulings.end());
  const auto place_of = [&](const RulingChange& ruling) {
    return std::find(graph.questions.begin(), graph.questions.end(), graph.find(ruling.name));
  };
  std::stable_sort(rulings.begin(), rest,
                   [&](const RulingChange& a, const RulingChange& b) { return place_of(a) < place_of(b); });
}

class RulingDiffer {
public:
  RulingDiffer(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
               const std::vector<Setting>& settings, Worker& worker)
      : before_(before),
        after_(after),
        changes_(changes),
        worker_(worker),
        premises_{settings},
        situations_(before, after, worker.meter.job()),
        reach_(before.graph(), after.graph(), changes),
        comparer_(before, after,
                  {.before = narrowed(before, after, settings),
                   .after = narrowed(after, before, settings),
                   .keeps_options = true,
                   .wants_plainest = true,
                   .typical_before = situations_.typical(false),
                   .typical_after = situations_.typical(true),
                   .starts = situations_.all()},
                  worker),
        is_idle_(changes.size()) {}

  std::vector<RulingChange> run() && {
    if (!premises_.given.empty() && comparer_.consistency() == Answer::none) {
      refuse(Code::situation, {}, "This situation cannot arise in both versions.",
             "It breaks an assumption, whatever the other facts are.");
    }
    Meter& meter = worker_.meter;
    const std::vector<const Rule*> candidates = find_candidates();
    work_for_each_ =
        meter.budget() * std::max(most::least_work_on_a_description,
                                  most::work_on_descriptions / static_cast<double>(candidates.size() + 1));
    std::vector<RulingChange> rulings(candidates.size());
    std::vector<Inquiry> inquiries(candidates.size());
    std::size_t done = 0;
    take_in_turns(
        meter, candidates.size(), meter.left_of_run() * share_for_verdicts,
        [&](std::size_t i) { compare(*candidates[i], rulings[i] = {}, inquiries[i] = {}); },
        [&](std::size_t i) {
          meter.job().report({candidates[i]->name, ++done, candidates.size()});
        });

    note_thrown_rolls();
    std::erase_if(inquiries, [](const Inquiry& inquiry) { return inquiry.ruling == nullptr; });
    lay_blame(before_, after_, changes_, premises_, inquiries, worker_,
              most::work_on_causes * meter.budget());
    std::erase_if(rulings, [](const RulingChange& ruling) { return ruling.name.empty(); });
    const Meter::Ration ration(meter, most::work_on_options * meter.budget());
    try_other_options(before_, after_, premises_, rulings, worker_);
    put_in_order(rulings, after_.graph());
    return rulings;
  }

private:
  /// By Rule::id.
  std::vector<bool> changed_in(const Graph& graph) const {
    std::vector<bool> is_changed(graph.rules.size());
    for (const ClauseChange& change : changes_) {
      const auto cell = cell_of(change);
      const Rule* rule = cell             ? graph.find(cell->rule)
                         : change.is_type ? nullptr
                                          : graph.find(change.declaration);
      if (rule != nullptr && !rule->in_library && !change.keeps_working) is_changed[rule->id] = true;
    }
    return is_changed;
  }

  /// The rulings that a change reaches, and those whose lines stand in another order, which are only made
  /// sure of.
  std::vector<const Rule*> find_candidates() {
    const Graph& old_graph = before_.graph();
    const Graph& graph = after_.graph();
    const bool changes_a_type = ranges::any_of(changes_, [](const ClauseChange& change) {
      return change.is_type && !change.keeps_working && !cell_of(change);
    });
    const std::vector<bool> was_reached = with_readers(old_graph, changed_in(old_graph));
    is_changed_ = changed_in(graph);
    is_reached_ = with_readers(graph, is_changed_);
    is_read_.resize(graph.rules.size());
    std::vector<const Rule*> candidates;
    for (const auto& rule : old_graph.rules) comparer_.before().set_input(*rule, false);
    for (const auto& rule : graph.rules) {
      comparer_.after().set_input(*rule, false);
      if (!is_ruling(*rule)) continue;
      for (const Rule* read : rule->reads) is_read_[read->id] = true;
      const Rule* old = counterpart_in(old_graph, *rule);
      if (old == nullptr || !is_ruling(*old)) continue;
      const bool is_untouched = comparer_.is_untouched(*rule);
      if (was_reached[old->id] || (changes_a_type && !is_untouched)) is_reached_[rule->id] = true;
      set_input(*rule, rule->role == Role::roll && old->role == Role::roll && !is_reached_[rule->id]);
      if (is_reached_[rule->id] || !is_untouched) candidates.push_back(rule.get());
    }
    for (const Rule* question : graph.questions) is_read_[question->id] = false;
    return candidates;
  }

  void set_input(const Rule& roll, bool is_input) {
    comparer_.before().set_input(*counterpart_in(before_.graph(), roll), is_input);
    comparer_.after().set_input(roll, is_input);
  }

  void note_thrown_rolls() {
    for (const auto& rule : after_.graph().rules) {
      if (comparer_.after().is_input(*rule)) premises_.thrown.insert(folded(rule->name));
    }
  }

  void compare(const Rule& rule, RulingChange& ruling, Inquiry& inquiry) {
    const Answer answer = comparer_.compare(rule);
    if (answer == Answer::none && !is_reached_[rule.id]) return;
    if (answer != Answer::none) set_input(rule, false);
    ruling = {.name = rule.name,
              .role = rule.role,
              .span = rule.origin.span,
              .verdict = answer == Answer::none    ? Verdict::same
                         : answer == Answer::found ? Verdict::differs
                                                   : Verdict::undecided,
              .is_asked_for = rule.role == Role::action || !is_read_[rule.id]};
    if (answer == Answer::found) describe(ruling, inquiry);
    if (answer != Answer::none) return;
    ruling.both_unknown = never_answers(comparer_, rule);
    // The one change beneath a rule that stays the same can move nothing that reads it.
    const std::vector<std::size_t> beneath = reach_.of(*counterpart_in(before_.graph(), rule), rule);
    if (beneath.size() == 1 && changes_[beneath[0]].declaration == rule.name &&
        !changes_[beneath[0]].is_type && comparer_.is_one(rule) &&
        comparer_.after().encoder.copies().of(rule).copies.empty())
      is_idle_[beneath[0]] = true;
  }

  void describe(RulingChange& ruling, Inquiry& inquiry) {
    Meter& meter = worker_.meter;
    const Meter::Ration ration(meter, meter.left_of_run() * share_for_a_description);
    try {
      inquiry.difference = show_difference(comparer_, situations_, ruling, work_for_each_);
    } catch (const Refusal&) {
      ruling.verdict = Verdict::undecided;
    }
    if (ruling.verdict != Verdict::differs) return;
    const Difference& shown = inquiry.difference;
    inquiry.ruling = &ruling;
    inquiry.reaching = reach_.of(*shown.before.rule, *shown.after.rule);
    std::erase_if(inquiry.reaching, [&](std::size_t place) { return is_idle_[place]; });
    inquiry.in_play = changes_in_play(shown, changes_, inquiry.reaching);
    inquiry.likely = likely_causes(shown, changes_, inquiry.in_play, meter);
    try {
      Theory& theory = comparer_.theory();
      ruling.only_when =
          only_when(theory.terms, theory.prover, shown.goal, suspects_of(comparer_, is_changed_),
                    work_for_each_, comparer_.is_exact() ? nullptr : &comparer_.search());
    } catch (const TooLarge&) {
      ruling.only_when.clear();
    }
  }

  const Game& before_;
  const Game& after_;
  const std::vector<ClauseChange>& changes_;
  Worker& worker_;
  Premises premises_;
  RealSituations situations_;
  Reach reach_;
  Comparer comparer_;
  /// By place in `changes_`.
  std::vector<bool> is_idle_;
  /// Each by Rule::id in the new version.
  std::vector<bool> is_changed_;
  std::vector<bool> is_reached_;
  std::vector<bool> is_read_;
  double work_for_each_ = 0;
};

}  // namespace
}  // namespace proof

RulingDiff diff_rulings(const Game& old_version, const Game& after, const std::vector<ClauseChange>& changes,
                        const std::vector<Setting>& settings, const DiffOptions& options) {
  const GamePtr before = in_names_of(old_version, after);
  proof::Worker worker(options);
  RulingDiff diff{.broken_examples = proof::broken_examples(*before, after, worker.meter)};
  diff.rulings = proof::RulingDiffer(*before, after, changes, settings, worker).run();
  return diff;
}

}  // namespace adjutant
