#pragma once

#include "engines/eval/block.hpp"
#include "engines/proof/checking/inspector.hpp"

namespace adjutant::proof {

/// Something that may happen in a block or table, as it is told from one throw.
struct Sighting {
  /// The conditions, amounts or keys that it looks at.
  std::vector<const Node*> parts;
  /// It is given the value of each of those, and of any constant. Other parts are unknown.
  std::function<bool(EvaluatePart)> is_seen;
};

/// Whether any situation and any throw shows it, or leaves a part without a value. `lead` is true wherever it
/// may be seen. This is for what the terms cannot settle, such as how a procedure can end.
Answer look_for(const Sighting& sighting, Inspector& inspector, const Rule& rule, Term lead);

}  // namespace adjutant::proof
