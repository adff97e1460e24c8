#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <functional>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/cells.hpp"
#include "analysis/compile/distinct.hpp"
#include "analysis/compile/grid.hpp"
#include "analysis/compile/grid_captions.hpp"
#include "analysis/layers/chart.hpp"
#include "analysis/layers/markdown.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "grammar/rows.hpp"

namespace adjutant {
namespace {

using syntax::Row;
using Cells = std::span<const syntax::Cell>;

/// Which rows of the printed table are its heading, and which its body.
class Layout {
public:
  explicit Layout(Grid& grid) : grid_(grid), written_(grid.written), key_count_(written_.by.size()) {
    for (const Row& row : written_.rows) {
      if (!is_markdown_rule(row)) rows_.push_back(&row);
    }
  }

  void read() {
    if (key_count_ == 0) return read_one_row();
    if (written_.from && !opens_with_rule()) skip_title();
    if (written_.across) {
      read_column_keys();
    } else {
      grid_.lines[1].push_back(grid_.read_line(1, {}, grid_.body.rule().origin.span, written_.separator));
      if (names_fields()) read_field_names();
      if (grid_.fields.empty() && opens_with_captions()) {
        refuse_if_misspelt();
        take_heading();
      }
    }
    order_keys();
    if (written_.from && rows_.empty()) {
      refuse(Code::type, written_.rows.back().span, "This chart has a heading, but no rows under it.");
    }
    const std::size_t results = std::max(grid_.fields.size(), grid_.lines[1].size());
    require_room(rows_.size() * results, grid_.body.rule().origin.span);
    for (const Row* row : rows_) read_row(*row, results);
  }

private:
  static bool is_empty(const syntax::Cell& cell) { return cell.text.empty(); }

  bool opens_with_rule() const { return written_.rows.size() > 1 && is_markdown_rule(written_.rows[1]); }

  /// A row of keys over a row of results, each of which may start with a caption.
  void read_one_row() {
    if (written_.from && rows_.size() > 2 &&
        std::count_if(rows_[0]->cells.begin(), rows_[0]->cells.end(), std::not_fn(is_empty)) == 1)
      rows_.erase(rows_.begin());
    if (rows_.size() != 2) {
      refuse(Code::type, rows_.size() > 2 ? rows_[2]->span : grid_.body.rule().origin.span,
             "Without `by`, a table is one row of keys over one row of results.",
             "For more rows, say what they are looked up `by`.");
    }
    Cells keys = rows_[0]->cells;
    Cells results = rows_[1]->cells;
    if (keys.size() != results.size()) {
      refuse(Code::type, rows_[1]->span,
             fmt::format("This row has {}, but the one above it has {}.", counted(results.size(), "cell"),
                         keys.size()));
    }
    if (keys.size() > 1 && !reads_as_key(keys[0], 1) && (is_empty(keys[0]) || !reads_as_value(results[0]))) {
      keys = keys.subspan(1);
      results = results.subspan(1);
    }
    require_room(keys.size(), grid_.body.rule().origin.span);
    grid_.lines[0].push_back(grid_.read_line(0, {}, rows_[1]->span, written_.separator));
    std::vector<DraftCell>& drafts = grid_.cells.emplace_back();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      grid_.lines[1].push_back(grid_.read_line(1, keys.subspan(i, 1), keys[i].span, written_.separator));
      drafts.emplace_back(grid_.read_single(results[i], written_.separator)).id = folded(keys[i].text) + '|';
    }
  }

  /// Puts the key cells of every row in the order of the `by` keys.
  void order_keys() {
    if (heading_ == nullptr) return;
    const std::vector<std::size_t> columns =
        key_columns(written_, Cells(heading_->cells).first(grid_.captions.size()), title_);
    if (std::is_sorted(columns.begin(), columns.end())) return;
    const auto reorder = [&](const Row*& row) {
      Row& copy = reordered_.emplace_back(*row);
      for (std::size_t i = 0; i < key_count_ && row->cells.size() >= key_count_; ++i)
        copy.cells[i] = row->cells[columns[i]];
      row = &copy;
    };
    std::for_each(rows_.begin(), rows_.end(), reorder);
    reorder(heading_);
    for (std::size_t i = 0; i < key_count_; ++i) grid_.captions[i] = unemphasised(heading_->cells[i].text);
  }

  /// A first row with a slip in its key must not be lost among the captions.
  void refuse_if_misspelt() const {
    const std::vector<syntax::Cell>& cells = rows_.front()->cells;
    const std::size_t keys = std::min(key_count_, cells.size());
    const auto has_reading = [&] {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i < keys ? reads_as_key(cells[i], 0, i) : reads_as_value(cells[i])) return true;
      }
      return false;
    };
    for (std::size_t i = 0; i < keys; ++i) {
      const auto member = reads_as_key(cells[i], 0, i) ? std::nullopt : unnamed_member_like(cells[i], i);
      if (!member || !has_reading()) continue;
      refuse(Code::type, cells[i].span,
             fmt::format("This row could be captions, or a row with `{}` for `{}`.", cells[i].text, *member),
             "Correct the spelling. If it is captions, delete the row or word it otherwise.");
    }
  }

  std::optional<std::string> unnamed_member_like(const syntax::Cell& cell, std::size_t key) const {
    const TableKey& of = grid_.axes[0].keys[key];
    const std::string typed = caption_key(cell.text);
    if (!of.node->type.kind || typed.empty()) return std::nullopt;
    const std::vector<std::string>& members = of.node->type.kind->members;
    for (std::size_t place = 0; place < members.size(); ++place) {
      const std::string member = caption_key(members[place]);
      if (member.size() > typed.size() + 2 || typed.size() > member.size() + 2 ||
          edit_distance(typed, member) > 2)
        continue;
      const auto names_it = [&](const Row* row) {
        if (key >= row->cells.size() || !reads_as_key(row->cells[key], 0, key)) return false;
        const KeySet admits =
            read_key_cell(grid_.body.symbols, row->cells[key], of, written_.separator).admits;
        return !admits.is_all() && admits.contains(place);
      };
      if (std::none_of(rows_.begin() + 1, rows_.end(), names_it)) return members[place];
    }
    return std::nullopt;
  }

  /// Names of declarations and dice count too.
  bool reads_as_value(const syntax::Cell& cell) const {
    try {
      const DraftCell draft = grid_.read_single(cell, written_.separator);
      return !cell.text.empty() &&
             (!draft.expr || reads_as_result(cell) || cell.text.find(' ') == std::string::npos);
    } catch (const Refusal&) {
      return false;
    }
  }

  /// A row with one cell may also be the heading of a single column, or a row that has lost a cell.
  void skip_title() {
    if (rows_.size() < 2) return;
    const Row& row = *rows_.front();
    const auto lone = std::find_if_not(row.cells.begin(), row.cells.end(), is_empty);
    if (!std::all_of(lone + 1, row.cells.end(), is_empty)) return;
    const auto place = static_cast<std::size_t>(lone - row.cells.begin());
    const bool is_over_the_body = reads_as_key(rows_[1]->cells.front(), 0);
    const bool is_heading = place == key_count_ && row.cells.size() == place + 1 &&
                            (written_.across ? reads_as_key(*lone, 1) : names_fields());
    if (is_over_the_body && is_heading) return;
    const bool could_be_a_row = is_over_the_body && !written_.across &&
                                (place < key_count_ ? reads_as_key(*lone, 0, place) : reads_as_result(*lone));
    if (could_be_a_row) {
      refuse(Code::type, lone->span,
             fmt::format("`{}` could be a title, or a row with an empty cell.", lone->text),
             "Fill the empty cell, with a dash if nothing belongs there. Or delete the title.");
    }
    if (place >= key_count_) title_ = &*lone;
    rows_.erase(rows_.begin());
  }

  Cells take_heading() {
    const Row& row = *rows_.front();
    heading_ = &row;
    rows_.erase(rows_.begin());
    for (const syntax::Cell& cell : Cells(row.cells).first(std::min(key_count_, row.cells.size())))
      grid_.captions.emplace_back(unemphasised(cell.text));
    return Cells(row.cells).subspan(grid_.captions.size());
  }

  void read_column_keys() {
    if (rows_.empty() || rows_.front()->cells.size() <= key_count_) {
      refuse(Code::type, rows_.empty() ? grid_.body.rule().origin.span : rows_.front()->span,
             fmt::format("With `across`, the first row holds the column keys, after {}.",
                         counted(key_count_, "caption cell")));
    }
    const Cells keys = take_heading();
    for (const syntax::Cell& key : keys) {
      if (!reads_as_key(key, 1)) explain_column(key_count_ + static_cast<std::size_t>(&key - keys.data()));
      grid_.lines[1].push_back(grid_.read_line(1, {&key, 1}, key.span, written_.separator));
    }
  }

  /// Refuses, if it can tell why the column has no key over it.
  void explain_column(std::size_t column) const {
    const syntax::Cell& key = heading_->cells[column];
    const auto repeats_key = [&](const Row* row) {
      return column < row->cells.size() && row->cells[column].text == row->cells.front().text;
    };
    if (!key.text.empty() && folded(key.text) == folded(grid_.captions.front())) refuse_repeated_keys(key);
    if (!key.text.empty()) return;
    if (!rows_.empty() && std::all_of(rows_.begin(), rows_.end(), repeats_key))
      refuse_repeated_keys(rows_.front()->cells[column]);
    refuse(Code::type, key.span, fmt::format("Column {} has no key over it.", column + 1),
           fmt::format(
               "The first row has {}, then a key for each column. Repeat what a merged cell stood for, and "
               "delete any notes beside the chart.",
               counted(key_count_, "caption cell")));
  }

  [[noreturn]] static void refuse_repeated_keys(const syntax::Cell& cell) {
    refuse(Code::type, cell.span, fmt::format("The key column is repeated here, at `{}`.", cell.text),
           "Printed charts do that to help the eye. Delete this column.");
  }

  static syntax::Name field_name(const syntax::Cell& cell) {
    return {cell.text, replace_all(folded(unemphasised(cell.text)), " ", "_"), cell.span};
  }

  bool names_fields() const {
    if (!grid_.type.is(Shape::record) || rows_.empty() || written_.split) return false;
    const auto& cells = rows_.front()->cells;
    return cells.size() > key_count_ + 1 || grid_.type.record->find(field_name(cells.back()).key);
  }

  void read_field_names() {
    const Record& record = *grid_.type.record;
    Distinct names(grid_.body.rule().name);
    for (const syntax::Cell& cell : take_heading()) {
      const syntax::Name& name = names.add(grid_.fields.emplace_back(field_name(cell)));
      if (grid_.body.symbols.find_field(grid_.type, name)) continue;
      std::vector<std::string> known;
      for (const Field& field : record.fields) known.push_back(field.name);
      refuse(Code::type, cell.span,
             fmt::format("The first row names a field of `{}` over each result, and `{}` is not one.",
                         record.name, cell.text),
             fmt::format("Its fields are {}.", listed(known)));
    }
  }

  bool reads_as_key(const syntax::Cell& cell, std::size_t axis, std::size_t key = 0) const {
    return is_key_cell(grid_.body.symbols, cell, grid_.axes[axis].keys[key], written_.separator);
  }

  bool reads_as_result(const syntax::Cell& cell) const {
    const CellText text(grid_.body.symbols, cell, grid_.type, written_.separator);
    return text.text() == "?" || text.text() == "n/a" || text.text() == "-" || text.single(text.text());
  }

  /// A row that reads as keys is never skipped, whatever stands under it.
  bool opens_with_captions() const {
    if (rows_.empty()) return false;
    const Row& row = *rows_.front();
    std::size_t keys_read = 0;
    for (std::size_t i = 0; i < std::min(key_count_, row.cells.size()); ++i)
      keys_read += reads_as_key(row.cells[i], 0, i) ? 1 : 0;
    if (&row != &written_.rows.back() && is_markdown_rule(*(&row + 1))) return keys_read < key_count_;
    const auto is_caption = [&](const syntax::Cell& cell) {
      return cell.text.find_first_of("0123456789") == std::string::npos && !reads_as_result(cell);
    };
    return written_.from && keys_read == 0 && std::all_of(row.cells.begin(), row.cells.end(), is_caption);
  }

  void refuse_if_no_row(const Row& row) const {
    const auto& cells = row.cells;
    const std::string& first = cells.front().text;
    if (first.empty() || reads_as_key(cells.front(), 0)) return;
    if (heading_ != nullptr && working_of(*heading_) == working_of(row)) {
      refuse(Code::type, row.span, "The first row is repeated here.",
             "Printed charts do that to help the eye. Delete this row.");
    }
    const bool is_alone = std::all_of(cells.begin() + 1, cells.end(), is_empty) &&
                          (written_.from || first.find(' ') != std::string::npos);
    if (!is_alone && !starts_with_footnote_mark(first)) return;
    refuse(Code::type, cells.front().span,
           fmt::format("`{}` looks like a note, not a row of the chart.", first),
           "Delete it from the chart, and write what it says as a clause or a `note` in the rules.");
  }

  void check_shape(const Row& row, std::size_t results) const {
    const auto& cells = row.cells;
    const std::size_t width = key_count_ + results;
    if (cells.size() == width) return;
    if (cells.size() == width + 1 && cells.back().text == cells.front().text)
      refuse_repeated_keys(cells.back());
    const std::string needs =
        fmt::format("{} and {}", counted(key_count_, "key"), counted(results, "result"));
    const std::string grid_hint =
        written_.across ? "" : "For a grid, say what its columns are for, with `across`.";
    if (!written_.from || cells.size() < width) {
      refuse(Code::type, row.span,
             fmt::format("This row has {}, but it needs {}.", counted(cells.size(), "cell"), needs),
             cells.size() > width ? grid_hint : "");
    }
    // Every row of a chart is as long as its longest.
    for (const syntax::Cell& cell : Cells(cells).subspan(width)) {
      if (is_empty(cell)) continue;
      refuse(Code::type, cell.span,
             fmt::format("`{}` stands beside the chart, whose rows have {}.", cell.text, needs),
             "If it is a note, delete it. " + grid_hint);
    }
  }

  void read_row(const Row& row, std::size_t results) {
    // Only a row that fails is looked into, since that reads its key again.
    try {
      read_cells(row, results);
    } catch (const Refusal&) {
      refuse_if_no_row(row);
      throw;
    }
  }

  void read_cells(const Row& row, std::size_t results) {
    check_shape(row, results);
    try {
      grid_.lines[0].push_back(
          grid_.read_line(0, Cells(row.cells).first(key_count_), row.span, written_.separator));
    } catch (Refusal& refusal) {
      if (grid_.lines[0].empty() && (written_.from || grid_.captions.empty())) {
        std::string& hint = refusal.diagnostics.front().hint;
        hint += fmt::format("{}If this row is captions, {}.", hint.empty() ? "" : " ",
                            written_.from ? "delete it" : "put `|---|---|` under it");
      }
      throw;
    }
    std::vector<DraftCell>& drafts = grid_.cells.emplace_back();
    const std::size_t width = std::max<std::size_t>(grid_.fields.size(), 1);
    for (std::size_t at = key_count_; at < key_count_ + results; at += width) {
      const Line& column = grid_.lines[1][drafts.size()].line;
      drafts.push_back(grid_.read_result(Cells(row.cells).subspan(at, width), written_.separator));
      for (const Line* line : {static_cast<const Line*>(&grid_.lines[0].back().line), &column}) {
        for (const KeyCell& key : line->keys) drafts.back().id += folded(key.text) + '|';
      }
    }
  }

  Grid& grid_;
  const syntax::Table& written_;
  std::size_t key_count_;
  std::vector<const Row*> rows_;
  const Row* heading_ = nullptr;
  /// What stands alone over the column keys.
  const syntax::Cell* title_ = nullptr;
  std::deque<Row> reordered_;
};

}  // namespace

void Grid::read() {
  Layout(*this).read();
}

}  // namespace adjutant
