#include "service/typing/edits.hpp"

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant::typing {

Edit::Edit(Span old, std::string_view replacement) : place(old), text(replacement) {
  if (text.find('\n') != std::string::npos && old.file->saved().find("\r\n") != std::string_view::npos)
    text = replace_all(text, "\n", "\r\n");
}

std::string edited(std::string_view saved, const std::string& path, Edits edits) {
  std::erase_if(edits, [&](const Edit& edit) { return edit.place.path != path; });
  std::stable_sort(edits.begin(), edits.end(),
                   [](const Edit& a, const Edit& b) { return a.place.begin < b.place.begin; });
  std::string text;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    text += saved.substr(done, std::max(done, edit.place.begin) - done);
    text += edit.text;
    done = std::max(done, edit.place.end);
  }
  return text += saved.substr(done);
}

}  // namespace adjutant::typing
