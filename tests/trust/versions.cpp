#include "trust/versions.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>

namespace adjutant::test {

Versions::Versions(GamePtr old_game, GamePtr new_game, Options options)
    : before(std::move(old_game)),
      after(std::move(new_game)),
      changes(diff_clauses(*before, *after)),
      pairs(every_pair(before->graph(), after->graph(), options)) {
  if (pairs.empty()) throw BeyondEnumeration();
  for (const Rule* rule : declared_rules(after->graph())) {
    if (rule->role == Role::roll && !is_reached(*rule))
      pairs = with_every_throw(pairs, before->graph(), after->graph(), *rule);
  }
}

bool Versions::is_reached(const Rule& rule) const {
  const auto is_changed = [&](const Rule* read) {
    return ranges::any_of(changes, [&](const ClauseChange& change) {
      return !change.keeps_working && (change.is_type || change.declaration == read->name);
    });
  };
  return ranges::any_of(rules_beneath(rule), is_changed);
}

bool Versions::reads_reached_roll(const Rule& rule) const {
  const auto is_reached_roll = [&](const Rule* read) {
    return read->role == Role::roll && is_reached(*read);
  };
  return ranges::any_of(rules_beneath(rule), is_reached_roll) ||
         ranges::any_of(rules_beneath(*old_rule(before->graph(), rule.name)), is_reached_roll);
}

std::vector<const Rule*> Versions::shared_rules() const {
  std::vector<const Rule*> rules = declared_rules(after->graph());
  std::erase_if(rules, [&](const Rule* rule) {
    const Rule* old = old_rule(before->graph(), rule->name);
    // A roster's cells are listed one by one, so its fields are no rulings.
    return rule->roster != nullptr || rule->role < Role::value || rule->role > Role::procedure ||
           old == nullptr || old->in_library;
  });
  return rules;
}

Differences::Differences(const Versions& versions, const Rule& rule) {
  const Rule& old = *old_rule(versions.before->graph(), rule.name);
  for (const ArgumentPair& arguments : every_argument_pair(old, rule)) {
    for (const Pair& pair : versions.pairs) {
      const Answers was =
          answers_of(versions.before->graph(), old, arguments.before, pair.before, Pools::summed);
      const Answers now =
          answers_of(versions.after->graph(), rule, arguments.after, pair.after, Pools::summed);
      is_always_unknown = is_always_unknown && was == now && now.size() == 1 && now.contains("!unknown");
      is_ever_unknown = is_ever_unknown || now.contains("!unknown");
      for (const auto& answer : now) never_answers = never_answers && answer.first.starts_with('!');
      if (was == now) continue;
      pairs.push_back(&pair);
      if (as_odds_show(was) == as_odds_show(now)) continue;
      shown_pairs.push_back(&pair);
      if (!plainest.empty()) continue;
      plainest = fmt::format("{}: was {} now {}", situation_text(versions.after->graph(), pair.after),
                             answers_text(was), answers_text(now));
    }
  }
}

}  // namespace adjutant::test
