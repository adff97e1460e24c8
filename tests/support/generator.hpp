#pragma once

#include <cstdint>
#include <string>

#include "support/games.hpp"

namespace adjutant::test {

/// A small ruleset, full of faults but free of compile errors, and a layer over it. Between them they use
/// every construct of the language. Their situations are few enough to try one by one: see enumeration.hpp.
struct Generated {
  std::string base;
  std::string layer;

  GamePtr base_game() const { return stack_of({{"base.rules", base}}); }
  GamePtr layered_game() const { return stack_of({{"base.rules", base}, {"layer.rules", layer}}); }
};

/// A seed gives the same files on every platform.
Generated generate(std::uint64_t seed);

}  // namespace adjutant::test
