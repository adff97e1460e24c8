// Demand flows backward: each node is asked for a part of its value, and asks its operands for the parts that
// make it. A function is summed up once for each part of its result, as the parts of its parameters that it
// reads.

#include "service/form/bearing.hpp"

#include <algorithm>

namespace adjutant::web {
namespace {

/// Stands for a field where only the number of items matters.
constexpr std::uint32_t no_field = UINT32_MAX;

class Demand {
public:
  Bearing of(const Rule& rule) && {
    Bearing bearing{.slots = summary(rule, {})};
    // Chains of names may be too long to recurse along.
    while (!waiting_.empty()) {
      const auto next = std::move(waiting_.back());
      waiting_.pop_back();
      bearing.names.insert(next.first);
      summary(*next.first, next.second);
    }
    bearing.inputs = std::move(inputs_);
    return bearing;
  }

private:
  using Slots = std::map<std::size_t, Parts>;
  struct Walk {
    const Rule& rule;
    Slots slots;
    std::set<std::pair<const Node*, Part>> seen;
  };

  const Slots& summary(const Rule& rule, const Part& part) {
    if (const auto known = summaries_.find({&rule, part}); known != summaries_.end()) return known->second;
    Walk walk{rule};
    ask(walk, *rule.body, part);
    return summaries_[{&rule, part}] = std::move(walk.slots);
  }

  void ask(Walk& walk, const Node& node, const Part& part) {
    if (!walk.seen.emplace(&node, part).second) return;
    const std::vector<const Node*>& operands = node.operands;
    if (node.op == Op::input) inputs_[node.index].insert(part);
    if (node.op == Op::local) {
      walk.slots[node.index].insert(part);
    } else if (node.op == Op::not_given && !walk.rule.table) {
      // What is agreed for a blank holds for the arguments at hand, so they are wanted though none is read.
      for (std::size_t i = 0; i < walk.rule.parameters.size(); ++i) {
        if (walk.rule.parameters[i].type.is_scalar()) walk.slots[i].insert(Part());
      }
    } else if (node.op == Op::call) {
      ask_call(walk, node, part);
    } else if (node.op == Op::each) {
      ask_each(walk, node, part);
    } else if (node.op == Op::field) {
      Part inner = part;
      inner.insert(inner.begin(), node.index);
      ask(walk, *operands[0], inner);
    } else if (node.op == Op::record && !part.empty()) {
      if (part[0] < operands.size()) ask(walk, *operands[part[0]], Part(part.begin() + 1, part.end()));
    } else if (node.op == Op::apply && node.function == Function::count) {
      ask(walk, *operands[0], {no_field});
    } else {
      const bool hands_on =
          node.op == Op::choice || node.op == Op::fit || node.op == Op::list || node.op == Op::input ||
          (node.op == Op::apply && (node.function == Function::item || node.function == Function::join));
      for_each_child(walk.rule, node, [&](const Node& child) {
        ask(walk, child, hands_on && !child.type.is_scalar() ? part : Part());
      });
    }
  }

  void ask_call(Walk& walk, const Node& call, const Part& part) {
    if (!call.rule->is_function) {
      waiting_.emplace_back(call.rule, part);
      return;
    }
    for (const auto& slot : summary(*call.rule, part)) {
      if (slot.first >= call.operands.size()) break;
      for (const Part& read : slot.second) ask(walk, *call.operands[slot.first], read);
    }
  }

  void ask_each(Walk& walk, const Node& each, const Part& part) {
    ask(walk, *each.operands[1], {});
    ask(walk, *each.operands[2], part);
    Parts of_item = walk.slots[each.index];
    of_item.insert({no_field});
    for (const Part& read : of_item) ask(walk, *each.operands[0], read);
  }

  std::map<std::pair<const Rule*, Part>, Slots> summaries_;
  std::vector<std::pair<const Rule*, Part>> waiting_;
  std::map<std::size_t, Parts> inputs_;
};

}  // namespace

bool touches(const Parts& parts, const Part& part) {
  return std::any_of(parts.begin(), parts.end(), [&](const Part& read) {
    const auto ends = std::mismatch(read.begin(), read.end(), part.begin(), part.end());
    return ends.first == read.end() || ends.second == part.end();
  });
}

Bearing bearing_on(const Rule& rule) {
  return Demand().of(rule);
}

}  // namespace adjutant::web
