#include "analysis/graph/graph.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

using Visit = FunctionRef<void(const Node&)>;

void visit_if_present(const Node* node, Visit visit) {
  if (node != nullptr) visit(*node);
}

void visit_parts(const Block& block, Visit visit) {
  for (const Clause& clause : block.clauses) {
    visit_if_present(clause.condition, visit);
    visit(*clause.amount);
  }
  if (block.fallback) visit(*block.fallback->amount);
}

void visit_parts(const Table& table, Visit visit) {
  for (const Axis* axis : {&table.rows, &table.columns}) {
    for (const TableKey& key : axis->keys) visit(*key.node);
    visit_if_present(axis->shift, visit);
  }
  for (const Cell& cell : table.cells) visit_if_present(cell.value, visit);
}

void visit_parts(const Procedure& procedure, Visit visit) {
  for (const auto& state : procedure.states) visit(*state.start);
  visit(*procedure.until);
  for (const auto& let : procedure.lets) visit(*let.value);
  for (const auto& state : procedure.states) visit_if_present(state.next, visit);
}

void visit_once(const Rule& rule, const Node& node, std::unordered_set<const Node*>& seen, Visit visit) {
  if (!seen.insert(&node).second) return;
  for_each_child(rule, node, [&](const Node& child) { visit_once(rule, child, seen, visit); });
  visit(node);
}

}  // namespace

std::string_view to_text(Role role) {
  constexpr std::array<std::string_view, 12> words{"fact",      "option",    "value",       "roll",
                                                   "action",    "modifiers", "multipliers", "table",
                                                   "procedure", "assume",    "claim",       "query"};
  return words[static_cast<std::size_t>(role)];
}

const Rule* Graph::find(std::string_view name) const {
  const auto found = rules_by_name.find(folded(name));
  return found == rules_by_name.end() ? nullptr : found->second;
}

std::optional<std::size_t> Graph::find_input(std::string_view name) const {
  const auto found = inputs_by_name.find(folded(name));
  return found == inputs_by_name.end() ? std::nullopt : std::optional(found->second);
}

void for_each_child(const Rule& rule, const Node& node, Visit visit) {
  if (node.op == Op::block) visit_parts(*rule.block, visit);
  if (node.op == Op::table) visit_parts(*rule.table, visit);
  if (node.op == Op::procedure) visit_parts(*rule.procedure, visit);
  for (const Node* operand : node.operands) visit(*operand);
}

void for_each_node(const Rule& rule, Visit visit) {
  std::unordered_set<const Node*> seen;
  visit_once(rule, *rule.body, seen, visit);
}

std::vector<const Rule*> rules_beneath(const Rule& rule) {
  std::vector<const Rule*> found{&rule};
  std::unordered_set<const Rule*> seen{&rule};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Rule* read : found[i]->reads) {
      if (seen.insert(read).second) found.push_back(read);
    }
  }
  std::sort(found.begin(), found.end(), [](const Rule* a, const Rule* b) { return a->id < b->id; });
  return found;
}

}  // namespace adjutant
