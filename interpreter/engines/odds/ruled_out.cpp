#include "engines/odds/ruled_out.hpp"

#include <range/v3/algorithm/any_of.hpp>
#include <unordered_set>

namespace adjutant::odds {
namespace {

constexpr std::uint64_t budget_for_an_assumption = 20'000'000;

/// The names whose own dice are still to be thrown, of `rule` and all beneath it.
std::unordered_set<const Rule*> throws_beneath(const Rule& rule, const Situation& situation) {
  std::unordered_set<const Rule*> seen{&rule};
  std::vector<const Rule*> waiting{&rule};
  while (!waiting.empty()) {
    const Rule& next = *waiting.back();
    waiting.pop_back();
    if (situation.rules.contains(next.id)) continue;
    for_each_node(next, [&](const Node& node) {
      if (node.op == Op::call && node.is_random && seen.insert(node.rule).second)
        waiting.push_back(node.rule);
    });
  }
  std::erase_if(seen, [&](const Rule* name) {
    return name->is_function || !name->body->throws || situation.rules.contains(name->id);
  });
  return seen;
}

}  // namespace

std::vector<RuledOut> throws_ruled_out(const Graph& graph, const Rule& query, const Situation& situation,
                                       const OddsOptions& options) {
  std::vector<RuledOut> found;
  std::optional<std::unordered_set<const Rule*>> asked;
  for (const Rule* assumption : graph.assumptions) {
    if (!assumption->body->is_random || !query.body->is_random) continue;
    if (!asked) asked = throws_beneath(query, situation);
    const auto is_asked = [&](const Rule* name) { return asked->contains(name); };
    if (!ranges::any_of(throws_beneath(*assumption, situation), is_asked)) continue;
    try {
      const Odds odds = odds_of_call(graph, *assumption, {}, situation,
                                     {.approx = options.approx,
                                      .budget = std::min(options.budget, budget_for_an_assumption),
                                      .job = {.should_stop = options.job.should_stop},
                                      .meter = options.meter});
      const Integer broken = odds.weight_of(Value::of(false));
      if (!broken.is_zero()) found.push_back({assumption, Number(broken, odds.total)});
    } catch (const Refusal&) {
      found.push_back({assumption});
    }
  }
  return found;
}

}  // namespace adjutant::odds
