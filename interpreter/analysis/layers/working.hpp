#pragma once

// Comparing what rules say, apart from their layout, letter case, descriptions and cites.

#include <string>

#include "grammar/syntax.hpp"

namespace adjutant {

/// As `was` compares: by value where both are literals or arithmetic on literals, else by expression.
bool says_the_same(const syntax::Expr& a, const syntax::Expr& b);

// Equal text means equal working.
std::string working_of(const syntax::Clause& clause);
std::string working_of(const syntax::Row& row);
std::string working_of(const syntax::Declaration& declaration);

/// Whether an expression, which may be null, holds a `previous` that stands for nothing yet.
bool holds_previous(const syntax::ExprPtr& expr);
/// With each such `previous` standing for `old`.
syntax::ExprPtr with_previous(const syntax::ExprPtr& expr, const syntax::ExprPtr& old);

}  // namespace adjutant
