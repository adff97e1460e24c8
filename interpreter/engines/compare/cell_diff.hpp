#pragma once

#include "engines/compare/clause_diff.hpp"

namespace adjutant {

struct TableChange {
  std::vector<CellChange> cells;
  /// The keys are of other types, so their cells cannot be compared; or a shift meets the lines in
  /// another order.
  bool has_other_shape = false;
};

/// Whether two cells say the same, however they are printed. Either may be null.
bool are_same_cells(const Cell* then, const Type& old_type, const Cell* now, const Type& type);

/// Compares two tables by what their keys find, however the rows are printed.
TableChange diff_cells(const Rule& before, const Rule& after);

}  // namespace adjutant
