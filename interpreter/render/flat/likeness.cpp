#include "render/flat/likeness.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/compile/compile.hpp"

namespace adjutant::flat {
namespace {

template <class Item, class Compare>
bool all_alike(const std::vector<Item>& a, const std::vector<Item>& b, const Compare& compare) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), compare);
}

bool have_same_values(const Type& a, const Type& b);

bool are_same_types(const Type& a, const Type& b) {
  return to_text(a) == to_text(b) && have_same_values(a, b);
}

/// Limits aside, since `4/2` is a `number` and is written out as a whole one.
bool have_same_values(const Type& a, const Type& b) {
  if (a.shape != b.shape || a.measure != b.measure) return false;
  if (a.item) return have_same_values(*a.item, *b.item);
  if (a.kind) return a.kind->name == b.kind->name && a.kind->members == b.kind->members;
  return !a.record || all_alike(a.record->fields, b.record->fields, [](const Field& x, const Field& y) {
    return x.name == y.name && have_same_values(x.type, y.type);
  });
}

/// `previous and c` is written out as `a and b and c`, without brackets.
std::vector<const Node*> operands_of(const Node& node) {
  const bool is_connective = node.op == Op::conjunction || node.op == Op::disjunction;
  if (!is_connective || node.operands.empty() || node.operands.front()->op != node.op) return node.operands;
  std::vector<const Node*> all = operands_of(*node.operands.front());
  all.insert(all.end(), node.operands.begin() + 1, node.operands.end());
  return all;
}

using Pairs = std::vector<std::pair<const Rule*, const Rule*>>;

/// Compares one rule with its copy, and lists in `called` the rules that they call at the same places.
class RulePair {
public:
  RulePair(const Graph& layered, const Graph& flat, const Rule& rule, const Rule& copy, Pairs& called)
      : layered_(layered), flat_(flat), rule_(rule), copy_(copy), called_(called) {}

  std::optional<Unlikeness> unlikeness() {
    for (std::uint32_t slot = 0; slot < rule_.parameters.size(); ++slot) slots_[slot] = slot;
    const auto parameters = [](const Field& a, const Field& b) { return are_same_types(a.type, b.type); };
    if (all_alike(rule_.parameters, copy_.parameters, parameters) && alike(rule_.body, copy_.body)) return {};
    return found_.value_or(Unlikeness{rule_.name, rule_.origin.span});
  }

private:
  bool alike(const Node* a, const Node* b) {
    if (a == nullptr || b == nullptr) return a == b;
    if (!seen_.emplace(a, b).second) return true;
    if (have_same_head(*a, *b) && have_same_parts(*a, *b)) return true;
    if (!found_) found_ = {rule_.name, a->span, captor(*a, *b)};
    return false;
  }

  const Rule* captor(const Node& a, const Node& b) const {
    if (have_same_head(a, b)) return nullptr;
    const Rule* read = b.op == Op::input ? flat_.inputs[b.index].rule : b.rule;
    return read != nullptr && !read->in_library ? layered_.find(read->name) : nullptr;
  }

  bool have_same_head(const Node& a, const Node& b) const {
    if (a.op != b.op) return false;
    switch (a.op) {
      case Op::constant: return a.constant == b.constant && have_same_values(a.type, b.type);
      case Op::input: return layered_.inputs[a.index].name == flat_.inputs[b.index].name;
      case Op::local: return slots_.contains(a.index) && slots_.at(a.index) == b.index;
      case Op::call:
        if (a.rule->asking != Asking::none) return a.rule->asking == b.rule->asking;
        return a.rule->name == b.rule->name && a.rule->in_library == b.rule->in_library;
      case Op::fit: return are_same_types(a.type, b.type);
      case Op::each: return true;
      default: return a.function == b.function && a.index == b.index;
    }
  }

  bool have_same_parts(const Node& a, const Node& b) {
    if (a.op == Op::input && !are_same_types(a.type, b.type)) return false;
    if (a.rule != nullptr && !a.rule->in_library) called_.emplace_back(a.rule, b.rule);
    if (a.op == Op::each) slots_[a.index] = b.index;
    if (a.op == Op::block) return alike(*rule_.block, *copy_.block);
    if (a.op == Op::table) return alike(*rule_.table, *copy_.table);
    if (a.op == Op::procedure) return alike(*rule_.procedure, *copy_.procedure);
    return all_alike(operands_of(a), operands_of(b),
                     [&](const Node* x, const Node* y) { return alike(x, y); });
  }

  bool alike(const Block& a, const Block& b) {
    const auto clauses = [&](const Clause& x, const Clause& y) {
      return x.overridden_by == y.overridden_by && x.group == y.group && alike(x.amount, y.amount) &&
             alike(x.condition, y.condition);
    };
    return a.fallback.has_value() == b.fallback.has_value() &&
           (!a.fallback || clauses(*a.fallback, *b.fallback)) && all_alike(a.clauses, b.clauses, clauses);
  }

  bool alike(const Axis& a, const Axis& b) {
    const auto keys = [&](const TableKey& x, const TableKey& y) { return alike(x.node, y.node); };
    const auto cells = [](const KeyCell& x, const KeyCell& y) {
      return x.admits == y.admits && x.is_else == y.is_else && x.threshold == y.threshold;
    };
    const auto lines = [&](const Line& x, const Line& y) { return all_alike(x.keys, y.keys, cells); };
    return all_alike(a.keys, b.keys, keys) && alike(a.shift, b.shift) && all_alike(a.lines, b.lines, lines);
  }

  bool alike(const Table& a, const Table& b) {
    return alike(a.rows, b.rows) && alike(a.columns, b.columns) &&
           all_alike(a.cells, b.cells, [&](const Cell& x, const Cell& y) {
             return x.not_applicable == y.not_applicable && alike(x.value, y.value);
           });
  }

  bool alike(const Procedure& a, const Procedure& b) {
    const auto pair_slots = [&](const auto& x, const auto& y) {
      slots_[x.slot] = y.slot;
      return x.name == y.name;
    };
    const auto states = [&](const Procedure::State& x, const Procedure::State& y) {
      return alike(x.start, y.start) && alike(x.next, y.next);
    };
    const auto lets = [&](const Procedure::Let& x, const Procedure::Let& y) {
      return alike(x.value, y.value);
    };
    return all_alike(a.states, b.states, pair_slots) && all_alike(a.lets, b.lets, pair_slots) &&
           all_alike(a.states, b.states, states) && all_alike(a.lets, b.lets, lets) &&
           alike(a.until, b.until);
  }

  const Graph& layered_;
  const Graph& flat_;
  const Rule& rule_;
  const Rule& copy_;
  Pairs& called_;
  /// The copy's slot for each of the rule's.
  std::map<std::uint32_t, std::uint32_t> slots_;
  std::set<std::pair<const Node*, const Node*>> seen_;
  std::optional<Unlikeness> found_;
};

/// The defaults of fields and parameters, which a query may read though no rule does.
std::vector<std::unique_ptr<const Rule>> defaults_of(const Game& game) {
  std::vector<std::unique_ptr<const Rule>> defaults;
  const auto compile_all = [&](const std::vector<syntax::Slot>& slots) {
    for (const syntax::Slot& slot : slots) {
      if (!slot.usual) continue;
      const Type type = game.symbols().resolve(slot.type);
      defaults.push_back(compile_query(game.symbols(), *slot.usual, &type));
    }
  };
  for (const Entry& entry : game.rulebook().entries) {
    if (entry.in_library) continue;
    compile_all(entry.declaration->fields);
    if (entry.declaration->parameters) compile_all(*entry.declaration->parameters);
  }
  return defaults;
}

}  // namespace

std::optional<Unlikeness> first_unlikeness(const Game& layered, const Game& flat) {
  Pairs waiting;
  for (const auto& rule : layered.graph().rules) {
    if (rule->in_library || layered.graph().find(rule->name) != rule.get()) continue;
    const Rule* copy = flat.graph().find(rule->name);
    if (copy == nullptr) return Unlikeness{rule->name, rule->origin.span};
    waiting.emplace_back(rule.get(), copy);
  }
  const auto defaults = defaults_of(layered);
  const auto copied = defaults_of(flat);
  for (std::size_t i = 0; i < defaults.size(); ++i)
    waiting.emplace_back(defaults[i].get(), copied.at(i).get());

  std::set<Pairs::value_type> done;
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    const auto pair = waiting[next];
    if (!done.insert(pair).second) continue;
    if (auto found = RulePair(layered.graph(), flat.graph(), *pair.first, *pair.second, waiting).unlikeness())
      return found;
  }
  return {};
}

}  // namespace adjutant::flat
