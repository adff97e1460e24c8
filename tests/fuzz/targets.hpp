#pragma once

// Each takes any bytes, and must end in an answer or a Refusal. The contributors' page says how to fuzz them.

#include <string_view>

namespace adjutant::test {

/// A ruleset, and after a line of `===` a layer over it: parsed, laid out, compiled, flattened and asked.
/// A third part is the file `sheet.csv`.
void fuzz_rules(std::string_view bytes);
/// The first byte picks the types of a table, and the rest is its chart or its rows.
void fuzz_cells(std::string_view bytes);
/// The first byte says whether the rest is a roster's rows, an update or new members, and how they are saved.
void fuzz_roster(std::string_view bytes);
/// A JSON file, or lines of `name=value`.
void fuzz_situation(std::string_view bytes);

}  // namespace adjutant::test
