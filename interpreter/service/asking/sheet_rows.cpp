#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"
#include "engines/umpire/situation_file.hpp"
#include "render/report/spreadsheet.hpp"
#include "service/asking/rows.hpp"

namespace adjutant::service {
namespace {

class SheetRows final : public RowFormat {
public:
  SheetRows(RowStream& rows, Batch& batch, const report::RowAnswers& answers)
      : rows_(rows), answers_(answers) {
    rows.row().require_sound(Code::situation);
    for (const std::string_view caption : rows.row().cells) {
      Column& column = columns_.emplace_back(Column{.is_named = !is_blank(caption)});
      if (column.is_named) least_width_ = columns_.size();
      if (!column.is_named || is_remark(caption)) continue;
      if (batch.column(std::string(caption)) != cells_.size())
        refuse(Code::situation, {}, fmt::format("There are two columns for `{}`.", caption));
      column.is_read = true;
      column.shape = batch.shape_of(cells_.size());
      cells_.emplace_back();
    }
  }

  void write_opening(std::string& out) const override {
    write_cells(out);
    answers_.append_captions(out, rows_.separator());
  }

  bool next() override { return rows_.next_row(); }

  std::span<const std::string_view> read() override {
    const SavedRow& row = rows_.row();
    row.require_sound(Code::situation);
    // A cell too many or too few may have moved the others, so it is not passed over.
    if (row.cells.size() < least_width_ || row.cells.size() > columns_.size()) {
      refuse(Code::situation, {},
             fmt::format("This row has {}, but the first has {}.", counted(row.cells.size(), "cell"),
                         columns_.size()));
    }
    auto cell = cells_.begin();
    for (std::size_t place = 0; place < row.cells.size(); ++place) {
      Column& column = columns_[place];
      std::string_view text = is_blank(row.cells[place]) ? std::string_view() : row.cells[place];
      if (!column.is_named && !text.empty())
        refuse(Code::situation, {}, fmt::format("Column {} has a value, but no name.", place + 1));
      if (column.shape == Shape::number && text.find_first_of("eE") != std::string_view::npos)
        text = column.spelt_out = without_exponent(text, rows_.separator() == ';' ? ',' : '.');
      if (column.is_read) *cell++ = text;
    }
    return cells_;
  }

  void write(std::string& out, const report::RowResult& result) const override {
    write_cells(out);
    answers_.append_cells(out, result, rows_.separator());
  }

private:
  struct Column {
    bool is_named = false;
    bool is_read = false;
    Shape shape = Shape::any;
    /// The cell at hand, if it was written with an exponent.
    std::string spelt_out;
  };

  void write_cells(std::string& out) const {
    const std::vector<std::string_view>& cells = rows_.row().cells;
    for (std::size_t place = 0; place < std::max(cells.size(), columns_.size()); ++place) {
      if (place < cells.size()) {
        report::append_value(out, cells[place], place < columns_.size() ? columns_[place].shape : Shape::any,
                             rows_.separator());
      }
      out += rows_.separator();
    }
  }

  RowStream& rows_;
  const report::RowAnswers& answers_;
  std::vector<Column> columns_;
  /// Up to the last that has a name.
  std::size_t least_width_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace

std::unique_ptr<RowFormat> sheet_rows(RowStream& rows, Batch& batch, const report::RowAnswers& answers) {
  return std::make_unique<SheetRows>(rows, batch, answers);
}

}  // namespace adjutant::service
