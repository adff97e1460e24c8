#pragma once

// The files that charts and rosters are read from: a spreadsheet's text, or a page of Markdown. All here
// throws a Refusal where a file cannot be read.

#include <optional>
#include <string_view>
#include <vector>

#include "base/source/function_ref.hpp"
#include "grammar/syntax.hpp"

namespace adjutant {

struct ChartRows {
  std::vector<syntax::Row> rows;
  /// `|` for Markdown too.
  char separator = '|';
};

/// A tab if it has one outside quotes, else a semicolon if it has one, else a comma.
char separator_of(const SourceFile& chart);

/// A table's rows, less those that are blank and the columns that are empty. Of the titles it keeps the
/// last, since only the table's types can say whether that is one. `|` is taken for the separator only if
/// `may_use_bars`.
ChartRows read_chart(const SourceFile& chart, const std::optional<syntax::Name>& under, bool may_use_bars);

/// The rows from the captions on, or none if no row passes for them. The separator is the first of tab,
/// semicolon, `|` and comma under which one does.
ChartRows read_from_captions(const SourceFile& sheet, const std::optional<syntax::Name>& under,
                             FunctionRef<bool(const syntax::Row&)> are_captions);

/// The form in which captions are compared: `Ward-Save` and `ward save.` are both `ward_save`.
std::string caption_key(std::string_view caption);

}  // namespace adjutant
