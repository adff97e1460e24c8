#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "engines/fast/formula.hpp"

namespace adjutant::fast {

/// Translates nodes as the evaluator walks them, but down every branch.
class Walker {
public:
  using Locals = std::vector<Formula>;

  explicit Walker(Wires& wires) : wires_(wires) {}

  /// Every rule without parameters that `rule` can read is already among `names`.
  Formula walk(const Node& node, const Rule& rule, Locals& locals);
  /// The value of a rule's body, given its arguments.
  Formula work_out(const Rule& rule, Locals arguments = {});

  /// Those that are given, by place in Graph::inputs.
  std::unordered_map<std::size_t, Formula> inputs;
  std::unordered_map<const Rule*, Formula> names;
  /// The names that are given, and not worked out.
  std::unordered_set<const Rule*> given;

private:
  Formula dispatch(const Node& node, const Rule& rule, Locals& locals);
  std::vector<Formula> walk_all(const Node& node, const Rule& rule, Locals& locals);
  Formula call(const Rule& callee, std::vector<Formula> arguments);
  Formula choice(const Node& node, const Rule& rule, Locals& locals);
  Formula connective(const Node& node, const Rule& rule, Locals& locals);
  Formula each(const Node& node, const Rule& rule, Locals& locals);
  /// Where one of them may be a fault.
  Wire doubt_among(const std::vector<Formula>& formulas);

  Wires& wires_;
  std::map<std::pair<const Rule*, std::vector<Wire>>, Formula> calls_;
};

}  // namespace adjutant::fast
