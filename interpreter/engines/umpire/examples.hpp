#pragma once

#include <map>
#include <vector>

#include "analysis/game/game.hpp"
#include "engines/umpire/ruling.hpp"

namespace adjutant {

struct ExampleResults {
  std::size_t passed = 0;
  std::size_t failed = 0;
  /// One for each example that failed.
  Diagnostics findings;
};

/// All but the standard library's, in the order written.
std::vector<const syntax::Declaration*> own_examples(const Game& game);

/// By the layers that each runs against, as Game::as_of() takes them: its own, or all for a standing one.
using ExamplesByLayers = std::map<std::vector<std::size_t>, std::vector<const syntax::Declaration*>>;
ExamplesByLayers examples_by_layer(const Game& game);

/// Runs every example of the game against the rules as of the file that it stands in.
/// Throws a Refusal if one does not compile, or Cancelled. Its progress is in examples.
ExampleResults run_examples(const Game& game, const Job& job = {});

/// Runs one example, which may be another game's, against `game`, and says why it fails, if it does.
/// Throws a Refusal if it does not compile there.
std::optional<Diagnostic> run_example(const Game& game, const syntax::Declaration& example,
                                      const Job& job = {});

}  // namespace adjutant
