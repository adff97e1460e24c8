#pragma once

// What a chart's captions say of its keys.

#include <span>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant {

/// For each `by` key, the column that holds it. That is its own place, unless the captions are the keys'
/// names in another order. `title` is what stands over the column keys, if anything. Throws a Refusal if they
/// name the rows and the columns the other way round.
std::vector<std::size_t> key_columns(const syntax::Table& table, std::span<const syntax::Cell> captions,
                                     const syntax::Cell* title);

}  // namespace adjutant
