#include "engines/proof/encoding/invariants.hpp"

#include <set>

namespace adjutant::proof {
namespace {

using Against = Invariant::Against;
using Path = std::vector<std::size_t>;

constexpr std::size_t most_landmarks = 16;
constexpr std::size_t most_members = 24;
constexpr double share_of_effort = 0.1;
constexpr double share_for_one = 0.02;

const Symbolic& at(const Symbolic& record, const Path& path) {
  const Symbolic* symbol = &record;
  for (const std::size_t place : path) symbol = &symbol->field(place);
  return *symbol;
}

Symbolic yardstick(const Invariant& invariant, const Round& round) {
  if (invariant.against == Against::nothing) return scalar(zero);
  return invariant.against == Against::start ? at(round.start, invariant.path)
                                             : round.parameters[invariant.parameter];
}

Term is_true(Terms& terms, const Invariant& invariant, const Round& round, const Symbolic& state) {
  const Symbolic other = yardstick(invariant, round);
  TermList known{is_known(terms, other.status), is_known(terms, state.status)};
  const Symbolic* symbol = &state;
  for (const std::size_t place : invariant.path) {
    symbol = &symbol->field(place);
    known.push_back(is_known(terms, symbol->status));
  }
  const Term holds = terms.among(terms.subtract(symbol->value, other.value), invariant.keys);
  return terms.choice(terms.all(std::move(known)), holds, yes);
}

/// The numbers that a state is likely to stop at.
std::set<Number> landmarks_in(const Rule& rule) {
  std::set<Number> landmarks{0, 1};
  const auto add = [&](const std::optional<Number>& number) {
    if (number && landmarks.size() < most_landmarks) landmarks.insert(*number);
  };
  for_each_node(rule, [&](const Node& node) {
    if (node.op == Op::constant && node.type.is(Shape::number)) add(node.constant.number());
    if (node.op == Op::die) add(Number(node.index));
  });
  return landmarks;
}

void add_guesses(const Rule& rule, const Type& type, const Path& path, const std::set<Number>& landmarks,
                 std::vector<Invariant>& guesses) {
  const auto add_both_ways = [&](Against against, std::size_t parameter, const Number& offset) {
    for (const KeySet& keys : {from(offset), up_to(offset)})
      guesses.push_back({path, against, parameter, keys});
  };
  if (type.is(Shape::record)) {
    for (std::size_t i = 0; i < type.record->fields.size(); ++i) {
      Path deeper = path;
      deeper.push_back(i);
      add_guesses(rule, type.record->fields[i].type, deeper, landmarks, guesses);
    }
    return;
  }
  add_both_ways(Against::start, 0, 0);
  for (std::size_t i = 0; type.is(Shape::kind) && i < std::min(type.kind->members.size(), most_members); ++i)
    guesses.push_back({.path = path, .keys = KeySet::all() - KeySet::only(i)});
  if (type.is(Shape::kind) || type.is(Shape::yes_no)) return;
  for (const Number& landmark : landmarks) add_both_ways(Against::nothing, 0, landmark);
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    if (rule.parameters[i].type.is(Shape::number)) add_both_ways(Against::parameter, i, 0);
  }
}

}  // namespace

Term are_true(Terms& terms, const std::vector<Invariant>& invariants, const Round& round,
              const Symbolic& state) {
  TermList truths;
  truths.reserve(invariants.size());
  for (const Invariant& invariant : invariants) truths.push_back(is_true(terms, invariant, round, state));
  return terms.all(std::move(truths));
}

Bounds bounds_from(const Terms& terms, const std::vector<Invariant>& invariants, const Round& round,
                   const Path& path) {
  Bounds bounds{std::nullopt, std::nullopt, 0};
  for (const Invariant& invariant : invariants) {
    const Symbolic other = yardstick(invariant, round);
    if (invariant.path != path || other.status.unknown != no) continue;
    const std::vector<Interval>& runs = invariant.keys.intervals();
    bounds = both(bounds, terms.bounds(other.value) + Bounds{runs.front().low, runs.back().high});
  }
  return bounds;
}

std::vector<Invariant> find_invariants(Terms& terms, Prover& prover, const Rule& rule, const Round& round) {
  std::vector<Invariant> guesses;
  add_guesses(rule, rule.type, {}, landmarks_in(rule), guesses);
  prover.start_afresh();
  for (const Symbolic* state : {&round.start, &round.after}) {
    while (true) {
      const Term is_reached =
          state == &round.start
              ? yes
              : terms.both(are_true(terms, guesses, round, round.before), is_no(terms, round.stops));
      const Answer answer =
          prover.find(terms.unless(is_reached, are_true(terms, guesses, round, *state)), share_of_effort);
      if (answer == Answer::none) break;
      if (answer == Answer::undecided) {
        // One guess that is too hard need not cost the others.
        const auto is_doubtful = [&](const Invariant& guess) {
          return prover.find(terms.unless(is_reached, is_true(terms, guess, round, *state)), share_for_one) !=
                 Answer::none;
        };
        if (std::erase_if(guesses, is_doubtful) == 0) break;
        continue;
      }
      std::erase_if(guesses, [&](const Invariant& guess) {
        return !prover.is_true(is_true(terms, guess, round, *state));
      });
    }
  }
  return guesses;
}

}  // namespace adjutant::proof
