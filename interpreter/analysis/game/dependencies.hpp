#pragma once

// What depends on what, and what each layer changed.

#include <string>
#include <string_view>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// It points into its game.
struct Dependencies {
  struct Vertex {
    const Entry* entry = nullptr;
    bool is_removed = false;
    /// Places in `vertices`.
    std::vector<std::size_t> reads;
  };
  const Game* game = nullptr;
  std::vector<Vertex> vertices;
};

/// Every rule, with the library's that they read, and the kinds and records that a layer has amended.
Dependencies dependencies_of(const Game& game);
/// One rule, all that it depends on, and all that depends on it. Throws a Refusal if there is no such rule.
Dependencies dependencies_of(const Game& game, std::string_view name);

/// What errata and variants did to it.
std::vector<const Revision*> changes_to(const Game& game, const Entry& entry);

}  // namespace adjutant
