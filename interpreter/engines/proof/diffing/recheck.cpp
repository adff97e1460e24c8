#include "engines/proof/diffing/recheck.hpp"

#include <unordered_map>

#include "base/source/text.hpp"
#include "engines/umpire/giving.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant::proof {

bool is_ruling(const Rule& rule) {
  return !rule.in_library && !rule.is_default() && rule.roster == nullptr && rule.role >= Role::value &&
         rule.role <= Role::procedure;
}

Situation situation_of(const Game& game, std::vector<Setting> settings) {
  std::erase_if(settings, [&](const Setting& setting) { return !can_be_given(game.graph(), setting.name); });
  // What is left out ranges freely here, so its default must not count against an assumption.
  return read_situation(game, settings, Assumptions::unchecked);
}

void recheck(const Game& before, const Game& after, const Premises& premises, Comparer::Narrowing narrowing,
             const std::vector<std::string>& names, Worker& worker,
             FunctionRef<void(std::size_t, Answer, Comparer&)> tell) {
  try {
    narrowing.before = situation_of(before, premises.given);
    narrowing.after = situation_of(after, premises.given);
  } catch (const Refusal&) {
    return;
  }
  const auto& rules = after.graph().rules;
  std::unordered_map<const Rule*, std::size_t> places;
  std::vector<bool> is_needed(rules.size());
  for (std::size_t place = 0; place < names.size(); ++place) {
    const Rule* rule = after.graph().find(names[place]);
    if (rule == nullptr) continue;
    places.emplace(rule, place);
    is_needed[rule->id] = true;
  }
  for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
    for (const Rule* read : (*rule)->reads)
      is_needed[read->id] = is_needed[read->id] || is_needed[(*rule)->id];
  }

  Comparer comparer(before, after, std::move(narrowing), worker);
  for (EncodedGame* version : {&comparer.before(), &comparer.after()}) {
    for (const auto& rule : version->graph().rules)
      version->set_input(*rule, rule->role == Role::roll && premises.thrown.contains(folded(rule->name)));
  }
  for (const auto& rule : rules) {
    const Rule* old =
        is_needed[rule->id] && is_ruling(*rule) ? counterpart_in(before.graph(), *rule) : nullptr;
    if (old == nullptr || !is_ruling(*old)) continue;
    if (worker.meter.left() <= 0 && !comparer.is_untouched(*rule)) continue;
    const Answer answer = comparer.compare(*rule);
    if (const auto place = places.find(rule.get()); place != places.end())
      tell(place->second, answer, comparer);
  }
}

}  // namespace adjutant::proof
