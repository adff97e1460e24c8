#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/compile/symbols.hpp"

namespace adjutant {

bool starts_with_footnote_mark(std::string_view text);

/// A cell being read by a type: what key cells and result cells have in common. Refusals are type errors
/// at the cell.
class CellText {
public:
  /// `separator` is that of the chart which the cell comes from.
  CellText(const Symbols& symbols, const syntax::Cell& cell, const Type& type, char separator);

  /// In plain signs and lower case, with single spaces.
  const std::string& text() const { return text_; }
  /// Refuses commas and points that could be read in two ways, and settles a chart's decimal commas.
  void settle_commas();

  /// With or without quotes.
  std::optional<std::size_t> member(std::string_view part) const;
  /// One member, yes or no, or number: `1-1/2"`, `3:1`. A number may leave its measure out.
  std::optional<Number> single(std::string_view part) const;
  /// The whole numbers of `4-5-6`, or of `4-6`, as written; nothing for other text.
  std::optional<std::vector<Number>> hyphenated(std::string_view part) const;
  /// Whether a spreadsheet seems to have made a date of it.
  bool is_date() const;
  /// Refuses what would read, but hardly as it was meant: a date, a rounded fraction, `(4)`, `4#2`.
  void refuse_if_misleading(std::string_view role) const;

  [[noreturn]] void refuse_cell(std::string message, Hint hint = {}) const;
  /// `role` is "a key" or "a value".
  [[noreturn]] void refuse_unreadable(std::string_view role) const;

  const Type& type;

private:
  std::optional<Number> number(std::string_view part) const;
  Hint hint_for_unreadable() const;

  const Symbols& symbols_;
  const syntax::Cell& cell_;
  char separator_;
  std::string text_;
};

}  // namespace adjutant
