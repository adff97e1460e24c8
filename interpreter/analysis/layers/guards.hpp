#pragma once

// An amendment in an `if` group is lowered to the conditions that an author could have written in its place.
// Each `guard` is such a group's condition.

#include "grammar/syntax.hpp"

namespace adjutant {

/// `if guard then now else old`; without a guard, just `now`.
syntax::ExprPtr guarded(const syntax::ExprPtr& guard, const syntax::ExprPtr& now, const syntax::ExprPtr& old);
/// What an expression is where no `if` group applies. A clause that one added keeps its own condition.
syntax::ExprPtr outside_groups(const syntax::ExprPtr& expr);

/// Makes a clause, or each of a group, hold only where the guard is `wanted`.
void confine(syntax::Clause& clause, const syntax::ExprPtr& guard, bool wanted);
/// Whether one clause can stand for both: `now` where a guard holds, and `old` elsewhere.
bool can_merge(const syntax::Clause& now, const syntax::Clause& old);
syntax::Clause merged(const syntax::ExprPtr& guard, syntax::Clause now, const syntax::Clause& old);

/// Whether two amendments stand in groups with the same condition, or both in none.
bool apply_alike(const syntax::Amendment& a, const syntax::Amendment& b);

/// Its condition, or a `yes` if it has none.
syntax::ExprPtr condition_of(const syntax::Clause& clause);

}  // namespace adjutant
