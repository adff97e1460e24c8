#pragma once

// A chain of names may be of any length, and a chain of calls may be deeper than a host's stack. These are
// the only ways in which anything goes down either.

#include <optional>
#include <utility>
#include <vector>

#include "analysis/graph/graph.hpp"
#include "base/source/scoped.hpp"

namespace adjutant {

/// Visits `top` and all beneath it that is not done, each after all that `beneath` lists for it, without
/// recursion. `visit` must make `is_done` true.
template <class Item, class IsDone, class Beneath, class Visit>
void from_the_bottom_up(const Item& top, const IsDone& is_done, const Beneath& beneath, const Visit& visit) {
  // Each with whether what is beneath it has been seen to.
  std::vector<std::pair<Item, bool>> waiting{{top, false}};
  while (!waiting.empty()) {
    auto [item, is_ready] = std::move(waiting.back());
    waiting.pop_back();
    if (is_ready) {
      visit(item);
    } else if (!is_done(item)) {
      waiting.emplace_back(item, true);
      const auto& parts = beneath(item);
      for (auto part = parts.rbegin(); part != parts.rend(); ++part) waiting.emplace_back(*part, false);
    }
  }
}

/// Whether a walk from `node` down could need more stack than every host has.
bool is_deep(const Node& node);
/// Runs `work` on a stack that has room for it, and passes on what it throws.
void on_deep_stack(const Node& node, FunctionRef<void()> work);

template <class Work>
auto with_room_for(const Node& node, const Work& work) -> decltype(work()) {
  if (!is_deep(node)) return work();
  std::optional<decltype(work())> result;
  on_deep_stack(node, [&] { result.emplace(work()); });
  return std::move(*result);
}

/// Keeps a recursive walk that remembers each name within bounds. When it gets too deep it gives up, works
/// out the name that it had reached, and starts again.
class DepthGuard {
public:
  template <class Work, class WorkOutName>
  auto from_the_top(const Node& node, const Work& work, const WorkOutName& work_out) -> decltype(work()) {
    const Scoped<std::size_t> top(depth_, 0);
    return with_room_for(node, [&] {
      for (std::vector<const Rule*> first;;) {
        try {
          if (first.empty()) return work();
          work_out(*first.back());
          first.pop_back();
        } catch (const TooDeep& deep) {
          first.push_back(deep.name);
        }
      }
    });
  }

  Scoped<std::size_t> one_deeper() { return {depth_, depth_ + 1}; }
  /// Before a name is worked out for the first time.
  void enter(const Rule& name) const {
    if (depth_ > deepest_name) throw TooDeep{&name};
  }

private:
  static constexpr std::size_t deepest_name = 300;
  struct TooDeep {
    const Rule* name;
  };

  std::size_t depth_ = 0;
};

}  // namespace adjutant
