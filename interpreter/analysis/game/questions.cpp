// Each rule is summed up once, after those that it reads. A function's summary says which fields of its
// parameters it reads, so that passing a whole unit to it does not seem to need all of that unit.

#include "analysis/game/questions.hpp"

#include <map>
#include <set>

#include "analysis/game/own_rules.hpp"
#include "base/source/scoped.hpp"

namespace adjutant {
namespace {

/// Fields inside fields, from the outside in. Empty for a whole value.
using FieldPath = std::vector<std::uint32_t>;

/// These keep vast rules quick. Past the first, a whole field counts as read.
constexpr std::size_t longest_field_path = 3;
constexpr std::size_t most_needs_noted = 1'000'000;
constexpr std::size_t needs_when_cut_short = 8;

struct Summary {
  /// Places in Graph::inputs; and past those, rolls by their Rule::id.
  std::set<std::size_t> needs;
  std::set<std::pair<std::uint32_t, FieldPath>> parameters;
  bool is_cut_short = false;
};

class Summariser {
public:
  explicit Summariser(const Graph& graph) : graph_(graph) {
    for (const auto& rule : graph.rules)
      summaries.push_back(rule->role > Role::option ? summary_of(*rule) : Summary());
  }

  std::vector<Summary> summaries;

private:
  /// The rule that is being read.
  struct AtHand {
    const Rule* rule = nullptr;
    Summary summary;
    std::set<std::pair<const Node*, FieldPath>> seen;
  };

  Summary summary_of(const Rule& rule) {
    AtHand at_hand{&rule};
    const Scoped reading(at_, &at_hand);
    read(*rule.body, {});
    return std::move(at_hand.summary);
  }

  /// What `with` and `fresh` make is outside the graph, and is summed up when it is first called.
  const Summary& summary_for(const Rule& callee) {
    if (!callee.is_made()) return summaries[callee.id];
    const auto known = made_.find(&callee);
    return known != made_.end() ? known->second : made_.emplace(&callee, summary_of(callee)).first->second;
  }

  void note(std::size_t need) {
    Summary& summary = at_->summary;
    ++total_;
    if (is_full()) {
      summary.is_cut_short = true;
    } else {
      summary.needs.insert(need);
    }
  }

  bool is_full() const {
    return total_ > most_needs_noted && at_->summary.needs.size() >= needs_when_cut_short;
  }

  void read(const Node& node, FieldPath path) {
    if (!at_->seen.emplace(&node, path).second) return;
    if (node.op == Op::field) {
      path.insert(path.begin(), node.index);
      path.resize(std::min(path.size(), longest_field_path));
      read(*node.operands[0], std::move(path));
    } else if (node.op == Op::record && !path.empty()) {
      read(*node.operands[path.front()], {path.begin() + 1, path.end()});
    } else if (node.op == Op::choice) {
      for (const Node* operand : node.operands)
        read(*operand, operand == node.operands[0] ? FieldPath() : path);
    } else if (node.op == Op::local) {
      if (node.index < at_->rule->parameters.size())
        at_->summary.parameters.emplace(node.index, std::move(path));
    } else if (node.op == Op::call) {
      read_call(node, path);
    } else {
      if (node.op == Op::input) note(node.index);
      for_each_child(*at_->rule, node, [&](const Node& child) { read(child, {}); });
    }
  }

  void read_call(const Node& call, const FieldPath& path) {
    const Rule& callee = *call.rule;
    if (callee.role <= Role::option && !callee.is_made()) return read(*callee.body, path);
    const Summary& summary = summary_for(callee);
    at_->summary.is_cut_short = at_->summary.is_cut_short || summary.is_cut_short;
    if (callee.role == Role::roll && !callee.is_function) note(graph_.inputs.size() + callee.id);
    for (const std::size_t need : summary.needs) {
      note(need);
      if (is_full() && at_->summary.is_cut_short) break;
    }
    for (const auto& parameter : summary.parameters) read(*call.operands[parameter.first], parameter.second);
  }

  const Graph& graph_;
  AtHand* at_ = nullptr;
  std::map<const Rule*, Summary> made_;
  std::size_t total_ = 0;
};

Askable askable(const Graph& graph, const Rule& rule, const Summary& summary) {
  Askable question{.rule = &rule, .is_cut_short = summary.is_cut_short};
  for (const std::size_t need : summary.needs) {
    if (need >= graph.inputs.size()) {
      question.needs.push_back(graph.rules[need - graph.inputs.size()]->name);
    } else {
      const Input& input = graph.inputs[need];
      (input.usual() != nullptr ? question.optional : question.needs).push_back(input.name);
    }
  }
  return question;
}

}  // namespace

std::vector<Askable> questions_of(const Game& game) {
  const Graph& graph = game.graph();
  const std::vector<Summary> summaries = Summariser(graph).summaries;
  std::vector<Askable> questions;
  const std::set<const Rule*> leading(graph.questions.begin(), graph.questions.end());
  for (const Rule* rule : graph.questions)
    questions.emplace_back(askable(graph, *rule, summaries[rule->id])).leads = true;
  for (const Rule* rule : own_rules(game)) {
    if (rule->role > Role::option && rule->role < Role::assumption && !leading.contains(rule))
      questions.push_back(askable(graph, *rule, summaries[rule->id]));
  }
  return questions;
}

}  // namespace adjutant
