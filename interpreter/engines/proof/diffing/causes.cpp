// Both rulings are traced, and followed down from the top through the rules that came out otherwise. Of the
// changes in those, the ones that did the most tell: a clause that counted for something else, before one
// that merely held, before anything that was only read.

#include "engines/proof/diffing/causes.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::proof {
namespace {

constexpr std::uint64_t most_seeds = 40;

using Words = std::set<std::string>;

/// The steps of one ruling, by rule.
class Workings {
public:
  Workings(const Scene& scene, std::optional<std::uint64_t> seed, Meter& meter)
      : graph_(scene.game->graph()) {
    SeededThrower thrower(seed.value_or(0));
    try {
      scene.evaluate(meter, {.thrower = seed ? &thrower : nullptr, .trace = &trace_});
    } catch (const Refusal&) {
      trace_ = {};
    }
    for (const Step& step : trace_.steps) steps_.emplace(step.rule, &step);
  }

  const Rule* find(const std::string& name) const { return graph_.find(name); }

  Words results(const std::string& name) const {
    return gather(name, [](const Step& step, Words& words) {
      const Value value = settled(step.value);
      words.insert(value.is_fault() ? "a fault" : to_text(step.value, step.rule->type));
    });
  }

  /// What the clause or group with this full id did: its amounts where it counted or, unless `only_counted`,
  /// whatever came of it where it may have held.
  Words doings(const std::string& name, const std::string& id, bool only_counted) const {
    return gather(name, [&](const Step& step, Words& words) {
      if (!step.block) return;
      const Block& block = *step.rule->block;
      const auto is_it = [&](const Clause& clause) {
        return folded(step.rule->name + "." + clause.id + ".").starts_with(folded(id + "."));
      };
      if (step.block->used_fallback && is_it(*block.fallback))
        words.insert(to_text(step.value, step.rule->type));
      for (std::size_t i = 0; i < block.clauses.size(); ++i) {
        const ClauseTrace& told = step.block->clauses[i];
        if (told.state == ClauseTrace::State::does_not_hold || !is_it(block.clauses[i])) continue;
        if (told.state == ClauseTrace::State::counted && told.amount) {
          words.insert(to_text(*told.amount, step.rule->type));
        } else if (!only_counted) {
          words.insert("held");
        }
      }
    });
  }

private:
  Words gather(const std::string& name, FunctionRef<void(const Step&, Words&)> add) const {
    Words words;
    for (auto [step, end] = steps_.equal_range(find(name)); step != end; ++step) add(*step->second, words);
    return words;
  }

  const Graph& graph_;
  Trace trace_;
  std::unordered_multimap<const Rule*, const Step*> steps_;
};

/// The names that came out otherwise, from `top` down; or, unless `only_differing`, all beneath it.
std::vector<std::string> names_from(const std::string& top, const Workings& before, const Workings& after,
                                    bool only_differing) {
  std::vector<std::string> names{folded(top)};
  std::unordered_set<std::string> seen{names.front()};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const Rule* rule : {before.find(names[i]), after.find(names[i])}) {
      for (std::size_t j = 0; rule != nullptr && j < rule->reads.size(); ++j) {
        std::string name = folded(rule->reads[j]->name);
        if (!seen.insert(name).second) continue;
        if (!only_differing || before.results(name) != after.results(name)) names.push_back(std::move(name));
      }
    }
  }
  return names;
}

/// 0 for a change that surely tells, up to 2 for one that was only met.
std::size_t remoteness(const ClauseChange& change, const Workings& before, const Workings& after) {
  const std::string& name = change.declaration;
  if (change.id == name) return change.sort == ClauseChange::Sort::changed ? 0 : 1;
  if (before.doings(name, change.id, true) != after.doings(name, change.id, true)) return 0;
  return before.doings(name, change.id, false).empty() && after.doings(name, change.id, false).empty() ? 2
                                                                                                       : 1;
}

}  // namespace

Causes::Causes(const std::vector<ClauseChange>& changes) : changes_(changes) {
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!changes[i].is_type && !changes[i].keeps_working)
      by_declaration_[folded(changes[i].declaration)].push_back(i);
  }
}

std::vector<std::string> Causes::of(const Difference& difference, Meter& meter) const {
  const std::string& top = difference.after.rule->name;
  std::optional<Workings> before;
  std::optional<Workings> after;
  bool shows = false;
  // Where dice are involved, any throw that comes out otherwise will do.
  for (std::uint64_t seed = 0; seed < (difference.is_by_odds ? most_seeds : 1) && !shows; ++seed) {
    const auto dice = difference.is_by_odds ? std::optional(seed) : std::nullopt;
    before.emplace(difference.before, dice, meter);
    after.emplace(difference.after, dice, meter);
    shows = before->results(top) != after->results(top);
  }

  std::array<std::set<std::size_t>, 3> by_remoteness;
  for (const bool only_differing : {shows, false}) {
    for (const std::string& name : names_from(top, *before, *after, only_differing)) {
      const auto found = by_declaration_.find(name);
      if (found == by_declaration_.end()) continue;
      for (const std::size_t place : found->second)
        by_remoteness[only_differing ? remoteness(changes_[place], *before, *after) : 2].insert(place);
    }
    // A kind or record has no steps of its own, so it is to blame where nothing else is.
    for (std::size_t place = 0; place < changes_.size(); ++place) {
      if (changes_[place].is_type && !changes_[place].keeps_working) by_remoteness[2].insert(place);
    }
    for (const std::set<std::size_t>& places : by_remoteness) {
      std::vector<std::string> ids;
      ids.reserve(places.size());
      for (const std::size_t place : places) ids.push_back(changes_[place].id);
      if (!ids.empty()) return ids;
    }
  }
  return {};
}

}  // namespace adjutant::proof
