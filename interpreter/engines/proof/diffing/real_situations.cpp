#include "engines/proof/diffing/real_situations.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engines/proof/diffing/recheck.hpp"
#include "engines/umpire/examples.hpp"
#include "engines/umpire/giving.hpp"

namespace adjutant::proof {
namespace {

constexpr std::size_t most_examples_read = 500;
constexpr std::size_t most_examples_tried = 16;
constexpr std::uint64_t most_throws = 16;
constexpr std::size_t few_dice = 3;

/// One version's side of a difference, on its way to an example's situation.
class Staging {
public:
  Staging(const Scene& found, const EncodedGame& version, const Situation& given)
      : found_(found), graph_(version.graph()), given_(given) {
    const std::vector<const Rule*> beneath = rules_beneath(*found.rule);
    beneath_.insert(beneath.begin(), beneath.end());
    const std::vector<const Rule*> sources = version.sources_of(*found.rule);
    sources_.insert(sources.begin(), sources.end());
  }

  /// How many of its facts the ruling reads; 0 if it is none of the situations that are compared.
  std::size_t bearing_of(const Situation& example) const {
    std::size_t count = 0;
    for (const auto& [place, value] : example.inputs) {
      const Input& input = graph_.inputs[place];
      if (!beneath_.contains(input.rule)) continue;
      const auto given = given_.inputs.find(place);
      const bool is_given = given != given_.inputs.end();
      if (is_given ? given->second != value : input.is_option() && input.usual() != nullptr) return 0;
      count += is_given ? 0 : 1;
    }
    const bool overrides = std::any_of(example.rules.begin(), example.rules.end(), [&](const auto& given) {
      const Rule* rule = graph_.rules[given.first].get();
      return beneath_.contains(rule) && rule->role != Role::roll;
    });
    return overrides ? 0 : count;
  }

  /// The rolls that are part of the situation are thrown, unless the example has them and `seed` is 0.
  Scene scene_in(const Situation& example, std::uint64_t seed, Meter& meter) const {
    Scene scene = found_;
    std::erase_if(scene.situation.inputs, [&](const auto& entry) {
      return graph_.inputs[entry.first].usual() != nullptr && !given_.inputs.contains(entry.first);
    });
    for (const auto& [place, value] : example.inputs) {
      if (sources_.contains(graph_.inputs[place].rule) && !given_.inputs.contains(place))
        scene.situation.inputs[place] = value;
    }
    scene.situation.rules = given_.rules;
    for (const auto& roll : std::map(found_.situation.rules.begin(), found_.situation.rules.end())) {
      if (given_.rules.contains(roll.first)) continue;
      const auto own = example.rules.find(roll.first);
      SeededThrower thrower(seed);
      const Scene alone{.game = scene.game,
                        .stand_in = graph_.rules[roll.first].get(),
                        .situation = scene.situation,
                        .size = scene.situation.inputs.size() + scene.situation.rules.size()};
      Value value = seed == 0 && own != example.rules.end() ? own->second
                                                            : alone.evaluate(meter, {.thrower = &thrower});
      if (value.is_known()) scene.situation.rules[roll.first] = std::move(value);
    }
    return scene;
  }

  bool has_rolls() const { return found_.situation.rules.size() > given_.rules.size(); }

private:
  const Scene& found_;
  const Graph& graph_;
  const Situation& given_;
  std::set<const Rule*> beneath_;
  std::set<const Rule*> sources_;
};

/// Both versions must be asked about one throw.
void share_rolls(Difference& difference) {
  for (const auto& [id, value] : difference.after.situation.rules) {
    const Rule* old =
        counterpart_in(difference.before.game->graph(), *difference.after.game->graph().rules[id]);
    if (old != nullptr && difference.before.situation.rules.contains(old->id))
      difference.before.situation.rules[old->id] = value;
  }
}

/// It does unless an answer is lost, whichever version has it.
bool shows_as_well(Difference& tried, const Difference& found, Meter& meter) {
  const auto statuses = [](const Difference& one) { return std::multiset{one.was.status, one.now.status}; };
  if (!shows(tried, meter) || !tried.before.is_possible(meter) || !tried.after.is_possible(meter))
    return false;
  return statuses(tried).count(RulingSide::Status::ok) == 2 || statuses(tried) == statuses(found);
}

bool moves_to(Difference& difference, const Staging& before, const Situation& then, const Staging& after,
              const Situation& now, Meter& meter) try {
  for (std::uint64_t seed = 0; seed < (after.has_rolls() ? most_throws : 1) && meter.left() > 0; ++seed) {
    Difference tried{before.scene_in(then, seed, meter), after.scene_in(now, seed, meter), false,
                     difference.goal, difference.situation};
    share_rolls(tried);
    if (!shows_as_well(tried, difference, meter)) continue;
    difference = std::move(tried);
    return true;
  }
  return false;
} catch (const Refusal&) {
  return false;
}

}  // namespace

RealSituations::RealSituations(const Game& before, const Game& after, const Job& job) {
  std::set<std::string> seen;
  for (const Game* game : {&after, &before}) {
    const ExamplesByLayers by_layer = examples_by_layer(*game);
    // A layer's own examples are about what it changes.
    for (auto layer = by_layer.rbegin(); layer != by_layer.rend(); ++layer) {
      for (const syntax::Declaration* example : layer->second) {
        job.stop_if_cancelled();
        if (seen.size() == most_examples_read || !seen.insert(example->name.key).second) continue;
        try {
          const std::vector<Setting> settings = settings_of_example(*game, example->name.text);
          examples_.push_back(
              {example->name.text, situation_of(before, settings), situation_of(after, settings)});
        } catch (const Refusal&) {
          // It is not a situation of both versions.
          continue;
        }
      }
    }
  }
}

Situation RealSituations::typical(bool of_new) const {
  std::map<std::size_t, std::vector<Value>> given;
  for (const Example& example : examples_) {
    for (const auto& [place, value] : (of_new ? example.after : example.before).inputs) {
      if (value.is_scalar()) given[place].push_back(value);
    }
  }
  Situation middle;
  for (auto& [place, values] : given) {
    std::sort(values.begin(), values.end());
    middle.inputs[place] = values[(values.size() - 1) / 2];
  }
  return middle;
}

std::vector<Situation> RealSituations::all() const {
  std::vector<Situation> situations;
  situations.reserve(examples_.size());
  for (const Example& example : examples_) situations.push_back(example.before);
  return situations;
}

std::string RealSituations::move_to_example(Difference& difference, Comparer& comparer) const {
  if (examples_.empty()) return {};
  Meter& meter = comparer.theory().meter;
  const Staging before(difference.before, comparer.before(), comparer.narrowing().before);
  const Staging after(difference.after, comparer.after(), comparer.narrowing().after);
  std::multimap<std::size_t, const Example*, std::greater<>> ranked;
  for (const Example& example : examples_) {
    const std::size_t bearing = after.bearing_of(example.after);
    if (bearing > 0 && before.bearing_of(example.before) > 0) ranked.emplace(bearing, &example);
  }
  std::size_t count = 0;
  for (const auto& entry : ranked) {
    if (++count > most_examples_tried) break;
    const Example& example = *entry.second;
    if (moves_to(difference, before, example.before, after, example.after, meter)) return example.name;
  }
  return {};
}

void throw_ordinary_dice(Difference& difference, Comparer& comparer) {
  const auto& rolls = difference.after.situation.rules;
  if (std::none_of(rolls.begin(), rolls.end(),
                   [](const auto& roll) { return roll.second.weight() > few_dice + 1; }))
    return;
  moves_to(difference, {difference.before, comparer.before(), comparer.narrowing().before},
           {difference.before.situation.inputs},
           {difference.after, comparer.after(), comparer.narrowing().after},
           {difference.after.situation.inputs}, comparer.theory().meter);
}

}  // namespace adjutant::proof
