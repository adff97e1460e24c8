#pragma once

// Each takes any bytes, and must end in an answer or a Refusal. The contributors' page says how to fuzz them.

#include <string_view>

namespace adjutant::test {

/// Files, each after a line `=== PATH`, or else one ruleset. The last is parsed, laid out, compiled, indexed,
/// asked, compared with what it amends, and flattened.
void fuzz_rules(std::string_view bytes);
/// The first byte picks the types of a table, and the rest is its chart or its rows.
void fuzz_cells(std::string_view bytes);
/// The first byte says whether the rest is a roster's rows, an update or new members, and how they are saved.
void fuzz_roster(std::string_view bytes);
/// A JSON file, or lines of `name=value`.
void fuzz_situation(std::string_view bytes);
/// Lines of requests to `serve`, which has a small game in memory, and no disk.
void fuzz_serve(std::string_view bytes);

}  // namespace adjutant::test
