#pragma once

// The blanks that a ruling came to, whether or not they had been agreed.

#include <string>
#include <vector>

#include "engines/umpire/ruling.hpp"
#include "service/form/agreed.hpp"

namespace adjutant::web {

struct Meeting {
  std::string key;
  bool is_agreed = false;
  /// The name of its line among the reasons, and of its clause beneath that.
  std::string line;
  std::string clause;
};

struct Meetings {
  /// Each key once, in the order met.
  std::vector<Meeting> met;
  /// What must be known before some blank can be told from its neighbours.
  std::vector<std::string> needs;
};

/// The ruling has its trace, and `evaluator` has the same situation and dice.
Meetings meetings_in(const Agreed& agreed, const Ruling& ruling, Evaluator& evaluator);

}  // namespace adjutant::web
