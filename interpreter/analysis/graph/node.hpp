#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/source/source.hpp"
#include "base/values/type.hpp"
#include "base/values/value.hpp"

namespace adjutant {

struct Rule;

/// The built-in operations on values. Each has a row in built_ins.cpp.
enum class Function : std::uint8_t {
  // Of scalars.
  negate,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  absolute,
  round_up,
  round_down,
  round,
  clamp,  // x, low, high
  logical_not,
  less,
  at_most,
  greater,
  at_least,
  between,  // x, low, high, ends included
  rank,
  step,  // member, places
  // Of any two values of one type.
  equal,
  not_equal,
  // Of one list or pool, and then of any numbers. `min(a, b)` is `min([a, b])`.
  count,
  sum,
  average,
  any,
  all,
  min,
  max,
  largest_set,
  as_pool,
  as_list,
  item,
  highest,
  lowest,
  drop_highest,
  drop_lowest,
  nth_highest,
  contains,  // list, x
  join,
  // That make a list.
  whole_range,  // low, high
  repeat,       // n, x
};

enum class Op : std::uint8_t {
  /// `constant`, which is wholly known.
  constant,
  /// `?`. `label` is the declaration that holds it.
  not_given,
  /// Graph::inputs[index]. Its one operand, if it has one, is its default: a constant, a `?`, a call of the
  /// rule that works it out, or a field of that. So it reads nothing of its reader's frame.
  input,
  /// Slot `index` of the rule's frame: a parameter, the item of an `each`, a state or a `let`.
  local,
  /// `rule`, with the operands as arguments, each worked out once. An argument that is a fault is the
  /// result; one that is unknown matters only if it is read. A rule that is not a function is worked out
  /// once for a ruling.
  call,
  /// Condition, then, else.
  choice,
  /// `and` and `or` of any number of operands: see Connective.
  conjunction,
  disjunction,
  /// `function` of the operands.
  apply,
  /// Field `index` of the operand.
  field,
  /// The operands as fields. A fault in one is the result; an unknown stays in its field.
  record,
  /// The operands as items. Unknowns and faults stay in their items.
  list,
  /// Source, condition, result: for each item of a list or pool, put in slot `index`. A condition that is
  /// not known stops the whole; results stay in their items. `any` and `all` get their `where` folded
  /// into the result.
  each,
  /// The operand if it keeps to `type`'s ranges and bounds, else a range fault. `label` says whose they are.
  fit,
  /// One throw: from 1 to `index`, or, with an operand, one item of that list.
  die,
  /// Count, expression: a pool of fresh throws of the expression.
  dice,
  /// Count, list: a pool drawn without putting back.
  draw,
  /// The rule's block, table or procedure. Each stands only as a rule's body, or under a `fit` there.
  block,
  table,
  procedure,
  /// Over all throws of the operand. In a rule that is a `fresh`, and so reads no throw from outside.
  chance,
  mean,
  /// In queries and examples only.
  is_unknown,
};

/// The last bit stands for all the later slots, so a set of them may seem to hold more than it does.
inline std::uint64_t slot_bit(std::size_t slot) {
  return std::uint64_t{1} << (slot < 63 ? slot : 63);
}

/// One typed operation. A node may be the operand of several, if it throws no dice of its own.
struct Node {
  Op op = Op::constant;
  Function function = Function::add;
  /// It throws dice of its own, directly or through a function, so each evaluation is a fresh throw.
  bool throws = false;
  /// Its value depends on dice: its own, or those of a name that it reads.
  bool is_random = false;
  /// How many `chance` and `mean` lie one beneath another, from here down.
  std::uint8_t odds_depth = 0;
  std::uint32_t index = 0;
  /// The longest way down from here, through functions too.
  std::uint32_t height = 1;
  /// Likewise through names, which bounds the stack that any engine needs for it.
  std::uint32_t depth = 1;
  /// The slots that it reads from outside itself: see slot_bit().
  std::uint64_t free_slots = 0;
  /// For a node that throws: its clause and its place in it, so that other errata leave its throws alone.
  std::uint64_t site = 0;
  const Rule* rule = nullptr;
  std::vector<const Node*> operands;
  Type type;
  Span span;
  Value constant;
  std::string label;
};

}  // namespace adjutant
