// A procedure is not unrolled. Unless it stops at once, its last round starts from some state that keeps to
// its invariants and does not stop it, so its result and its faults are those of one round from any such
// state. Values of the variables that fit no last round make the result unknown, which no finding hangs on.

#include "base/source/scoped.hpp"
#include "engines/proof/encoder.hpp"
#include "engines/proof/items.hpp"
#include "engines/proof/unknowns.hpp"

namespace adjutant::proof {
namespace {

/// As a record, whose status is the first fault among them.
Symbol states_of(Terms& terms, std::vector<Symbol> states) {
  std::vector<Status> faults;
  for (Symbol& state : states) {
    faults.push_back({no, state.status.fault, state.status.cause});
    state.status = {state.status.unknown};
  }
  return then(terms, obstacle(terms, faults), record_of(states));
}

}  // namespace

Symbol Encoder::run_procedure(Frame& frame) {
  const Rule& rule = *frame.rule;
  const std::vector<Invariant>& invariants = invariants_of(rule);
  const std::vector<Symbol> arguments(frame.slots.data(), frame.slots.data() + rule.parameters.size());
  frame.lineage = of_result(rule, arguments, frame.lineage);
  const Round round = any_round(frame, invariants);

  const Term is_possible =
      terms_.unless(are_true(terms_, invariants, round, round.before), is_yes(terms_, round.stops));
  const Symbol stops_after = stops_at(round.after, frame);
  Symbol result = round.after;
  result.status = {terms_.negation(stops_after.value)};
  for (const Status& earlier :
       {stops_after.status, round.after.status, round.stops.status, Status{terms_.negation(is_possible)}})
    result.status = then(terms_, earlier, result.status);

  const Symbol stops_at_once = stops_at(round.start, frame);
  return then(terms_, then(terms_, round.start.status, stops_at_once.status),
              choose(terms_, stops_at_once.value, {{}, zero, round.start.held}, result));
}

Symbol Encoder::stops_at(const Symbol& state, Frame& frame) {
  const Procedure& procedure = *frame.rule->procedure;
  for (std::size_t i = 0; i < procedure.states.size(); ++i)
    frame.slots[procedure.states[i].slot] = state.field(i);
  return walk(*procedure.until, frame);
}

Round Encoder::any_round(Frame& frame, const std::vector<Invariant>& invariants) {
  const Rule& rule = *frame.rule;
  const Procedure& procedure = *rule.procedure;
  Round round{.parameters = {frame.slots.data(), frame.slots.data() + rule.parameters.size()}};
  std::vector<Symbol> states;
  for (const auto& state : procedure.states)
    states.push_back(frame.slots[state.slot] = walk(*state.start, frame));
  round.start = states_of(terms_, states);

  for (std::size_t i = 0; i < states.size(); ++i) {
    std::vector<std::size_t> path{i};
    states[i] = procedure.states[i].next == nullptr ? round.start.field(i)
                                                    : any_state(rule.type.record->fields[i].type, path, round,
                                                                invariants, frame.lineage.along(i));
  }
  round.before = record_of(states);
  round.stops = stops_at(round.before, frame);

  for (const auto& let : procedure.lets) frame.slots[let.slot] = walk(*let.value, frame);
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (procedure.states[i].next != nullptr) states[i] = walk(*procedure.states[i].next, frame);
  }
  round.after = states_of(terms_, std::move(states));
  return round;
}

Symbol Encoder::any_state(const Type& type, std::vector<std::size_t>& path, const Round& round,
                          const std::vector<Invariant>& invariants, Lineage lineage) {
  if (type.is(Shape::record)) {
    std::vector<Symbol> fields;
    for (path.push_back(0); path.back() < type.record->fields.size(); ++path.back())
      fields.push_back(any_state(type.record->fields[path.back()].type, path, round, invariants,
                                 lineage.along(path.back())));
    path.pop_back();
    return record_of(fields);
  }
  if (!type.is(Shape::number) || (type.range && type.range->step)) return any_result(type, lineage);
  Bounds bounds{std::nullopt, std::nullopt, type.is_whole ? 1 : 0};
  if (type.range) bounds = both(bounds, {type.range->low, type.range->high});
  const Bounds closer = both(bounds, bounds_from(terms_, invariants, round, path));
  return scalar(variable(lineage, 0, closer.keys().empty() ? bounds : closer));
}

const std::vector<Invariant>& Encoder::invariants_of(const Rule& procedure) {
  const std::uint64_t fingerprint = fingerprints_.of(procedure);
  if (const auto known = desk_.invariants.find(fingerprint); known != desk_.invariants.end())
    return known->second;
  Encoding untold;
  const Scoped job(job_, Job{&untold});
  Frame frame = frame_for(procedure, any_parameters(procedure), {fingerprint});
  std::vector<Invariant> found = find_invariants(terms_, desk_.side_prover, procedure, any_round(frame, {}));
  return desk_.invariants[fingerprint] = std::move(found);
}

Symbol Encoder::workings_of(const Rule& procedure, const std::vector<Symbol>& parameters) {
  for (const Rule* read : procedure.reads) prepare(*read);
  Encoding untold;
  const Scoped job(job_, Job{&untold});
  Frame frame = frame_for(procedure, parameters, {hash_text(procedure.name + " round")});
  const Round round = any_round(frame, {});
  return record_of(
      {round.start, round.stops, choose(terms_, is_no(terms_, round.stops), round.after, round.before)});
}

}  // namespace adjutant::proof
