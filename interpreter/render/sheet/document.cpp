#include "render/sheet/document.hpp"

#include <fmt/format.h>

#include <utility>

#include "render/sheet/terms.hpp"

namespace adjutant::embedded {
std::string_view sheet_css();
std::string_view changes_css();
std::string_view print_css();
}  // namespace adjutant::embedded

namespace adjutant::sheet {

namespace {

/// About how many lines of a column it fills.
std::size_t lines_in(const Html& card) {
  constexpr std::size_t line_letters = 70;
  std::size_t lines = width_of(card) / line_letters;
  for (const std::string_view tag : {"<tr", "<p", "<li", "<header"}) {
    for (std::size_t at = 0; (at = card.text().find(tag, at)) != std::string::npos; ++at) ++lines;
  }
  return lines;
}

std::size_t lines_in(const Section& section) {
  std::size_t lines = 0;
  for (const Html& card : section.cards) lines += lines_in(card);
  return lines;
}

/// On a screen, columns as long as the whole sheet would mean scrolling up and down. So they start afresh in
/// each band, which ends with a section unless that is very long.
Html bands_html(const Document& document) {
  constexpr std::size_t band_lines = 100;
  std::size_t lines_left = 0;
  for (const Section& section : document.sections) lines_left += lines_in(section);
  Html bands;
  Html band;
  std::size_t lines = 0;
  const auto end_band = [&] {
    bands += element_if_any("div.band", std::exchange(band, {}));
    lines = 0;
  };
  for (const Section& section : document.sections) {
    std::size_t own_lines_left = lines_in(section);
    lines_left -= own_lines_left;
    Html part = own_lines_left > 0 ? element_if_any("h2", section.heading) : Html();
    for (const Html& card : section.cards) {
      part.then(card, "\n");
      lines += lines_in(card);
      own_lines_left -= lines_in(card);
      if (lines < band_lines || own_lines_left < band_lines) continue;
      band += element("section", std::exchange(part, {}));
      end_band();
    }
    band += element_if_any("section", part);
    if (!document.packs_sections || (lines >= band_lines && lines_left >= band_lines / 2)) end_band();
  }
  end_band();
  return bands;
}

}  // namespace

std::string to_page(const Document& document) {
  const Html masthead = element("div", element("p.kicker", document.kicker) + element("h1", document.title) +
                                           element_if_any("p.summary", document.summary)) +
                        element_if_any("ul.legend", document.legend);
  const Html body = element("header.masthead", masthead) + "\n" + element("main", bands_html(document)) +
                    "\n" + element("footer.colophon", "Made from the rule files by Adjutant.");
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{}
<style>
{}{}{}</style>
</head>
<body>
{}
</body>
</html>
)",
                     element("title", document.title + ": " + document.kicker).text(), embedded::sheet_css(),
                     embedded::changes_css(), embedded::print_css(), body.text());
}

std::string title_words(const Layer& layer) {
  return layer.header() && !layer.header()->title.empty() ? layer.title() : file_words(layer.path());
}

const Layer& book_of(const Game& game) {
  const Layer* layer = &game.stack().layers[game.rulebook().tops.front()];
  while (!layer->amends.empty()) layer = &game.stack().layers[layer->amends.front()];
  return *layer;
}

}  // namespace adjutant::sheet
