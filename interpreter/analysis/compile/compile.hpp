#pragma once

#include <memory>

#include "analysis/compile/symbols.hpp"

namespace adjutant {

/// Compiles every declaration of the symbols' rulebook into `graph`, but for its examples, and returns the
/// first error of each faulty one. The graph holds only the rules that no error reaches.
Diagnostics compile(Symbols& symbols, Graph& graph);

/// Makes a rule outside the graph, or throws a Refusal: for an error of its own, or one in the rules that
/// could change its answer.
/// A pool of numbers becomes its sum, unless a pool is `wanted`. Ranges are not checked.
std::unique_ptr<const Rule> compile_query(const Symbols& symbols, const syntax::Expr& expr,
                                          const Type* wanted = nullptr);

}  // namespace adjutant
