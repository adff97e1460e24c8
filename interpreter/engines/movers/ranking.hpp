#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "base/values/number.hpp"

namespace adjutant {

/// Keeps the best of many items, in memory that grows only with how many are wanted. The greatest rank comes
/// first, then those without one, and ties stay in the order added.
template <class Item>
class Ranking {
public:
  explicit Ranking(std::optional<std::size_t> wanted) : wanted_(wanted) {}

  void add(Item item, std::optional<Number> rank) {
    // An empty optional is less than any number.
    if (least_ && !(*least_ < rank)) return;
    ranked_.push_back({std::move(item), std::move(rank)});
    if (wanted_ && ranked_.size() >= 2 * *wanted_ + spare) settle();
  }

  std::vector<Item> take() {
    settle();
    std::vector<Item> items;
    items.reserve(ranked_.size());
    for (Ranked& ranked : ranked_) items.push_back(std::move(ranked.item));
    return items;
  }

private:
  struct Ranked {
    Item item;
    std::optional<Number> rank;
  };
  static constexpr std::size_t spare = 64;

  void settle() {
    std::stable_sort(ranked_.begin(), ranked_.end(),
                     [](const Ranked& a, const Ranked& b) { return b.rank < a.rank; });
    if (!wanted_ || ranked_.size() <= *wanted_) return;
    ranked_.resize(*wanted_);
    least_.emplace(ranked_.back().rank);
  }

  std::optional<std::size_t> wanted_;
  std::vector<Ranked> ranked_;
  /// The rank to beat, once there are enough.
  std::optional<std::optional<Number>> least_;
};

}  // namespace adjutant
