#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// The clauses, rows and columns of the rules as amended. A clause is reached if it stands in an example,
/// and a row or column if one reads it. What a layer has changed is not reached by the examples beneath it.
struct Coverage {
  struct Part {
    /// As an amendment would name it: `fire.cover.wall`, `move_rate[line, any]`.
    std::string id;
    Label place;
  };
  std::size_t total = 0;
  /// In the order written.
  std::vector<Part> unreached;
  /// Examples with a `chance` or `mean` whose throws were not all tried. They may reach more than was seen.
  std::vector<std::string> sampled;
};

/// The examples have been run, so they compile.
Coverage coverage_of(const Game& game);

}  // namespace adjutant
