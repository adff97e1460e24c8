#pragma once

#include <unordered_set>

#include "engines/proof/encoding/encoder.hpp"

namespace adjutant::proof {

/// The slots of one working-out of a rule, for all situations.
struct SymbolicFrame {
  SymbolicFrame(const Rule& of, std::vector<Symbolic> arguments, Lineage dice)
      : rule(&of), slots(std::move(arguments)), lineage(dice) {
    slots.resize(of.slot_count);
  }

  std::vector<Symbolic> arguments() const { return {slots.data(), slots.data() + rule->parameters.size()}; }

  const Rule* rule;
  std::vector<Symbolic> slots;
  Lineage lineage;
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
  Symbolic dispatch(const Node& node, SymbolicFrame& frame);
  std::vector<Symbolic> walk_operands(const Node& node, SymbolicFrame& frame);
  Symbolic input(const Node& node, SymbolicFrame& frame);
  Symbolic choice(const Node& node, SymbolicFrame& frame);
  Symbolic gather(const Node& node, SymbolicFrame& frame);
  Symbolic fit(const Node& node, SymbolicFrame& frame);
  Symbolic decide(const Node& node, SymbolicFrame& frame);
  Symbolic call(const Node& node, SymbolicFrame& frame);
  Symbolic called(const Rule& rule, std::vector<Symbolic> arguments, Lineage lineage);
  Symbolic abridged(const Rule& rule, const std::vector<Symbolic>& arguments, Lineage lineage,
                    const Encoding* whole);

  Encoding encoding_;
  std::size_t first_term_;
  std::size_t nodes_ = 0;
  std::unordered_set<std::uint64_t> paths_;
};

}  // namespace adjutant::proof
