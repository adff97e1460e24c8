#include "analysis/graph/hidden.hpp"

#include <fmt/format.h>

#include <map>

#include "analysis/graph/depth.hpp"

namespace adjutant {
namespace {

class HiddenFacts {
public:
  explicit HiddenFacts(const Graph& graph) : graph_(graph) {}

  void look_in(const Rule& rule) {
    if (rule.in_library) return;
    for (const Field& parameter : rule.parameters)
      warn(rule, "parameter", parameter.name, rule.origin.span, {rule.body});
    for (const NamedLoop& loop : rule.loops)
      warn(rule, "item", loop.item, loop.span, {loop.each->operands[1], loop.each->operands[2]});
  }

  Diagnostics found;

private:
  void warn(const Rule& rule, std::string_view what, const std::string& name, Span place,
            const std::vector<const Node*>& body) {
    const Rule* fact = graph_.find(name);
    if (fact == nullptr || fact->role > Role::option) return;
    const Node* call = nullptr;
    for (const Node* part : body) {
      for_each_node(rule, *part, [&](const Node& node) {
        if (call == nullptr && node.op == Op::call && reads(*node.rule, *fact)) call = &node;
      });
    }
    if (call == nullptr) return;
    const bool is_named = !call->rule->is_made() && !call->rule->is_function;
    const std::string asked(is_named ? call->rule->name : call->span.text());
    const std::string cure =
        fmt::format("{} with {} = {}", call->rule->is_made() ? "…" : asked, fact->name, name);
    found.push_back(
        Diagnostic(Code::hidden,
                   fmt::format("The {} `{}` does not reach `{}`, which still reads the {} `{}`.", what, name,
                               asked, to_text(fact->role), fact->name))
            .at(call->span, fmt::format("this reads the {}", to_text(fact->role)))
            .also(place, fmt::format("the {} has the same name", what))
            .with_hint(fmt::format("To set the {}, write `{}({})`. If it is meant as it is, rename the {}.",
                                   to_text(fact->role), call->is_random ? "fresh" : "", cure, what))
            .about(rule.name));
  }

  bool reads(const Rule& top, const Rule& fact) {
    std::unordered_map<const Rule*, bool>& known = readers_[&fact];
    from_the_bottom_up(
        &top, [&](const Rule* rule) { return known.contains(rule); },
        [](const Rule* rule) { return rules_called_by(*rule); },
        [&](const Rule* rule) {
          bool is_reader = false;
          for_each_node(*rule, [&](const Node& node) {
            is_reader = is_reader || (node.op == Op::input && graph_.inputs[node.index].rule == &fact) ||
                        (node.op == Op::call && known.at(node.rule));
          });
          known[rule] = is_reader;
        });
    return known.at(&top);
  }

  const Graph& graph_;
  /// By fact: whether each rule reads it.
  std::map<const Rule*, std::unordered_map<const Rule*, bool>> readers_;
};

}  // namespace

Diagnostics hidden_facts(const Graph& graph) {
  HiddenFacts hidden(graph);
  for (const auto& rule : graph.rules) hidden.look_in(*rule);
  sort_by_place(hidden.found);
  return std::move(hidden.found);
}

Diagnostics hidden_facts(const Graph& graph, const Rule& query) {
  HiddenFacts hidden(graph);
  hidden.look_in(query);
  return std::move(hidden.found);
}

}  // namespace adjutant
