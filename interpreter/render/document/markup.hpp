#pragma once

// HTML is built from these, so that what a user wrote stays text.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "render/document/page.hpp"

namespace adjutant::report {

/// Text that stays text, in an element or in an attribute between double quotes.
std::string escaped(std::string_view text);

/// Only element() and words_html() put anything in one.
struct Html {
  std::string markup;

  bool empty() const { return markup.empty(); }
  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
};
Html operator+(Html first, const Html& second);

/// One without a value is left out.
struct Attribute {
  std::string_view name;
  std::string value;
};

/// `tag` is a name, with any classes after dots: `td.amount.changed`.
Html element(std::string_view tag, const Html& content, const std::vector<Attribute>& attributes = {});
/// Nothing, if there is no content.
Html element_if_any(std::string_view tag, const Html& content);

/// The ids that a page has. A reference to any other is only words.
using Anchors = std::set<std::string>;

Html words_html(const Text& text, const Anchors& anchors = {});
Html marks_html(const Marks& marks);
/// The class, with its dot, of what bears these marks.
std::string mark_class(const Marks& marks);

}  // namespace adjutant::report
