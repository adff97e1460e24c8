#include "engines/proof/diffing/showing.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "engines/proof/diffing/odds_shift.hpp"

namespace adjutant::proof {
namespace {

/// Odds cost more than one answer does, and the situation means little without them.
constexpr double more_for_odds = 20;
constexpr double more_for_questions = 5;

std::vector<std::string> names_in(const Scene& before, const Scene& after) {
  std::vector<std::string> names;
  for (const Scene* scene : {&before, &after}) {
    for (const Setting& setting : scene->settings()) names.push_back(folded(setting.name));
  }
  return names;
}

/// The same question, in just the situation that was asked about.
Difference as_given(Difference difference, const Comparer::Narrowing& given) {
  difference.before.situation = given.before;
  difference.after.situation = given.after;
  return difference;
}

/// Takes out what neither answer needs.
void pare(Difference& difference, std::vector<std::string> kept, Meter& meter, double work) {
  const bool by_odds = difference.is_by_odds;
  const RulingSide& was = difference.was;
  const RulingSide& now = difference.now;
  const auto stays = [&](const Scene& scene, const RulingSide& side) {
    const RulingSide again = side_of(scene, by_odds, meter);
    return are_alike(again, side) && again.missing.needs.size() <= side.missing.needs.size();
  };
  // An answer may look past unthrown dice, and so past the fault that the other side has.
  const auto differs_when_thrown = [&] {
    return by_odds || was.status == now.status ||
           (!has_unthrown_dice(difference.before) && !has_unthrown_dice(difference.after)) ||
           !are_alike(side_of(difference.before, true, meter), side_of(difference.after, true, meter));
  };
  // Each name costs a whole ruling to try, so one that stands on scores of rolls may keep a few idle ones.
  const double limit = meter.spent() + work;
  pare_down({&difference.before, &difference.after}, {.kept = std::move(kept)}, meter, [&] {
    return meter.spent() < limit && stays(difference.after, now) && stays(difference.before, was) &&
           differs_when_thrown();
  });
}

RulingSide as_replayed(const Scene& scene, bool by_odds, Meter& meter) {
  RulingSide side = side_of(scene.as_typed(), by_odds, meter);
  side.given = scene.settings();
  return side;
}

/// With its rolls left to the dice. Other throws may need facts that this one did not, and `whole` has those.
std::optional<OddsShift> odds_around(Difference shown, const Difference& whole,
                                     const Comparer::Narrowing& given, Meter& meter) {
  shown.before.situation.rules = given.before.rules;
  shown.after.situation.rules = given.after.rules;
  const auto fill_in = [&](Scene& scene, const Scene& full) {
    const Graph& graph = scene.game->graph();
    const auto may_be_needed = [&](const auto& given) {
      return graph.inputs[given.first].usual() == nullptr && !scene.situation.inputs.contains(given.first);
    };
    if (std::none_of(full.situation.inputs.begin(), full.situation.inputs.end(), may_be_needed)) return;
    const Value unthrown = scene.evaluate(meter);
    if (!unthrown.is_unknown()) return;
    for (const std::string& name : unthrown.missing().needs) {
      const auto place = graph.find_input(name);
      if (place && full.situation.inputs.contains(*place))
        scene.situation.inputs[*place] = full.situation.inputs.at(*place);
    }
  };
  try {
    fill_in(shown.before, whole.before);
    fill_in(shown.after, whole.after);
  } catch (const Refusal&) {
    return std::nullopt;
  }
  // The odds are told under one situation, which must do for both versions.
  for (const auto& [place, value] : shown.before.situation.inputs) {
    const auto twin = shown.after.game->graph().find_input(shown.before.game->graph().inputs[place].name);
    if (twin && whole.after.situation.inputs.contains(*twin))
      shown.after.situation.inputs.emplace(*twin, whole.after.situation.inputs.at(*twin));
  }
  return odds_shift(shown.before, shown.after, meter);
}

}  // namespace

Difference show_difference(Comparer& comparer, const RealSituations& situations, RulingChange& ruling,
                           double work) {
  Meter& meter = comparer.theory().meter;
  Difference whole = comparer.difference();
  const Difference given = as_given(whole, comparer.narrowing());
  const std::vector<std::string> names_given = names_in(given.before, given.after);
  if (whole.is_by_odds) work *= more_for_odds;
  {
    const Meter::Ration ration(meter, work);
    ruling.example = situations.move_to_example(whole, comparer);
  }
  if (ruling.example.empty()) {
    const Meter::Ration ration(meter, work);
    throw_ordinary_dice(whole, comparer);
  }
  const bool takes_nothing = given.before.rule->parameters.empty() && given.after.rule->parameters.empty();
  if (!names_given.empty() && takes_nothing && given.before.is_possible(meter) &&
      given.after.is_possible(meter))
    ruling.odds = odds_shift(given.before, given.after, meter);

  Difference shown = whole;
  pare(shown, names_given, meter, work);
  if (names_in(shown.before, shown.after).size() == names_given.size()) ruling.example.clear();
  ruling.before = as_replayed(shown.before, shown.is_by_odds, meter);
  ruling.after = as_replayed(shown.after, shown.is_by_odds, meter);
  if (are_alike(ruling.before, ruling.after)) ruling.verdict = RulingChange::Verdict::undecided;
  if (const Game& game = *shown.before.game; &game.in_own_names() != &game)
    ruling.before = as_replayed(in_own_names(shown.before), shown.is_by_odds, meter);

  const bool is_random = shown.before.rule->body->is_random || shown.after.rule->body->is_random;
  if (ruling.odds || !is_random || (shown.after.query.rule->type.has_items() && !shown.is_by_odds))
    return shown;
  const Meter::Ration ration(meter, shown.is_by_odds      ? meter.left()
                                    : ruling.is_asked_for ? work * more_for_questions
                                                          : work);
  ruling.odds_at_witness = odds_around(shown, whole, comparer.narrowing(), meter);
  return shown;
}

}  // namespace adjutant::proof
