#include "analysis/graph/graph.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/syntax.hpp"

namespace adjutant {
namespace {

using Visit = FunctionRef<void(const Node&)>;

// These pass on each place that holds a node, which may be null. Each serves both to read and to replace.

template <class SomeBlock, class Take>
void places_in_block(SomeBlock& block, const Take& take) {
  for (auto& clause : block.clauses) {
    take(clause.condition);
    take(clause.amount);
  }
  if (block.fallback) take(block.fallback->amount);
}

template <class SomeTable, class Take>
void places_in_table(SomeTable& table, const Take& take) {
  for (auto* axis : {&table.rows, &table.columns}) {
    for (auto& key : axis->keys) take(key.node);
    take(axis->shift);
  }
  for (auto& cell : table.cells) take(cell.value);
}

template <class SomeProcedure, class Take>
void places_in_procedure(SomeProcedure& procedure, const Take& take) {
  for (auto& state : procedure.states) take(state.start);
  take(procedure.until);
  for (auto& let : procedure.lets) take(let.value);
  for (auto& state : procedure.states) take(state.next);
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

const Rule& Graph::field(const syntax::Declaration& roster, const syntax::Slot& slot) const {
  return *rules_by_name.at(roster.name.key + '.' + slot.name.key);
}

std::string cell_in_words(const Cell& cell, const Type& type) {
  if (cell.value == nullptr || cell.value->op != Op::constant) return cell.text;
  const Value& value = cell.value->constant;
  const bool is_bare = cell.text.find_first_not_of("0123456789+-*/.,() ") == std::string::npos;
  const bool is_worked_out =
      is_bare && (type.measure != Measure::none || cell.text.find(' ') != std::string::npos);
  if (!type.has_items())
    return is_worked_out || type.kind || cell.text.empty() ? to_text(value, type, Style::for_people)
                                                           : cell.text;
  std::string text;
  for (const Value& item : value.items())
    text += (text.empty() ? "" : ", ") + to_text(item, *type.item, Style::for_people);
  return text.empty() ? "none" : text;
}

std::optional<std::size_t> Graph::find_input(std::string_view name) const {
  const auto found = inputs_by_name.find(folded(name));
  if (found != inputs_by_name.end()) return found->second;
  const Node* node = find_inputs(name);
  return node != nullptr && node->op == Op::input ? std::optional<std::size_t>(node->index) : std::nullopt;
}

const Node* Graph::find_inputs(std::string_view name) const {
  const std::vector<std::string_view> path = split(name, '.');
  const Rule* fact = find(path[0]);
  const Node* node = fact != nullptr && fact->role <= Role::option ? fact->body : nullptr;
  for (std::size_t i = 1; i < path.size() && node != nullptr; ++i) {
    const auto place = node->op == Op::record ? node->type.record->find(path[i]) : std::nullopt;
    node = place ? node->operands[*place] : nullptr;
  }
  return node;
}

void for_each_child(const Rule& rule, const Node& node, Visit visit) {
  const auto take = [&](const Node* part) {
    if (part != nullptr) visit(*part);
  };
  if (node.op == Op::block) places_in_block(*rule.block, take);
  if (node.op == Op::table) places_in_table(*rule.table, take);
  if (node.op == Op::procedure) places_in_procedure(*rule.procedure, take);
  for (const Node* operand : node.operands) visit(*operand);
}

void copy_parts(const Rule& rule, Rule& copy, FunctionRef<const Node*(const Node&)> replace,
                FunctionRef<std::uint32_t(std::uint32_t)> slot_for) {
  const auto take = [&](const Node*& part) {
    if (part != nullptr) part = replace(*part);
  };
  if (rule.block) {
    auto block = std::make_unique<Block>(*rule.block);
    places_in_block(*block, take);
    copy.block = std::move(block);
  } else if (rule.table) {
    auto table = std::make_unique<Table>(*rule.table);
    places_in_table(*table, take);
    copy.table = std::move(table);
  } else if (rule.procedure) {
    auto procedure = std::make_unique<Procedure>(*rule.procedure);
    places_in_procedure(*procedure, take);
    for (auto& state : procedure->states) state.slot = slot_for(state.slot);
    for (auto& let : procedure->lets) let.slot = slot_for(let.slot);
    copy.procedure = std::move(procedure);
  }
}

void for_each_node(const Rule& rule, Visit visit) {
  for_each_node(rule, *rule.body, visit);
}

void for_each_node(const Rule& rule, const Node& top, Visit visit) {
  std::unordered_set<const Node*> seen;
  visit_once(rule, top, seen, visit);
}

std::vector<const Rule*> rules_called_by(const Rule& rule) {
  std::vector<const Rule*> called;
  for_each_node(rule, [&](const Node& node) {
    if (node.op == Op::call) called.push_back(node.rule);
  });
  return called;
}

std::vector<const Rule*> rules_beneath(const Rule& rule) {
  // With its id beside it, since sorting would otherwise fetch each rule many times.
  std::vector<std::pair<std::size_t, const Rule*>> found{{rule.id, &rule}};
  std::vector<bool> is_seen;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Rule* read : found[i].second->reads) {
      if (read->id >= is_seen.size()) is_seen.resize(read->id + 1);
      if (is_seen[read->id]) continue;
      is_seen[read->id] = true;
      found.emplace_back(read->id, read);
    }
  }
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<const Rule*> rules;
  rules.reserve(found.size());
  for (const auto& entry : found) rules.push_back(entry.second);
  return rules;
}

}  // namespace adjutant
