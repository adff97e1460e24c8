#pragma once

#include <optional>
#include <vector>

#include "analysis/graph/graph.hpp"

namespace adjutant {

struct ClauseTrace {
  enum class State : std::uint8_t {
    does_not_hold,
    /// Its own condition is true, but `by`, which are places in Block::waivers, lift it.
    waived,
    /// Whether it stands is unknown, or a fault.
    open,
    /// It holds, but `by` overrides it.
    overridden,
    /// It stands, but `by` is the one that counts for its group.
    outdone,
    counted,
  };
  State state = State::does_not_hold;
  /// Places in Block::clauses.
  std::vector<std::size_t> by;
  /// If it was worked out.
  std::optional<Value> amount;
};

struct BlockTrace {
  /// One for each of Block::clauses.
  std::vector<ClauseTrace> clauses;
  bool used_fallback = false;
};

struct AxisTrace {
  /// One for each key; empty where it was not looked at.
  std::vector<std::optional<Value>> keys;
  std::optional<Value> shift;
  /// The lines that the keys found, and the lines read after the shift.
  std::vector<std::size_t> found;
  std::vector<std::size_t> read;
};

struct TableTrace {
  AxisTrace rows;
  AxisTrace columns;
};

/// A `clamp`, or a `min` or `max` against a fixed number, that altered its value.
struct Cap {
  const Node* node = nullptr;
  Value before;
  Value after;
};

/// The items of a list that made an `any` yes or an `all` no, or that a `count` counted.
struct Deciders {
  struct Item {
    /// From 0.
    std::size_t place = 0;
    Value value;
  };
  /// The `apply`, whose operand is a `for` or a `where`.
  const Node* node = nullptr;
  Value result;
  std::vector<Item> items;
  /// As for a Reading.
  const Node* part = nullptr;
};

/// Something that a step read.
struct Reading {
  /// A `call` or an `input`.
  const Node* node = nullptr;
  /// For a call: its place in Trace::steps.
  std::optional<std::size_t> step;
  Value value;
  /// The condition, amount, key or cell that it was read for; null outside blocks and tables.
  const Node* part = nullptr;
};

/// One working-out of a rule.
struct Step {
  const Rule* rule = nullptr;
  std::vector<Value> arguments;
  Value value;
  /// The situation gave it, so it was not worked out.
  bool is_given = false;
  std::vector<Reading> readings;
  /// The faces of the dice that it threw itself.
  std::vector<std::pair<const Node*, Value>> throws;
  std::vector<Cap> caps;
  /// Not those inside a loop, which would be told for each of its items.
  std::vector<Deciders> deciders;
  std::optional<BlockTrace> block;
  std::optional<TableTrace> table;
  /// For a procedure: the record of its states at the start, and after each round.
  std::vector<Value> rounds;
};

/// Why a ruling came out as it did. Each step comes after those that it read, and the query's is last.
/// Past a limit, calls of functions and rounds go unrecorded, and `is_complete` says so.
struct Trace {
  std::vector<Step> steps;
  bool is_complete = true;
};

}  // namespace adjutant
