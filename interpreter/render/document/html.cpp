#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "render/document/panels.hpp"

namespace adjutant::embedded {
std::string_view page_css();
std::string_view print_css();
}  // namespace adjutant::embedded

namespace adjutant::report {
namespace {

/// A longer amount may go under its condition.
constexpr std::size_t widest_amount = 8;
/// A card with more rows may run over into the next column.
constexpr std::size_t most_rows_kept_together = 8;

void gather_anchors(const Page& page, Anchors& anchors) {
  for (const Part& part : page.parts()) {
    const auto* section = std::get_if<Section>(&part.item);
    if (section == nullptr) continue;
    if (!section->id.empty()) anchors.insert(section->id);
    gather_anchors(section->content, anchors);
  }
}

std::string card_class(const Section& card) {
  std::string tag = "article.card";
  for (const Part& part : card.content.parts()) {
    const auto* grid = std::get_if<Grid>(&part.item);
    if (grid == nullptr) continue;
    const bool is_chart = grid->style == Grid::Style::chart || grid->style == Grid::Style::heat;
    if (is_chart && is_wide(*grid)) tag += ".wide";
    if (grid->rows.size() > (is_chart ? 3 : 1) * most_rows_kept_together) tag += ".long";
  }
  return is_struck(card.marks) ? tag + ".gone" : tag;
}

/// As a string in a style sheet, with nothing that could end it.
std::string css_string(std::string_view text) {
  std::string safe;
  for (const char c : Text(text).to_string()) {
    const bool could_end_it = c == '"' || c == '\\' || c == '<' || c == '>';
    safe += could_end_it ? fmt::format("\\{:06x}", static_cast<int>(c)) : std::string(1, c);
  }
  return '"' + safe + '"';
}

class HtmlWriter {
public:
  explicit HtmlWriter(const Page& page) { gather_anchors(page, anchors_); }

  Html words(const Text& text) const { return words_html(text, anchors_); }

  Html write(const Page& page) {
    Html all;
    for (const Part& part : page.parts())
      all += std::visit([this](const auto& item) { return this->write(item); }, part.item);
    return all;
  }

private:
  static Html write(const Gap& /*gap*/) { return {}; }

  Html write(const Paragraph& paragraph) const {
    using Style = Paragraph::Style;
    const std::string tag = paragraph.style == Style::lead       ? "p.lead"
                            : paragraph.style == Style::formula  ? "p.formula"
                            : paragraph.style == Style::note     ? "p.note"
                            : paragraph.style == Style::footnote ? "p.footnote"
                                                                 : "p";
    return element(
        tag + mark_class(paragraph.marks),
        element("span.label", words(paragraph.head + paragraph.body)) + marks_html(paragraph.marks),
        {{"data-id", paragraph.id}});
  }

  Html write(const Quotation& quotation) const {
    Html lines;
    for (const Text& line : quotation.lines) lines += element("div", words(line));
    return element("p", words(quotation.head)) + element("pre", lines);
  }

  Html write(const Grid& grid) const {
    if (grid.style == Grid::Style::chart || grid.style == Grid::Style::heat)
      return panels_html(grid, anchors_);
    Html rows;
    for (const GridRow& row : grid.rows) {
      const bool is_captions = grid.has_captions && &row == &grid.rows.front();
      rows += element("tr" + mark_class(row.marks),
                      grid.style == Grid::Style::clauses ? clause(row) : cells(row, is_captions),
                      {{"data-id", row.id}});
    }
    return element(grid.style == Grid::Style::clauses ? "table.clauses"
                   : grid.style == Grid::Style::sides ? "table.sides"
                                                      : "table.columns",
                   rows);
  }

  Html cells(const GridRow& row, bool is_captions) const {
    Html all;
    for (const GridCell& cell : row.cells) {
      const Html bar = cell.share
                           ? element("span.bar", {}, {{"style", fmt::format("--share: {:.3f}", *cell.share)}})
                           : Html();
      all += element(fmt::format("{}{}", is_captions ? "th" : "td", cell.is_figure ? ".figure" : ""),
                     words(cell.text) + marks_html(cell.marks) + bar);
    }
    return all;
  }

  Html clause(const GridRow& row) const {
    const Text& amount = row.cells[2].text;
    const bool is_beside = !amount.empty() && amount.width() <= widest_amount;
    Html body = element("div.when", element("span.label", words(row.cells[1].text)) + marks_html(row.marks));
    if (!is_beside && !amount.empty())
      body = element("div.pair", body + element("div.formula", words(amount)));
    for (const Paragraph& note : row.notes) body += write(note);
    const std::string tag = row.depth == 0 ? "td" : row.depth == 1 ? "td.inner" : "td.innermost";
    return element_if_any("td.number", words(row.cells[0].text)) +
           (is_beside ? element(tag, body) + element("td.amount", words(amount))
                      : element(tag, body, {{"colspan", "2"}}));
  }

  Html write(const Section& section) {
    // A rule may be on the page twice, and a reference leads to the first.
    const std::vector<Attribute> id{{"id", placed_.insert(section.id).second ? section.id : ""}};
    const std::string level = fmt::format("h{}", depth_ + 2);
    ++depth_;
    const Html content = write(section.content);
    --depth_;
    const Html title = words(section.title);
    const Html summary = words(section.summary);
    const Html marks = marks_html(section.marks);
    switch (section.style) {
      case Section::Style::brief: {
        const Html line = element("span.label", element("b.title", title) + words(" ") + summary) + marks;
        return element("div.brief" + mark_class(section.marks), element("p", line) + content, id);
      }
      case Section::Style::card: {
        const Html head = element("header", element(level, title) + summary);
        return element(card_class(section), head + element_if_any("p.lead.marked", marks) + content, id);
      }
      case Section::Style::list:
        return element("nav", element_if_any(level, title) + element("div.list", content), id);
      case Section::Style::chapter: break;
    }
    const Html head = element_if_any(level + ".chapter", title);
    const Html body = element_if_any(depth_ == 0 ? "div.body" : "div", content);
    if (section.is_folded)
      return element("details", element("summary", head + element("span.aside", summary)) + body, id);
    return element("section", element_if_any("header", head) + element("div.under", body), id);
  }

  Anchors anchors_;
  Anchors placed_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string as_html(const Page& page, const Masthead& masthead) {
  HtmlWriter writer(page);
  Html legend;
  for (const Text& line : masthead.legend) legend += element("li", writer.words(line));
  const Html titles = element("p.kicker", words_html(masthead.kicker)) +
                      element("h1", words_html(masthead.title)) +
                      element_if_any("p.summary", writer.words(masthead.summary));
  const Html body = element("header.masthead", element("div", titles) + element_if_any("ul.legend", legend)) +
                    element(masthead.has_running_heads ? "main.book" : "main", writer.write(page)) +
                    element("footer.colophon", words_html("Made from the rule files by Adjutant."));
  const std::string title = masthead.title + ": " + masthead.kicker;
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>
{}{}@page {{ @bottom-left {{ content: {}; }} }}
</style>
</head>
<body>
{}
</body>
</html>
)",
                     escaped(title), embedded::page_css(), embedded::print_css(), css_string(title),
                     body.markup);
}

}  // namespace adjutant::report
