#pragma once

// What `--each` says of each row.

#include <cstdint>
#include <string>

#include "analysis/game/game.hpp"
#include "engines/odds/series.hpp"
#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

struct RowResult {
  /// From the best to the worst.
  enum class Standing : std::uint8_t { answered, unknown, fault, refused };

  /// Settled. It means nothing if there are odds, or if the row was refused.
  Value value;
  OddsPtr odds;
  Diagnostics refusal;

  Standing standing() const;
};

/// As `status` says it.
std::string_view status_text(RowResult::Standing standing);

/// Writes the answers to one query. It borrows the game and the type.
struct RowAnswers {
  const Game& game;
  std::string query;
  const Type& type;
  bool are_odds = false;

  /// Each of these two ends the line of a spreadsheet.
  void append_captions(std::string& line, char separator) const;
  void append_cells(std::string& line, const RowResult& row, char separator) const;
  /// For JSON Lines. A ruling is plain where that is exact for every value of its type, and otherwise its
  /// text. Odds are their mean, or each outcome with its chance. Without an answer, `null`.
  std::string as_member(const RowResult& row) const;
  /// An item of `rows`.
  Json as_item(const RowResult& row, std::size_t line) const;
};

/// Why a row has no answer, on one line for each reason.
void write_row_trouble(Page& page, const RowResult& row, std::string_view file, std::size_t line);

}  // namespace adjutant::report
