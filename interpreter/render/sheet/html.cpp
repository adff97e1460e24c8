#include "render/sheet/html.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"

namespace adjutant::sheet {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += c;
    }
  }
  return safe;
}

Html Html::markup(std::string text) {
  Html html;
  html.text_ = std::move(text);
  return html;
}

Html& Html::operator+=(const Html& more) {
  text_ += more.text_;
  return *this;
}

Html& Html::then(const Html& more, const Html& between) {
  if (!empty() && !more.empty()) *this += between;
  return *this += more;
}

Html operator+(Html first, const Html& second) {
  first += second;
  return first;
}

Html element(std::string_view tag, const Html& content, const std::vector<Attribute>& attributes) {
  const std::string_view name = tag.substr(0, tag.find('.'));
  std::string opening(name);
  if (name != tag)
    opening += fmt::format(" class=\"{}\"", replace_all(tag.substr(name.size() + 1), ".", " "));
  for (const Attribute& attribute : attributes)
    opening += fmt::format(" {}=\"{}\"", attribute.name, escaped(attribute.value));
  return Html::markup(fmt::format("<{}>{}</{}>", opening, content.text(), name));
}

Html element_if_any(std::string_view tag, const Html& content) {
  return content.empty() ? Html() : element(tag, content);
}

Html joined(const std::vector<Html>& items, const Html& between, const Html& last) {
  Html all;
  for (const Html& item : items) {
    if (&item != &items.front()) all += &item == &items.back() ? last : between;
    all += item;
  }
  return all;
}

}  // namespace adjutant::sheet
