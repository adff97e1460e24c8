#pragma once

#include <string>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

/// `|---|:--:|`
bool is_markdown_rule(const Row& row);

/// A line for each row, with the cells of a column one above the other. After the first `key_count`
/// columns, one that holds only numbers is set to the right.
std::vector<std::string> aligned(const std::vector<Row>& rows, std::size_t key_count);

}  // namespace adjutant::syntax
