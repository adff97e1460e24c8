#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace adjutant::sheet {

/// Text that stays text, in an element or in an attribute between double quotes.
std::string escaped(std::string_view text);

/// Part of a page. Any string that becomes one is escaped on the way, so only element() and markup() can
/// make a tag.
class Html {
public:
  Html() = default;
  Html(std::string_view words) : text_(escaped(words)) {}
  Html(const std::string& words) : Html(std::string_view(words)) {}
  Html(const char* words) : Html(std::string_view(words)) {}
  /// For the project's own tags and styles, never for what a user wrote.
  static Html markup(std::string text);

  bool empty() const { return text_.empty(); }
  const std::string& text() const { return text_; }
  Html& operator+=(const Html& more);
  /// Adds `more`, if there is any, with `between` before it if this is not empty.
  Html& then(const Html& more, const Html& between = " ");
  bool operator==(const Html&) const = default;

private:
  std::string text_;
};

Html operator+(Html first, const Html& second);

struct Attribute {
  std::string_view name;
  std::string value;
};

/// `tag` is a name, with any classes after dots: `td.amount.changed`.
Html element(std::string_view tag, const Html& content, const std::vector<Attribute>& attributes = {});
/// Nothing, if there is no content.
Html element_if_any(std::string_view tag, const Html& content);
/// With `last` before the last item, and `between` before the others.
Html joined(const std::vector<Html>& items, const Html& between, const Html& last);
inline Html joined(const std::vector<Html>& items, const Html& between) {
  return joined(items, between, between);
}

}  // namespace adjutant::sheet
