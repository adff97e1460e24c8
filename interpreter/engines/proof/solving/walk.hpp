#pragma once

#include <optional>

#include "engines/proof/solving/circuit.hpp"

namespace adjutant::proof {

/// A guided random walk, which finds most situations that exist far sooner than the solver can, and proves
/// nothing. It follows a term down along operands that could move it the right way, as far as a variable.
/// See Niemetz, Preiner and Biere, "Propagation based local search for bit-precise reasoning" (2017).
class Walk {
public:
  Walk(const Terms& terms, const Circuit& circuit) : terms_(terms), circuit_(circuit) {}

  /// A change to one variable that may bring a false term nearer to being true.
  std::optional<std::pair<Term, Number>> step_toward(Term truth);
  std::optional<Number> any_value_of(Term variable);

private:
  struct Aim {
    Term term;
    bool is_up;
  };

  std::size_t below(std::size_t count);
  bool can_move(Aim aim) const;
  std::optional<Aim> descend(Aim aim);
  std::optional<Aim> through_choice(const TermData& data, bool is_up);
  std::optional<Number> better_place(Aim aim);
  std::optional<Number> pick(Term variable, const KeySet& keys);

  const Terms& terms_;
  const Circuit& circuit_;
  std::uint64_t state_ = 0;
};

}  // namespace adjutant::proof
