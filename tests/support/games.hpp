#pragma once

#include <string>
#include <utility>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant::test {

using Texts = std::vector<std::pair<std::string, std::string>>;

/// The rules of one file, `game.rules`.
GamePtr game_of(const std::string& text);
/// Loads the last of the files, with `beside` as further layers.
GamePtr stack_of(const Texts& files, const std::vector<std::string>& beside = {});

/// `settings` is `name=value` pairs with `;` between them.
std::vector<Setting> settings_of(const std::string& settings);

/// A ruling in one line: `7/2"`, `needs range, roll`, `not given bonus`, `gap in move`, or
/// `refused: situation`.
std::string ask(const GamePtr& game, const std::string& query, const std::string& settings = {});

/// What stops the files from loading, as `name at game.rules:3` with `; ` between; empty if nothing does.
std::string errors_of(const std::string& text);
std::string stack_errors_of(const Texts& files, const std::vector<std::string>& beside = {});

}  // namespace adjutant::test
