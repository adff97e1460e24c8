// Both rulings are traced, and followed down from the top through the rules that came out otherwise. Of the
// changes in those, the ones that did the most tell: a clause that counted for something else, before one
// that merely held, before anything that was only read.

#include "engines/proof/diffing/causes.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/compare/reach.hpp"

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
    for (const Step& step : trace_.steps) steps_.emplace(&step.rule->declared(), &step);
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
        return lies_within(folded(step.rule->name + "." + clause.id), folded(id));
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

/// The names that came out otherwise, from `top` down.
std::vector<std::string> names_from(const std::string& top, const Workings& before, const Workings& after) {
  std::vector<std::string> names{folded(top)};
  std::unordered_set<std::string> seen{names.front()};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const Rule* rule : {before.find(names[i]), after.find(names[i])}) {
      for (std::size_t j = 0; rule != nullptr && j < rule->reads.size(); ++j) {
        std::string name = folded(rule->reads[j]->name);
        if (!seen.insert(name).second) continue;
        if (before.results(name) != after.results(name)) names.push_back(std::move(name));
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

/// The members of kinds that a scene can meet: those that it gives or that its rules name, and those that
/// their cells in rosters lead to.
class Cast {
public:
  explicit Cast(const Scene& scene) {
    for (const auto& [place, value] : scene.situation.inputs)
      add(value, scene.game->graph().inputs[place].type);
    for (const auto& [id, value] : scene.situation.rules) add(value, scene.game->graph().rules[id]->type);
    for (std::size_t i = 0; i < scene.passed.size(); ++i)
      add(scene.passed[i], scene.rule->parameters[i].type);
    std::vector<const Rule*> fields;
    for (const Rule* rule : rules_beneath(*scene.rule)) {
      rule->roster != nullptr ? fields.push_back(rule) : add(*rule, *rule->body);
    }
    while (!waiting_.empty()) {
      const auto [kind, member] = waiting_.back();
      waiting_.pop_back();
      for (const Rule* field : fields) {
        const bool is_own = field->parameters.front().type.kind.get() == kind;
        if (is_own && field->table->cells[member].value != nullptr)
          add(*field, *field->table->cells[member].value);
      }
    }
  }

  bool has(const std::string& kind, const std::string& member) const {
    return names_.contains({kind, member});
  }

private:
  void add(const Rule& rule, const Node& top) {
    for_each_node(rule, top, [&](const Node& node) {
      if (node.op == Op::constant) add(node.constant, node.type);
      // Only the rule that is made for a `with` or `fresh` holds what it asks for.
      if (node.rule != nullptr && node.rule->asking != Asking::none) add(*node.rule, *node.rule->body);
    });
  }

  void add(const Value& value, const Type& type) {
    if (type.kind && value.is_scalar() &&
        names_.emplace(type.kind->name, type.kind->members[value.index()]).second)
      waiting_.emplace_back(type.kind.get(), value.index());
    for (std::size_t i = 0; value.has_items() && i < value.items().size(); ++i)
      add(value.items()[i], type.record ? type.record->fields[i].type : *type.item);
  }

  std::set<std::pair<std::string, std::string>> names_;
  std::vector<std::pair<const Kind*, std::size_t>> waiting_;
};

}  // namespace

std::vector<std::size_t> changes_in_play(const Difference& difference,
                                         const std::vector<ClauseChange>& changes,
                                         std::vector<std::size_t> places) {
  if (std::none_of(places.begin(), places.end(), [&](std::size_t place) { return changes[place].is_type; }))
    return places;
  const Cast before(difference.before);
  const Cast after(difference.after);
  std::erase_if(places, [&](std::size_t place) {
    const ClauseChange& change = changes[place];
    const auto cell = cell_of(change);
    return cell && !after.has(change.declaration, cell->member) &&
           !before.has(change.declaration, cell->member);
  });
  return places;
}

std::vector<std::size_t> likely_causes(const Difference& difference, const std::vector<ClauseChange>& changes,
                                       const std::vector<std::size_t>& places, Meter& meter) {
  if (places.size() <= 1) return places;
  const std::string& top = difference.after.rule->name;
  std::optional<Workings> before;
  std::optional<Workings> after;
  bool is_seen = false;
  // Where dice are involved, any throw that comes out otherwise will do.
  const bool throws = difference.is_by_odds;
  for (std::uint64_t seed = 0; seed < (throws ? most_seeds : 1) && !is_seen; ++seed) {
    const auto dice = throws ? std::optional(seed) : std::nullopt;
    before.emplace(difference.before, dice, meter);
    after.emplace(difference.after, dice, meter);
    is_seen = before->results(top) != after->results(top);
  }

  const std::vector<std::string> names =
      is_seen ? names_from(top, *before, *after) : std::vector<std::string>();
  std::array<std::vector<std::size_t>, 3> by_remoteness;
  for (const std::size_t place : places) {
    const ClauseChange& change = changes[place];
    if (cell_of(change)) {
      by_remoteness[0].push_back(place);
    } else if (change.is_type) {
      // A kind or record has no steps of its own, so it is to blame where nothing else is.
      by_remoteness[2].push_back(place);
    } else if (std::find(names.begin(), names.end(), folded(change.declaration)) != names.end()) {
      by_remoteness[remoteness(change, *before, *after)].push_back(place);
    }
  }
  for (const std::vector<std::size_t>& some : by_remoteness) {
    if (!some.empty()) return some;
  }
  return places;
}

}  // namespace adjutant::proof
