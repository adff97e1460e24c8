#pragma once

#include <cstdint>
#include <unordered_map>

#include "analysis/graph/graph.hpp"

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
  /// Of the rule alone, with what it reads known only by name.
  std::uint64_t of_own_text(const Rule& rule) const { return of_body(rule, false); }
  void forget(const Rule& rule) { known_.erase(&rule); }
  /// For a rule that was proved to work as another does.
  void set(const Rule& rule, std::uint64_t fingerprint) { known_[&rule] = fingerprint; }

private:
  std::uint64_t of_body(const Rule& rule, bool follows_reads) const;

  const Graph& graph_;
  std::unordered_map<const Rule*, std::uint64_t> known_;
};

/// Visits `rule` and those beneath it that are not done, each after all that it reads, without recursion.
/// `visit` must make `is_done` true.
void from_the_bottom_up(const Rule& rule, FunctionRef<bool(const Rule&)> is_done,
                        FunctionRef<void(const Rule&)> visit);

}  // namespace adjutant::proof
