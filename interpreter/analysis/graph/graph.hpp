#pragma once

// The evaluation graph is the one meaning of a ruleset: rulings, odds and proof all read it, and nothing
// changes it once it is compiled. Its pointers into the syntax are for reports, and decide nothing.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/graph/node.hpp"
#include "base/source/function_ref.hpp"
#include "base/values/key_set.hpp"

namespace adjutant {

namespace syntax {
struct Amendment;
struct Clause;
struct Declaration;
struct Slot;
}  // namespace syntax

/// Where a rule, clause or cell comes from, as amended.
struct Origin {
  /// In the file that last set its working.
  Span span;
  /// That file's place in Stack::layers.
  std::size_t layer = 0;
  std::string description;
  std::string cite;
};

struct Clause {
  /// Its path inside the block: `cover.wall`.
  std::string id;
  const Node* amount = nullptr;
  /// Null if it always holds, and for the fallback.
  const Node* condition = nullptr;
  /// The clauses that name it, or a group around it, in `overrides`.
  std::vector<std::size_t> overridden_by;
  /// Places in Block::waivers. With any, its condition is an `and` of its own, and then of each not standing.
  std::vector<std::size_t> waived_by;
  std::optional<std::size_t> group;
  Origin origin;
  const syntax::Clause* written = nullptr;
};

/// Only for reports: its working is in the conditions of the clauses that it waives.
struct Waiver {
  std::string id;
  Origin origin;
  const syntax::Clause* written = nullptr;
};

/// A group comes after the group around it.
struct Group {
  std::string id;
  bool takes_lowest = true;
  std::optional<std::size_t> parent;
  Origin origin;
};

struct Block {
  enum class Combine : std::uint8_t { agree, sum, product };
  Combine combine = Combine::agree;
  std::vector<Clause> clauses;
  std::vector<Group> groups;
  std::vector<Waiver> waivers;
  /// The `otherwise` clause, which is not among `clauses`. An action without one gets one that allows,
  /// with an empty id and nothing `written`.
  std::optional<Clause> fallback;
};

enum class Rounding : std::uint8_t { none, down, up };

struct TableKey {
  const Node* node = nullptr;
  Rounding rounding = Rounding::none;
  /// `3-2` in its cells means 3:2.
  bool is_odds = false;
  /// The key's expression.
  std::string text;
};

struct KeyCell {
  /// The keys that it admits. A threshold admits all on its side; `any` and `else` admit all, and so do not
  /// look at the key.
  KeySet admits;
  bool is_else = false;
  /// Under a rounded key, unless it is `any` or `else`.
  std::optional<Number> threshold;
  /// For an `else` that is printed as `<1:1`: the threshold that it stops at.
  std::optional<Number> stops_at;
  /// As printed, or written afresh where an amendment split the printed cell.
  std::string text;
};

/// A row or a column.
struct Line {
  /// One for each key of its axis.
  std::vector<KeyCell> keys;
  /// Of the lines that admit the keys, those of the lowest tier are found. Fewer `else` cells come first,
  /// then nearer thresholds.
  std::size_t tier = 0;
  /// Lines split from one printed row or column share this.
  std::size_t printed = 0;
  Origin origin;
};

/// A table without `across` has one column, with no keys.
struct Axis {
  std::vector<TableKey> keys;
  /// In printed order.
  std::vector<Line> lines;
  /// Places to move along `lines` from each one found, stopping at the edge. May be null.
  const Node* shift = nullptr;
  /// Its one key is a member, and each member has the line at its own place, so none need be searched for.
  bool is_by_member = false;
};

struct Cell {
  /// Null for `n/a`, and where there is no cell at all, which is a gap in the table.
  const Node* value = nullptr;
  bool not_applicable = false;
  /// A roster's blank or dash. Its text is the default's.
  bool is_default = false;
  /// As printed; for a table of records, each field's in `field_texts`, in the record's order.
  std::string text;
  std::vector<std::string> field_texts;
  Origin origin;
  /// The amendment that changed it, and what from.
  const syntax::Amendment* set_by = nullptr;
  std::shared_ptr<const Cell> before;
};

struct Table {
  Axis rows;
  Axis columns;
  std::vector<Cell> cells;
  /// What is printed over the row keys, if anything.
  std::vector<std::string> captions;

  const Cell& cell(std::size_t row, std::size_t column) const {
    return cells[row * columns.lines.size() + column];
  }
};

/// Its result is a record of the states. A `let` or a state may hold an unknown, and a `let` a fault,
/// which matter only if read; a `start` or `next` that is a fault is the result.
struct Procedure {
  struct State {
    std::string name;
    std::uint32_t slot = 0;
    const Node* start = nullptr;
    /// Null if the state keeps its value.
    const Node* next = nullptr;
  };
  struct Let {
    std::string name;
    std::uint32_t slot = 0;
    const Node* value = nullptr;
  };
  /// In the order of the result's fields. A `start` reads only parameters and earlier states.
  std::vector<State> states;
  /// Each after the lets that it reads.
  std::vector<Let> lets;
  /// Reads parameters and states.
  const Node* until = nullptr;
};

enum class Role : std::uint8_t {
  fact,
  option,
  value,
  roll,
  action,
  modifiers,
  multipliers,
  table,
  procedure,
  assumption,
  claim,
  query,
};

/// The word that declares it.
std::string_view to_text(Role role);

/// What a `with` sets: an input, or a value or roll.
struct Target {
  /// The value or roll, or the input's fact.
  const Rule* rule = nullptr;
  const Node* input = nullptr;
  /// A pool that is set by its sum alone.
  bool is_total = false;
};

/// Why a rule was made that nobody declared.
enum class Asking : std::uint8_t { none, with, fresh };

/// A `for` or `where`, with the name of its item.
struct NamedLoop {
  std::string item;
  Span span;
  const Node* each = nullptr;
};

/// A declaration that has a value, or a query.
///
/// `q with a = x` and `fresh(q)` are calls of a function that is `asking` for `q`. It bears the name of the
/// rule that it stands in. What it reaches that a setting or a fresh throw could alter, it calls as copies.
/// Neither sort is in Graph::rules or in any `reads`: they are found through the nodes that call them.
struct Rule {
  static constexpr std::size_t outside_graph = SIZE_MAX;

  /// Its place in Graph::rules.
  std::size_t id = outside_graph;
  /// As declared; a query's is its text.
  std::string name;
  /// For a computed default, the fact, option or field whose it is: `attacker.morale`. Such a rule is a value
  /// like any other, but it bears its fact's name, is not found by it, and has nothing `written`.
  std::string default_of;
  Role role = Role::value;
  /// Declared with brackets, though maybe without parameters: each call throws afresh.
  bool is_function = false;
  bool in_library = false;
  /// They fill the first slots of its frame.
  std::vector<Field> parameters;
  std::uint32_t slot_count = 0;
  /// The longest chain of functions that starts here.
  std::uint32_t call_depth = 0;
  Type type;
  /// A fact's is its input, or a record of its inputs.
  const Node* body = nullptr;
  std::unique_ptr<const Block> block;
  std::unique_ptr<const Table> table;
  std::unique_ptr<const Procedure> procedure;
  /// The rules that it names, facts included, each once.
  std::vector<const Rule*> reads;
  /// `span` is its name where it was last declared or replaced, or the `change` that last set it.
  Origin origin;
  const syntax::Declaration* written = nullptr;
  /// For a field of a roster: that roster. Such a rule is a table named `Unit.points`, whose one parameter is
  /// the member. What is `written` for it was made up, and has no rows.
  const syntax::Declaration* roster = nullptr;
  /// Owns its nodes, though not all of them need still be in use.
  std::vector<std::unique_ptr<const Node>> nodes;

  std::vector<NamedLoop> loops;

  Asking asking = Asking::none;
  /// A copy is a function that works as this rule does, but takes `targets` as its last parameters.
  const Rule* copy_of = nullptr;
  std::vector<Target> targets;
  /// Keeps alive the copies and askings that it calls.
  std::vector<std::shared_ptr<const Rule>> made_rules;

  bool is_made() const { return copy_of != nullptr || asking != Asking::none; }
  const Rule& declared() const { return copy_of != nullptr ? *copy_of : *this; }
  /// For the copy of a value: where the situation gives that, so it is for the copy too.
  const Rule* given_as() const {
    return copy_of != nullptr && !copy_of->is_function && role != Role::roll ? copy_of : nullptr;
  }
  /// The copy of a name with dice is worked out once for each call of the `fresh` around it.
  bool is_thrown_once() const { return copy_of != nullptr && !copy_of->is_function && body->is_random; }
  /// It may read such a copy, and so its arguments alone do not decide its value.
  bool reads_afresh() const { return copy_of != nullptr && asking == Asking::none && body->is_random; }
  bool throws_when_called() const {
    return asking == Asking::fresh ? body->is_random : is_function && body->throws && !is_thrown_once();
  }
  bool is_default() const { return !default_of.empty(); }
};

/// What a situation can give: a fact or an option or, where that is a record, each field of it.
struct Input {
  /// `attacker.morale`
  std::string name;
  Type type;
  const Rule* rule = nullptr;
  /// Its `input` node.
  const Node* node = nullptr;
  std::string description;

  bool is_option() const { return rule->role == Role::option; }
  /// Null without a default.
  const Node* usual() const { return node->operands.empty() ? nullptr : node->operands.front(); }
};

struct Graph {
  /// Each after all that it reads. Chains may be very long, so walk this rather than recurse along `reads`.
  std::vector<std::unique_ptr<const Rule>> rules;
  std::vector<Input> inputs;
  std::vector<const Rule*> assumptions;
  /// The rulings that players ask for, if the rules say, each once.
  std::vector<const Rule*> questions;

  /// In any letter case, by any name that it has had. The rules' own names hide those of the standard
  /// library.
  const Rule* find(std::string_view name) const;
  /// The table for a field of a roster, in rules without errors.
  const Rule& field(const syntax::Declaration& roster, const syntax::Slot& slot) const;
  std::optional<std::size_t> find_input(std::string_view name) const;
  /// The input that a fact or a field of one names, or the record of inputs; else null.
  const Node* find_inputs(std::string_view name) const;

  /// Both by folded name.
  std::unordered_map<std::string, const Rule*> rules_by_name;
  std::unordered_map<std::string, std::size_t> inputs_by_name;
};

/// A roster's cell for people: as it was typed, or its value where the text is `previous + 5` or a bare
/// measure.
std::string cell_in_words(const Cell& cell, const Type& type);

/// Visits a node's operands or, for a block, table or procedure, the nodes that `rule`'s is made of.
void for_each_child(const Rule& rule, const Node& node, FunctionRef<void(const Node&)> visit);
/// Gives `copy` the block, table or procedure of `rule`, with what `replace` makes of each of its nodes.
void copy_parts(const Rule& rule, Rule& copy, FunctionRef<const Node*(const Node&)> replace,
                FunctionRef<std::uint32_t(std::uint32_t)> slot_for);
/// Visits each node of a rule's body once, children first. It does not follow calls.
void for_each_node(const Rule& rule, FunctionRef<void(const Node&)> visit);
/// Likewise from one of its nodes down.
void for_each_node(const Rule& rule, const Node& top, FunctionRef<void(const Node&)> visit);
/// Made rules too. Some may be there twice.
std::vector<const Rule*> rules_called_by(const Rule& rule);
/// `rule` and all that it depends on, each after all that it reads.
std::vector<const Rule*> rules_beneath(const Rule& rule);

}  // namespace adjutant
