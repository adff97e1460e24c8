#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/report/excerpt.hpp"
#include "render/report/listing.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

void write_layers(Page& page, const Game& game) {
  std::vector<Row> rows;
  for (const std::size_t index : game.rulebook().layers) {
    const Layer& layer = game.stack().layers[index];
    if (layer.is_library && index != game.stack().roots.front()) continue;
    Text title(layer.title(), layer.amends.empty() ? Tone::strong : Tone::layer);
    if (layer.header() && !layer.header()->date.empty()) title += ", " + layer.header()->date;
    if (layer.title() != layer.path()) title.then(Text(layer.path(), Tone::faint));
    rows.push_back({Text(sort_of(layer.header()), Tone::faint), title});
  }
  page.columns(rows);
}

/// With its keyword and its name picked out.
Text heading_text(const ListedLine& heading) {
  const std::size_t name = heading.text.find(' ') + 1;
  if (heading.text.compare(name, heading.id.size(), heading.id) != 0) return heading.text;
  return Text(heading.text.substr(0, name), Tone::code) + Text(heading.id, Tone::strong) +
         heading.text.substr(name + heading.id.size());
}

void write_line(Page& page, const ListedLine& line) {
  const std::size_t indent = 2 * line.depth;
  if (!line.description.empty())
    page.hanging(spaces(indent) + Text("## ", Tone::faint), {line.description, Tone::faint});
  Text text = line.depth == 0 ? heading_text(line) : Text(line.text);
  text.then(cited(line.cite)).then(credit_text(line.credit, true));
  // What runs over stands further in, so that it does not look like a line of its own.
  page.add(Paragraph{.head = spaces(indent), .body = text, .margin = spaces(indent + 4)});
}

void write_grid(Page& page, const ListedGrid& grid) {
  std::vector<Row> rows;
  std::vector<Credit> footnotes;
  for (const auto& cells : grid) {
    Row& row = rows.emplace_back();
    for (const ListedCell& cell : cells) {
      if (cell.credit.layer.empty()) {
        row.emplace_back(cell.text, cell.is_key ? Tone::strong : Tone::plain);
        continue;
      }
      auto footnote = std::find(footnotes.begin(), footnotes.end(), cell.credit);
      if (footnote == footnotes.end()) footnote = footnotes.insert(footnote, cell.credit);
      row.emplace_back(fmt::format("{} *{}", cell.text, footnote - footnotes.begin() + 1), Tone::layer);
    }
  }
  page.grid(rows, true, 2);
  for (std::size_t i = 0; i < footnotes.size(); ++i) {
    page.hanging(Text(fmt::format("  *{} ", i + 1), Tone::layer), credit_text(footnotes[i], true));
  }
}

void write_event(Page& page, const Game& game, const Revision& revision) {
  const Layer& layer = game.stack().layers[revision.layer];
  const std::string date =
      layer.header() && !layer.header()->date.empty() ? " (" + layer.header()->date + ")" : "";
  const Credit credit = Provenance(game).of(revision);
  Text line = Text(layer.title(), Tone::layer) + date + " " + verb_of(revision) + " " +
              Text(revision.id, Tone::strong);
  page.paragraph(line.then(cited(credit.cite)).then(Text(place_name(revision.span), Tone::faint)), 2);
  if (revision.amendment == nullptr) return;
  if (!credit.reason.empty()) page.hanging(Text("    Why: ", Tone::faint), credit.reason);
  if (revision.before == revision.after) return page.paragraph(one_line(revision.amendment->span.text()), 4);
  if (!revision.before.empty()) page.hanging(Text("    Was: ", Tone::faint), revision.before);
  if (!revision.after.empty()) page.hanging(Text("    Now: ", Tone::faint), revision.after);
}

void write_declaration(Page& page, const ListedDeclaration& listed) {
  for (const ListedLine& line : listed.lines) write_line(page, line);
  if (!listed.grid.empty()) write_grid(page, listed.grid);
}

void write_with_history(Page& page, const Game& game, const ListedDeclaration& listed) {
  page.gap();
  if (listed.is_removed) page.line({"This has been removed. It last stood as:", Tone::warning});
  write_declaration(page, listed);
  page.gap();
  page.line({"History", Tone::strong});
  for (const Revision* revision : listed.history) write_event(page, game, *revision);
}

void write_closing_lists(Page& page, const Game& game) {
  page.gap();
  for (const syntax::Declaration* accept : game.rulebook().accepts) {
    write_line(page, {.text = syntax::heading(*accept), .description = accept->words.description});
  }
  page.gap();
  for (const Entry& entry : game.rulebook().removed) {
    page.hanging(Text("removed ", Tone::warning) + entry.declaration->name.text + "  ",
                 credit_text(Provenance(game).of(entry.history.back()), true));
  }
}

}  // namespace

void write_listing(Page& page, const Listing& listing) {
  if (listing.is_of_a_name) {
    for (const ListedDeclaration& listed : listing.declarations)
      write_with_history(page, *listing.game, listed);
    return;
  }
  write_layers(page, *listing.game);
  bool follows_short = false;
  syntax::Keyword keyword{};
  for (const ListedDeclaration& listed : listing.declarations) {
    // One-line declarations of one sort stand together.
    const bool is_short = listed.lines.size() == 1 && listed.grid.empty();
    if (!is_short || !follows_short || listed.entry->declaration->keyword != keyword) page.gap();
    write_declaration(page, listed);
    follows_short = is_short;
    keyword = listed.entry->declaration->keyword;
  }
  write_closing_lists(page, *listing.game);
}

}  // namespace adjutant::report
