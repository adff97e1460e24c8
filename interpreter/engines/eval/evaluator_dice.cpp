// The evaluator's dice and procedures: all that gives a throw its identity.

#include <fmt/format.h>

#include "analysis/graph/functions.hpp"
#include "base/source/hash.hpp"
#include "base/source/limits.hpp"
#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "engines/eval/evaluator.hpp"

namespace adjutant {
namespace {

Value unthrown(const Frame& frame) {
  return Value::needing(frame.owner->name);
}

Value out_of_range(const Node& node, const Frame& frame, std::string message) {
  return fault_in(*frame.rule, Diagnostic(Code::range, std::move(message)).at(node.span));
}

Value states_in(const Frame& frame) {
  std::vector<Value> states;
  for (const auto& state : frame.rule->procedure->states) states.push_back(frame.slots[state.slot]);
  return Value::of(std::move(states));
}

[[noreturn]] void refuse_endless(const Rule& rule, const Value& before, const Value& after) {
  std::vector<std::string> changing;
  for (std::size_t i = 0; i < after.items().size(); ++i) {
    if (before.items()[i] != after.items()[i])
      changing.push_back(fmt::format("`{}`", rule.procedure->states[i].name));
  }
  const std::string state =
      changing.empty() ? "its state no longer changes" : listed(changing) + " still changing";
  refuse(Diagnostic(Code::limit, fmt::format("`{}` has not stopped after {} rounds, {}{}.", rule.name,
                                             limits::rounds, changing.empty() ? "and " : "with ", state))
             .at(rule.procedure->until->span, "this never came true")
             .about(rule.name));
}

}  // namespace

Value Evaluator::walk_item(const Node& node, Frame& frame, std::uint64_t site, std::size_t item) {
  if (!node.throws) return walk(node, frame);
  const Scoped path(frame.path, mix(mix(frame.path, site), item));
  return walk(node, frame);
}

Evaluator::Remembered Evaluator::thrown_afresh(Frame& frame) {
  Afresh afresh{++afresh_count_, frame.path};
  const Scoped inside(afresh_, &afresh);
  return work_out(frame);
}

Evaluator::Remembered Evaluator::thrown_once(Frame& frame) {
  const Rule* name = frame.rule->copy_of;
  if (const auto known = afresh_->names.find(name); known != afresh_->names.end()) return known->second;
  frame.path = afresh_->path;
  Remembered thrown = work_out(frame);
  return afresh_->names[name] = std::move(thrown);
}

Value Evaluator::throw_die(const Node& node, Frame& frame) {
  Throw die{.identity = mix(frame.path, node.site),
            .sides = node.index,
            .node = &node,
            .rule = frame.rule,
            .owner = frame.owner};
  Value faces;
  if (!node.operands.empty()) {
    faces = walk(*node.operands[0], frame).as_dice();
    if (!faces.is_known()) return faces;
    if (faces.items().empty()) return out_of_range(node, frame, "This die has no faces.");
    die.faces = &faces.items();
    die.sides = faces.items().size();
  }
  const auto picked = aids_.thrower != nullptr ? aids_.thrower->pick(die) : std::nullopt;
  if (!picked) return unthrown(frame);
  Value face = die.faces != nullptr ? (*die.faces)[*picked] : Value(Number(*picked + 1));
  if (step_ != nullptr && has_room_in_trace()) step_->throws.emplace_back(&node, face);
  return face;
}

Value Evaluator::throw_dice(const Node& node, Frame& frame) {
  Value count = checked_count(*frame.rule, node, walk(*node.operands[0], frame), "dice");
  if (count.is_unknown() && aids_.thrower == nullptr) return Value::unknown_for(count, unthrown(frame));
  if (!count.is_known()) return count;
  std::vector<Value> dice;
  Obstacle obstacle;
  for (std::size_t i = 0; i < count.index(); ++i) {
    dice.push_back(walk_item(*node.operands[1], frame, node.site, i));
    obstacle.pass(dice.back());
  }
  return obstacle ? obstacle.value() : Value::pool(std::move(dice));
}

Value Evaluator::draw(const Node& node, Frame& frame) {
  const Value count = checked_count(*frame.rule, node, walk(*node.operands[0], frame), "items drawn");
  const Value source = walk(*node.operands[1], frame).as_dice();
  Obstacle obstacle;
  obstacle.pass(count);
  obstacle.pass(source);
  if (obstacle) return obstacle.value();

  std::vector<Value> deck = source.items();
  spend(deck.size(), node, frame);
  if (count.index() > deck.size()) {
    return out_of_range(
        node, frame, fmt::format("I cannot draw {} from {}.", count.index(), counted(deck.size(), "item")));
  }
  std::vector<Value> hand;
  for (std::size_t i = 0; i < count.index(); ++i) {
    const Throw card{.identity = mix(mix(frame.path, node.site), i),
                     .sides = deck.size(),
                     .faces = &deck,
                     .node = &node,
                     .rule = frame.rule,
                     .owner = frame.owner};
    const auto picked = aids_.thrower != nullptr ? aids_.thrower->pick(card) : std::nullopt;
    if (!picked) return unthrown(frame);
    std::swap(deck[*picked], deck.back());
    hand.push_back(std::move(deck.back()));
    deck.pop_back();
    obstacle.pass(hand.back());
    if (step_ != nullptr && has_room_in_trace()) step_->throws.emplace_back(&node, hand.back());
  }
  return obstacle ? obstacle.value() : Value::pool(std::move(hand));
}

Value Evaluator::run_procedure(Frame& frame) {
  const Procedure& procedure = *frame.rule->procedure;
  for (const auto& state : procedure.states) {
    frame.slots[state.slot] = walk(*state.start, frame);
    if (frame.slots[state.slot].is_fault()) return frame.slots[state.slot];
  }
  const std::uint64_t site = frame.rule->body->site;
  Value before;
  for (std::size_t round = 0;; ++round) {
    Value now = states_in(frame);
    spend(procedure.states.size(), *procedure.until, frame);
    if (is_recording(*frame.rule) && has_room_in_trace()) step_->rounds.push_back(now);
    Value stops = walk_item(*procedure.until, frame, site, round);
    if (!stops.is_no()) return stops.is_yes() ? now : stops;
    if (round == limits::rounds) refuse_endless(*frame.rule, before, now);

    for (const auto& let : procedure.lets) frame.slots[let.slot] = walk_item(*let.value, frame, site, round);
    std::vector<Value> next;
    for (const auto& state : procedure.states) {
      next.push_back(state.next != nullptr ? walk_item(*state.next, frame, site, round)
                                           : frame.slots[state.slot]);
      if (next.back().is_fault()) return next.back();
    }
    for (std::size_t i = 0; i < next.size(); ++i) frame.slots[procedure.states[i].slot] = std::move(next[i]);
    before = std::move(now);
  }
}

}  // namespace adjutant
