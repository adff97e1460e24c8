#pragma once

#include "analysis/compile/grid.hpp"
#include "base/values/key_box.hpp"

namespace adjutant {

/// The keys between an amendment's brackets, for each axis. A key that is left out is `any`.
using Selector = std::array<std::vector<KeyCell>, 2>;

/// With `only_axis`, all the keys are that axis's. Throws a Refusal.
Selector read_selector(const Grid& grid, const syntax::Cell& brackets,
                       std::optional<std::size_t> only_axis = std::nullopt);

/// The leading cells of a row or column of a `change`, with `any` on the other axis.
Selector select_by_cells(const Grid& grid, std::size_t axis, std::span<const syntax::Cell> key_cells);

inline bool is_any(const KeyCell& key) {
  return key.admits.is_all() && !key.is_else && !key.threshold;
}

/// Whether the line stands in the rules that the amendment's layer amends.
bool is_amended_by(const Grid& grid, const DraftLine& line, const syntax::Amendment& edit);

/// The lines that the keys find, whole.
std::vector<std::size_t> find_lines(Grid& grid, std::size_t axis, const std::vector<KeyCell>& keys,
                                    FunctionRef<bool(const DraftLine&)> counts);

/// Splits the lines that cover more than the keys do, and returns the lines that are exactly theirs.
std::vector<std::size_t> select_lines(Grid& grid, std::size_t axis, const std::vector<KeyCell>& keys,
                                      const syntax::Amendment& edit);

KeyBox admitted_by(const std::vector<KeyCell>& keys);

}  // namespace adjutant
