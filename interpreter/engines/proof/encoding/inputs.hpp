#pragma once

#include <optional>
#include <unordered_map>

#include "engines/proof/encoding/encoding.hpp"

namespace adjutant::proof {

/// The facts and options of one version of the rules, each by its place in Graph::inputs.
class Inputs {
public:
  explicit Inputs(Encoder& encoder) : encoder_(encoder) {}

  /// It is neither given nor an option that keeps its setting.
  bool ranges_freely(std::size_t place) const;
  /// What it is where it is given.
  const Symbolic& value(std::size_t place);
  /// Where it is not given. That is never, unless its default can do what no given value can: end in a
  /// fault, differ between versions, or follow a `with`.
  Term is_left_out(std::size_t place);
  /// That the lead's inputs are values which this version takes.
  TermList conditions();

private:
  bool is_given(std::size_t place) const;
  /// Its place in the lead, if it ranges freely there.
  std::optional<std::size_t> in_lead(std::size_t place) const;

  Encoder& encoder_;
  std::unordered_map<std::size_t, Symbolic> values_;
  std::unordered_map<std::size_t, Term> left_out_;
  TermList conditions_;
};

}  // namespace adjutant::proof
