#include "render/report/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "render/report/excerpt.hpp"

namespace adjutant::report {
namespace {

std::string searchable(std::string_view text) {
  return replace_all(folded(plain(text)), "_", " ");
}

/// With the members that the listing leaves to the heading.
std::vector<ListedLine> lines_with_ids(const ListedDeclaration& listed) {
  std::vector<ListedLine> lines = listed.lines;
  std::erase_if(lines, [](const ListedLine& line) { return line.id.empty(); });
  const syntax::Declaration& declaration = *listed.entry->declaration;
  for (const syntax::Name& member : declaration.members) {
    const std::string id = declaration.name.text + "." + member.text;
    if (std::none_of(listed.lines.begin(), listed.lines.end(),
                     [&](const ListedLine& line) { return line.id == id; }))
      lines.push_back({.id = id, .text = member.text, .span = member.span, .depth = 1});
  }
  return lines;
}

/// A part's own name, since a word in its block's name would otherwise list the whole block.
std::string own_words(const ListedLine& line, const Entry& entry) {
  std::string text = fmt::format("{}\n{}\n{}", line.id.substr(line.depth == 0 ? 0 : line.id.rfind('.') + 1),
                                 line.description, line.cite);
  for (const Revision& revision : entry.history) {
    if (revision.amendment == nullptr || revision.id != line.id) continue;
    text += fmt::format("\n{}\n{}", revision.amendment->words.description,
                        revision.amendment->words.cite.value_or(""));
  }
  return searchable(text);
}

}  // namespace

std::vector<ListedLine> search(const Game& game, std::string_view words) {
  const std::string wanted = searchable(composed(trimmed(words)));
  std::vector<std::string_view> each_word = split(wanted, ' ');
  std::erase(each_word, "");
  std::vector<ListedLine> matches;
  for (const ListedDeclaration& listed : list_rules(game).declarations) {
    for (ListedLine& line : lines_with_ids(listed)) {
      const std::string own = own_words(line, *listed.entry);
      const std::string id = searchable(line.id);
      const auto is_own = [&](std::string_view word) { return own.find(word) != std::string::npos; };
      const auto is_in_id = [&](std::string_view word) { return id.find(word) != std::string::npos; };
      const auto is_found = [&](std::string_view word) { return is_own(word) || is_in_id(word); };
      const auto is_telling = [&](std::string_view word) {
        return is_own(word) || (is_in_id(word) && word.find('.') != std::string_view::npos);
      };
      if (std::all_of(each_word.begin(), each_word.end(), is_found) &&
          std::any_of(each_word.begin(), each_word.end(), is_telling))
        matches.push_back(std::move(line));
    }
  }
  return matches;
}

void write_matches(Page& page, const std::vector<ListedLine>& matches, std::string_view words) {
  if (matches.empty()) page.paragraph(prose(fmt::format("No id, description or cite holds `{}`.", words)));
  for (const ListedLine& line : matches) {
    page.gap();
    page.line(
        Text(line.id, Tone::strong).then(cited(line.cite)).then(Text(place_name(line.span), Tone::faint)));
    if (!line.description.empty()) page.hanging(Text("  ## ", Tone::faint), {line.description, Tone::faint});
    page.paragraph(Text(clipped(line.text, 300)).then(credit_text(line.credit, true)), 2);
  }
}

}  // namespace adjutant::report
