#pragma once

#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// All but the standard library's, in the order written.
inline std::vector<const Rule*> own_rules(const Game& game) {
  std::vector<const Rule*> rules;
  for (const Entry& entry : game.rulebook().entries) {
    const Rule* rule = entry.in_library ? nullptr : game.graph().find(entry.declaration->name.text);
    if (rule != nullptr && rule->written == entry.declaration.get()) rules.push_back(rule);
  }
  return rules;
}

}  // namespace adjutant
