#include "sheet/document.hpp"

#include <fmt/format.h>

#include "sheet/terms.hpp"

namespace adjutant::embedded {
std::string_view sheet_css();
std::string_view changes_css();
std::string_view print_css();
}  // namespace adjutant::embedded

namespace adjutant::sheet {

std::string to_page(const Document& document) {
  const Html masthead = element("div", element("p.kicker", document.kicker) + element("h1", document.title) +
                                           element_if_any("p.summary", document.summary)) +
                        element_if_any("ul.legend", document.legend);
  const Html body = element("header.masthead", masthead) + "\n" + element("main", document.sections) + "\n" +
                    element("footer.colophon", "Made from the rule files by Adjutant.");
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

Html section_html(const Html& heading, const Html& cards) {
  if (cards.empty()) return {};
  return element("section", element_if_any("h2", heading) + element("div.cards", cards)) + "\n";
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
