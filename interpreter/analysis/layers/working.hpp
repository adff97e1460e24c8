#pragma once

// Comparing what rules say, apart from their layout, letter case, descriptions and cites.

#include <string>

#include "analysis/layers/respelling.hpp"
#include "base/source/function_ref.hpp"
#include "grammar/syntax.hpp"

namespace adjutant {

/// As `was` compares: by value where both are literals or arithmetic on literals, else by expression.
bool says_the_same(const syntax::Expr& a, const syntax::Expr& b);

/// The type that a name means, or null.
using FindRecord = FunctionRef<const syntax::Declaration*(const syntax::Name&)>;

/// Whether a `was` is true of `old`. Records are compared field by field, however they were built up. A
/// `previous` in it stands for `old`, or quotes the `previous` that `old` was written with.
bool stands_as_said(const syntax::ExprPtr& was, const syntax::ExprPtr& old, FindRecord find_record,
                    const Synonyms& synonyms);

/// One side of a `was` that is not true. Its text is empty where nothing stands.
struct Saying {
  std::string text;
  Span span;
};
/// `correction` is what the `was` should say, for an editor to put there.
[[noreturn]] void refuse_stale(std::string_view id, const Saying& was, const Saying& stands,
                               std::string correction);

/// What an expression for a record says of one field. Null if it leaves out one that has no default.
syntax::ExprPtr field_said(const syntax::ExprPtr& expr, const syntax::Declaration& record,
                           const syntax::Slot& field);

// Equal text means equal working.
std::string working_of(const syntax::Clause& clause);
std::string working_of(const syntax::Row& row);
std::string working_of(const syntax::Declaration& declaration);

/// Whether an expression, which may be null, holds a `previous` that stands for nothing yet.
bool holds_previous(const syntax::ExprPtr& expr);
/// With each such `previous` standing for `old`.
syntax::ExprPtr with_previous(const syntax::ExprPtr& expr, const syntax::ExprPtr& old);

}  // namespace adjutant
