#pragma once

// Matchers, which Catch2 3 has moved and renamed.

#include <string>

#include "support/catch.hpp"

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#endif

namespace adjutant::test {

#if __has_include(<catch2/catch_all.hpp>)
using Catch::Approx;
#endif
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

inline auto Contains(const std::string& part) {
#if __has_include(<catch2/catch_all.hpp>)
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

}  // namespace adjutant::test
