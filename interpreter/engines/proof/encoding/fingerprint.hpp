#pragma once

#include <cstdint>
#include <unordered_map>

#include "analysis/graph/depth.hpp"

namespace adjutant::proof {

/// Equal for types that have the same values at the same places.
std::uint64_t fingerprint_of(const Type& type);

/// The rule that works out its default, if it has one.
const Rule* computed_default(const Input& input);

/// Hashes of rules with all that they read. Two versions of a rule that have the same one work alike.
class Fingerprints {
public:
  explicit Fingerprints(const Graph& graph) : graph_(graph) {}

  std::uint64_t of(const Rule& rule);
  /// Of what the input comes to when it is not given.
  std::uint64_t of_default(const Input& input);
  /// Of one of its nodes.
  std::uint64_t of(const Rule& rule, const Node& node);
  /// Of the rule alone, with what it reads known only by name.
  std::uint64_t of_own_text(const Rule& rule) { return of_body(rule, false); }
  void forget(const Rule& rule) { known_.erase(&rule); }
  /// For a rule that was proved to work as another does.
  void set(const Rule& rule, std::uint64_t fingerprint) { known_[&rule] = fingerprint; }

private:
  std::uint64_t of_body(const Rule& rule, bool follows_reads);
  std::uint64_t of_node(const Rule& rule, const Node& top, bool follows_reads);

  const Graph& graph_;
  std::unordered_map<const Rule*, std::uint64_t> known_;
  /// A roster's may have thousands of members.
  std::unordered_map<const Kind*, std::uint64_t> kinds_;
};

/// Visits `rule` and the rules that it reads that are not done, each after all that it reads. `visit` must
/// make `is_done` true.
template <class IsDone, class Visit>
void along_reads(const Rule& rule, const IsDone& is_done, const Visit& visit) {
  if (is_done(rule)) return;
  from_the_bottom_up(
      &rule, [&](const Rule* other) { return is_done(*other); },
      [](const Rule* other) -> const std::vector<const Rule*>& { return other->reads; },
      [&](const Rule* other) { visit(*other); });
}

}  // namespace adjutant::proof
