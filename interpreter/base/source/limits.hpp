#pragma once

#include <cstddef>

/// Every stated limit on input, each well above real use. The manual's page on limits lists them.
namespace adjutant::limits {

inline constexpr std::size_t file_bytes = 8'000'000;
inline constexpr std::size_t stack_bytes = 8'000'000;
inline constexpr std::size_t files = 500;
/// Of files that amend or use one another.
inline constexpr std::size_t layer_depth = 100;
/// To one declaration.
inline constexpr std::size_t amendments = 2'000;
inline constexpr std::size_t errors = 200;

/// Brackets, groups and types inside one another.
inline constexpr std::size_t nesting = 100;
/// Operators that wait on one another in one expression, as along `a + b + c`.
inline constexpr std::size_t expression_height = 500;
/// Terms and operators in all the rules, once each `previous` is written out.
inline constexpr std::size_t terms = 1'000'000;
inline constexpr std::size_t call_depth = 200;
/// The heights of the expressions along a chain of calls, added up.
inline constexpr std::size_t call_height = 2'000;
/// `chance` and `mean`, one beneath another.
inline constexpr std::size_t odds_depth = 50;
/// The waivers of one clause, with all that waives or overrides those in turn.
inline constexpr std::size_t waiver_chain = 200;
inline constexpr std::size_t procedure_lines = 500;
inline constexpr std::size_t table_cells = 200'000;
/// Of all facts together, with each field of a record counted.
inline constexpr std::size_t inputs = 200'000;

inline constexpr std::size_t written_digits = 1'000;
inline constexpr std::size_t computed_digits = 20'000;
/// In a list or pool, those of inner lists and records included.
inline constexpr std::size_t items = 100'000;
inline constexpr std::size_t die_faces = 1'000'000;
inline constexpr std::size_t rounds = 100'000;
/// Operations in one ruling.
inline constexpr std::size_t work = 20'000'000;

}  // namespace adjutant::limits
