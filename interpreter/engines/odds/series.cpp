// Work is shared at three levels. Situations of one profile are one case. Cases of one outline have the same
// odds. And each `fresh` inside a case has an outline too, so a volley is worked out once, whoever fires it.

#include "engines/odds/series.hpp"

#include <range/v3/algorithm/any_of.hpp>
#include <unordered_map>

#include "analysis/graph/hidden.hpp"
#include "engines/odds/question.hpp"
#include "engines/odds/sharing/outline.hpp"
#include "engines/odds/sharing/profiles.hpp"

namespace adjutant {
namespace {

/// Past either, all is forgotten.
constexpr std::size_t most_remembered_bytes = 250'000'000;
constexpr std::size_t most_remembered_values = 200'000;

std::size_t bytes_of(const Odds& odds) {
  return 2 * sizeof(Odds) + odds.outcomes.size() * odds::bytes_of_row(12, odds.total.bit_count());
}

struct Outlined {
  /// Null unless every throw has an answer.
  std::shared_ptr<Odds> odds;
  std::optional<Number> mean;
  /// As each series has given them out, with its defaults. The first is `odds` itself.
  std::vector<std::pair<const void*, OddsPtr>> answers;
};

struct OutlineMemory {
  std::unordered_map<std::string, Outlined> by_outline;
  odds::Unfolder::Sizes sizes;
  std::size_t bytes = 0;
  std::size_t times_cleared = 0;
};

/// One situation at work.
class OneCase final : private OddsOracle {
public:
  OneCase(const Graph& graph, const Situation& situation, const OddsOptions& options, OutlineMemory& memory)
      : evaluator(graph, situation, {.oracle = this, .job = &options.job}),
        graph_(graph),
        situation_(situation),
        options_(options),
        memory_(memory),
        plain_oracle_(graph, situation, options.job) {}

  /// Null where the odds cannot be shared.
  Outlined* outlined(const Node& node, const Frame& frame) {
    std::optional<std::string> outline = odds::outline_of(node, frame, situation_, evaluator);
    if (!outline) return nullptr;
    *outline += options_.approx ? '~' : '=';
    if (const auto known = memory_.by_outline.find(*outline); known != memory_.by_outline.end())
      return known->second.odds ? &known->second : nullptr;

    OddsOptions options = options_;
    options.budget -= std::min(spent_, options.budget);
    options.meter = &spent_;
    odds::Question question(graph_, situation_, options, {frame.rule, node.span}, &evaluator);
    question.unfolder.sizes = &memory_.sizes;
    question.unfolder.known_odds = [this](const Rule& rule, const std::vector<Value>& arguments) {
      return odds_of_part(rule, arguments);
    };
    auto found = std::make_shared<Odds>(question.odds_of(question.unfolder.unfold(node, frame)));
    memory_.bytes += outline->size() + bytes_of(*found);
    Outlined& entry = memory_.by_outline[std::move(*outline)];
    if (!entry.odds && found->is_resolved()) entry.odds = std::move(found);
    return entry.odds ? &entry : nullptr;
  }

  Evaluator evaluator;

private:
  const Odds* odds_of_part(const Rule& rule, const std::vector<Value>& arguments) {
    try {
      const Outlined* found = outlined(*rule.body, Frame(rule, arguments));
      return found != nullptr ? found->odds.get() : nullptr;
    } catch (const Refusal&) {
      // It may lie in a branch that no throw takes.
      return nullptr;
    }
  }

  Value expectation(const Node& node, const Frame& frame, Evaluator& asker) override {
    Outlined* found = options_.approx ? nullptr : outlined(*node.operands[0], frame);
    if (found == nullptr) return plain_oracle_.expectation(node, frame, asker);
    if (!found->mean) found->mean = found->odds->mean();
    return *found->mean;
  }

  const Graph& graph_;
  const Situation& situation_;
  const OddsOptions& options_;
  OutlineMemory& memory_;
  ExactOracle plain_oracle_;
  std::uint64_t spent_ = 0;
};

}  // namespace

class OddsSeries::Shared {
public:
  Shared(const Graph& graph, const Rule& query, OddsOptions options, const Shared* twin)
      : graph_(graph),
        query_(query),
        options_(std::move(options)),
        memory_(twin != nullptr ? twin->memory_ : std::make_shared<OutlineMemory>()),
        warnings_(hidden_facts(graph, query)),
        can_share_(
            query.id == Rule::outside_graph &&
            !ranges::any_of(graph.assumptions, [](const Rule* rule) { return rule->body->is_random; })) {
    options_.job.on_progress = nullptr;
  }

  OddsPtr in(const Situation& situation) {
    if (!can_share_) return plainly(situation);
    make_room();
    OddsPtr& odds = by_profile_[profiles_->of(situation)];
    if (!odds) odds = with_room_for(*query_.body, [&] { return by_outline(situation); });
    return odds;
  }

private:
  void make_room() {
    if (memory_->bytes > most_remembered_bytes) *memory_ = {.times_cleared = memory_->times_cleared + 1};
    if (profiles_ && profiles_->size() < most_remembered_values && times_cleared_ == memory_->times_cleared)
      return;
    times_cleared_ = memory_->times_cleared;
    by_profile_.clear();
    profiles_.emplace(graph_, query_);
  }

  OddsPtr plainly(const Situation& situation) const {
    return std::make_shared<const Odds>(odds_of(graph_, query_, situation, options_));
  }

  OddsPtr by_outline(const Situation& situation) {
    OneCase one(graph_, situation, options_, *memory_);
    Outlined* found = one.outlined(*query_.body, Frame(query_));
    memory_->bytes += 100;
    if (found == nullptr) return counted(plainly(situation));
    for (const auto& answer : found->answers) {
      if (answer.first == this && answer.second->assumed == one.evaluator.assumed()) return answer.second;
    }
    const auto odds = found->answers.empty() ? found->odds : std::make_shared<Odds>(*found->odds);
    odds->assumed = one.evaluator.assumed();
    odds->warnings = warnings_;
    return found->answers.emplace_back(this, odds == found->odds ? odds : counted(odds)).second;
  }

  OddsPtr counted(OddsPtr odds) {
    memory_->bytes += bytes_of(*odds);
    return odds;
  }

  const Graph& graph_;
  const Rule& query_;
  OddsOptions options_;
  std::shared_ptr<OutlineMemory> memory_;
  std::size_t times_cleared_ = 0;
  Diagnostics warnings_;
  /// An assumption about dice may read what the query does not.
  bool can_share_;
  std::optional<odds::Profiles> profiles_;
  std::unordered_map<std::u32string, OddsPtr> by_profile_;
};

OddsSeries::OddsSeries(const Graph& graph, const Rule& query, OddsOptions options, const OddsSeries* twin)
    : shared_(std::make_unique<Shared>(graph, query, std::move(options),
                                       twin != nullptr ? twin->shared_.get() : nullptr)) {}
OddsSeries::OddsSeries(OddsSeries&&) noexcept = default;
OddsSeries::~OddsSeries() = default;

OddsPtr OddsSeries::in(const Situation& situation) {
  return shared_->in(situation);
}

}  // namespace adjutant
