#include "engines/odds/sharing/profiles.hpp"

#include <algorithm>
#include <unordered_set>

namespace adjutant::odds {
namespace {

// What a node reads is one input, by its place, or else one of these.
constexpr std::size_t reads_nothing = SIZE_MAX;
constexpr std::size_t reads_more = SIZE_MAX - 1;

/// Its operands alone decide it.
bool is_plain(const Node& node) {
  if (node.is_random || node.op == Op::local || node.op >= Op::block) return false;
  return node.op != Op::call || (node.rule->is_function && !node.rule->is_made() &&
                                 node.rule->reads.empty() && node.rule->body->odds_depth == 0);
}

}  // namespace

Profiles::Profiles(const Graph& graph, const Rule& rule) : graph_(graph) {
  std::unordered_set<const Rule*> done;
  from_the_bottom_up(
      &rule, [&](const Rule* other) { return done.contains(other); },
      [](const Rule* other) {
        return other->reads.empty() && !other->is_made() ? other->reads : rules_called_by(*other);
      },
      [&](const Rule* other) {
        done.insert(other);
        if (!other->reads.empty() || other->role <= Role::option || other->is_made()) find_views(*other);
      });
}

void Profiles::find_views(const Rule& rule) {
  std::unordered_map<const Node*, std::size_t> reads;
  const auto take = [&](const Node& node) {
    if (reads.at(&node) < reads_more) inputs_[reads.at(&node)].views.push_back({&rule, &node});
  };
  for_each_node(rule, [&](const Node& node) {
    std::size_t own = is_plain(node) ? reads_nothing : reads_more;
    for (const Node* operand : node.operands) {
      const std::size_t other = reads.at(operand);
      if (other != reads_nothing) own = own == reads_nothing || own == other ? other : reads_more;
    }
    reads[&node] = node.op == Op::input ? node.index : own;
    if (own == reads_more) for_each_child(rule, node, take);
  });
  take(*rule.body);
}

char32_t Profiles::profile_of(Seen& seen, const Value& value, const Situation& situation) {
  if (const auto known = seen.by_value.find(value); known != seen.by_value.end()) return known->second;
  char32_t& profile = seen.by_value[value] = ++size_;
  std::vector<Value> shown;
  try {
    Evaluator evaluator(graph_, situation);
    for (const View& view : seen.views) {
      Frame frame(*view.rule);
      // What is unknown, or a fault, may name the value itself.
      if (!shown.emplace_back(settled(evaluator.evaluate(*view.node, frame))).is_known()) return profile;
    }
  } catch (const Refusal&) {
    return profile;
  }
  return profile = seen.by_views.emplace(std::move(shown), profile).first->second;
}

std::u32string Profiles::of(const Situation& situation) {
  std::vector<std::pair<std::size_t, char32_t>> parts;
  for (const auto& given : situation.inputs) {
    if (const auto seen = inputs_.find(given.first); seen != inputs_.end())
      parts.emplace_back(2 * given.first, profile_of(seen->second, given.second, situation));
  }
  for (const auto& given : situation.rules) {
    const auto known = given_.emplace(given.second, size_ + 1);
    if (known.second) ++size_;
    parts.emplace_back(2 * given.first + 1, known.first->second);
  }
  std::sort(parts.begin(), parts.end());
  std::u32string key;
  for (const auto& part : parts) key += {static_cast<char32_t>(part.first), part.second};
  return key;
}

}  // namespace adjutant::odds
