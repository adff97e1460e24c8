#pragma once

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

/// A `for` does not bind the names of a `previous` inside it, but would once that is written out. Where one
/// clashes, this is the same `each` with its item under another name; otherwise null. It is for showing only.
ExprPtr without_capture(const Expr& each);

}  // namespace adjutant::syntax
