#pragma once

#include <optional>
#include <vector>

#include "engines/proof/solving/circuit.hpp"

namespace adjutant::proof {

/// Every way to set some variables that the terms can tell apart. A variable that is only compared with fixed
/// numbers, as the name of a unit is when its profile is looked up, takes one value for each profile.
class Cases {
public:
  /// `behind` is `roots` with all beneath them. Nothing comes back if the cases have no end.
  static std::optional<Cases> of(const Terms& terms, const TermList& behind, const TermList& roots);

  double count() const;
  TermList variables() const;
  const Model& current() const { return model_; }
  /// Changes one variable, and says which; or nothing, after the last case.
  std::optional<std::size_t> advance();

private:
  /// Runs up and then down again.
  struct Dial {
    /// If there are none, it takes every whole number from where it starts.
    std::vector<Number> values;
    std::int64_t count = 0;
    std::int64_t place = 0;
    int direction = 1;
  };

  Model model_;
  std::vector<Dial> dials_;
};

}  // namespace adjutant::proof
