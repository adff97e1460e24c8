#pragma once

#include <array>

#include "render/document/page.hpp"
#include "service/core/request.hpp"

namespace adjutant::service {

/// What follows the program's name.
inline constexpr std::string_view introduction =
    " is an umpire for wargame rules. Write errata and house rules over a game, get rulings with their "
    "reasons, and see what each change really does.";
/// By exit status.
inline constexpr std::array<std::string_view, 4> exit_meanings{
    "Answered; nothing wrong; no difference.",
    "An error in the rules, a difference, or an example that fails.", "It could not run.",
    "The answer is not known, or a check is undecided."};

/// Every command, with an example of each.
void write_help(report::Page& page, const Commands& commands);
void write_help(report::Page& page, const Command& command);

}  // namespace adjutant::service
