#pragma once

#include <memory>
#include <vector>

#include "analysis/layers/event.hpp"

namespace adjutant {

/// Applies events in turn. One whose target is missing does nothing: that arises only in a conflict, which is
/// reported apart. Where it is given the last ones and some more, as along a chain of layers, it goes on from
/// where it was.
class Folding {
public:
  explicit Folding(const Stack& stack);
  Folding(Folding&&) noexcept;
  ~Folding();

  /// It is good until the next call, its declaration included.
  const Folded& of(std::vector<const Event*> events);
  Folded take(std::vector<const Event*> events);

private:
  struct State;

  const Stack& stack_;
  std::unique_ptr<State> state_;
};

}  // namespace adjutant
