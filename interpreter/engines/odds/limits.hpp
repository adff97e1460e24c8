#pragma once

#include <cstddef>

/// The limits on odds, beside the budget of work in OddsOptions.
namespace adjutant::limits {

inline constexpr std::size_t odds_bytes = 500'000'000;
/// Of one procedure, with one set of arguments.
inline constexpr std::size_t procedure_states = 1'000'000;
inline constexpr std::size_t varied_names = 4;
inline constexpr std::size_t varied_cases = 1'000'000;
/// In floating point, what is less likely than this is left out.
inline constexpr double least_chance = 1e-30;
/// In floating point, a less likely move of a procedure is not followed.
inline constexpr double least_chance_to_follow = 1e-20;
/// In floating point, a procedure is followed until it is this unlikely to be still going.
inline constexpr double least_chance_to_go_on = 1e-15;

}  // namespace adjutant::limits
