#pragma once

#include "engines/compare/clause_diff.hpp"

namespace adjutant {

/// The members that only one version of a roster has, and the cells that differ in the fields that both have.
/// A cell that takes its field's default in both is left to that field.
std::vector<ClauseChange> diff_members(const Game& before, const Entry& old_roster, const Game& after,
                                       const Entry& new_roster);

/// A member with its cells, as `scouts: points 115, save 4+`.
std::string profile_text(const Game& game, const syntax::Declaration& roster, std::size_t member);

}  // namespace adjutant
