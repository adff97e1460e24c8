#include "engines/proof/diff.hpp"

#include <fmt/format.h>

#include <map>
#include <range/v3/algorithm/contains.hpp>
#include <set>

#include "base/values/key_set.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/settings.hpp"
#include "support/enumeration.hpp"
#include "trust/seeds.hpp"

namespace adjutant::test {
namespace {

/// The chance of each answer, where all faults are one answer and so are all unknowns.
using Answers = std::map<std::string, Number>;

Answers answers_of(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                   const Situation& situation) {
  Answers answers;
  for_each_of_few_throws(graph, rule, arguments, situation,
                         [&](const Value& value, const Number& chance, const Trace&) {
                           Number& total = answers[value.is_known()   ? to_text(value, rule.type)
                                                   : value.is_fault() ? "fault"
                                                                      : "unknown"];
                           total = total + chance;
                         });
  // The odds give one chance for all that is unresolved, and say only which causes there are.
  if (answers.contains("fault") && answers.contains("unknown")) {
    answers["fault"] = answers["fault"] + answers["unknown"];
    answers["unknown"] = 0;
  }
  return answers;
}

/// One situation, as each version takes it.
struct Pair {
  Situation before;
  Situation after;
};

/// Facts range within what both versions allow, each option has its own setting, and named rolls are inputs.
std::vector<Pair> every_pair(const Graph& before, const Graph& after) {
  std::vector<Pair> pairs;
  for (const Situation& situation : every_situation(after)) {
    Pair pair{{}, situation};
    bool is_allowed = true;
    for (std::size_t i = 0; i < after.inputs.size(); ++i) {
      const Input& input = after.inputs[i];
      const Value& value = situation.inputs.at(i);
      const auto old = before.find_input(input.name);
      if (input.is_option()) is_allowed = is_allowed && value == Evaluator(after, {}).ask(*input.rule);
      if (!old || input.is_option()) continue;
      is_allowed = is_allowed && ranges::contains(every_value(before.inputs[*old].type), value);
      pair.before.inputs.emplace(*old, value);
    }
    for (const Rule* assumption : before.assumptions)
      is_allowed = is_allowed && !Evaluator(before, pair.before).ask(*assumption).is_no();
    if (is_allowed) pairs.push_back(std::move(pair));
  }
  for (const auto& roll : after.rules) {
    if (roll->role != Role::roll) continue;
    std::vector<Pair> thrown;
    for (const Pair& pair : pairs) {
      std::set<Value> throws;
      for_each_of_few_throws(after, *roll, {}, pair.after,
                             [&](const Value& value, const Number&, const Trace&) { throws.insert(value); });
      for (const Value& value : throws) {
        Pair& next = thrown.emplace_back(pair);
        next.before.rules.emplace(before.find(roll->name)->id, value);
        next.after.rules.emplace(roll->id, value);
      }
    }
    pairs = std::move(thrown);
  }
  return pairs;
}

void hold_only_when(const Graph& graph, const RulingChange& change, const std::vector<const Pair*>& differing,
                    const std::vector<Pair>& pairs) {
  // What is listed is always true. Where dice must be enumerated or a procedure run, some may be left out.
  const auto beneath = rules_beneath(*graph.find(change.name));
  const bool must_be_complete = std::none_of(beneath.begin(), beneath.end(), [](const Rule* rule) {
    return rule->procedure || (rule->role != Role::roll && rule->body->throws);
  });
  for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
    const Input& input = graph.inputs[i];
    if (!input.type.is_discrete() || input.is_option()) continue;
    const auto values_in = [&](const Pair& pair) { return KeySet::only(pair.after.inputs.at(i).number()); };
    KeySet some;
    KeySet all;
    for (const Pair* pair : differing) some = some | values_in(*pair);
    for (const Pair& pair : pairs) all = all | values_in(pair);
    std::string listed;
    for (const Setting& setting : change.only_when) {
      if (setting.name == input.name) listed = setting.text;
    }
    INFO("only when " << input.name);
    if (!listed.empty() || (some != all && must_be_complete))
      CHECK(listed == to_text(some.tidied_for(input.type), input.type));
  }
}

Answers replayed(const Game& game, const RulingSide& side) {
  return answers_of(game.graph(), *game.query(side.query).rule, {}, read_situation(game, side.given));
}

TEST_CASE("Diff says that a ruling differs exactly when enumeration does") {
  std::size_t rulesets = 0;
  std::size_t compared = 0;
  std::size_t undecided = 0;
  for_each_ruleset(60, [&](const Generated& files) {
    const GamePtr before = files.base_game();
    const GamePtr after = files.layered_game();
    const std::vector<Pair> pairs = every_pair(before->graph(), after->graph());
    if (pairs.empty()) return;
    const RulingDiff diff = diff_rulings(*before, *after, diff_clauses(*before, *after));
    for (const auto& rule : after->graph().rules) {
      if (rule->role < Role::value || rule->role > Role::table) continue;
      const Rule& old = *before->graph().find(rule->name);
      std::vector<const Pair*> differing;
      for (const auto& arguments : every_argument_list(old)) {
        for (const Pair& pair : pairs) {
          if (answers_of(before->graph(), old, arguments, pair.before) !=
              answers_of(after->graph(), *rule, arguments, pair.after))
            differing.push_back(&pair);
        }
      }
      const auto listed = std::find_if(diff.rulings.begin(), diff.rulings.end(),
                                       [&](const RulingChange& change) { return change.name == rule->name; });
      const auto verdict = listed != diff.rulings.end() ? listed->verdict : RulingChange::Verdict::same;
      ++compared;
      undecided += verdict == RulingChange::Verdict::undecided ? 1 : 0;
      if (verdict == RulingChange::Verdict::undecided) continue;
      INFO(rule->name);
      CHECK(to_text(verdict) == (differing.empty() ? "same" : "differs"));
      if (verdict != RulingChange::Verdict::differs || differing.empty()) continue;
      const bool replays = replayed(*before, listed->before) != replayed(*after, listed->after);
      CHECK(replays);
      hold_only_when(after->graph(), *listed, differing, pairs);
    }
    ++rulesets;
  });
  fmt::print("diff: {} rulesets, {} rulings, {} undecided\n", rulesets, compared, undecided);
  CHECK(20 * undecided <= compared);
}

}  // namespace
}  // namespace adjutant::test
