#include "engines/proof/replaying/scene.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/proof/solving/limits.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant::proof {
namespace {

using GivenValues = std::unordered_map<std::size_t, Value>;

constexpr std::uint64_t work_to_start_odds = 3'000;

std::map<std::size_t, Value> in_order(const GivenValues& values) {
  return {values.begin(), values.end()};
}

/// `share` is of the usual limit on the work of odds.
template <class Work>
auto metered(Meter& meter, double share, const Work& work) {
  constexpr std::uint64_t units_per_work = 2;
  const auto allowed = static_cast<std::uint64_t>(meter.allowance(most::odds_work * share));
  std::uint64_t spent = 0;
  try {
    auto found = work(
        OddsOptions{.budget = allowed * units_per_work, .job = {meter.job().should_stop}, .meter = &spent});
    meter.charge(work_to_start_odds + spent / units_per_work);
    return found;
  } catch (const Refusal&) {
    meter.charge(work_to_start_odds + spent / units_per_work);
    meter.fall_short();
    throw;
  }
}

class MeteredOracle final : public OddsOracle {
public:
  MeteredOracle(const Graph& graph, const Situation& situation, Meter& meter)
      : graph_(graph), situation_(situation), meter_(meter) {}

  Value expectation(const Node& node, const Frame& frame, Evaluator& asker) override {
    was_refused = true;
    Value value = metered(meter_, 1, [&](const OddsOptions& options) {
      return expectation_of(graph_, situation_, node, frame, asker, options);
    });
    was_refused = false;
    return value;
  }

  bool was_refused = false;

private:
  const Graph& graph_;
  const Situation& situation_;
  Meter& meter_;
};

std::vector<Value> arguments_for(const Scene& scene) {
  return scene.asked().parameters.empty() ? std::vector<Value>() : scene.passed;
}

/// One name, in every scene that gives it.
struct GivenName {
  struct Place {
    GivenValues* values;
    std::size_t id;
    Value value;
  };
  std::vector<Place> places;
  bool is_usual = true;
  bool has_default = false;
  /// Of a pool of numbers.
  std::string roll;

  void take_out() const {
    for (const Place& place : places) place.values->erase(place.id);
  }
  void put_back() const {
    for (const Place& place : places) (*place.values)[place.id] = place.value;
  }
};

/// Whatever the other facts are.
bool is_the_default(const Input& input, const Value& value) {
  const Node* usual = input.usual();
  return usual == nullptr ? !value.is_known() : usual->op == Op::constant && usual->constant == value;
}

std::vector<GivenName> names_in(const std::vector<Scene*>& scenes, const Paring& paring) {
  std::vector<GivenName> names;
  std::unordered_map<std::string, std::size_t> places;
  for (const std::string& name : paring.kept) places.emplace(name, SIZE_MAX);
  const auto entry = [&](const std::string& name) -> GivenName* {
    const std::size_t place = places.try_emplace(folded(name), names.size()).first->second;
    if (place == names.size()) names.emplace_back();
    return place != SIZE_MAX ? &names[place] : nullptr;
  };
  for (Scene* scene : scenes) {
    const Graph& graph = scene->game->graph();
    for (const auto& [id, value] : in_order(scene->situation.rules)) {
      const Rule& roll = *graph.rules[id];
      GivenName* name = entry(roll.name);
      if (name == nullptr) continue;
      name->places.push_back({&scene->situation.rules, id, value});
      name->is_usual = false;
      name->roll = roll.type.is_pool_of_numbers() && value.has_items() ? roll.name : "";
    }
    for (const auto& [id, value] : in_order(scene->situation.inputs)) {
      const Input& input = graph.inputs[id];
      GivenName* name = entry(input.name);
      if (name == nullptr) continue;
      name->places.push_back({&scene->situation.inputs, id, value});
      name->is_usual = name->is_usual && is_the_default(input, value);
      name->has_default = name->has_default || input.usual() != nullptr;
    }
  }
  return names;
}

/// Tries longer runs while they can go, since most of a large game's facts are idle in any one ruling.
/// Says whether a default came into play, which may have freed a name that was tried earlier.
bool drop_idle(std::vector<GivenName>& names, FunctionRef<bool()> holds_up) {
  std::vector<GivenName> needed;
  bool took_a_default = false;
  for (std::size_t first = 0, run = 1; first < names.size();) {
    const auto tried = std::span(names).subspan(first, std::min(run, names.size() - first));
    for (const GivenName& name : tried) name.take_out();
    if (holds_up()) {
      for (const GivenName& name : tried) took_a_default = took_a_default || name.has_default;
      first += tried.size();
      run *= 2;
      continue;
    }
    for (const GivenName& name : tried) name.put_back();
    if (tried.size() == 1) needed.push_back(std::move(names[first++]));
    run = 1;
  }
  names = std::move(needed);
  return took_a_default;
}

void give_as_total(const GivenName& name) {
  for (const GivenName::Place& place : name.places) {
    Number total;
    for (const Value& die : place.value.items()) total = total + die.number();
    (*place.values)[place.id] = Value::total_of(total, name.roll);
  }
}

}  // namespace

bool Scene::is_possible(Meter& meter) const {
  const Graph& graph = game->graph();
  meter.charge(20 * graph.assumptions.size());
  MeteredOracle oracle(graph, situation, meter);
  Evaluator evaluator(graph, situation, {.oracle = &oracle, .job = &meter.job()});
  for (const Rule* assumption : graph.assumptions) {
    if (evaluator.ask(*assumption).is_no()) return false;
  }
  return std::all_of(situation.rules.begin(), situation.rules.end(), [&](const auto& given) {
    const Rule& roll = *graph.rules[given.first];
    // What reads nothing was written down exactly.
    if (roll.role != Role::roll || roll.reads.empty() || given.second.is_unknown()) return true;
    Situation rest = situation;
    rest.rules.erase(roll.id);
    return metered(meter, 1, [&](const OddsOptions& options) {
      return can_throw(graph, roll, given.second, rest, options);
    });
  });
}

Value Scene::evaluate(Meter& meter, EvaluationAids aids) const {
  MeteredOracle oracle(game->graph(), situation, meter);
  aids.oracle = &oracle;
  aids.job = &meter.job();
  aids.notes_defaults = false;
  meter.charge(size);
  try {
    return Evaluator(game->graph(), situation, aids).ask(asked(), arguments_for(*this));
  } catch (const Refusal&) {
    // A ruling that is refused may have taken all that it may.
    if (!oracle.was_refused) meter.charge(limits::work);
    throw;
  }
}

Odds Scene::odds(Meter& meter, double share) const {
  meter.charge(10 * size);
  return metered(meter, share, [&](const OddsOptions& options) {
    return odds_of_call(game->graph(), asked(), arguments_for(*this), situation, options);
  });
}

std::vector<Setting> Scene::settings() const {
  const Graph& graph = game->graph();
  std::vector<Setting> settings;
  for (const auto& [id, value] : in_order(situation.inputs))
    settings.push_back({graph.inputs[id].name, to_text(value, graph.inputs[id].type)});
  for (const auto& [id, value] : in_order(situation.rules))
    settings.push_back({graph.rules[id]->name, to_text(value, graph.rules[id]->type)});
  return settings;
}

Scene Scene::as_typed() const {
  Scene typed = *this;
  typed.situation = read_situation(*game, settings());
  return typed;
}

bool waits_for_dice(const Scene& scene, const Value& value) {
  return scene.rule->body->is_random && value.is_unknown() && !value.missing().needs.empty();
}

bool has_unthrown_dice(const Scene& scene) {
  if (!scene.rule->body->is_random) return false;
  const std::vector<const Rule*> beneath = rules_beneath(*scene.rule);
  return std::any_of(beneath.begin(), beneath.end(), [&](const Rule* rule) {
    return rule->body->throws && !scene.situation.rules.contains(rule->id);
  });
}

void pare_down(const std::vector<Scene*>& scenes, const Paring& paring, Meter& meter,
               FunctionRef<bool()> still_shows) {
  const auto holds_up = [&] {
    try {
      return still_shows() && std::all_of(scenes.begin(), scenes.end(),
                                          [&](const Scene* scene) { return scene->is_possible(meter); });
    } catch (const Refusal&) {
      return false;
    }
  };
  std::vector<GivenName> names;
  std::vector<GivenName> rolls;
  for (GivenName& name : names_in(scenes, paring)) {
    const bool is_roll = std::any_of(scenes.begin(), scenes.end(), [&](const Scene* scene) {
      return name.places.front().values == &scene->situation.rules;
    });
    if (name.is_usual) {
      name.take_out();
    } else if (is_roll && paring.keeps_rolls) {
      rolls.push_back(std::move(name));
    } else if (!name.has_default || !paring.keeps_the_unusual) {
      names.push_back(std::move(name));
    }
  }
  while (drop_idle(names, holds_up)) continue;
  names.insert(names.end(), rolls.begin(), rolls.end());
  for (const GivenName& name : names) {
    if (name.roll.empty()) continue;
    give_as_total(name);
    if (!holds_up()) name.put_back();
  }
}

}  // namespace adjutant::proof
