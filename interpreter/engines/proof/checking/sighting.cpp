#include "engines/proof/checking/sighting.hpp"

#include <algorithm>

namespace adjutant::proof {
namespace {

constexpr std::uint64_t sample_throws = 12;
constexpr double share_for_sighting = 0.25;

/// Takes what `rule` does, and gives the list of the parts.
Rule probe_of(const Rule& rule, const std::vector<const Node*>& parts) {
  Node list{.op = Op::list, .operands = parts, .type = Type::many(Shape::list, {}), .span = rule.origin.span};
  for (const Node* part : parts) {
    list.throws = list.throws || part->throws;
    list.is_random = list.is_random || part->is_random;
  }
  list.odds_depth = rule.body->odds_depth;
  list.height = rule.body->height;
  list.depth = rule.body->depth;
  Rule probe{.name = rule.name,
             .is_function = true,
             .parameters = rule.parameters,
             .slot_count = rule.slot_count,
             .type = list.type};
  probe.reads = rule.reads;
  probe.origin = rule.origin;
  probe.body = probe.nodes.emplace_back(std::make_unique<const Node>(std::move(list))).get();
  return probe;
}

}  // namespace

Answer look_for(const Sighting& sighting, Inspector& inspector, const Rule& rule, Term lead) {
  const Encoding& encoding = inspector.version.encoder.encode(rule);
  const std::vector<const Node*>& parts = sighting.parts;
  const Rule probe = probe_of(rule, parts);
  const auto shows = [&](const Value& values) {
    return !values.is_known() || sighting.is_seen([&](const Node& part) {
      const auto place = std::find(parts.begin(), parts.end(), &part);
      if (place != parts.end()) return values.items()[static_cast<std::size_t>(place - parts.begin())];
      return part.op == Op::constant ? part.constant : Value::not_given({});
    });
  };
  const auto replay = [&] {
    Meter& meter = inspector.theory.meter;
    Scene scene = inspector.version.scene(rule, encoding.parameters);
    if (!scene.is_possible(meter)) return inspector.version.if_impossible();
    scene.stand_in = &probe;
    for (std::uint64_t seed = 0; seed < (probe.body->is_random ? sample_throws : 1); ++seed) {
      SeededThrower thrower(seed);
      if (shows(scene.evaluate(meter, {.thrower = &thrower}))) return Replay::shown;
    }
    if (!probe.body->is_random) return Replay::refuted;
    const Odds odds = scene.odds(meter, share_for_sighting);
    const bool is_seen =
        !odds.is_resolved() || std::any_of(odds.outcomes.begin(), odds.outcomes.end(),
                                           [&](const Outcome& outcome) { return shows(outcome.value); });
    return is_seen ? Replay::shown : Replay::refuted;
  };
  const auto deciders = [&] {
    // The parts may tell apart what the rule's value does not.
    TermList found;
    inspector.version.add_deciders(rule, {.parameters = encoding.parameters, .is_whole = false}, found);
    return found;
  };
  return Search(inspector.theory, lead, deciders, replay).find(yes, share_for_sighting);
}

}  // namespace adjutant::proof
