#include "engines/proof/diffing/caveats.hpp"

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant::proof {
namespace {

constexpr double share_for_an_answer = 0.1;

bool reads_an_option(const Rule& rule) {
  const std::vector<const Rule*> beneath = rules_beneath(rule);
  return std::any_of(beneath.begin(), beneath.end(),
                     [](const Rule* other) { return other->role == Role::option; });
}

bool has_an_answer(const RulingSide& side) {
  return side.status == RulingSide::Status::ok || !side.outcomes.empty();
}

bool is_ever_unknown(const RulingSide& side) {
  return side.status == RulingSide::Status::unknown || !side.missing.not_given.empty();
}

/// Those that the difference cannot do without.
std::vector<Setting> options_behind(Difference difference, const Premises& premises, Meter& meter) {
  const std::vector<Scene*> scenes{&difference.before, &difference.after};
  const auto is_option = [](const Scene& scene, const Setting& setting) {
    const auto place = scene.game->graph().find_input(setting.name);
    return place && scene.game->graph().inputs[*place].is_option();
  };
  Paring paring;
  std::vector<std::string> told;
  for (const Scene* scene : scenes) {
    const Scene given{.game = scene->game, .situation = situation_of(*scene->game, premises.given)};
    for (const Setting& setting : given.settings()) told.push_back(folded(setting.name));
    for (const Setting& setting : scene->settings()) {
      if (!is_option(*scene, setting)) paring.kept.push_back(folded(setting.name));
    }
  }
  paring.kept.insert(paring.kept.end(), told.begin(), told.end());
  pare_down(scenes, paring, meter, [&] { return shows(difference, meter); });
  std::vector<Setting> options;
  for (const Scene* scene : {&difference.after, &difference.before}) {
    for (Setting& setting : scene->settings()) {
      if (!is_option(*scene, setting) || std::count(told.begin(), told.end(), folded(setting.name)) > 0)
        continue;
      told.push_back(folded(setting.name));
      options.push_back(std::move(setting));
    }
  }
  return options;
}

}  // namespace

bool never_answers(Comparer& comparer, const Rule& rule) try {
  Theory& theory = comparer.theory();
  Terms& terms = theory.terms;
  EncodedGame& version = comparer.after();
  const Encoding& encoding =
      version.encoder.encode_beside(rule, *counterpart_in(comparer.before().graph(), rule));
  // The versions are the same, so one speaks for both.
  const Status status = settled(terms, encoding.value);
  if (status.unknown == no) return false;
  const auto deciders = [&] {
    TermList found;
    version.add_deciders(rule, encoding, found);
    return found;
  };
  const auto look_for = [&](Term lead, bool (*is_it)(const RulingSide&)) {
    const auto replay = [&] {
      const Scene scene = version.scene(rule, encoding.parameters);
      if (!scene.is_possible(theory.meter)) return version.if_impossible();
      return is_it(side_of(scene, has_unthrown_dice(scene), theory.meter)) ? Replay::shown : Replay::refuted;
    };
    return Search(theory, terms.both(encoding.takes_parameters, lead), deciders, replay)
        .find(yes, share_for_an_answer);
  };
  return look_for(is_known(terms, status), has_an_answer) == Answer::none &&
         look_for(is_unknown(terms, status), is_ever_unknown) != Answer::none;
} catch (const TooLarge&) {
  return false;
}

void try_other_options(const Game& before, const Game& after, const Premises& premises,
                       std::vector<RulingChange>& rulings, Worker& worker) {
  std::vector<RulingChange*> open;
  std::vector<std::string> names;
  for (RulingChange& ruling : rulings) {
    if (ruling.verdict != RulingChange::Verdict::same ||
        !(reads_an_option(*before.graph().find(ruling.name)) ||
          reads_an_option(*after.graph().find(ruling.name))))
      continue;
    open.push_back(&ruling);
    names.push_back(ruling.name);
  }
  if (open.empty()) return;
  recheck(before, after, premises, {.wants_plainest = true}, names, worker,
          [&](std::size_t place, Answer answer, Comparer& comparer) {
            if (answer == Answer::found)
              open[place]->differs_with = options_behind(comparer.difference(), premises, worker.meter);
          });
}

}  // namespace adjutant::proof
