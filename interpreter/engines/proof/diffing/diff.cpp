// First the rulings that a change reaches are compared from the bottom up, since each verdict helps the next.
// Then each difference is described: the fewest facts that show it, its conditions and its causes.

#include "engines/proof/diff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "engines/compare/names.hpp"
#include "engines/proof/diffing/causes.hpp"
#include "engines/proof/diffing/odds_shift.hpp"
#include "engines/proof/diffing/only_when.hpp"
#include "engines/proof/solving/limits.hpp"
#include "engines/umpire/examples.hpp"
#include "engines/umpire/giving.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace proof {
namespace {

using Verdict = RulingChange::Verdict;

/// Of the usual work of odds, for those that nobody asked for.
constexpr double share_for_extra_odds = 0.05;
/// Of the work of the run. The rest is for describing them.
constexpr double share_for_verdicts = 0.6;

bool is_ruling(const Rule& rule) {
  const bool is_field = rule.name.find('.') != std::string::npos;
  return !rule.in_library && !rule.is_default() && !is_field && rule.role >= Role::value &&
         rule.role <= Role::procedure;
}

Situation narrowed(const Game& game, const Game& other, const std::vector<Setting>& settings) {
  // What is left out ranges freely here, so its default must not count against an assumption.
  return read_situation(game, settings_for_version(game, other, settings), Assumptions::unchecked);
}

Diagnostics broken_examples(const Game& before, const Game& after) {
  Diagnostics broken;
  for (const Entry& entry : before.rulebook().entries) {
    const syntax::Declaration& example = *entry.declaration;
    if (example.keyword != syntax::Keyword::example || entry.in_library) continue;
    bool held = false;
    try {
      held = !run_example(before, example);
      if (auto failure = held ? run_example(after, example) : std::nullopt)
        broken.push_back(std::move(*failure));
    } catch (const Refusal& refusal) {
      if (!held) continue;
      broken.push_back(Diagnostic(Code::example, fmt::format("The example `{}` can no longer be run. {}",
                                                             example.name.text, refusal.what()))
                           .at(example.name.span)
                           .about(example.name.text));
    }
  }
  return broken;
}

class RulingDiffer {
public:
  RulingDiffer(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
               Comparer::Narrowing narrowing, const DiffOptions& options)
      : changes_(changes),
        worker_(options),
        narrowing_(narrowing),
        comparer_(before, after, std::move(narrowing), worker_),
        causes_(changes) {}

  std::vector<RulingChange> run() && {
    const bool is_narrowed = !names_given().empty();
    if (is_narrowed && comparer_.consistency() == Answer::none) {
      refuse(Code::situation, {}, "This situation cannot arise in both versions.",
             "It breaks an assumption, whatever the other facts are.");
    }
    Meter& meter = worker_.meter;
    const std::vector<const Rule*> candidates = find_candidates();
    work_for_each_ =
        meter.budget() * std::max(most::least_work_on_conditions,
                                  most::work_on_conditions / static_cast<double>(candidates.size() + 1));
    std::vector<RulingChange> rulings(candidates.size());
    std::size_t done = 0;
    take_in_turns(
        meter, candidates.size(), meter.left_of_run(),
        [&](std::size_t i) { rulings[i] = compare(*candidates[i]); },
        [&](std::size_t i) {
          meter.job().report({candidates[i]->name, ++done, candidates.size()});
        });
    std::erase_if(rulings, [](const RulingChange& ruling) { return ruling.name.empty(); });
    const auto rest = std::stable_partition(rulings.begin(), rulings.end(),
                                            [](const RulingChange& ruling) { return ruling.is_asked_for; });
    std::reverse(rest, rulings.end());
    return rulings;
  }

private:
  /// By Rule::id.
  std::vector<bool> changed_in(const Graph& graph) const {
    std::vector<bool> is_changed(graph.rules.size());
    for (const ClauseChange& change : changes_) {
      const Rule* rule = change.is_type ? nullptr : graph.find(change.declaration);
      if (rule != nullptr && !rule->in_library && !change.keeps_working) is_changed[rule->id] = true;
    }
    return is_changed;
  }

  static std::vector<bool> with_readers(const Graph& graph, std::vector<bool> is_reached) {
    for (const auto& rule : graph.rules) {
      for (const Rule* read : rule->reads)
        is_reached[rule->id] = is_reached[rule->id] || is_reached[read->id];
    }
    return is_reached;
  }

  /// The rulings that a change reaches, and those whose lines stand in another order, which are only made
  /// sure of.
  std::vector<const Rule*> find_candidates() {
    const Graph& old_graph = comparer_.before().graph();
    const Graph& graph = comparer_.after().graph();
    const bool changes_a_type = std::any_of(changes_.begin(), changes_.end(), [](const ClauseChange& change) {
      return change.is_type && !change.keeps_working;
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
    return candidates;
  }

  void set_input(const Rule& roll, bool is_input) {
    comparer_.before().set_input(*counterpart_in(comparer_.before().graph(), roll), is_input);
    comparer_.after().set_input(roll, is_input);
  }

  RulingChange compare(const Rule& rule) {
    const Answer answer = comparer_.compare(rule);
    if (answer == Answer::none && !is_reached_[rule.id]) return {};
    if (answer != Answer::none) set_input(rule, false);
    RulingChange ruling{.name = rule.name,
                        .role = rule.role,
                        .span = rule.origin.span,
                        .verdict = answer == Answer::none    ? Verdict::same
                                   : answer == Answer::found ? Verdict::differs
                                                             : Verdict::undecided,
                        .is_asked_for = rule.role == Role::action || !is_read_[rule.id]};
    if (answer == Answer::found) describe(ruling);
    return ruling;
  }

  std::vector<std::string> names_given() {
    std::vector<std::string> names;
    for (const Scene& scene : {Scene{.game = &comparer_.before().game(), .situation = narrowing_.before},
                               Scene{.game = &comparer_.after().game(), .situation = narrowing_.after}}) {
      for (const Setting& setting : scene.settings()) names.push_back(folded(setting.name));
    }
    return names;
  }

  void describe(RulingChange& ruling) {
    Meter& meter = worker_.meter;
    const Meter::Ration ration(meter, meter.left_of_run() * (1 - share_for_verdicts));
    Difference difference = comparer_.difference();
    try {
      ruling.causes = causes_.of(difference, meter);
      add_odds(difference, ruling, meter);
      show(difference, ruling, meter);
    } catch (const Refusal&) {
      ruling.verdict = Verdict::undecided;
      return;
    }
    try {
      Theory& theory = comparer_.theory();
      ruling.only_when =
          only_when(theory.terms, theory.prover, difference.goal, suspects_of(comparer_, is_changed_),
                    work_for_each_, comparer_.is_exact() ? nullptr : &comparer_.search());
    } catch (const TooLarge&) {
      ruling.only_when.clear();
    }
  }

  /// Pares the situation down to what both answers need, and replays it as a command would.
  void show(Difference& difference, RulingChange& ruling, Meter& meter) {
    const bool by_odds = difference.is_by_odds;
    const RulingSide was = side_of(difference.before, by_odds, meter);
    const RulingSide now = side_of(difference.after, by_odds, meter);
    const auto stays = [&](const Scene& scene, const RulingSide& side) {
      const RulingSide again = side_of(scene, by_odds, meter);
      return are_alike(again, side) && again.missing.needs.size() <= side.missing.needs.size();
    };
    // Each name costs a whole ruling to try, so one that stands on scores of rolls may keep a few idle ones.
    const double limit = meter.spent() + work_for_each_ * (by_odds ? 100 : 0.5);
    pare_down({&difference.before, &difference.after}, {.kept = names_given()}, meter, [&] {
      return meter.spent() < limit && stays(difference.after, now) && stays(difference.before, was);
    });
    for (const auto& [scene, side] :
         {std::pair(&difference.before, &ruling.before), std::pair(&difference.after, &ruling.after)}) {
      *side = side_of(scene->as_typed(), by_odds, meter);
      side->given = scene->settings();
    }
    if (are_alike(ruling.before, ruling.after)) ruling.verdict = Verdict::undecided;
    if (const Game& game = *difference.before.game; &game.in_own_names() != &game) {
      const Scene own = in_own_names(difference.before);
      ruling.before = side_of(own.as_typed(), by_odds, meter);
      ruling.before.given = own.settings();
    }
    const bool is_plain_answer = ruling.is_asked_for && difference.after.query.rule->type.is_scalar() &&
                                 ruling.before.status == ruling.after.status;
    if (ruling.odds || !(is_plain_answer || by_odds)) return;
    difference.before.situation.rules = narrowing_.before.rules;
    difference.after.situation.rules = narrowing_.after.rules;
    const double share =
        by_odds ? 1 : std::min(share_for_extra_odds, work_for_each_ / meter.budget() / most::odds_work);
    ruling.odds_at_witness = odds_shift(difference.before, difference.after, meter, share);
  }

  void add_odds(const Difference& difference, RulingChange& ruling, Meter& meter) {
    if (names_given().empty() || !difference.after.rule->parameters.empty() ||
        !difference.before.rule->parameters.empty())
      return;
    Scene before = difference.before;
    Scene after = difference.after;
    before.situation = narrowing_.before;
    after.situation = narrowing_.after;
    if (before.is_possible(meter) && after.is_possible(meter))
      ruling.odds = odds_shift(before, after, meter, 1);
  }

  const std::vector<ClauseChange>& changes_;
  Worker worker_;
  Comparer::Narrowing narrowing_;
  Comparer comparer_;
  Causes causes_;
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
  const GamePtr aligned = in_names_of(old_version, after);
  const Game& before = *aligned;
  proof::Comparer::Narrowing narrowing{.keeps_options = true};
  narrowing.after = proof::narrowed(after, before, settings);
  narrowing.before = proof::narrowed(before, after, settings);
  return {proof::RulingDiffer(before, after, changes, std::move(narrowing), options).run(),
          proof::broken_examples(before, after)};
}

}  // namespace adjutant
