#pragma once

// Pages as a reader sees them.

#include <fmt/format.h>

#include <string>
#include <vector>

#include "base/source/text.hpp"
#include "render/sheet/sheet.hpp"
#include "support/games.hpp"

namespace adjutant::report {

inline const std::string nothing;

/// Nothing if `text` has each of the parts; else the first that it lacks, and then all of it.
inline std::string lacks(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    if (text.find(part) == std::string::npos) return fmt::format("{}\nin: {}", part, text);
  }
  return {};
}

/// A page's body, with a space between its blocks and cells. A line to write on is `?`.
inline std::string text_of(const std::string& page) {
  std::string text;
  for (std::size_t i = page.find("<body>"); i < page.size(); ++i) {
    char next = page[i] == '\n' ? ' ' : page[i];
    if (next == '<') {
      const std::string tag = page.substr(i, page.find('>', i) - i);
      const std::string name = replace_all(tag.substr(1, tag.find(' ') - 1), "/", "");
      i += tag.size();
      const bool is_blank = tag.find("class=\"blank\"") != std::string::npos;
      if (!is_blank && (name == "span" || name == "a" || name == "b" || name == "i")) continue;
      next = is_blank ? '?' : ' ';
    }
    if (next != ' ' || !text.ends_with(' ')) text += next;
  }
  return replace_all(text, "&quot;", "\"");
}

inline std::size_t times_in(const std::string& page, std::string_view part) {
  return (page.size() - replace_all(page, part, "").size()) / part.size();
}

inline std::string sheet_of(const GamePtr& game, const SheetOptions& options = {}) {
  const ReferenceSheet sheet = reference_sheet(*game, options);
  return as_html(sheet.page, sheet.masthead);
}

inline const std::string book = R"(ruleset "Book"
  kind Arm = foot | horse | guns
  fact arm: Arm
  fact rough: yes/no
  fact behind_wall: yes/no
  fact first_turn: yes/no
  modifiers melee cite "7.2" {
    ## The defenders have a wall.
    wall: -2 when behind_wall
    mounted: +1 when arm is horse cite "7.3"
  }
  table move: inches by arm across rough {
    | arm         | no | yes |
    | foot, horse | 6  | 3   |
    | guns        | 4  | ?   |
  }
  ## Guns reach 12".
  value reach = 12"
  action may_charge {
    ## Only foot and horse charge.
    guns: forbid when arm is guns
  }
  ## Guns may pivot for free.
  note pivoting about move cite "5.1"
  ## Each side moves in turn.
  note moving about Phase.movement
  sequence Phase = movement < fire
)";

inline const std::string muster = R"(ruleset "Muster"
  kind Trait = infantry | "Fast Attack"
  roster Unit {
    ## What it costs.
    points: whole
    save: 2..7
    shots: whole = 1
    traits: list of Trait = []
    | name       | points | save | shots | traits                |
    | scouts     | 115    | 4+   | D3    | infantry, Fast Attack |
    | Heavy Tank | 200    | 2+   | -     | -                     |
    | militia    | ?      | 6+   | -     | infantry              |
  }
  fact unit: Unit
  value cost = 2 * unit.points
)";

inline GamePtr with_layer(const std::string& rules, const std::string& amendments) {
  return test::stack_of(
      {{"book.rules", rules}, {"club.rules", "variant \"Club\" amends \"book.rules\"\n" + amendments}});
}

}  // namespace adjutant::report
