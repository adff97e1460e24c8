#pragma once

// What one file shows by itself.

#include <cstdint>
#include <string>
#include <vector>

#include "service/editing/completion.hpp"

namespace adjutant::editing {

struct OutlineItem {
  Suggestion::Sort sort = Suggestion::Sort::value;
  std::string name;
  std::string detail;
  Location whole;
  /// It lies within the whole.
  Location named_at;
  std::vector<OutlineItem> parts;
};

/// Its declarations and amendments, in the order written.
std::vector<OutlineItem> outline(const syntax::File& file);

/// What `fmt` would do. A file that does not parse is left as it is.
Edits layout(const syntax::File& file);

struct Coloured {
  enum class Sort : std::uint8_t { keyword, comment, quoted, number, type, declared };
  Sort sort = Sort::keyword;
  /// On one line.
  Location place;
};

/// In order.
std::vector<Coloured> colours(const syntax::File& file);

}  // namespace adjutant::editing
