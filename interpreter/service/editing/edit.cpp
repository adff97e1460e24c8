#include "service/editing/edit.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "service/core/words.hpp"

namespace adjutant::editing {

bool is_in_row(Span place) {
  return !service::names_rule_file(place.file->path()) ||
         trimmed(line_around(*place.file, place.begin).text()).starts_with('|');
}

Span line_around(const SourceFile& file, std::size_t offset) {
  const std::string& text = file.text();
  const std::size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return Span::of(file, begin, std::min(text.find('\n', offset), text.size()));
}

}  // namespace adjutant::editing
