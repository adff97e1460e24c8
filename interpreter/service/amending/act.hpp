#pragma once

// What someone did in the Rules view. The page sends it as JSON with these same names.

#include <string>
#include <string_view>
#include <vector>

#include "base/source/diagnostic.hpp"

namespace adjutant::amending {

/// One part of a condition.
struct Term {
  /// A part that the condition had already, as the view gave it.
  std::string text;
  /// Or the words for a yes-or-no fact that is to be declared.
  std::string new_fact;
  /// Or a Subject's id, with one of its tests.
  std::string subject;
  std::string test;
  std::string value;
};

/// A column of a sheet that is brought in, or a key of its table.
struct ColumnChoice {
  std::string name;
  /// One of the readings that were offered for it.
  std::string reading;
};

struct Act {
  /// set, paste, condition, strike, restore, reason, add-clause, add-row, add-fact, example, import or start.
  std::string verb;

  std::string rule;
  /// A kind, a record or a roster, which may share its name with a value.
  bool is_type = false;
  /// The id of a clause. For an exception, the clause that it is an exception to.
  std::string clause;
  /// Of a table: the ids of its lines. Of a roster: a member and a field.
  std::string row;
  std::string column;

  /// As typed or pasted.
  std::string value;
  /// A reason, a description, a name or a title.
  std::string words;

  std::vector<Term> terms;
  bool is_any = false;
  /// A new clause overrides those that could disagree with it.
  bool prevails = false;

  /// The lines that a pasted block may cover, from its corner on. A roster's names are the column "".
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  /// Of a new row, in the order of its captions. Of a new fact, its choices or its two ends.
  std::vector<std::string> cells;
  /// Of a new fact: yes/no, choice, whole or a measure. Of a sheet: roster, table, change or add.
  std::string sort;

  std::string query;
  std::vector<Setting> settings;

  std::string file;
  std::vector<ColumnChoice> choices;
};

/// Throws a Refusal.
Act read_act(std::string_view json);

}  // namespace adjutant::amending
