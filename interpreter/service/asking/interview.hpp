#pragma once

// Asks a player for what a ruling needs, one thing at a time. After each answer it rules again, so nothing is
// asked for that the answers so far have made pointless.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/report/ruling.hpp"
#include "service/core/context.hpp"

namespace adjutant::service {

struct Interview {
  /// What the player told, in the order asked.
  std::vector<Setting> told;
  /// Present if it was at the start, or if they took the offer to have the dice thrown.
  std::optional<std::uint64_t> seed;
  Ruling ruling;
  bool has_asked = false;
};

/// `spare_seed` serves if the player wants dice thrown. Throws a Refusal if `given` is refused.
Interview interview(const Game& game, const Rule& query, const std::vector<Setting>& given,
                    std::optional<std::uint64_t> seed, std::uint64_t spare_seed, Player& player);

/// `given`, with `more` at the end and in place of any of the same name.
std::vector<Setting> updated(std::vector<Setting> given, const std::vector<Setting>& more);

}  // namespace adjutant::service
