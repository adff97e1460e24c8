#include "engines/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>

#include "analysis/graph/hidden.hpp"
#include "engines/odds/procedures/rounds.hpp"
#include "engines/odds/question.hpp"
#include "engines/odds/ruled_out.hpp"

namespace adjutant {
namespace odds {
namespace {

/// In proportion to `chance`, with all of its digits.
Integer whole_weight(double chance) {
  constexpr int digits = 53;
  constexpr int least_exponent = -110;
  int exponent = 0;
  const double fraction = std::frexp(chance, &exponent);
  return Integer(static_cast<std::int64_t>(std::ldexp(fraction, digits))) *
         power(2, static_cast<std::size_t>(std::max(0, exponent - least_exponent)));
}

void add_names(std::vector<std::string>& names, const std::vector<std::string>& more) {
  for (const std::string& name : more) {
    if (!ranges::contains(names, name)) names.push_back(name);
  }
}

Unresolved causes_in(const Value& obstacle) {
  if (obstacle.is_fault()) return {.faults = {obstacle.fault().finding}};
  Missing missing = obstacle.missing();
  Unresolved causes{.missing = {.not_given = std::move(missing.not_given)}};
  for (const std::string& name : missing.needs) {
    if (name.starts_with(endless_mark)) {
      causes.never_stops.push_back(name.substr(endless_mark.size()));
    } else {
      causes.missing.needs.push_back(name);
    }
  }
  return causes;
}

/// Equal records may have come from different defaults.
void sort_and_merge(std::vector<Outcome>& outcomes) {
  const auto by_value = [](const Outcome& a, const Outcome& b) { return a.value < b.value; };
  if (!std::is_sorted(outcomes.begin(), outcomes.end(), by_value))
    std::sort(outcomes.begin(), outcomes.end(), by_value);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (kept > 0 && outcomes[kept - 1].value == outcomes[i].value) {
      outcomes[kept - 1].weight += outcomes[i].weight;
    } else if (kept++ != i) {
      outcomes[kept - 1] = std::move(outcomes[i]);
    }
  }
  outcomes.resize(kept);
}

/// Whether outcomes that are almost too rare to follow still weigh on the mean, so that those left out may
/// too.
bool has_heavy_tail(const Odds& odds) {
  constexpr double rare = 1e-13;
  constexpr double tolerance = 1e-9;
  double all = 0;
  double tail = 0;
  for (const Outcome& outcome : odds.outcomes) {
    const double chance = approximate_ratio(outcome.weight, odds.total);
    const double share = chance * std::abs(outcome.value.number().approximately());
    all += share;
    if (chance < rare) tail += share;
  }
  return !(tail <= tolerance * (1 + all)) || std::isinf(all);
}

Value obstacle_to(const Unresolved& unresolved) {
  if (!unresolved.faults.empty()) return Value::fault(unresolved.faults.front());
  Obstacle obstacle;
  for (const std::string& name : unresolved.missing.needs) obstacle.pass(Value::needing(name));
  for (const std::string& name : unresolved.missing.not_given) obstacle.pass(Value::not_given(name));
  for (const std::string& name : unresolved.never_stops) obstacle.pass(Value::needing(name));
  return obstacle.value();
}

}  // namespace

Odds Question::odds_of(Variable* variable) {
  builder.root().close({variable});
  // Nothing more is worked out, so the weights are free to take.
  const auto found = std::const_pointer_cast<Distribution>(builder.root().odds());
  Odds odds{.total = engine.is_approximate() ? 0 : found->total, .is_approximate = engine.is_approximate()};
  odds.outcomes.reserve(found->size());
  for (std::size_t i = 0; i < found->size(); ++i) {
    Integer weight =
        odds.is_approximate ? whole_weight(found->weights[i].real()) : std::move(found->weights[i].whole());
    if (odds.is_approximate) odds.total += weight;
    Value value = engine.atoms.value(found->cells[i]);
    if (!is_small(found->cells[i])) {
      engine.evaluator.note_defaults_in(value);
      value = settled(value);
    }
    if (value.is_known()) {
      odds.outcomes.push_back({std::move(value), std::move(weight)});
    } else {
      odds.unresolved.weight += weight;
      odds.unresolved.add_causes(causes_in(value));
    }
  }
  sort_and_merge(odds.outcomes);
  odds.assumed = own_evaluator.assumed();
  return odds;
}

}  // namespace odds

void Unresolved::add_causes(const Unresolved& other) {
  odds::add_names(missing.needs, other.missing.needs);
  odds::add_names(missing.not_given, other.missing.not_given);
  odds::add_names(never_stops, other.never_stops);
  for (const Diagnostic& fault : other.faults) {
    const auto is_same_place = [&](const Diagnostic& known) {
      return known.code == fault.code && known.name == fault.name &&
             known.place.span.begin == fault.place.span.begin;
    };
    if (!ranges::any_of(faults, is_same_place)) faults.push_back(fault);
  }
}

Integer Odds::weight_of(const Value& value) const {
  const auto found = std::partition_point(outcomes.begin(), outcomes.end(),
                                          [&](const Outcome& outcome) { return outcome.value < value; });
  return found != outcomes.end() && found->value == value ? found->weight : 0;
}

std::optional<Number> Odds::mean() const {
  if (!is_resolved() || !outcomes.front().value.is_scalar()) return std::nullopt;
  if (is_approximate && odds::has_heavy_tail(*this)) return std::nullopt;
  Integer whole;
  Number rest;
  for (const Outcome& outcome : outcomes) {
    const Number& number = outcome.value.number();
    if (number.is_whole()) {
      add_product(whole, number.numerator(), outcome.weight);
    } else {
      rest = rest + number * outcome.weight;
    }
  }
  return (rest + whole) / total;
}

Odds odds_of(const Graph& graph, const Rule& query, const Situation& situation, const OddsOptions& options) {
  Odds odds = odds_of_call(graph, query, {}, situation, options);
  odds.ruled_out = odds::throws_ruled_out(graph, query, situation, options);
  odds.warnings = hidden_facts(graph, query);
  return odds;
}

Odds odds_of_call(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                  const Situation& situation, const OddsOptions& options) {
  return with_room_for(*rule.body, [&] {
    odds::Question question(graph, situation, options, {&rule, rule.body->span});
    return question.odds_of(question.unfolder.unfold(rule, arguments));
  });
}

Value ExactOracle::expectation(const Node& node, const Frame& frame, Evaluator& asker) {
  const OddsOptions options{.budget = OddsOptions::usual_budget - std::min(spent_, OddsOptions::usual_budget),
                            .job = job_,
                            .meter = &spent_};
  return expectation_of(graph_, situation_, node, frame, asker, options);
}

Value expectation_of(const Graph& graph, const Situation& situation, const Node& node, const Frame& frame,
                     Evaluator& asker, const OddsOptions& options) {
  odds::Question question(graph, situation, options, {frame.rule, node.span}, &asker);
  const Odds found = question.odds_of(question.unfolder.unfold(*node.operands[0], frame));
  const std::optional<Number> mean = found.mean();
  return mean ? Value(*mean) : odds::obstacle_to(found.unresolved);
}

}  // namespace adjutant
