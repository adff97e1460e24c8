// A copy reads its targets from parameters, and calls copies of whatever else they reach. Named dice count as
// reached too, since only a `fresh` may get to them, and it throws them anew. A copy of a copy is made from
// the first rule, with the targets of both, so there is one for each set of them and not for each order.

#include "analysis/compile/copier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "analysis/graph/depth.hpp"
#include "base/source/limits.hpp"

namespace adjutant {
namespace {

/// The target that stands in place of `node`, if any.
const Target* target_at(const Node& node, const Targets& targets) {
  if (node.op != Op::input && node.op != Op::call) return nullptr;
  const auto found = std::find_if(targets.begin(), targets.end(), [&](const Target& target) {
    return target.input != nullptr ? node.op == Op::input && node.index == target.input->index
                                   : node.op == Op::call && &node.rule->declared() == target.rule;
  });
  return found != targets.end() ? &*found : nullptr;
}

/// The targets that a rule reads itself, and the rules that it calls for the rest.
struct Nearby {
  Nearby(const Rule& rule, const Targets& among) {
    // A large table of plain cells is not worth a walk.
    if (rule.reads.empty() && rule.role > Role::option && !rule.is_made()) return;
    std::unordered_set<const Node*> seen;
    for (Nodes waiting{rule.body}; !waiting.empty();) {
      const Node& node = *waiting.back();
      waiting.pop_back();
      if (node.op == Op::constant || !seen.insert(&node).second) continue;
      if (const Target* target = target_at(node, among)) {
        targets.push_back(*target);
        continue;
      }
      if (node.op == Op::call) callees.push_back(node.rule);
      for_each_child(rule, node, [&](const Node& child) { waiting.push_back(&child); });
    }
  }

  Targets targets;
  std::vector<const Rule*> callees;
};

Targets put_in_order(Targets targets) {
  std::sort(targets.begin(), targets.end());
  const auto are_same = [](const Target& a, const Target& b) { return !(a < b); };
  targets.erase(std::unique(targets.begin(), targets.end(), are_same), targets.end());
  return targets;
}

}  // namespace

bool operator<(const Target& a, const Target& b) {
  const auto key = [](const Target& of) {
    return std::tuple(of.rule->id, of.input != nullptr ? of.input->index : 0, of.is_total);
  };
  return key(a) < key(b);
}

Type type_of(const Target& target) {
  if (target.input != nullptr) return target.input->type;
  return target.is_total ? target.rule->type.item->without_limits() : target.rule->type;
}

class Copier::Rewriter {
public:
  Rewriter(Copier& copier, const Rule& from, NodeMaker& maker, Bindings bindings)
      : copier_(copier), from_(from), maker_(maker), bindings_(std::move(bindings)) {
    for (const auto& binding : bindings_.targets) targets_.push_back(binding.first);
  }

  const Node* rewrite(const Node& node) {
    if (node.op == Op::constant) return &node;
    if (const auto known = done_.find(&node); known != done_.end()) return known->second;
    const Node* made = rewrite_once(node);
    return done_[&node] = made;
  }

private:
  const Node* rewrite_once(const Node& node) {
    const bool is_sum = node.op == Op::apply && node.function == Function::sum;
    const Target* target = target_at(is_sum ? *node.operands[0] : node, targets_);
    if (target != nullptr && target->is_total == is_sum) return bound(*target, node.span);
    if (target != nullptr && target->is_total) refuse_total(*target, node);

    auto made = std::make_unique<Node>(node);
    for (const Node*& operand : made->operands) operand = rewrite(*operand);
    if (node.op == Op::local || node.op == Op::each) made->index = slot_for(node.index);
    if (node.op == Op::call) call_copy(*made);
    const bool has_parts = node.op == Op::block || node.op == Op::table || node.op == Op::procedure;
    if (has_parts) {
      copy_parts(
          from_, maker_.rule(), [&](const Node& part) { return rewrite(part); },
          [&](std::uint32_t slot) { return slot_for(slot); });
    }
    const bool is_same =
        !has_parts && made->operands == node.operands && made->index == node.index && made->rule == node.rule;
    return is_same ? &node : maker_.make(std::move(*made));
  }

  const Node* bound(const Target& target, Span place) {
    Node read = *bindings_.targets.at(target);
    read.span = place;
    return maker_.make(std::move(read));
  }

  std::uint32_t slot_for(std::uint32_t old) {
    const auto slot = bindings_.slots.emplace(old, maker_.rule().slot_count);
    if (slot.second) ++maker_.rule().slot_count;
    return slot.first->second;
  }

  /// What the callee is already given stays, so an inner setting wins.
  void call_copy(Node& call) {
    const std::optional<Key> key = copier_.copy_for(*call.rule, targets_);
    if (!key) return;
    const Targets& inner = call.rule->targets;
    const Nodes given(call.operands.end() - static_cast<std::ptrdiff_t>(inner.size()), call.operands.end());
    call.operands.resize(call.operands.size() - given.size());
    for (const Target& target : key->second) {
      const auto place = std::lower_bound(inner.begin(), inner.end(), target);
      const bool is_given = place != inner.end() && !(target < *place);
      call.operands.push_back(is_given ? given[static_cast<std::size_t>(place - inner.begin())]
                                       : bound(target, call.span));
    }
    call.rule = maker_.rule().made_rules.emplace_back(copier_.copy(*key)).get();
  }

  [[noreturn]] static void refuse_total(const Target& target, const Node& read) {
    refuse(Diagnostic(Code::type, fmt::format("`{}` is set to a total, but its dice are needed one by one.",
                                              target.rule->name))
               .at(read.span, "they are read here")
               .with_hint(fmt::format("List the dice, as in `{} = [3, 4]`.", target.rule->name)));
  }

  Copier& copier_;
  const Rule& from_;
  NodeMaker& maker_;
  Bindings bindings_;
  Targets targets_;
  std::unordered_map<const Node*, const Node*> done_;
};

const Node* Copier::rewrite(const Rule& from, const Node& top, NodeMaker& maker, Bindings bindings) {
  const Node* made = Rewriter(*this, from, maker, std::move(bindings)).rewrite(top);
  terms_ += maker.rule().nodes.size() + (maker.rule().table ? maker.rule().table->cells.size() : 0);
  if (terms_ > limits::terms) {
    refuse(Code::limit, top.span,
           fmt::format("The rules that `with` and `fresh` reach come to more than the limit of {} terms.",
                       limits::terms));
  }
  return made;
}

const Copier::Reach& Copier::reach_of(const Rule& top, const Targets& targets) {
  std::unordered_map<const Rule*, Reach>& known = reaches_[targets];
  from_the_bottom_up(
      &top, [&](const Rule* rule) { return known.contains(rule); },
      [&](const Rule* rule) { return Nearby(*rule, targets).callees; },
      [&](const Rule* rule) {
        Nearby nearby(*rule, targets);
        bool has_named_dice = !rule->is_function && rule->body->throws;
        for (const Rule* callee : nearby.callees) {
          const Reach& beneath = known.at(callee);
          nearby.targets.insert(nearby.targets.end(), beneath.targets.begin(), beneath.targets.end());
          has_named_dice = has_named_dice || beneath.has_named_dice;
        }
        known[rule] = {put_in_order(std::move(nearby.targets)), has_named_dice};
      });
  return known.at(&top);
}

std::optional<Copier::Key> Copier::copy_for(const Rule& callee, const Targets& targets) {
  const Reach& reach = reach_of(callee, targets);
  if (reach.targets.empty() && !reach.has_named_dice) return std::nullopt;
  Targets both = callee.targets;
  both.insert(both.end(), reach.targets.begin(), reach.targets.end());
  return Key{&callee.declared(), put_in_order(std::move(both))};
}

const std::shared_ptr<const Rule>& Copier::copy(const Key& top) {
  const auto copies_called = [&](const Key& key) {
    std::vector<Key> keys;
    for (const Rule* callee : Nearby(*key.first, key.second).callees) {
      if (auto called = copy_for(*callee, key.second)) keys.push_back(std::move(*called));
    }
    return keys;
  };
  from_the_bottom_up(
      top, [&](const Key& key) { return copies_.contains(key); }, copies_called,
      [&](const Key& key) { copies_.emplace(key, make_copy(key)); });
  return copies_.at(top);
}

std::shared_ptr<const Rule> Copier::make_copy(const Key& key) {
  const Rule& from = *key.first;
  auto copy = std::make_shared<Rule>();
  copy->name = from.name;
  copy->default_of = from.default_of;
  copy->role = from.role;
  copy->is_function = true;
  copy->in_library = from.in_library;
  copy->parameters = from.parameters;
  copy->type = from.type;
  copy->reads = from.reads;
  copy->origin = from.origin;
  copy->written = from.written;
  copy->roster = from.roster;
  copy->asking = from.asking;
  copy->copy_of = &from;
  copy->targets = key.second;

  NodeMaker maker(*copy);
  Bindings bindings;
  for (; copy->slot_count < from.parameters.size(); ++copy->slot_count)
    bindings.slots[copy->slot_count] = copy->slot_count;
  for (const Target& target : key.second) {
    const Field& parameter = copy->parameters.emplace_back(Field{target.rule->name, type_of(target)});
    bindings.targets[target] =
        maker.make({.op = Op::local, .index = copy->slot_count++, .type = parameter.type});
  }
  copy->body = rewrite(from, *from.body, maker, std::move(bindings));
  return copy;
}

}  // namespace adjutant
