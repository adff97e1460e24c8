#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>

namespace adjutant::proof {

/// Thrown where the rules are too large to write down as terms. It ends as an `undecided`.
struct TooLarge : std::exception {};

/// Work is counted in terms worked out, each some 20 nanoseconds. ProofOptions::budget multiplies those that
/// say so.
namespace most {

inline constexpr std::size_t terms = 1'200'000;
inline constexpr std::size_t number_bits = 70'000;
/// Items of a list, or dice of a pool, that each get terms of their own.
inline constexpr std::int64_t separate_items = 1'000;
/// Nodes visited for one rule before its further calls are known only by their ranges.
inline constexpr std::size_t inlined_nodes = 60'000;

/// Of Z3's own steps, for one question. Multiplied.
inline constexpr double solver_steps = 6e6;
/// Z3 does not count all that it does, so a clock stands behind the count. Multiplied.
inline constexpr double solver_seconds = 20;
/// Of all threads together. Multiplied.
inline constexpr double solver_megabytes = 500;
/// For trying every case once the solver has given up. Multiplied.
inline constexpr double enumeration_work = 1e8;
/// For all the questions that one thread asks. Multiplied.
inline constexpr double total_work = 1e9;
/// For one question, when situations that seem to answer it fail to replay. Multiplied.
inline constexpr double replay_work = 1e8;
/// For the odds of one situation, in the units of OddsOptions. Multiplied.
inline constexpr double odds_work = 2e8;
/// For finding when rulings differ: shared among them, and the least that each gets. Multiplied.
inline constexpr double work_on_conditions = 1e8;
inline constexpr double least_work_on_conditions = 5e5;

}  // namespace most
}  // namespace adjutant::proof
