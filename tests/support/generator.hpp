#pragma once

#include <cstdint>
#include <string>

#include "support/games.hpp"

namespace adjutant::test {

/// A small ruleset, full of faults but free of compile errors, and layers over it. Between them, the seeds
/// use every production of the grammar. Their situations are few enough to try one by one: see
/// enumeration.hpp.
struct Generated {
  std::string base;
  /// The top layer.
  std::string layer;
  /// Parts, charts, and the layers between those two.
  Texts others;

  /// All of them, with `layer.rules` last.
  Texts files() const;
  /// Each file under its name, for a failing test to show.
  std::string listing() const;
  GamePtr base_game() const;
  GamePtr layered_game() const { return stack_of(files()); }
};

/// A seed gives the same files on every platform.
Generated generate(std::uint64_t seed);

}  // namespace adjutant::test
