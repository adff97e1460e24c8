#pragma once

#include <string>
#include <vector>

#include "support/generator/random_text.hpp"

namespace adjutant::test::generator {

/// One key of a table, with a cell for each of its rows or columns.
struct TableKey {
  std::string heading;
  std::vector<std::string> cells;
  /// For each cell, what an amendment may put in brackets to find all or part of it. May be empty.
  std::vector<std::string> finders;
  /// For a row or column that a layer adds.
  std::string fresh;
  /// No two cells match one value.
  bool is_tidy = true;
};

TableKey new_key(RandomText& text, bool may_shift);

}  // namespace adjutant::test::generator
