#pragma once

// One declaration in plain words, ready to be compared with another version of itself and drawn.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/values/key_set.hpp"
#include "render/document/page.hpp"
#include "render/words/scope.hpp"

namespace adjutant::report {

/// A declaration's heading, or one of its clauses, fields, members or lines.
struct CardRow {
  /// Folded, and the same in every version. Empty for the heading.
  std::string id;
  Text name;
  Text amount;
  /// When it applies. For a heading: how the card is read.
  Text condition;
  std::string description;
  std::string cite;
  /// "overrides" or "lifts", and the ids of the rows that it sets aside.
  std::vector<std::pair<std::string, std::vector<std::string>>> exceptions;
  std::size_t depth = 0;
  /// The description says all that the condition does.
  bool is_carried = false;
  /// The description was written for a rule that has since been changed.
  bool is_older = false;
  bool is_fallback = false;
  Marks marks;
  std::vector<Paragraph> notes;
};

/// A row or a column of a chart.
struct ChartLine {
  /// The same in every version, however its keys are spelt.
  std::string id;
  std::vector<Text> keys;
  /// What each key admits: numbers, or the folded names of members. Empty for a line that takes what is left.
  std::vector<std::pair<KeySet, std::vector<std::string>>> admits;
  /// An amendment cut it from a printed line.
  bool is_split = false;
  Marks marks;
};

struct Chart {
  /// One over each row key.
  std::vector<Text> captions;
  /// What the column keys are values of, if there is an `across`.
  Text across;
  std::vector<ChartLine> rows;
  std::vector<ChartLine> columns;
  /// By the ids of their row and column.
  std::map<std::pair<std::string, std::string>, GridCell> cells;
  /// It may not lie on its side: it is a roster, or its directions speak of up and down.
  bool is_upright = false;
};

struct Card {
  const Entry* entry = nullptr;
  CardRow head;
  std::vector<Text> parameters;
  std::vector<CardRow> rows;
  std::optional<Chart> chart;
  /// It lists the steps of a turn.
  bool is_sequence = false;
  /// None of its rows has been left out.
  bool is_whole = true;

  const syntax::Declaration& declaration() const { return *entry->declaration; }
  syntax::Keyword keyword() const { return declaration().keyword; }
  /// The row with this id, or else the heading.
  CardRow& row_or_head(const std::string& id);
};

Card card_of(const Vocabulary& vocabulary, const Entry& entry);
/// Fills in the chart of a table's card, and how it is read.
void add_chart(const Rule& table, const Scope& scope, Card& card);
/// Likewise a row for each member of a roster, and a column for each field.
void add_roster(const Scope& scope, Card& card);

/// All that a clause does, whatever its description says: "−2 if behind wall".
Text working_of(const CardRow& row, syntax::Keyword keyword);
/// The heading or a row of a card, to be read alone: "wall: −2 if behind wall." Empty if it has no working.
Text sentence_of(const Card& card, const CardRow& row);
Section drawn(const Card& card);
Grid drawn(const Chart& chart);

}  // namespace adjutant::report
