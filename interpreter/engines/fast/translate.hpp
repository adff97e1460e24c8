#pragma once

// The fast path, for a question that is asked in many situations. The graph is translated once into
// straight-line arithmetic on machine words, with calls written out and the parts that read little turned
// into tables. A program gives only answers that are known, and leaves all else to the plain evaluator:
// unknowns, faults, dice, procedures, and numbers too large for a word.

#include <optional>
#include <vector>

#include "engines/eval/evaluator.hpp"
#include "engines/fast/program.hpp"

namespace adjutant::fast {

/// Something whose value is given anew for each run: a scalar, or the total of a pool of numbers.
struct Slot {
  enum class Source : std::uint8_t {
    /// By place in Graph::inputs.
    input,
    /// A roll or another name that is given, by Rule::id.
    rule,
    /// By place in the frame of the roots.
    local,
  };
  Source source = Source::input;
  std::size_t index = 0;
  /// A value that does not keep to it gets no answer.
  Type type;
  /// If it is not empty: the whole numbers that it can be.
  KeySet only;
};

/// What is asked. Its value is a scalar.
struct Root {
  const Rule* rule = nullptr;
  /// One of the rule's nodes, or null for the rule itself.
  const Node* node = nullptr;
};

struct Task {
  std::vector<Slot> slots;
  std::vector<Root> roots;
  /// Gives no answer where the slots break an assumption, or make a given roll one that cannot be thrown.
  bool checks_situation = false;
  /// About how often it will run, which decides how much is worked out beforehand.
  std::uint64_t runs = UINT32_MAX;
  /// For `chance` and `mean` of what no slot can change.
  OddsOracle* oracle = nullptr;
};

/// `fixed` is what is given besides the slots. Nothing comes back if the program would be too large, or
/// could never answer.
std::optional<Program> translate(const Graph& graph, const Situation& fixed, const Task& task);

}  // namespace adjutant::fast
