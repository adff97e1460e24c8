#pragma once

#include <unordered_set>

#include "engines/proof/encoding/encoder.hpp"

namespace adjutant::proof {

/// The slots of one working-out of a rule, for all situations.
struct SymbolicFrame {
  SymbolicFrame(const Rule& of, std::vector<Symbolic> arguments, Lineage dice)
      : rule(&of), blamed(&of.declared()), slots(std::move(arguments)), lineage(dice) {
    slots.resize(of.slot_count);
  }

  std::vector<Symbolic> arguments() const { return {slots.data(), slots.data() + rule->parameters.size()}; }

  const Rule* rule;
  /// Whose its faults are. A `with` or `fresh` is part of the rule that it stands in.
  const Rule* blamed;
  std::vector<Symbolic> slots;
  Lineage lineage;
  /// Its dice are told apart by where they are written, and not just by their order.
  bool minds_sites = true;
};

class ThrowScript;

/// Walks the nodes of one rule, and of the functions that it calls. The names that it reads are encoded
/// already. Dice are in dice.hpp, and procedures in procedures.hpp.
class BodyEncoder {
public:
  explicit BodyEncoder(Encoder& of)
      : encoder(of), terms(of.theory().terms), lineages(of.theory().lineages), first_term_(terms.size()) {}

  /// It is called once.
  Encoding encode(const Rule& rule, std::vector<Symbolic> parameters);
  /// Throws TooLarge past the limits.
  Symbolic walk(const Node& node, SymbolicFrame& frame);
  /// For a value that matters only through what is then read of it, so that it is not a decider itself.
  Symbolic walk_to_hand_on(const Node& node, SymbolicFrame& frame);
  /// Makes it a decider, unless it is loose.
  void note(const Symbolic& value);

  /// Each time that a node throws, it gets another.
  Lineage lineage_at(const Node& node, const SymbolicFrame& frame);
  /// Of a call that is not followed in detail.
  Lineage lineage_of_result(const Rule& rule, const std::vector<Symbolic>& arguments, Lineage lineage);

  Encoder& encoder;
  Terms& terms;
  Lineages& lineages;
  /// If set, it stands in for the dice.
  ThrowScript* script = nullptr;

private:
  /// One call of `fresh`, and the names that were thrown anew for it.
  struct Afresh {
    Lineage lineage;
    ThrowScript* script = nullptr;
    std::unordered_map<const Rule*, Remembered> names;
  };

  Symbolic dispatch(const Node& node, SymbolicFrame& frame);
  std::vector<Symbolic> walk_operands(const Node& node, SymbolicFrame& frame);
  Symbolic input(const Node& node, SymbolicFrame& frame);
  Symbolic choice(const Node& node, SymbolicFrame& frame);
  Symbolic gather(const Node& node, SymbolicFrame& frame);
  Symbolic fit(const Node& node, SymbolicFrame& frame);
  Symbolic decide(SymbolicFrame& frame);
  Symbolic call(const Node& node, SymbolicFrame& frame);
  Symbolic apply(const Node& node, SymbolicFrame& frame);
  Symbolic expectation(const Node& node, SymbolicFrame& frame);
  Symbolic named(const Rule& rule);
  Symbolic called(SymbolicFrame frame);
  Symbolic thrown_once(SymbolicFrame frame);
  Remembered work_out(SymbolicFrame& frame);
  Symbolic recalled(const Remembered& result);
  Symbolic abridged(const Rule& rule, const std::vector<Symbolic>& arguments, Lineage lineage,
                    const Encoding* whole);

  Encoding encoding_;
  std::size_t first_term_;
  std::size_t nodes_ = 0;
  Afresh* afresh_ = nullptr;
  std::unordered_set<std::uint64_t> paths_;
};

}  // namespace adjutant::proof
