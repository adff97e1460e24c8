// Blocks and tables are decided by the evaluator's own code, once for each way that their dice can fall. A
// first try, with all that dice reach taken as unknown, shows which parts can matter at all.

#include <map>
#include <numeric>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "engines/eval/lookup.hpp"
#include "engines/odds/unfolding/unfold.hpp"

namespace adjutant::odds {
namespace {

using State = ClauseTrace::State;

/// The clauses that must be decided together, since they override one another or share a group.
std::vector<std::vector<std::size_t>> linked_clauses(const Block& block) {
  const std::size_t count = block.clauses.size();
  std::vector<std::size_t> leaders(count + block.groups.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t i) {
    while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
    return i;
  };
  const auto link = [&](std::size_t a, std::size_t b) { leaders[leader_of(a)] = leader_of(b); };
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t other : block.clauses[i].overridden_by) link(i, other);
    for (auto group = block.clauses[i].group; group; group = block.groups[*group].parent)
      link(i, count + *group);
  }
  std::map<std::size_t, std::vector<std::size_t>> sets;
  for (std::size_t i = 0; i < count; ++i) sets[leader_of(i)].push_back(i);
  std::vector<std::vector<std::size_t>> linked;
  linked.reserve(sets.size());
  for (auto& set : sets) linked.push_back(std::move(set.second));
  return linked;
}

/// `clauses` is ascending.
Rule piece_of(const Rule& rule, const std::vector<std::size_t>& clauses) {
  Block block{.combine = rule.block->combine, .groups = rule.block->groups};
  for (const std::size_t i : clauses) {
    for (std::size_t& other : block.clauses.emplace_back(rule.block->clauses[i]).overridden_by) {
      other =
          static_cast<std::size_t>(std::lower_bound(clauses.begin(), clauses.end(), other) - clauses.begin());
    }
  }
  return {.name = rule.name,
          .role = rule.role,
          .in_library = rule.in_library,
          .type = rule.type,
          .block = std::make_unique<const Block>(std::move(block)),
          .origin = rule.origin};
}

/// The amount of the one clause that gives a `value` block its value, if that is sure.
const Node* sole_amount(const Block& block, const BlockTrace& trace) {
  if (block.combine != Block::Combine::agree) return nullptr;
  const Node* amount = trace.used_fallback ? block.fallback->amount : nullptr;
  for (std::size_t i = 0; i < trace.clauses.size(); ++i) {
    const State state = trace.clauses[i].state;
    if (state == State::open || (state == State::counted && amount != nullptr)) return nullptr;
    if (state == State::counted) amount = block.clauses[i].amount;
  }
  return amount;
}

std::vector<std::size_t> lines_in_reach(const Axis& axis, const AxisTrace& trace) {
  if (!trace.read.empty()) return trace.read;
  std::vector<std::size_t> lines;
  for (std::size_t i = 0; i < axis.lines.size(); ++i) {
    bool is_admitted = true;
    for (std::size_t k = 0; k < trace.keys.size() && axis.shift == nullptr; ++k) {
      const std::optional<Value>& key = trace.keys[k];
      if (key && key->is_known() && !axis.lines[i].keys[k].admits.contains(key->number()))
        is_admitted = false;
    }
    if (is_admitted) lines.push_back(i);
  }
  return lines;
}

}  // namespace

Variable* Unfolder::part(const Node& node, Slots& slots, Parts& parts) {
  Variable*& variable = parts[&node];
  if (variable == nullptr) variable = walk(node, slots);
  return variable;
}

Variable* Unfolder::decision(const Rule& rule, const std::vector<const Node*>& first,
                             const std::vector<const Node*>& later, Slots& slots, Parts& parts) {
  std::unordered_map<const Node*, std::size_t> places;
  Variables operands;
  const auto take = [&](const std::vector<const Node*>& nodes) {
    for (const Node* node : nodes) {
      if (node == nullptr || node->op == Op::constant || !places.emplace(node, operands.size()).second)
        continue;
      operands.push_back(parts.contains(node) ? parts[node] : walk_lazily(*node, slots));
    }
    return operands.size();
  };
  const std::size_t strict = take(first);
  take(later);
  const std::size_t lines = rule.block ? rule.block->clauses.size()
                            : rule.table->rows.is_by_member
                                ? 1
                                : rule.table->rows.lines.size() + rule.table->columns.lines.size();
  const auto decide = [&rule, lines, places = std::move(places)](Operands& values) {
    const auto evaluate = [&](const Node& node) {
      return node.op == Op::constant ? node.constant : values.value(places.at(&node));
    };
    const Value value = rule.block ? decide_block(rule, evaluate) : look_up(rule, evaluate);
    values.engine().spend(8 * lines + (value.is_known() ? 30 : 400));
    return values.atoms().of(value);
  };
  Variable* variable = builder_.computed(std::move(operands), decide, strict);
  if (!rule.block || rule.block->combine == Block::Combine::agree) variable->may_fault = true;
  return variable;
}

Variable* Unfolder::decide_clauses(const Rule& rule, Slots& slots, Parts& parts) {
  const Block& block = *rule.block;
  const auto is_surely = [&](const Clause& clause, Atom truth) {
    if (clause.condition == nullptr) return truth == 1;
    const Variable& holds = *part(*clause.condition, slots, parts);
    return holds.is_known() && holds.value == truth;
  };
  std::vector<const Node*> first;
  std::vector<const Node*> later;
  bool can_fall_back = block.fallback.has_value();
  for (const Clause& clause : block.clauses) {
    first.push_back(clause.condition);
    can_fall_back = !is_surely(clause, 1) && can_fall_back;
    const auto overrides = [&](std::size_t other) { return is_surely(block.clauses[other], 1); };
    if (!is_surely(clause, 0) && !ranges::any_of(clause.overridden_by, overrides))
      later.push_back(clause.amount);
  }
  if (can_fall_back) later.push_back(block.fallback->amount);
  return decision(rule, first, later, slots, parts);
}

Variable* Unfolder::block(Slots& slots) {
  const Rule& rule = slots.rule;
  const Block& block = *rule.block;
  Parts parts;
  for (const Clause& clause : block.clauses) {
    if (clause.condition != nullptr) part(*clause.condition, slots, parts);
  }
  if (block.combine == Block::Combine::agree) {
    BlockTrace trace;
    const auto condition_or_unknown = [&](const Node& node) {
      const auto found = parts.find(&node);
      return found != parts.end() && found->second->is_known() ? builder_.value_of(*found->second)
                                                               : Value::needing({});
    };
    decide_block(rule, condition_or_unknown, &trace);
    const bool is_sure =
        ranges::all_of(parts, [](const auto& condition) { return condition.second->is_known(); });
    if (const Node* amount = is_sure ? sole_amount(block, trace) : nullptr) return walk(*amount, slots);
  }
  if (block.combine != Block::Combine::sum) return decide_clauses(rule, slots, parts);

  // Modifiers with dice of their own are added up one by one.
  std::vector<std::vector<std::size_t>> pieces(1);
  for (std::vector<std::size_t>& linked : linked_clauses(block)) {
    const bool is_open = ranges::any_of(linked, [&](std::size_t i) {
      const Clause& clause = block.clauses[i];
      return !is_certain(*clause.amount, slots) ||
             (clause.condition != nullptr && !parts[clause.condition]->is_known());
    });
    if (is_open) {
      pieces.push_back(std::move(linked));
    } else {
      pieces[0].insert(pieces[0].end(), linked.begin(), linked.end());
    }
  }
  if (pieces.size() <= 2) return decide_clauses(rule, slots, parts);
  std::sort(pieces[0].begin(), pieces[0].end());
  Variables amounts;
  for (const auto& clauses : pieces)
    amounts.push_back(decide_clauses(pieces_.emplace_back(piece_of(rule, clauses)), slots, parts));
  return builder_.total(builder_.list(std::move(amounts), false));
}

Variable* Unfolder::table(Slots& slots) {
  const Rule& rule = slots.rule;
  const Table& table = *rule.table;
  std::vector<const Node*> keys;
  for (const Axis* axis : {&table.rows, &table.columns}) {
    for (const TableKey& key : axis->keys) keys.push_back(key.node);
    keys.push_back(axis->shift);
  }
  Parts parts;
  std::vector<const Node*> first;
  const auto key_or_unknown = [&](const Node& node) {
    if (std::find(keys.begin(), keys.end(), &node) == keys.end()) return Value::needing({});
    first.push_back(&node);
    const Variable& key = *part(node, slots, parts);
    return key.is_known() ? builder_.value_of(key) : Value::needing({});
  };
  TableTrace trace;
  look_up(rule, key_or_unknown, &trace);

  std::vector<const Node*> later;
  const std::vector<std::size_t> columns = lines_in_reach(table.columns, trace.columns);
  for (const std::size_t row : lines_in_reach(table.rows, trace.rows)) {
    for (const std::size_t column : columns) later.push_back(table.cell(row, column).value);
  }
  builder_.engine.spend(later.size());
  if (trace.rows.read.size() == 1 && trace.columns.read.size() == 1 && later[0] != nullptr)
    return walk(*later[0], slots);
  later.insert(later.end(), keys.begin(), keys.end());
  return decision(rule, first, later, slots, parts);
}

}  // namespace adjutant::odds
