#pragma once

// What the stages use of C++20 that the standard library of Emscripten 3.1.6 lacks. Every file gets it.

#include <compare>

#if _LIBCPP_VERSION < 14000
namespace std {

constexpr bool is_eq(partial_ordering order) noexcept {
  return order == 0;
}

constexpr bool is_neq(partial_ordering order) noexcept {
  return order != 0;
}

struct compare_three_way {
  template <class T>
  constexpr auto operator()(const T& a, const T& b) const {
    return a <=> b;
  }
};

}  // namespace std
#endif
