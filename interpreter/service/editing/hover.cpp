#include "service/editing/hover.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/graph/built_ins.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "grammar/rows.hpp"
#include "render/report/listing.hpp"
#include "render/report/phrases.hpp"
#include "render/sheet/card.hpp"
#include "render/words/typeset.hpp"
#include "service/editing/scanning.hpp"

namespace adjutant::editing {
namespace {

constexpr std::size_t most_lines_shown = 20;
constexpr std::size_t most_remarks_of_a_sort = 8;

/// Whether one of two ids is the other, or lies inside it.
bool are_related(std::string_view a, std::string_view b) {
  return report::lies_in(a, b) || report::lies_in(b, a);
}

void cut_short(std::vector<std::string>& lines, std::size_t most, std::string_view mark) {
  if (lines.size() <= most + 1) return;
  const std::size_t more = lines.size() - most;
  lines.resize(most);
  lines.push_back(fmt::format("{}and {} more", mark, more));
}

/// A roster shows just the row of a member.
std::vector<std::string> grid_lines(const report::ListedGrid& grid, const IndexedSymbol& symbol) {
  const bool is_member = symbol.sort == IndexedSymbol::Sort::member;
  if (!is_member && symbol.sort != IndexedSymbol::Sort::declaration) return {};
  const std::string_view member = std::string_view(symbol.id).substr(symbol.id.find('.') + 1);
  std::vector<syntax::Row> rows;
  for (const auto& cells : grid) {
    if (is_member && !rows.empty() && cells.front().text != member) continue;
    syntax::Row& row = rows.emplace_back();
    for (const report::ListedCell& cell : cells) row.cells.push_back({cell.text});
  }
  std::vector<std::string> lines = rows.empty() ? std::vector<std::string>() : syntax::aligned(rows, 1);
  for (std::string& line : lines) line.insert(0, "  ");
  return lines;
}

/// As the sheet has it. Nothing for a type, or for a rule that does not compile.
std::vector<std::string> in_plain_words(const Game& game, const IndexedSymbol& symbol) {
  const syntax::Declaration& declaration = *symbol.entry->declaration;
  const report::Vocabulary vocabulary(game);
  if (vocabulary.rule_of(&declaration) == nullptr) return {};
  const report::Card card = report::card_of(vocabulary, *symbol.entry);
  std::vector<std::string> sentences;
  const auto say = [&](const report::CardRow& row) {
    const std::string sentence = report::sentence_of(card, row).to_string();
    if (!sentence.empty()) sentences.push_back(report::capitalised(sentence));
  };
  say(card.head);
  for (const report::CardRow& row : card.rows) {
    if (are_related(declaration.name.text + '.' + row.id, symbol.id)) say(row);
  }
  return sentences;
}

void add_remarks(Hover& hover, std::vector<std::string> sentences) {
  cut_short(sentences, most_remarks_of_a_sort, "… ");
  for (const std::string& sentence : sentences) hover.remarks.push_back(report::prose(sentence));
}

std::string change_told(const Game& game, const Revision& revision) {
  const report::Credit credit = report::Provenance(game).of(revision);
  std::string told = fmt::format("{} {} `{}`", game.stack().layers[revision.layer].title(),
                                 report::verb_of(revision), revision.id);
  if (!credit.only_if.empty()) told += fmt::format(", if `{}`", credit.only_if);
  if (revision.amendment != nullptr && revision.before == revision.after) {
    told += fmt::format(": `{}`", report::one_line(revision.amendment->span.text()));
  } else if (!revision.before.empty()) {
    told += fmt::format(". It was `{}`", report::one_line(revision.before));
  }
  return told + (credit.reason.empty() ? "." : ". Why: " + credit.reason);
}

/// The layers over this one do not count in it, but an author will want to know of them.
void tell_later_changes(Session& session, const Spot& spot, const IndexedSymbol& symbol,
                        std::vector<std::string>& changes) {
  for (const std::string& path : session.neighbours().layers_reaching(spot.layer->path)) {
    const auto stack = session.workspace().stack({path});
    if (path == spot.layer->path || stack->roots.empty()) continue;
    const Layer& layer = stack->layers[stack->roots.front()];
    for (const syntax::File* file : layer.files) {
      for (const syntax::Amendment& amendment : file->amendments) {
        if (are_related(to_text(amendment.target), symbol.id))
          changes.push_back(
              fmt::format("Later, in {}: `{}`", layer.title(), report::one_line(amendment.span.text())));
      }
    }
  }
}

void describe(Session& session, const Spot& spot, const IndexedSymbol& symbol, Hover& hover) {
  const Game& game = spot.game();
  const report::ListedDeclaration listed = report::list_entry(game, *symbol.entry);
  if (listed.is_removed) hover.remarks.emplace_back("This has been removed.");
  add_remarks(hover, in_plain_words(game, symbol));
  std::vector<std::string> lines;
  for (const report::ListedLine& line : listed.lines) {
    if (!are_related(line.id.empty() ? listed.lines.front().id : line.id, symbol.id)) continue;
    lines.push_back(std::string(2 * line.depth, ' ') + line.text);
    if (!line.cite.empty()) lines.back() += fmt::format(" cite \"{}\"", line.cite);
    if (!line.credit.layer.empty()) lines.back() += "  # " + line.credit.layer;
    if (folded(line.id) == folded(symbol.id) && !line.description.empty())
      hover.remarks.push_back(report::prose(line.description));
  }
  for (std::string& line : grid_lines(listed.grid, symbol)) lines.push_back(std::move(line));
  cut_short(lines, most_lines_shown, "  # ");
  hover.rule = fmt::format("{}", fmt::join(lines, "\n"));

  std::vector<std::string> changes;
  for (const Revision& revision : symbol.entry->history) {
    const bool is_the_book = game.stack().layers[revision.layer].amends.empty();
    if (!is_the_book && are_related(revision.id, symbol.id)) changes.push_back(change_told(game, revision));
  }
  tell_later_changes(session, spot, symbol, changes);
  add_remarks(hover, std::move(changes));
}

std::optional<Hover> hover_on_built_in(const Spot& spot) {
  const Words words = words_in(line_around(*spot.file, spot.offset));
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const Word& word = words[i];
    if (word.span.begin > spot.offset || word.span.end < spot.offset || !words[i + 1].is("(")) continue;
    if (const BuiltIn* function = word.sort == Word::Sort::name ? find_built_in(word.key) : nullptr)
      return Hover{Location(word.span), std::string(function->usage), {report::prose(function->help)}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hover> hover(Session& session, const Spot& spot) {
  const IndexedSymbol* symbol = spot.symbol();
  if (symbol == nullptr) return hover_on_built_in(spot);
  Hover hover{Location(spot.layer->index().name_at(*spot.file, spot.offset))};
  if (symbol->entry == nullptr || symbol->sort >= IndexedSymbol::Sort::parameter) {
    hover.rule = trimmed(line_around(*symbol->declared.file, symbol->declared.begin).text());
  } else {
    describe(session, spot, *symbol, hover);
  }
  return hover;
}

}  // namespace adjutant::editing
