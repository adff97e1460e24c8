#pragma once

#include <optional>
#include <vector>

#include "engines/fast/program.hpp"
#include "engines/proof/solving/terms.hpp"

namespace adjutant::proof {

/// Some truths on the fast path, for ruling out case after case at the cost of a few machine words.
class Sieve {
public:
  /// `behind` is the truths with all beneath them. `cases` is how
  /// many will be tried. Nothing comes back if the terms do not fit in words, or a
  /// variable is not whole and bounded.
  static std::optional<Sieve> of(const Terms& terms, TermList behind, const TermList& truths,
                                 const TermList& variables, double cases);

  /// Whether one of the truths is surely false, given a value for each variable.
  bool rules_out(const std::vector<fast::Word>& values) const {
    fast::Word all_hold;
    return program_.run(values.data(), &all_hold) && all_hold.numerator == 0;
  }
  /// Of one case, in terms worked out.
  double work() const;

private:
  explicit Sieve(fast::Program program) : program_(std::move(program)) {}

  fast::Program program_;
};

}  // namespace adjutant::proof
