#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/source/job.hpp"
#include "engines/eval/evaluator.hpp"

namespace adjutant {

struct Outcome {
  /// Wholly known.
  Value value;
  /// Above 0, and out of Odds::total.
  Integer weight;
};

/// The throws that end in no value.
struct Unresolved {
  /// Of all of them together, out of Odds::total.
  Integer weight;
  Missing missing;
  /// One for each place where some throw runs into a fault.
  Diagnostics faults;
  /// The procedures that some throws never stop.
  std::vector<std::string> never_stops;

  /// Takes in the causes that it does not have yet, and leaves the weight alone.
  void add_causes(const Unresolved& other);
};

/// An assumption about dice that a question reads. Odds count every throw, whether it keeps to this or not.
struct RuledOut {
  const Rule* assumption = nullptr;
  /// Of the throws that break it. Missing where that is too much to work out.
  std::optional<Number> chance;
};

/// Whole weights over one total, since reducing each fraction costs more than finding it.
struct Odds {
  /// Ascending, without impossible ones.
  std::vector<Outcome> outcomes;
  Unresolved unresolved;
  Integer total = 1;
  Assumed assumed;
  std::vector<RuledOut> ruled_out;
  /// About the query itself.
  Diagnostics warnings;
  /// The weights come from floating point, and are good to about 9 digits.
  bool is_approximate = false;

  bool is_resolved() const { return unresolved.weight.is_zero(); }
  Number chance(const Outcome& outcome) const { return {outcome.weight, total}; }
  /// 0 for what cannot come up.
  Integer weight_of(const Value& value) const;
  Number unresolved_chance() const { return {unresolved.weight, total}; }
  /// Only if every throw is resolved and the outcomes are scalars. That of a yes/no is its chance of yes.
  std::optional<Number> mean() const;
};

struct OddsOptions {
  /// A unit of work is about 10 nanoseconds, and the count is the same on every machine.
  static constexpr std::uint64_t usual_budget = 600'000'000;

  bool approx = false;
  /// Past it, the odds are refused with Code::limit.
  std::uint64_t budget = usual_budget;
  /// Its progress is in thousandths of the work that is planned.
  Job job;
  /// If set, the work done is added to it, however the question ends.
  std::uint64_t* meter = nullptr;
};

/// The odds of a query, or of any other rule without parameters. Throws a Refusal past a limit, or
/// Cancelled.
Odds odds_of(const Graph& graph, const Rule& query, const Situation& situation,
             const OddsOptions& options = {});
/// Likewise for a rule with its arguments, but without `ruled_out` or `warnings`.
Odds odds_of_call(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                  const Situation& situation, const OddsOptions& options = {});

/// The value of a `chance` or `mean` node that `asker` has met.
Value expectation_of(const Graph& graph, const Situation& situation, const Node& node, const Frame& frame,
                     Evaluator& asker, const OddsOptions& options);

/// Answers `chance` and `mean` exactly. It borrows the graph and the situation.
class ExactOracle : public OddsOracle {
public:
  ExactOracle(const Graph& graph, const Situation& situation, Job job = {})
      : graph_(graph), situation_(situation), job_(std::move(job)) {}
  Value expectation(const Node& node, const Frame& frame, Evaluator& asker) override;

private:
  const Graph& graph_;
  const Situation& situation_;
  Job job_;
  /// One budget serves all the questions of a ruling.
  std::uint64_t spent_ = 0;
};

/// The evaluator with an oracle of its own, which any rule may need.
class ExactEvaluator : private ExactOracle, public Evaluator {
public:
  ExactEvaluator(const Graph& graph, const Situation& situation, EvaluationAids aids = {})
      : ExactOracle(graph, situation, aids.job != nullptr ? *aids.job : Job()),
        Evaluator(graph, situation, {aids.thrower, this, aids.trace, aids.job}) {}
  ExactEvaluator(const ExactEvaluator&) = delete;
  ExactEvaluator& operator=(const ExactEvaluator&) = delete;
};

/// Whether `roll` can come up as `given`: a scalar, a pool, or the total of a pool. `situation` holds all
/// else that was given. Where the roll depends on what is unknown, or is too large to follow, the answer
/// is no only if its dice could never show that. Of the options, it takes the job and the meter.
bool can_throw(const Graph& graph, const Rule& roll, const Value& given, const Situation& situation,
               OddsOptions options = {});

}  // namespace adjutant
