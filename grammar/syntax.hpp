#pragma once

// The syntax tree: plain data, as it was written. Table cells stay text, since only their types can say
// how to read them.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source/diagnostic.hpp"
#include "base/values/number.hpp"
#include "base/values/type.hpp"

namespace adjutant::syntax {

struct Name {
  std::string text;
  /// Folded, for comparing.
  std::string key;
  Span span;
  /// All the names of a renamed thing, each where it was given; the last is shown. Applying layers sets this
  /// on a declared name. On a mention, `text` is then the name that is shown, and `key` the one written.
  std::shared_ptr<const std::vector<Name>> names;

  std::span<const Name> all() const { return names ? std::span(*names) : std::span(this, 1); }
  /// The same before and after any rename.
  const std::string& first_key() const { return all().front().key; }
  const std::string& shown_key() const { return all().back().key; }
  bool answers_to(std::string_view other) const {
    if (!names) return key == other;
    return std::any_of(names->begin(), names->end(), [&](const Name& name) { return name.key == other; });
  }
};

using Path = std::vector<Name>;

enum class Operator : std::uint8_t {
  logical_or,
  logical_and,
  logical_not,
  equal,
  not_equal,
  is,
  is_not,
  less,
  at_most,
  greater,
  at_least,
  in,
  not_in,
  range,
  add,
  subtract,
  multiply,
  divide,
  of,
  plus,
  minus,
};

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;

enum class Form : std::uint8_t {
  number,     // `number` and `measure`
  yes,        // also `allow`
  no,         // also `forbid`
  not_given,  // ?
  name,
  quoted,    // a member in quotes, in `name`
  die,       // `number` faces; `measure` is percent for d%
  handful,   // `number` of parts[0]
  previous,  // once its layer is applied, parts[0] is what it stands for
  unary,
  binary,       // `and` and `or` may have more than two parts
  conditional,  // if, then, else
  list,
  field,    // parts[0].name
  call,     // name(parts)
  setting,  // `name = parts[0]` as an argument: a field of a record, or else a comparison
  each,     // result, source, condition, over `name`; the result or the condition may be null
  with,     // what is asked, then each name or field that is set, and its value
};

struct Expr {
  Form form = Form::name;
  Operator op = Operator::add;
  Measure measure = Measure::none;
  bool is_bracketed = false;
  /// A `previous` that stands for the condition of an `if` group. No parameter hides its names.
  bool is_guard = false;
  /// Of the tree from here down.
  std::uint32_t height = 1;
  std::uint32_t size = 1;
  Span span;
  Name name;
  Number number;
  std::vector<ExprPtr> parts;
};

/// Fills in the height and size, and throws a Refusal if either is past its limit.
ExprPtr make_expr(Expr&& expr);
/// A `setting` read as an ordinary expression: `a = b or c` is `(a = b) or c`.
ExprPtr as_comparison(const Expr& setting);

struct TypeExpr {
  enum class Form : std::uint8_t { yes_no, named, list, pool };
  Form form = Form::named;
  /// `whole`, `inches`, a kind; empty before a bare range.
  Name name;
  /// The measure that the range's numbers were written with.
  Measure measure = Measure::none;
  Range range;
  std::shared_ptr<const TypeExpr> item;
  std::optional<Number> bound;
  Span span;
};

/// The words around a rule, which do not change its working.
struct Words {
  /// Its `##` lines, joined by spaces.
  std::string description;
  std::optional<std::string> cite;
};

/// `"Melee" means 0"`
struct Meaning {
  Name word;
  ExprPtr value;
};

/// A parameter, or a field of a record or a roster.
struct Slot {
  Name name;
  TypeExpr type;
  ExprPtr usual;
  /// Only a roster's field may have these.
  std::optional<Name> column;
  std::vector<Meaning> meanings;
  Words words;
  Span span;
};

/// A clause, or a group of them.
struct Clause {
  enum class Grouping : std::uint8_t { none, lowest, highest };
  Name name;
  ExprPtr amount;
  ExprPtr condition;
  bool is_otherwise = false;
  std::vector<Path> overrides;
  /// A waiver has these in place of an amount.
  std::vector<Path> waives;
  /// Where an `if` group has replaced it with one that names other clauses. The last whose guard holds
  /// counts.
  struct Instead {
    ExprPtr guard;
    std::vector<Path> named;
  };
  std::vector<Instead> instead;
  Grouping grouping = Grouping::none;
  std::vector<Clause> members;
  Words words;
  Span span;

  bool is_group() const { return grouping != Grouping::none; }
  bool is_waiver() const { return !waives.empty(); }
  /// The clauses that it overrides or waives.
  const std::vector<Path>& named() const { return is_waiver() ? waives : overrides; }
};

struct Cell {
  /// Trimmed.
  std::string text;
  Span span;
};

struct Row {
  std::vector<Cell> cells;
  Span span;
};

struct Key {
  enum class Reading : std::uint8_t { exact, rounded_down, rounded_up, as_odds };
  ExprPtr value;
  Reading reading = Reading::exact;
  ExprPtr shift;
};

struct Table {
  std::vector<Key> by;
  std::optional<Key> across;
  ExprPtr dash;
  std::vector<Meaning> meanings;
  /// What parts the fields of a record in one cell.
  std::optional<Name> split;
  /// Markdown rules included. Loading fills them in for a table that is read `from` a chart.
  std::vector<Row> rows;
  std::optional<Name> from;
  /// The heading that it stands under, in a Markdown page.
  std::optional<Name> under;
  /// The chart's separator, once it is loaded.
  char separator = '|';
};

/// Where the rows of a roster, or of an amendment to one, come from.
struct Sheet {
  /// The captions of the columns that name the members.
  std::vector<Name> by;
  /// Those typed in the rules, captions first.
  std::vector<Row> rows;
  std::optional<Name> from;
  std::optional<Name> under;
  /// Once it is loaded. It is read with its layer, since the roster's fields say how.
  SourcePtr file;
};

/// A line of a procedure or of an example. Each `name = value` of a `given` is a statement of its own.
struct Statement {
  enum class Verb : std::uint8_t { start, until, let, next, given, expect };
  Verb verb = Verb::start;
  Path target;
  std::optional<TypeExpr> type;
  ExprPtr value;
  Span span;
};

enum class Keyword : std::uint8_t {
  kind,
  roster,
  record,
  fact,
  option,
  value,
  roll,
  action,
  modifiers,
  multipliers,
  table,
  procedure,
  assume,
  claim,
  example,
  note,
  accept,
};

/// Declarations that are written with other words than their keyword.
enum class Styled : std::uint8_t { sequence, standing_example };

struct Declaration {
  Keyword keyword = Keyword::value;
  /// For `accept`: the declaration that the finding is in.
  Name name;
  /// Present if it was written with brackets.
  std::optional<std::vector<Slot>> parameters;
  std::optional<TypeExpr> type;
  /// Of a one-line value or roll, an assumption or a claim; the default of a fact or option.
  ExprPtr value;
  std::vector<Clause> clauses;
  /// A roster's are filled in when its layer is applied.
  std::vector<Name> members;
  bool is_ordered = false;
  /// A kind that is the sequence of play.
  bool is_sequence = false;
  /// An example that runs against the rules as played.
  bool is_standing = false;
  /// For a note: the condition of the `if` group that it stands in.
  ExprPtr guard;
  std::vector<Slot> fields;
  std::shared_ptr<const Table> table;
  std::shared_ptr<const Sheet> sheet;
  std::vector<Statement> statements;
  /// What a note is about.
  std::vector<Path> about;
  /// The code that an `accept` names.
  Name code;
  Words words;
  Span span;
  /// It could not be read, so only its keyword and its name are known.
  bool is_broken = false;

  bool is_type() const { return keyword <= Keyword::record; }
  bool has_members() const { return keyword <= Keyword::roster; }
  bool has_fields() const { return keyword == Keyword::roster || keyword == Keyword::record; }
  bool is_block() const { return !value && keyword >= Keyword::value && keyword <= Keyword::multipliers; }
};

struct Amendment {
  enum class Verb : std::uint8_t {
    change,
    change_condition,
    change_cite,
    change_description,
    replace,
    add,
    remove,
    rename
  };
  enum class Side : std::uint8_t { last, before, after };
  Verb verb = Verb::change;
  Path target;
  /// The word in `remove kind Morale`, which picks between a type and a value of one name.
  std::optional<Keyword> target_keyword;
  /// What stands between the brackets: the keys amended or, under `add`, those that it goes beside.
  std::optional<Cell> keys;
  /// What follows them in `Unit[scouts].points`.
  std::optional<Name> field_name;
  /// A cite is `quoted`, and so is what only a cell can hold, such as `-` or `3+`.
  ExprPtr to;
  ExprPtr was;

  // What is added, or put in place. `add a.b: …` may read both as a clause and as a field; the target
  // decides. Adding a member has none of these.
  std::shared_ptr<const Declaration> declaration;
  std::optional<Clause> clause;
  std::optional<Slot> field;
  /// Present but empty where they come from a `sheet`.
  std::optional<std::vector<Row>> rows;
  std::shared_ptr<const Sheet> sheet;
  bool is_across = false;
  Side side = Side::last;
  /// The member that an added one goes beside.
  Name beside;
  /// What `rename` calls it.
  Name new_name;
  /// The condition of the `if` group that it stands in. It `is_guard`.
  ExprPtr guard;

  Words words;
  Span span;
};

/// Whether it leaves the working of its target as it is.
inline bool is_of_words(const Amendment& amendment) {
  return amendment.verb == Amendment::Verb::change_cite ||
         amendment.verb == Amendment::Verb::change_description || amendment.verb == Amendment::Verb::rename;
}

/// `questions a, b`
struct Questions {
  std::vector<Name> names;
  Span span;
};

inline constexpr std::string_view what_groups_hold =
    "A group may `add`, `change`, `replace` and `remove` clauses, `change` one-line values, rolls, cells and "
    "roster fields, and hold notes. Put anything else outside it.";

/// The opening of an `if` group.
struct Group {
  ExprPtr guard;
  Words words;
  Span span;
};

struct Header {
  enum class Sort : std::uint8_t { ruleset, errata, variant };
  Sort sort = Sort::ruleset;
  std::string title;
  /// Paths, in `text`.
  std::vector<Name> amends;
  std::string date;
  Words words;
  Span span;
};

/// What a part of a file that could not be read may have said.
struct Wreck {
  Cause error;
  /// Each `is_broken`.
  std::vector<Declaration> declared;
  std::vector<Name> amended;
  /// The folded names of any members, fields and clauses that it brings in.
  std::vector<std::string> parts;
  /// It may rule situations out, so no answer is sure.
  bool may_assume = false;
  /// It may lead to other rules, which could say anything.
  bool may_hide_rules = false;
};

struct File {
  SourcePtr source;
  std::optional<Header> header;
  /// Paths, in `text`.
  std::vector<Name> uses;
  std::vector<Declaration> declarations;
  std::vector<Amendment> amendments;
  std::vector<Questions> questions;
  std::vector<Group> groups;
  /// Every `#` and `##` comment, in order.
  std::vector<Span> comments;
  Diagnostics errors;
  std::vector<Wreck> wrecks;
};

}  // namespace adjutant::syntax
