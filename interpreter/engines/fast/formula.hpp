#pragma once

#include <span>
#include <vector>

#include "analysis/graph/graph.hpp"
#include "base/source/function_ref.hpp"
#include "engines/fast/arithmetic.hpp"

namespace adjutant::fast {

/// A Value that is still to be worked out. Where its status is not 0, the rest of it means nothing.
struct Formula {
  enum class Form : std::uint8_t {
    /// It is never known.
    blank,
    scalar,
    /// A pool of which only the sum is known.
    total,
    /// Of a record or a list. A pool's are in no order.
    items,
  };

  Form form = Form::blank;
  Wire status = unsure;
  Fraction number;
  std::vector<Formula> items;
  /// As an item: whether it is there. A list has a place for each item that it could hold.
  Wire is_there = Wire::one;

  static Formula blank(Wire status) { return {.status = status}; }
  static Formula of(Fraction number, Wire status = Wire::zero) { return {Form::scalar, status, number}; }
  static Formula of(std::vector<Formula> items, Wire status = Wire::zero) {
    return {Form::items, status, {}, std::move(items)};
  }

  bool is(Form other) const { return form == other; }
  /// Of a yes/no, a member or a whole number.
  Wire wire() const { return number.numerator; }
};

/// The most places of a list.
inline constexpr std::size_t most_places = 256;

using Translate = FunctionRef<Formula(const Node&)>;

Formula formula_of(Wires& wires, const Value& value);
/// The status of its items, where a total's are unknown.
Wire status_as_dice(Wires& wires, const Formula& formula);
/// The status of it and of all that it holds.
Wire settled_status(Wires& wires, const Formula& formula);
/// `options[index]`.
Formula pick(Wires& wires, Wire index, std::span<const Formula* const> options);
Formula select(Wires& wires, Wire condition, const Formula& then, const Formula& otherwise);
/// Whether two settled values of a type are equal.
Wire same(Arithmetic& math, const Formula& a, const Formula& b, const Type& type);
/// `and` (`decisive` is no) or `or` (yes) of those that are there.
Formula connect(Wires& wires, std::span<const Formula> truths, bool decisive);

// Each of these mirrors the evaluator, and is unsure wherever it does not.

/// Of an `apply` node.
Formula apply_to(Wires& wires, const Node& node, std::span<const Formula> operands);
Formula fit_to(Wires& wires, const Type& type, Formula formula);
Formula translate_block(Wires& wires, const Rule& rule, Translate translate);
Formula translate_table(Wires& wires, const Rule& rule, Translate translate);

}  // namespace adjutant::fast
