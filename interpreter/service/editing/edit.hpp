#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/game/index.hpp"

namespace adjutant::editing {

/// Text to put in the place of other text.
struct Edit {
  /// The text gets the file's own line ends.
  Edit(Span old, std::string_view replacement);

  Location place;
  std::string text;
};

/// They do not overlap, and the places of all are in the files as they stood before any.
using Edits = std::vector<Edit>;

/// `saved` with those of the edits that are to the file at `path`.
std::string edited(std::string saved, const std::string& path, Edits edits);

/// Whether it is in a row of a table or a chart, where a member needs no quotes.
bool is_in_row(Span place);

/// From the start of the line that `offset` is in to its end, without the line end.
Span line_around(const SourceFile& file, std::size_t offset);

}  // namespace adjutant::editing
