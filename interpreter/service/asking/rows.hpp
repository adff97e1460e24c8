#pragma once

// A file of situations: a spreadsheet, or JSON Lines. Each row is read, and written back with its answer.

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "analysis/layers/saved_rows.hpp"
#include "engines/prepared/batch.hpp"
#include "render/report/rows.hpp"

namespace adjutant::service {

class RowFormat {
public:
  virtual ~RowFormat() = default;
  /// Adds what goes before the first row.
  virtual void write_opening(std::string& /*out*/) const {}
  /// Moves to the next row, or says that there is none.
  virtual bool next() = 0;
  /// Of that row, a cell for each of the batch's columns. Throws a Refusal.
  virtual std::span<const std::string_view> read() = 0;
  /// Adds that row, with its answer.
  virtual void write(std::string& out, const report::RowResult& result) const = 0;
};

// Both borrow all that they are given.

/// `rows` stands on the captions. Throws a Refusal if one of them cannot be given.
std::unique_ptr<RowFormat> sheet_rows(RowStream& rows, Batch& batch, const report::RowAnswers& answers);
std::unique_ptr<RowFormat> json_rows(RowStream& rows, Batch& batch, const report::RowAnswers& answers);

/// A column whose name starts with `#` is carried along, and not read.
inline bool is_remark(std::string_view name) {
  return name.starts_with('#');
}

}  // namespace adjutant::service
