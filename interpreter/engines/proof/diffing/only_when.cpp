#include "engines/proof/diffing/only_when.hpp"

#include <algorithm>
#include <map>

#include "base/source/text.hpp"
#include "engines/proof/encoding/items.hpp"

namespace adjutant::proof {
namespace {

constexpr double share_for_possibility = 0.05;
/// A condition that lies further from a change than so many other facts is seldom there, and costly to find.
constexpr std::size_t most_suspects = 48;
/// Of one fact, where each must be shown by its odds.
constexpr std::int64_t most_values_replayed = 64;

/// Whether a rule beneath `top` looks at the dice of the pool, and not just at their sum.
bool reads_dice_of(const Rule& pool, const std::vector<const Rule*>& beneath) {
  bool reads = false;
  const auto is_it = [&](const Node& node) { return node.op == Op::call && node.rule == &pool; };
  for (const Rule* rule : beneath) {
    if (std::find(rule->reads.begin(), rule->reads.end(), &pool) == rule->reads.end()) continue;
    reads = reads || is_it(*rule->body);
    for_each_node(*rule, [&](const Node& node) {
      if (node.op == Op::apply && node.function == Function::sum) return;
      for_each_child(*rule, node, [&](const Node& child) { reads = reads || is_it(child); });
    });
  }
  return reads;
}

class Lineup {
public:
  explicit Lineup(Terms& terms) : terms_(terms) {}

  void add_from(EncodedGame& version, const Rule& rule) {
    const std::vector<const Rule*> beneath = rules_beneath(rule);
    for (const Rule* source : version.sources_of(rule)) {
      for (const std::size_t place : inputs_of(*source)) {
        const Input& input = version.graph().inputs[place];
        if (version.encoder.inputs().ranges_freely(place) &&
            version.encoder.inputs().is_left_out(place) == no)
          add(input.name, input.type, version.encoder.inputs().value(place));
      }
      if (source->role != Role::roll || !version.is_input(*source)) continue;
      const Symbolic& thrown = version.encoder.encode(*source).value;
      if (!source->type.is_pool_of_numbers()) {
        add(source->name, source->type, thrown);
      } else if (!reads_dice_of(*source, beneath)) {
        add(source->name, source->type.item->without_limits(),
            {settled(terms_, thrown), sum_of(terms_, thrown)});
      }
    }
  }

  std::vector<Suspect> suspects;

private:
  void add(const std::string& name, const Type& type, const Symbolic& symbol) {
    if (!type.is_scalar() || !symbol.status.is_clear() || terms_.is_constant(symbol.value)) return;
    if (!names_.insert(folded(name)).second) return;
    const Bounds& bounds = terms_.bounds(symbol.value);
    const bool is_finite = type.is_discrete() && bounds.count().has_value();
    suspects.push_back(
        {name, type, {symbol.value, bounds.clip(KeySet::of(type)), is_finite}, suspects.size()});
  }

  Terms& terms_;
  std::unordered_set<std::string> names_;
};

}  // namespace

std::vector<Suspect> suspects_of(Comparer& comparer, const std::vector<bool>& is_changed) {
  const Difference& difference = comparer.difference();
  Lineup lineup(comparer.theory().terms);
  lineup.add_from(comparer.after(), *difference.after.rule);
  lineup.add_from(comparer.before(), *difference.before.rule);

  std::unordered_set<std::string> near;
  for (const Rule* rule : rules_beneath(*difference.after.rule)) {
    if (!is_changed[rule->id]) continue;
    for (const Rule* version : {rule, counterpart_in(comparer.before().graph(), *rule)}) {
      for (std::size_t i = 0; version != nullptr && i < version->reads.size(); ++i)
        near.insert(version->reads[i]->name);
    }
  }
  std::vector<std::pair<bool, bool>> ranks;
  ranks.reserve(lineup.suspects.size());
  for (const Suspect& suspect : lineup.suspects) {
    const bool is_small =
        comparer.theory().terms.bounds(suspect.subject.term).count().value_or(INT64_MAX) <= 12;
    ranks.emplace_back(!is_small, !near.contains(suspect.name.substr(0, suspect.name.find('.'))));
  }
  std::stable_sort(lineup.suspects.begin(), lineup.suspects.end(),
                   [&](const Suspect& a, const Suspect& b) { return ranks[a.place] < ranks[b.place]; });
  if (!comparer.is_exact()) {
    std::erase_if(lineup.suspects, [&](const Suspect& suspect) {
      return suspect.type.kind && std::ssize(suspect.type.kind->members) > most_values_replayed;
    });
  }
  lineup.suspects.resize(std::min(lineup.suspects.size(), most_suspects));
  return std::move(lineup.suspects);
}

std::vector<Setting> only_when(Terms& terms, Prover& prover, Term goal, const std::vector<Suspect>& suspects,
                               double work, Search* search) {
  std::vector<Subject> subjects;
  subjects.reserve(suspects.size());
  for (const Suspect& suspect : suspects) subjects.push_back(suspect.subject);
  const auto spreads = spread_of(terms, prover, goal, subjects, work, search);
  std::map<std::size_t, Setting> found;
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (!spreads[i] || spreads[i]->empty()) continue;
    // What can never be otherwise is no condition.
    const Term is_otherwise = terms.among(subjects[i].term, subjects[i].among - *spreads[i]);
    if (prover.find(is_otherwise, share_for_possibility) == Answer::none) continue;
    found[suspects[i].place] = {suspects[i].name, to_text(*spreads[i], suspects[i].type)};
  }
  std::vector<Setting> conditions;
  conditions.reserve(found.size());
  for (auto& entry : found) conditions.push_back(std::move(entry.second));
  return conditions;
}

}  // namespace adjutant::proof
