// Tables, typed in or read from a chart.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>

#include "support/generator/charts.hpp"
#include "support/generator/keys.hpp"
#include "support/generator/patterns.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test::generator {
namespace {

class TableWriter {
public:
  explicit TableWriter(Draft& draft)
      : draft_(draft), text_(draft.text), head_(new_head(draft)), type_(text_.type_among("WWWWMFBIUL")) {}

  Term write() {
    draft_.write(declaration());
    draft_.amend([&] { amend(); }, Draft::Siblings::both);
    return {type_, head_.call};
  }

private:
  struct Row {
    Cells keys;
    /// Empty if no brackets can find it.
    std::string finder;
    Cells results;
  };
  enum class Edit : std::uint8_t { none, cell, new_row, other };

  std::string cell(char type) {
    if (has_dash_ && text_.one_in(6)) return "-";
    if (text_.may_be_unknown && text_.one_in(8)) return "?";
    if (type == 'L' && text_.one_in(2)) return text_.one_of("4-5-6;1, 2;3");
    if (has_word_ && text_.one_in(3)) return twins("Miss", "0");
    if (type == 'W' && text_.one_in(8)) return twins(text_.one_of("2+;x2;×2"), "2");
    if (type == 'F' && text_.one_in(4)) return "big mob";
    return text_.one_in(5) ? text_.expression(type, 0) : text_.literal(type);
  }

  Cells results(std::size_t count) {
    if (has_fields_) return {text_.one_of("1;2"), cell('B')};
    Cells cells;
    for (std::size_t i = 0; i < count; ++i) cells.push_back(text_.one_in(14) ? "n/a" : cell(type_));
    return cells;
  }

  std::size_t width() const { return across_ ? across_->cells.size() : 1; }

  void make_rows() {
    rows_.clear();
    const TableKey& first = by_.front();
    const TableKey& second = by_.back();
    for (std::size_t i = 0; i < first.cells.size(); ++i) {
      if (by_.size() == 1) rows_.push_back({{first.cells[i]}, first.finders[i], results(width())});
      for (std::size_t j = 0; by_.size() == 2 && j < second.cells.size(); ++j) {
        if (j > 0 && text_.one_in(3)) continue;
        const bool can_be_found = !first.finders[i].empty() && !second.finders[j].empty();
        rows_.push_back({{first.cells[i], second.cells[j]},
                         can_be_found ? first.finders[i] + ", " + second.finders[j] : "",
                         results(width())});
      }
    }
  }

  std::vector<Cells> printed() const {
    std::vector<Cells> lines;
    if (across_ || has_fields_) {
      Cells& top = lines.emplace_back(by_.size(), "key");
      for (const std::string& cell : across_ ? across_->cells : Cells{"size", "keen"}) top.push_back(cell);
    }
    for (const Row& row : rows_) {
      Cells& line = lines.emplace_back(row.keys);
      line.insert(line.end(), row.results.begin(), row.results.end());
    }
    return lines;
  }

  std::string declaration() {
    const bool has_two_keys = text_.one_in(5);
    by_ = {new_key(text_, !has_two_keys)};
    if (has_two_keys) by_.push_back(new_key(text_, false));
    across_ = !has_two_keys && text_.one_in(3) ? std::optional(new_key(text_, true)) : std::nullopt;
    has_fields_ = type_ == 'U' && !across_;
    has_dash_ = type_ != 'U' && text_.one_in(5);
    has_word_ = type_ == 'W' && text_.one_in(6);
    make_rows();

    std::string text = fmt::format("table {}: {} by {}", head_.declared, sort_of(type_).type, by_[0].heading);
    if (has_two_keys) text += ", " + by_[1].heading;
    if (across_) text += " across " + across_->heading;
    if (has_dash_) text += " dash means " + text_.literal(type_);
    const std::vector<Cells> lines = printed();
    if (has_word_) text += twins(text_.one_of(",;") + " \"Miss\" means 0", "");
    if (text_.one_in(5)) return text + " " + from_file(draft_, lines, lines.size() > rows_.size()) + "~";
    text += "~ {\n";
    for (const Cells& line : lines) {
      text += "  " + row_text(line) + "\n";
      if (&line == lines.data() && lines.size() > rows_.size() && text_.one_in(3))
        text += "  " + row_text(Cells(line.size(), "---")) + "\n";
    }
    return text + "}";
  }

  bool is_tidy() const { return by_.front().is_tidy && by_.back().is_tidy && (!across_ || across_->is_tidy); }

  void amend() {
    const Edit before = last_edit_;
    if (text_.home == Home::top && text_.one_in(12)) return draft_.write("replace " + declaration());
    if (text_.home == Home::right && before == Edit::new_row && across_) return add_column();
    if (before == Edit::cell && is_tidy()) return change_cell();
    if (before != Edit::none) return;
    switch (text_.below(8)) {
      case 0: return remove();
      case 1: return change_row();
      case 2:
      case 3: return across_ && text_.one_in(2) ? add_column() : add_row();
      default: return change_cell();
    }
  }

  void change_cell() {
    const std::size_t row = text_.below(rows_.size());
    const std::size_t column = text_.below(width());
    std::string keys = rows_[row].finder;
    const bool is_siblings = text_.home == Home::right && last_edit_ == Edit::cell && row == last_row_;
    if (keys.empty() || is_siblings || (across_ && across_->finders[column].empty())) return;
    const bool takes_all = across_ && text_.one_in(5);
    if (across_) keys += ", " + (takes_all ? "any" : across_->finders[column]);

    const std::string old = has_fields_ ? "size" : rows_[row].results[column];
    const bool is_one_value = is_tidy() && !takes_all && old != "n/a" && old != "?";
    std::string now = draft_.amended(type_, is_one_value ? old : "");
    if (has_dash_ && text_.one_in(3)) now = "-";
    if (type_ == 'W' && text_.one_in(8)) now = twins(text_.one_of("3+;×3"), "3");
    if (type_ == 'I' && text_.one_in(8)) {
      now = twins("1D2\"", "1d2 * 1\"");
      text_.used_dice = true;
    }
    std::string to = " to ";
    // Longhand works out the old field before it replaces it, and so would meet a fault there.
    const std::string keen = has_fields_ ? rows_[row].results[1] : old;
    const bool is_plain_field = (keen == "yes" || keen == "no" || keen.ends_with("keen = yes)")) &&
                                (last_edit_ == Edit::none || row != last_row_);
    if (type_ == 'U' && is_one_value && text_.one_in(2) && is_plain_field) {
      to = twins(".keen to ", " to Unit(previous, keen = ");
      now = text_.literal('B') + twins("", ")");
    }
    const bool is_as_typed = old.find_first_of("-,") == std::string::npos &&
                             spelt(old, Spelling::as_is) == old && old != "big mob" && type_ != 'U';
    const bool says_was = is_one_value && is_as_typed && last_edit_ == Edit::none && text_.one_in(2);
    const std::string change =
        fmt::format("change {}[{}]{}{}{}~", head_.name, keys, to, now, says_was ? draft_.was(old) : "");
    // To split an `any` makes its key needed, whether or not the option is on.
    const auto has_any = [](const TableKey& key) {
      return std::count(key.cells.begin(), key.cells.end(), "any") > 0;
    };
    const bool may_split_any = has_any(by_.front()) || has_any(by_.back()) || (across_ && has_any(*across_));
    // An `if` group cannot give a value to a cell that has none outside it.
    const auto has_barred = [](const Row& other) { return ranges::contains(other.results, "n/a"); };
    const bool may_reach_barred = is_tidy() && !takes_all ? old == "n/a" : ranges::any_of(rows_, has_barred);
    may_split_any ? draft_.write(change) : draft_.write_amendment(change, !may_reach_barred);
    last_edit_ = Edit::cell;
    last_row_ = row;
  }

  void change_row() {
    const Row row = text_.among(rows_);
    if (row.finder.empty()) return;
    Cells cells = row.keys;
    for (const std::string& result : results(width())) cells.push_back(result);
    draft_.write(fmt::format("change {}~ {{ {} }}", head_.name, row_text(cells)));
    last_edit_ = Edit::other;
  }

  void remove() {
    const std::string row = text_.among(rows_).finder;
    const std::string column = across_ ? text_.among(across_->finders) : "";
    const bool has_else = (by_[0].cells.back() + by_[0].cells.front()).find("else") != std::string::npos;
    if (row.empty() || !is_tidy() || (across_ && column.empty()) || row == "any") return;
    const std::string keys =
        !across_
            ? row
            : text_.one_of(fmt::format("{0}, any;any, {1};{0}, {2}", row, column, has_else ? "any" : column));
    if (keys == "any, any") return;
    draft_.write(fmt::format("remove {}[{}]~", head_.name, keys));
    last_edit_ = Edit::other;
  }

  std::string beside(const std::string& finder) {
    return finder.empty() ? "" : text_.one_of(fmt::format(";; after [{0}]; before [{0}]", finder));
  }

  void add_row() {
    Cells cells;
    for (const TableKey& key : by_) cells.push_back(key.fresh);
    for (const std::string& result : results(width())) cells.push_back(result);
    draft_.write(fmt::format("add {}{} {{ {} }}~", head_.name, beside(rows_[0].finder), row_text(cells)));
    last_edit_ = Edit::new_row;
  }

  void add_column() {
    Cells cells{across_->fresh};
    for (const std::string& result : results(rows_.size())) cells.push_back(result);
    draft_.write(
        fmt::format("add {} across{} {{ {} }}", head_.name, beside(across_->finders[0]), row_text(cells)));
    last_edit_ = Edit::other;
  }

  Draft& draft_;
  RandomText& text_;
  Head head_;
  char type_;
  std::vector<TableKey> by_;
  std::optional<TableKey> across_;
  /// A record has a cell for each field.
  bool has_fields_ = false;
  bool has_dash_ = false;
  /// It says what `Miss` means.
  bool has_word_ = false;
  std::vector<Row> rows_;
  Edit last_edit_ = Edit::none;
  std::size_t last_row_ = 0;
};

/// A row of keys over a row of results, or cells that each hold a record.
Term write_printed_chart(Draft& draft) {
  const std::string name = draft.new_name("r");
  const std::string key = draft.text.expression('W');
  if (draft.text.one_in(2)) {
    draft.write(fmt::format("table {}: whole {}", name,
                            twins("across " + key + " {\n| 0- | 1 or 2 | 3+ |\n| 5 | 6 | 7 |\n}",
                                  "by " + key + " {\n| 0 or less | 5 |\n| 1, 2 | 6 |\n| 3+ | 7 |\n}")));
    return {'W', name};
  }
  draft.write(fmt::format("table {}: Unit by {} {}", name, key,
                          twins("split by \"/\" {\n| 1 | 2/yes |\n| else | 1/no |\n}",
                                "{\n| key | size | keen |\n| 1 | 2 | yes |\n| else | 1 | no |\n}")));
  return {'U', name};
}

}  // namespace

Term write_table(Draft& draft) {
  if (draft.text.one_in(10)) return write_printed_chart(draft);
  return TableWriter(draft).write();
}

}  // namespace adjutant::test::generator
