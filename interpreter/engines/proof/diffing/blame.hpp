#pragma once

#include <vector>

#include "engines/compare/clause_diff.hpp"
#include "engines/proof/diffing/recheck.hpp"

namespace adjutant::proof {

/// A ruling that differs, and the changes that may be to blame. Each is a place in the list of changes.
struct Inquiry {
  RulingChange* ruling = nullptr;
  /// As it is shown.
  Difference difference;
  /// Beneath it, and not known to be idle.
  std::vector<std::size_t> reaching;
  /// Those of them that can bear on the situation that is shown, and those that its workings point to.
  std::vector<std::size_t> in_play;
  std::vector<std::size_t> likely;
};

/// Fills in `causes` and `all_causes`, by trying each change alone in the old version, and left out of the
/// new. One that `work` does not reach stays among `all_causes`, and among `causes` if it is likely.
void lay_blame(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
               const Premises& premises, const std::vector<Inquiry>& inquiries, Worker& worker, double work);

}  // namespace adjutant::proof
