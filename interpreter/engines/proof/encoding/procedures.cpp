// A procedure is not unrolled. Unless it stops at once, its last round starts from some state that keeps to
// its invariants and does not stop it, so its result and its faults are those of one round from any such
// state. Values of the variables that fit no last round make the result unknown, which no finding hangs on.

#include "engines/proof/encoding/procedures.hpp"

namespace adjutant::proof {
namespace {

constexpr double share_for_invariants = 0.05;

/// As a record, whose status is the first fault among them.
Symbolic states_of(Terms& terms, std::vector<Symbolic> states) {
  std::vector<Status> faults;
  for (Symbolic& state : states) {
    faults.push_back({no, state.status.fault, state.status.cause});
    state.status = {state.status.unknown};
  }
  return then(terms, obstacle(terms, faults), record_of(states));
}

Symbolic any_state(BodyEncoder& body, const Type& type, std::vector<std::size_t>& path, const Round& round,
                   const std::vector<Invariant>& invariants, Lineage lineage) {
  if (type.is(Shape::record)) {
    std::vector<Symbolic> fields;
    for (path.push_back(0); path.back() < type.record->fields.size(); ++path.back())
      fields.push_back(any_state(body, type.record->fields[path.back()].type, path, round, invariants,
                                 lineage.along(path.back())));
    path.pop_back();
    return record_of(fields);
  }
  if (!type.is(Shape::number) || (type.range && type.range->step))
    return body.lineages.any_value(type, lineage);
  Bounds bounds{std::nullopt, std::nullopt, type.is_whole ? 1 : 0};
  if (type.range) bounds = both(bounds, {type.range->low, type.range->high});
  const Bounds closer = both(bounds, bounds_from(body.terms, invariants, round, path));
  return scalar(body.lineages.variable(lineage, 0, closer.keys().empty() ? bounds : closer));
}

Symbolic stops_at(BodyEncoder& body, const Symbolic& state, SymbolicFrame& frame) {
  const Procedure& procedure = *frame.rule->procedure;
  for (std::size_t i = 0; i < procedure.states.size(); ++i)
    frame.slots[procedure.states[i].slot] = state.field(i);
  return body.walk(*procedure.until, frame);
}

Round any_round(BodyEncoder& body, SymbolicFrame& frame, const std::vector<Invariant>& invariants) {
  const Rule& rule = *frame.rule;
  const Procedure& procedure = *rule.procedure;
  Round round{.parameters = frame.arguments()};
  std::vector<Symbolic> states;
  for (const auto& state : procedure.states)
    states.push_back(frame.slots[state.slot] = body.walk(*state.start, frame));
  round.start = states_of(body.terms, states);

  for (std::size_t i = 0; i < states.size(); ++i) {
    std::vector<std::size_t> path{i};
    states[i] = procedure.states[i].next == nullptr ? round.start.field(i)
                                                    : any_state(body, rule.type.record->fields[i].type, path,
                                                                round, invariants, frame.lineage.along(i));
  }
  round.before = record_of(states);
  round.stops = stops_at(body, round.before, frame);

  for (const auto& let : procedure.lets) frame.slots[let.slot] = body.walk(*let.value, frame);
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (procedure.states[i].next != nullptr) states[i] = body.walk(*procedure.states[i].next, frame);
  }
  round.after = states_of(body.terms, std::move(states));
  return round;
}

const std::vector<Invariant>& invariants_of(Encoder& encoder, const Rule& procedure) {
  Theory& theory = encoder.theory();
  const std::uint64_t fingerprint = encoder.fingerprints().of(procedure);
  if (const auto known = theory.invariants.find(fingerprint); known != theory.invariants.end())
    return known->second;
  // They are found once for every question that follows, so they do not live on the first one's ration.
  const Meter::Ration ration(theory.meter, theory.meter.left_of_run() * share_for_invariants);
  BodyEncoder body(encoder);
  SymbolicFrame frame(procedure, encoder.any_parameters(procedure), {fingerprint});
  std::vector<Invariant> found =
      find_invariants(theory.terms, theory.side_prover, procedure, any_round(body, frame, {}));
  return theory.invariants[fingerprint] = std::move(found);
}

}  // namespace

Symbolic encode_procedure(BodyEncoder& body, SymbolicFrame& frame) {
  Terms& terms = body.terms;
  const Rule& rule = *frame.rule;
  const std::vector<Invariant>& invariants = invariants_of(body.encoder, rule);
  frame.lineage = body.lineage_of_result(rule, frame.arguments(), frame.lineage);
  const Round round = any_round(body, frame, invariants);

  const Term is_possible =
      terms.unless(are_true(terms, invariants, round, round.before), is_yes(terms, round.stops));
  const Symbolic stops_after = stops_at(body, round.after, frame);
  Symbolic result = round.after;
  result.status = {terms.negation(stops_after.value)};
  for (const Status& earlier :
       {stops_after.status, round.after.status, round.stops.status, Status{terms.negation(is_possible)}})
    result.status = then(terms, earlier, result.status);

  const Symbolic stops_at_once = stops_at(body, round.start, frame);
  return then(terms, then(terms, round.start.status, stops_at_once.status),
              choose(terms, stops_at_once.value, {{}, zero, round.start.held}, result));
}

Symbolic workings_of(Encoder& encoder, const Rule& procedure, const std::vector<Symbolic>& parameters) {
  BodyEncoder body(encoder);
  SymbolicFrame frame(procedure, parameters, {hash_text(procedure.name + " round")});
  const Round round = any_round(body, frame, {});
  const Term goes_on = is_no(body.terms, round.stops);
  return record_of({round.start, round.stops, choose(body.terms, goes_on, round.after, round.before)});
}

}  // namespace adjutant::proof
