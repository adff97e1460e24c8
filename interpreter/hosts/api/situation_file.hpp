#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

/// `given`, after all in the JSON file at `path` that it does not override. An empty path is no file.
/// Throws a Refusal if the file cannot be read.
std::vector<Setting> with_situation_file(const std::string& path, const std::vector<Setting>& given);
/// Likewise, and it refuses a situation that the game would, pointing at the line of the file.
std::vector<Setting> with_situation_file(const Game& game, const std::string& path,
                                         const std::vector<Setting>& given);

}  // namespace adjutant
