#include "service/editing/edit.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "service/core/words.hpp"

namespace adjutant::editing {

Edit::Edit(Span old, std::string_view replacement) : place(old), text(replacement) {
  if (text.find('\n') != std::string::npos && old.file->saved().find("\r\n") != std::string_view::npos)
    text = replace_all(text, "\n", "\r\n");
}

std::string edited(std::string saved, const std::string& path, Edits edits) {
  std::stable_sort(edits.begin(), edits.end(),
                   [](const Edit& a, const Edit& b) { return a.place.begin < b.place.begin; });
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    if (edit->place.path == path)
      saved.replace(edit->place.begin, edit->place.end - edit->place.begin, edit->text);
  }
  return saved;
}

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
