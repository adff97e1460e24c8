#pragma once

// The one table of the language's functions and operators. Typing, the evaluator, the odds, the words of a
// sheet, completion and the manual all read it.

#include <span>
#include <string_view>

#include "analysis/graph/graph.hpp"

namespace adjutant {

/// What a function takes and gives. compile/built_ins.cpp holds calls to each of these.
enum class Signature : std::uint8_t {
  /// It has no name: the compiler makes it from a sign, or for a conversion.
  none,
  number_to_number,
  /// Whole, unless it has a measure.
  number_to_rounded,
  numbers_to_number,
  ordered_values_to_one,
  /// Several ordered values, or one list of them, to one.
  values_or_list_to_one,
  member_to_whole,
  member_and_whole_to_member,
  list_to_whole,
  numbers_to_total,
  numbers_to_fraction,
  truths_to_truth,
  list_and_whole_to_item,
  sorted_and_whole_to_item,
  sorted_and_whole_to_pool,
  lists_to_list,
  whole_and_value_to_list,
  // These are not applied to values, and so have nodes of their own.
  die,
  dice,
  draw,
  fresh,
  chance,
  mean,
  is_unknown,
};

/// How much of its operands a function must know.
enum class Needs : std::uint8_t {
  all,
  /// All, and it compares records whole, which reads every field.
  all_fields,
  /// Each item, but not what is inside it.
  items,
  /// The list, but it looks past unknown items.
  list,
  /// Each operand, but not what is inside it.
  operands,
};

/// When known operands can give a fault.
enum class Faults : std::uint8_t { never, if_second_is_zero, if_second_is_negative, sometimes };

struct Application;

struct BuiltIn {
  /// Null for what is not applied to values.
  Value (*meaning)(const Application&) = nullptr;
  Function function = Function::add;
  Needs needs = Needs::all;
  Faults faults = Faults::never;
  Signature signature = Signature::none;
  /// How it is called: `clamp(x, low, high)`. An argument after `=` may be left out; `…` is any number.
  std::string_view usage;
  /// A call in words, with `#1` for its first argument; then the same for two arguments, where that differs.
  std::string_view words;
  std::string_view words_for_two;
  /// One sentence.
  std::string_view help;

  std::string_view name() const { return usage.substr(0, usage.find('(')); }
  bool takes(std::size_t arguments) const;
  /// Empty for more than two arguments of `min` or `max`, which are listed.
  std::string_view words_for(std::size_t arguments) const;
};

/// Those that have names, in the manual's order.
std::span<const BuiltIn> built_ins();
/// By folded name. Null if there is none.
const BuiltIn* find_built_in(std::string_view name);
const BuiltIn& built_in_for(Function function);

/// One `apply` node with its operands, which are as well known as it needs.
struct Application {
  const Rule& rule;
  const Node& node;
  std::span<const Value> operands;

  const Number& operator[](std::size_t i) const { return operands[i].number(); }
  const std::vector<Value>& items(std::size_t i = 0) const { return operands[i].items(); }
  std::string text(std::size_t i) const;
  Value sized(Number result) const;
  Value out_of_range(std::string message, std::string hint = {}) const;
};

}  // namespace adjutant
