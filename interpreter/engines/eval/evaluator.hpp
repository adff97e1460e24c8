#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/graph/graph.hpp"
#include "base/source/job.hpp"
#include "engines/eval/situation.hpp"
#include "engines/eval/thrower.hpp"
#include "engines/eval/trace.hpp"

namespace adjutant {

/// The defaults that were read, by place in Graph::inputs.
using Assumed = std::map<std::size_t, Value>;

/// The slots of one working-out of a rule.
struct Frame {
  const Rule* rule = nullptr;
  std::vector<Value> slots;
  /// The calls, items and rounds that led here, for the identity of throws.
  std::uint64_t path = 0;
  /// The nearest rule without parameters: unthrown dice are needed under its name.
  const Rule* owner = nullptr;

  explicit Frame(const Rule& of) : rule(&of), slots(of.slot_count), owner(&of) {}
};

/// Answers `chance` and `mean`, which belong to a later stage.
class OddsOracle {
public:
  virtual ~OddsOracle() = default;
  /// The value of a `chance` or `mean` node. Adds the defaults that it read to `assumed`.
  virtual Value expectation(const Node& node, const Frame& frame, Assumed& assumed) = 0;
};

/// Each may be left out.
struct EvaluationAids {
  /// Without one, dice are unknown.
  Thrower* thrower = nullptr;
  OddsOracle* oracle = nullptr;
  Trace* trace = nullptr;
  const Job* job = nullptr;
};

/// The plain evaluator, which is the judge of every other. One serves one ruling: it remembers each name,
/// and each call that throws no dice. Its methods throw a Refusal past a limit, or Cancelled.
class Evaluator {
public:
  Evaluator(const Graph& graph, const Situation& situation, EvaluationAids aids = {});

  /// The settled value of a query, or of any other rule with its arguments.
  Value ask(const Rule& rule, std::vector<Value> arguments = {});
  /// The value of one node, not settled.
  Value evaluate(const Node& node, Frame& frame);

  const Assumed& assumed() const { return assumed_; }

private:
  struct Remembered {
    Value value;
    std::optional<std::size_t> step;
  };
  struct Call {
    const Rule* rule;
    const Rule* owner;
    std::vector<Value> arguments;
    bool operator==(const Call& other) const;
  };
  struct CallHash {
    std::size_t operator()(const Call& call) const;
  };

  Value without_deep_recursion(FunctionRef<Value()> work);
  Value walk(const Node& node, Frame& frame);
  Value dispatch(const Node& node, Frame& frame);
  Remembered work_out(Frame& frame);
  const Remembered& named(const Rule& rule);
  Remembered called(const Node& node, const Frame& caller, std::vector<Value> arguments);
  Value call(const Node& node, Frame& frame);
  Value input(const Node& node, Frame& frame, bool is_read);
  Value connect(const Node& node, Frame& frame);
  Value apply_function(const Node& node, Frame& frame);
  Value field(const Node& node, Frame& frame);
  Value gather(const Node& node, Frame& frame);
  Value each(const Node& node, Frame& frame);
  Value decide(const Node& node, Frame& frame);
  Value run_procedure(Frame& frame);
  Value throw_die(const Node& node, Frame& frame);
  Value throw_dice(const Node& node, Frame& frame);
  Value draw(const Node& node, Frame& frame);
  Value walk_item(const Node& node, Frame& frame, std::uint64_t site, std::size_t item);

  void spend(std::size_t work, const Node& node, const Frame& frame);
  void note_defaults_in(const Value& value);
  void note_reading(const Node& node, const Remembered& read);
  bool has_room_in_trace();

  const Graph& graph_;
  const Situation& situation_;
  EvaluationAids aids_;
  std::unordered_map<const Rule*, Remembered> names_;
  std::unordered_map<Call, Remembered, CallHash> calls_;
  Assumed assumed_;
  std::size_t depth_ = 0;
  std::size_t work_ = 0;
  std::size_t next_look_ = 0;
  std::size_t traced_ = 0;
  /// The step being recorded, and the part of its block or table being worked out.
  Step* step_ = nullptr;
  const Node* part_ = nullptr;
};

}  // namespace adjutant
