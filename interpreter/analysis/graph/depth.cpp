#include "analysis/graph/depth.hpp"

#include <algorithm>
#include <exception>

#ifndef __EMSCRIPTEN__
#include <pthread.h>
#endif

namespace adjutant {

#ifdef __EMSCRIPTEN__

// It has no threads. Its stack is set when it is linked.
bool is_deep(const Node& /*node*/) {
  return false;
}

void on_deep_stack(const Node& /*node*/, FunctionRef<void()> work) {
  work();
}

#else

namespace {

/// So many levels fit half a megabyte in any engine, even in a build that is not optimised.
constexpr std::size_t shallow_levels = 150;
/// A `chance` or `mean` starts an engine, which takes the room of so many levels.
constexpr std::size_t levels_for_odds = 20;
/// Only what is touched takes memory. The walk of names starts afresh beneath each `chance` and `mean`.
constexpr std::size_t bytes_for_a_walk = 16 << 20;
constexpr std::size_t most_bytes = 256 << 20;

thread_local bool is_on_deep_stack = false;

}  // namespace

bool is_deep(const Node& node) {
  return node.depth + levels_for_odds * node.odds_depth > shallow_levels && !is_on_deep_stack;
}

void on_deep_stack(const Node& node, FunctionRef<void()> work) {
  struct Errand {
    FunctionRef<void()> work;
    std::exception_ptr failure;
  } errand{work};
  const auto run = [](void* given) -> void* {
    auto& own = *static_cast<Errand*>(given);
    is_on_deep_stack = true;
    try {
      own.work();
    } catch (...) {
      own.failure = std::current_exception();
    }
    return nullptr;
  };
  // std::thread cannot be told how much stack to have.
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::min(bytes_for_a_walk * (2 + node.odds_depth), most_bytes));
  const int error = pthread_create(&thread, &attributes, run, &errand);
  pthread_attr_destroy(&attributes);
  if (error != 0) refuse(Code::limit, node.span, "There is not enough memory for rules that go this deep.");
  pthread_join(thread, nullptr);
  if (errand.failure) std::rethrow_exception(errand.failure);
}

#endif

}  // namespace adjutant
