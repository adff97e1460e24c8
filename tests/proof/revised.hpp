#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engines/proof/diff.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {

/// A layer against what it amends.
struct Revised {
  Revised(const std::string& base, const std::string& layer, const std::string& settings = {})
      : before(game_of(base)),
        after(stack_of(
            {{"game.rules", base}, {"club.rules", "variant \"Club\" amends \"game.rules\"\n" + layer}})),
        diff(diff_rulings(*before, *after, diff_clauses(*before, *after), settings_of(settings))) {}

  /// `hit differs when roll=5, score same`, in the order given.
  std::string verdicts() const {
    std::vector<std::string> lines;
    for (const RulingChange& ruling : diff.rulings) {
      lines.push_back(fmt::format("{} {}{}", ruling.name, to_text(ruling.verdict),
                                  ruling.only_when.empty() ? "" : " when"));
      for (const Setting& input : ruling.only_when) lines.back() += " " + input.name + "=" + input.text;
    }
    return fmt::format("{}", fmt::join(lines, "; "));
  }

  const RulingChange& operator[](const std::string& name) const {
    const auto found = std::find_if(diff.rulings.begin(), diff.rulings.end(),
                                    [&](const RulingChange& ruling) { return ruling.name == name; });
    REQUIRE(found != diff.rulings.end());
    return *found;
  }

  GamePtr before;
  GamePtr after;
  RulingDiff diff;
};

}  // namespace adjutant::test
