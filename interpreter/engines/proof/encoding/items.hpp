#pragma once

// Lists and pools as runs of equal items, so that forty dice are six runs. These look only at values: the
// caller sees to statuses. `item` is the type of the items.

#include "engines/proof/encoding/symbolic.hpp"

namespace adjutant::proof {

/// The most that a count can be. Throws TooLarge if that is too many to take one by one.
std::int64_t most_separate(const Terms& terms, Term count);

/// Counts the items, of which there are no more than `most`.
Symbolic some_items(Terms& terms, std::vector<Part> parts, Term most);

Term are_equal(Terms& terms, const Symbolic& a, const Symbolic& b, const Type& type);
Term times_held(Terms& terms, const Symbolic& items, const Symbolic& wanted, const Type& item);
Term sum_of(Terms& terms, const Symbolic& items);
Term extreme_of(Terms& terms, const Symbolic& items, bool wants_greatest);
Term largest_set(Terms& terms, const Symbolic& items, const Type& item);

/// `place` counts from 0.
Symbolic item_at(Terms& terms, const Symbolic& list, Term place);
Symbolic nth_highest(Terms& terms, const Symbolic& items, Term place, const Type& item);
/// The `count` highest or lowest or, if `drops`, the others.
Symbolic kept(Terms& terms, const Symbolic& items, Term count, bool from_top, bool drops, const Type& item);
Symbolic ascending(Terms& terms, const Symbolic& pool, const Type& item);
Symbolic whole_range(Terms& terms, Term low, Term high);

Term is_within(Terms& terms, Term number, const Range& range);
/// Whether it keeps to the type's ranges and bounds, as far as it is known.
Term fits(Terms& terms, const Symbolic& symbol, const Type& type);
/// The same where it fits, with bounds that show it.
Symbolic fitted(Terms& terms, Symbolic symbol, const Type& type);

}  // namespace adjutant::proof
