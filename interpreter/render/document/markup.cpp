#include "render/document/markup.hpp"

#include <fmt/format.h>

#include <array>

#include "base/source/text.hpp"

namespace adjutant::report {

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

Html operator+(Html first, const Html& second) {
  first += second;
  return first;
}

Html element(std::string_view tag, const Html& content, const std::vector<Attribute>& attributes) {
  const std::string_view name = tag.substr(0, tag.find('.'));
  std::string opening(name);
  if (name != tag)
    opening += fmt::format(" class=\"{}\"", replace_all(tag.substr(name.size() + 1), ".", " "));
  for (const Attribute& attribute : attributes) {
    if (!attribute.value.empty())
      opening += fmt::format(" {}=\"{}\"", attribute.name, escaped(attribute.value));
  }
  return {fmt::format("<{}>{}</{}>", opening, content.markup, name)};
}

Html element_if_any(std::string_view tag, const Html& content) {
  return content.empty() ? Html() : element(tag, content);
}

Html words_html(const Text& text, const Anchors& anchors) {
  constexpr std::array<std::string_view, 13> tags{
      "",           "b",          "span.aside", "code", "span.good",  "span.bad",  "span.warning",
      "span.aside", "span.aside", "i",          "cite", "span.blank", "span.badge"};
  Html all;
  for (const Text::Run& run : text.runs()) {
    const std::string_view tag = tags[static_cast<std::size_t>(run.tone)];
    Html words{
        escaped(run.tone == Tone::code && run.is_unbroken ? replace_all(run.words, "`", "") : run.words)};
    if (run.tone == Tone::blank) {
      words = element(tag, {}, {{"role", "img"}, {"aria-label", "not given"}});
    } else if (!tag.empty()) {
      words = element(tag, words);
    }
    all += anchors.contains(run.target) ? element("a", words, {{"href", "#" + run.target}}) : words;
  }
  return all;
}

Html marks_html(const Marks& marks) {
  Html all;
  for (const Mark& mark : marks) {
    if (mark.words.empty()) continue;
    all += words_html(" ") + element(mark.letter.empty() ? "span.mark.tag" : "span.mark",
                                     words_html(Text(mark.letter, Tone::badge).then(mark.words, " ")));
  }
  return element_if_any("span.marks", all);
}

std::string mark_class(const Marks& marks) {
  if (marks.empty()) return {};
  return is_struck(marks) ? ".marked.struck" : ".marked";
}

}  // namespace adjutant::report
