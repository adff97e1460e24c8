#pragma once

#include "analysis/compile/body.hpp"

namespace adjutant {

const Node* compile_with(Body& body, const syntax::Expr& expr, const Type* hint);
/// `place` is the whole call.
const Node* compile_fresh(Body& body, const syntax::Expr& argument, const Type* hint, Span place);
/// The operand of a `chance` or `mean`. `convert` makes it of the type that is wanted.
const Node* compile_all_throws(Body& body, const syntax::Expr& argument, const Type* hint,
                               FunctionRef<const Node*(const Node*)> convert);

}  // namespace adjutant
