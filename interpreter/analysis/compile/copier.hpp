#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "analysis/compile/nodes.hpp"

namespace adjutant {

bool operator<(const Target& a, const Target& b);
/// Ascending.
using Targets = std::vector<Target>;

Type type_of(const Target& target);

/// Makes the copies that `with` and `fresh` call. A rule is copied once for each set of targets that it
/// really reaches, so askings share their copies, and one inside another costs no more than the two apart.
class Copier {
public:
  /// What stands for the rule's slots and for the targets, in the rule that is being made.
  struct Bindings {
    /// By old slot.
    std::unordered_map<std::uint32_t, std::uint32_t> slots;
    std::map<Target, const Node*> targets;
  };

  /// Makes `top`, which is a node of `from`, over again in the maker's rule.
  const Node* rewrite(const Rule& from, const Node& top, NodeMaker& maker, Bindings bindings);
  /// Keeps a rule alive for as long as it may be remembered here.
  void keep(std::shared_ptr<const Rule> rule) { kept_.push_back(std::move(rule)); }

private:
  class Rewriter;
  /// What a rule reaches of some targets, without going beneath them.
  struct Reach {
    Targets targets;
    bool has_named_dice = false;
  };
  /// A rule that is no copy, and the targets that it takes.
  using Key = std::pair<const Rule*, Targets>;

  const Reach& reach_of(const Rule& rule, const Targets& targets);
  /// What is called in place of `callee`; nothing if that is itself.
  std::optional<Key> copy_for(const Rule& callee, const Targets& targets);
  const std::shared_ptr<const Rule>& copy(const Key& key);
  std::shared_ptr<const Rule> make_copy(const Key& key);

  std::map<Targets, std::unordered_map<const Rule*, Reach>> reaches_;
  std::map<Key, std::shared_ptr<const Rule>> copies_;
  std::vector<std::shared_ptr<const Rule>> kept_;
  std::size_t terms_ = 0;
};

}  // namespace adjutant
