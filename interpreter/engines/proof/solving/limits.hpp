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

/// Of one theory, and of those the most that one rule may add.
inline constexpr std::size_t terms = 800'000;
inline constexpr std::size_t terms_of_rule = 500'000;
inline constexpr std::size_t number_bits = 70'000;
/// Items of a list, or dice of a pool, that each get terms of their own.
inline constexpr std::int64_t separate_items = 1'000;
/// Nodes visited for one rule before its further calls are known only by their ranges.
inline constexpr std::size_t inlined_nodes = 60'000;

/// Of one thread, in a whole run. Multiplied.
inline constexpr double work_of_run = 1e9;
/// Not all work is counted alike, so a clock stands behind the count. Multiplied.
inline constexpr double seconds_of_run = 50;
/// Of those, for the examples. Multiplied.
inline constexpr double seconds_of_examples = 25;
/// For the first try at one declaration, and the share of the limits below that its questions then get.
/// Multiplied.
inline constexpr double work_of_first_try = 3e7;
inline constexpr double effort_of_first_try = 0.1;

/// For the solver, on one question. Multiplied.
inline constexpr double solver_work = 7.2e7;
inline constexpr double solver_seconds = 10;
/// Where numbers are multiplied together, Z3 may stop counting its steps, and then seldom comes to an end.
inline constexpr double nonlinear_seconds = 4;
/// Of all threads together. Multiplied.
inline constexpr double solver_megabytes = 350;
/// For wandering at random, on one question. Multiplied.
inline constexpr double wandering_work = 6e7;
/// For trying every case of one question. Multiplied.
inline constexpr double enumeration_work = 1e8;
/// For one question, when situations that seem to answer it fail to replay. Multiplied.
inline constexpr double replay_work = 2e8;
/// For the odds of one situation. Multiplied.
inline constexpr double odds_work = 1e8;
/// For each part of describing the rulings that differ: shared among them, and the least that each gets.
/// Multiplied.
inline constexpr double work_on_descriptions = 3e7;
inline constexpr double least_work_on_a_description = 1e5;
/// For trying each change alone, and for trying other settings of the options. Multiplied.
inline constexpr double work_on_causes = 3e7;
inline constexpr double work_on_options = 1e8;

}  // namespace most
}  // namespace adjutant::proof
