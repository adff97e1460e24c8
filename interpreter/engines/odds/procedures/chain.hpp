#pragma once

#include <span>

#include "engines/odds/distributions/distribution.hpp"

namespace adjutant::odds {

/// States that lead to one another by chance, numbered from 0, which is the first.
class Chain {
public:
  explicit Chain(Engine& engine) : engine_(engine), lease_(engine) {}

  /// Adds the next state. It moves to one of `targets`, which has one for each choice of a row from every
  /// factor, with the last factor's row changing fastest. A state without targets is an end.
  void add_state(std::span<const DistributionPtr> factors, std::span<const std::uint32_t> targets);
  std::size_t size() const { return first_target_.size() - 1; }
  bool is_end(std::size_t state) const { return first_target_[state] == first_target_[state + 1]; }

  /// Sets `weights` to the chance of stopping at each end, with that of never stopping after the last
  /// state, and returns their total.
  Integer solve(std::vector<Weight>& weights) const;

private:
  friend class ChainSolver;

  Engine& engine_;
  Engine::Lease lease_;
  std::vector<DistributionPtr> factors_;
  std::vector<std::uint32_t> targets_;
  std::vector<std::uint32_t> first_factor_{0};
  std::vector<std::uint32_t> first_target_{0};
};

}  // namespace adjutant::odds
