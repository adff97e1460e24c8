#pragma once

// What `eval --each` says of each row.

#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

struct RowResult {
  /// Settled. It means nothing if the row was refused.
  Value value;
  Diagnostics refusal;

  bool is_answered() const { return refusal.empty() && value.is_known(); }
};

struct RowTally {
  std::size_t rows = 0;
  std::size_t refused = 0;
  std::size_t faults = 0;
  std::size_t unknown = 0;

  void add(const RowResult& row);
  /// The worst of any row, as `eval --json` says it.
  std::string_view status() const;
};

/// Why a row has no answer, on one line for each reason.
void write_row_trouble(Page& page, const RowResult& row, std::string_view file, std::size_t line);
/// An item of `rows`.
Json row_json(const RowResult& row, const Type& type, std::size_t line);
/// The answer in a row of JSON Lines: plain where that is exact for every value of its type, and otherwise
/// its text. Without one, `null`.
std::string row_answer_json(const RowResult& row, const Type& type);

}  // namespace adjutant::report
