#pragma once

// A cell is read by the type of its column. Both readers throw a Refusal, or AlreadyReported.

#include "analysis/compile/symbols.hpp"

namespace adjutant {

/// `separator` is that of the chart which the cell comes from.
KeyCell read_key_cell(const Symbols& symbols, const syntax::Cell& cell, const TableKey& key,
                      char separator = '|');

/// Whether read_key_cell() would take it.
bool is_key_cell(const Symbols& symbols, const syntax::Cell& cell, const TableKey& key, char separator);

/// The expression that a result cell, or the value of a `name=value`, stands for. It is not yet typed.
syntax::ExprPtr read_value_cell(const Symbols& symbols, const syntax::Cell& cell, const Type& type,
                                char separator = '|');

/// A cell from Markdown without its bold or italic marks, unless they are part of a member's name.
syntax::Cell without_emphasis(const Symbols& symbols, const syntax::Cell& cell, const Type& type,
                              char separator);

/// An expression's text as a cell, so that `given range = 12` and `change rate[foot] to 6` need no measure.
inline syntax::Cell as_cell(const syntax::Expr& expr) {
  return {std::string(expr.span.text()), expr.span};
}

}  // namespace adjutant
