#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/graph/depth.hpp"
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

  explicit Frame(const Rule& of, std::span<const Value> arguments = {})
      : rule(&of), slots(of.slot_count), owner(&of) {
    std::copy(arguments.begin(), arguments.end(), slots.begin());
  }
};

class Evaluator;

/// Answers `chance` and `mean`, which belong to a later stage.
class OddsOracle {
public:
  virtual ~OddsOracle() = default;
  /// The value of a `chance` or `mean` node. What no dice reach is left to `asker`, which remembers it.
  virtual Value expectation(const Node& node, const Frame& frame, Evaluator& asker) = 0;
};

/// Each may be left out.
struct EvaluationAids {
  /// Without one, dice are unknown.
  Thrower* thrower = nullptr;
  /// Without one, `chance` and `mean` are refused: see ExactEvaluator.
  OddsOracle* oracle = nullptr;
  Trace* trace = nullptr;
  const Job* job = nullptr;
  /// Whoever wants only the answer is spared the list of defaults that it read.
  bool notes_defaults = true;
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

  /// A field of a known record, which counts as read.
  Value read_field(const Value& record, std::size_t index);
  /// Counts every default inside `value` as read.
  void note_defaults_in(const Value& value);
  const Assumed& assumed() const { return assumed_; }

private:
  struct Remembered {
    Value value;
    std::optional<std::size_t> step;
  };
  struct Call {
    const Rule* rule;
    const Rule* owner;
    /// The `fresh` whose names it reads, or 0.
    std::size_t afresh;
    std::vector<Value> arguments;
    bool operator==(const Call& other) const;
  };
  struct CallHash {
    std::size_t operator()(const Call& call) const;
  };

  /// One call of a `fresh`.
  struct Afresh {
    std::size_t serial;
    std::uint64_t path;
    /// By the rule that each is a copy of.
    std::unordered_map<const Rule*, Remembered> names;
  };

  Value from_the_top(const Node& node, FunctionRef<Value()> work);
  Value walk(const Node& node, Frame& frame);
  Value dispatch(const Node& node, Frame& frame);
  Remembered work_out(Frame& frame);
  const Remembered& named(const Rule& rule);
  Remembered called(const Node& node, const Frame& caller, std::vector<Value> arguments);
  Remembered thrown_once(Frame& frame);
  Remembered thrown_afresh(Frame& frame);
  Value call(const Node& node, Frame& frame);
  Value input(const Node& node, Frame& frame, bool is_read);
  Value left_out(const Node& node, Frame& frame, bool is_read);
  Value connect(const Node& node, Frame& frame);
  Value apply_function(const Node& node, Frame& frame);
  Value field(const Node& node, Frame& frame);
  Value gather(const Node& node, Frame& frame);
  /// `kept`, unless it is null, gets the item behind each result.
  Value each(const Node& node, Frame& frame, std::vector<Deciders::Item>* kept = nullptr);
  Value apply_and_name_items(const Node& node, Frame& frame);
  Value decide(const Node& node, Frame& frame);
  Value run_procedure(Frame& frame);
  Value throw_die(const Node& node, Frame& frame);
  Value throw_dice(const Node& node, Frame& frame);
  Value draw(const Node& node, Frame& frame);
  Value walk_item(const Node& node, Frame& frame, std::uint64_t site, std::size_t item);

  void spend(std::size_t work, const Node& node, const Frame& frame) {
    work_ += work;
    if (work_ > next_look_) look_up_from_work(node, frame);
  }
  void look_up_from_work(const Node& node, const Frame& frame);
  void note_reading(const Node& node, const Remembered& read);
  bool has_room_in_trace();
  /// The oracle may hand back the body of another rule, which must not be taken for the step's own.
  bool is_recording(const Rule& rule) const { return step_ != nullptr && step_->rule == &rule; }

  const Graph& graph_;
  const Situation& situation_;
  EvaluationAids aids_;
  std::unordered_map<const Rule*, Remembered> names_;
  std::unordered_map<Call, Remembered, CallHash> calls_;
  Assumed assumed_;
  DepthGuard guard_;
  Afresh* afresh_ = nullptr;
  std::size_t afresh_count_ = 0;
  std::size_t work_ = 0;
  std::size_t next_look_ = 0;
  std::size_t traced_ = 0;
  /// The step being recorded, and the part of its block or table being worked out.
  Step* step_ = nullptr;
  const Node* part_ = nullptr;
  bool is_in_loop_ = false;
};

}  // namespace adjutant
