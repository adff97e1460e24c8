#pragma once

// One declaration in plain words, ready to be compared with another version of itself and drawn.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/sheet/edition.hpp"
#include "render/sheet/html.hpp"

namespace adjutant::sheet {

/// What one layer, or one revision, did to a row or a cell.
struct Mark {
  enum class Sort : std::uint8_t { added, changed, removed };
  Sort sort = Sort::changed;
  /// The layer's letter. Empty where only two versions are compared.
  std::string letter;
  /// What stood there, where that can be said.
  Html was;
};

/// A declaration's heading, or one of its clauses, fields, members or lines.
struct Row {
  /// Folded, and the same in every version.
  std::string id;
  /// For where there is nothing else to call it by.
  Html name;
  Html amount;
  Html condition;
  std::string description;
  std::string cite;
  /// The ids of the rows that it sets aside.
  std::vector<std::string> overrides;
  /// It differs between versions exactly when the row does.
  std::string signature;
  std::size_t depth = 0;
  /// "the lowest" or "the highest", over a group.
  std::string_view group_takes;
  /// The working was amended and the description was not, so the description may now mislead.
  bool is_outdated = false;
  /// Its condition is printed even beside a description.
  bool shows_condition = false;
  bool is_fallback = false;
  std::vector<Mark> marks;

  /// When it applies: its description if that can be trusted, else its condition, else its name.
  Html label() const;
};

struct ChartCell {
  Html text;
  std::vector<Mark> marks;
};

struct Chart {
  /// One over each row key.
  std::vector<Html> captions;
  /// What the column keys are values of, if there is an `across`.
  Html across;
  std::vector<Html> column_keys;
  std::vector<std::vector<Html>> row_keys;
  /// Row by row, with one for each column key.
  std::vector<ChartCell> cells;
  /// More than 1 where each cell of the table is a record, whose fields stand side by side.
  std::size_t cells_per_result = 1;
  /// Changes that no one cell can show, each with its keys.
  std::vector<ChartCell> footnotes;
};

/// A layer that changed a card, with the reasons and cites that it gave.
struct Source {
  std::string letter;
  std::string layer;
  std::vector<Html> remarks;
};

struct Card {
  const Entry* entry = nullptr;
  /// Null for what has no value.
  const Rule* rule = nullptr;
  /// Its amount is a formula or a default, and its condition says how the card is read.
  Row head;
  std::vector<Html> parameters;
  std::vector<Row> rows;
  std::optional<Chart> chart;
  /// It is an ordered kind that lists the steps of a turn.
  bool is_sequence = false;

  /// Notes about it, and the row that this one is about, if it is such a note.
  std::vector<Card> notes;
  std::string about_row;
  std::vector<Source> sources;
  /// Gaps and conflicts that the author knows of.
  std::vector<Html> defects;

  const syntax::Declaration& declaration() const { return *entry->declaration; }
};

Card card_of(const Edition& edition, const Entry& entry);
/// Fills in the chart of a table's card, and how it is read.
void add_chart(const Edition& edition, Card& card);

}  // namespace adjutant::sheet
