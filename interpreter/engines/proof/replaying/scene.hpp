#pragma once

// What the solver finds is only a lead. A scene is that lead in the evaluator's hands, which are the judge.

#include <optional>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "base/source/function_ref.hpp"
#include "engines/odds/odds.hpp"
#include "engines/proof/solving/meter.hpp"

namespace adjutant::proof {

/// One question to one version of the rules, in one situation. Its methods throw a Refusal past a limit.
struct Scene {
  const Game* game = nullptr;
  const Rule* rule = nullptr;
  /// The rule's name, or a call of it.
  std::string question;
  Query query;
  /// If set, this is asked in place of the query, with the values that that passes.
  const Rule* stand_in = nullptr;
  std::vector<Value> passed;
  Situation situation;
  /// About the work of one evaluation.
  std::uint64_t size = 0;
  /// Those in `question`.
  std::vector<Setting> arguments;

  const Rule& asked() const { return stand_in != nullptr ? *stand_in : *query.rule; }
  /// Whether it keeps to the assumptions, and its rolls can be thrown.
  bool is_possible(Meter& meter) const;
  Value evaluate(Meter& meter, EvaluationAids aids = {}) const;
  /// `share` is of the usual limit on the work of odds.
  Odds odds(Meter& meter, double share = 1) const;

  /// The situation as a command takes it.
  std::vector<Setting> settings() const;
  /// The same scene as a command would read it from its settings.
  Scene as_typed() const;
};

/// Whether the value is unknown for want of a throw. All facts are given, so whatever it needs is dice.
bool waits_for_dice(const Scene& scene, const Value& value);

/// Whether its answer may have looked past dice that were not thrown.
bool has_unthrown_dice(const Scene& scene);

struct Paring {
  /// Folded names that stay whatever happens.
  std::vector<std::string> kept;
  bool keeps_rolls = false;
  /// A fact that is not at its default stays.
  bool keeps_the_unusual = false;
};

/// Takes from the scenes each name that `still_shows` can do without, from all of them together, and gives
/// a pool as its total where that will do.
void pare_down(const std::vector<Scene*>& scenes, const Paring& paring, Meter& meter,
               FunctionRef<bool()> still_shows);

}  // namespace adjutant::proof
