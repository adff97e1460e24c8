#pragma once

#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// Whether the amendment is one to a rule's working, or to the cells of a roster.
bool amends_a_working(const Game& game, const Entry& entry, const syntax::Amendment& amendment);
/// Reports the amendment to `entry` if no ruling would be otherwise without it.
void inspect_amendment(Inspector& inspector, const Entry& entry, const Revision& revision, Worker& worker,
                       Report& report);

}  // namespace adjutant::proof
