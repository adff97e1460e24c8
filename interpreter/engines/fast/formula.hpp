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
  Term status = unsure;
  Fraction number;
  std::vector<Formula> items;
  /// As an item: whether it is there. A list has a place for each item that it could hold.
  Term is_there = Term::one;

  static Formula blank(Term status) { return {.status = status}; }
  static Formula of(Fraction number, Term status = Term::zero) { return {Form::scalar, status, number}; }
  static Formula of(std::vector<Formula> items, Term status = Term::zero) {
    return {Form::items, status, {}, std::move(items)};
  }

  bool is(Form other) const { return form == other; }
  /// Of a yes/no, a member or a whole number.
  Term term() const { return number.numerator; }
};

/// The most places of a list.
inline constexpr std::size_t most_places = 256;

using Translate = FunctionRef<Formula(const Node&)>;

Formula formula_of(Terms& terms, const Value& value);
/// The status of its items, where a total's are unknown.
Term status_as_dice(Terms& terms, const Formula& formula);
/// The status of it and of all that it holds.
Term settled_status(Terms& terms, const Formula& formula);
/// `options[index]`.
Formula pick(Terms& terms, Term index, std::span<const Formula* const> options);
Formula select(Terms& terms, Term condition, const Formula& then, const Formula& otherwise);
/// Whether two settled values of a type are equal.
Term same(Arithmetic& math, const Formula& a, const Formula& b, const Type& type);
/// `and` (`decisive` is no) or `or` (yes) of those that are there.
Formula connect(Terms& terms, std::span<const Formula> truths, bool decisive);

// Each of these mirrors the evaluator, and is unsure wherever it does not.

/// Of an `apply` node.
Formula apply_to(Terms& terms, const Node& node, std::span<const Formula> operands);
Formula fit_to(Terms& terms, const Type& type, Formula formula);
Formula translate_block(Terms& terms, const Rule& rule, Translate translate);
Formula translate_table(Terms& terms, const Rule& rule, Translate translate);

}  // namespace adjutant::fast
