#include "engines/proof/encoding/copies.hpp"

#include <unordered_set>

namespace adjutant::proof {

Copies::Copies(const Graph& graph) {
  std::unordered_map<const Rule*, std::vector<const Rule*>> callees;
  for (const auto& host : graph.rules) {
    if (host->made_rules.empty()) continue;
    std::unordered_set<const Rule*> seen;
    for (std::vector<const Rule*> waiting = rules_called_by(*host); !waiting.empty();) {
      const Rule* made = waiting.back();
      waiting.pop_back();
      if (!made->is_made() || !seen.insert(made).second) continue;
      const auto [called, is_new] = callees.try_emplace(made);
      if (is_new) called->second = rules_called_by(*made);
      waiting.insert(waiting.end(), called->second.begin(), called->second.end());
      if (made->asking != Asking::none) continue;
      Copied& copied = by_rule_[made->copy_of];
      if (is_new) copied.copies.push_back(made);
      if (copied.hosts.empty() || copied.hosts.back() != host.get()) copied.hosts.push_back(host.get());
    }
  }
}

const Copied& Copies::of(const Rule& declared) const {
  static const Copied none;
  const auto found = by_rule_.find(&declared);
  return found != by_rule_.end() ? found->second : none;
}

}  // namespace adjutant::proof
