// The sheet has a section for each file, in the order written, so a game that is split by chapter keeps its
// chapters. The sequence of play comes first, and the book's options and terms last.

#include <algorithm>
#include <map>

#include "grammar/printer.hpp"
#include "render/sheet/card_html.hpp"
#include "render/sheet/document.hpp"
#include "render/sheet/history.hpp"
#include "render/sheet/marks.hpp"
#include "render/sheet/sheet.hpp"
#include "render/sheet/terms.hpp"

namespace adjutant::sheet {

using syntax::Keyword;

namespace {

/// Facts and records only name what players can see, and the rest is for checking the rules.
bool is_for_players(const Entry& entry) {
  const Keyword keyword = entry.declaration->keyword;
  if (keyword == Keyword::example || keyword == Keyword::claim) return false;
  const bool is_amended = entry.history.size() > 1;
  return is_amended || (keyword != Keyword::fact && keyword != Keyword::record && keyword != Keyword::assume);
}

class ReferencePage {
public:
  explicit ReferencePage(const Game& game) : game_(game), stack_(game.stack()), history_(game) {}

  std::string write() {
    for (const Entry& entry : game_.rulebook().entries) {
      if (!is_shown(entry)) continue;
      Card card = history_.marked_card(entry);
      if (entry.declaration->keyword == Keyword::record) {
        // A new field is only something more to see, but a new default is a rule.
        std::erase_if(card.rows, [](const Row& row) {
          return row.marks.empty() || row.marks.back().sort != Mark::Sort::changed;
        });
        if (card.rows.empty()) continue;
      }
      cards_.push_back(std::move(card));
    }
    attach_notes();
    for (const Entry& entry : game_.rulebook().removed) {
      if (is_shown(entry) && entry.declaration->keyword != Keyword::fact &&
          entry.declaration->keyword != Keyword::record)
        cards_.push_back(history_.removed_card(entry));
    }
    const Layer& book = book_of(game_);
    Document document{.kicker = "Quick reference",
                      .title = title_words(book),
                      .summary = prose(book.header() ? book.header()->words.description : ""),
                      .sections = sections(),
                      .packs_sections = true};
    document.legend = legend(document.sections);
    return to_page(document);
  }

private:
  bool is_shown(const Entry& entry) const {
    const bool is_own = !entry.in_library || entry.history.size() > 1 ||
                        std::count(stack_.roots.begin(), stack_.roots.end(), entry.history.front().layer) > 0;
    return is_own && is_for_players(entry);
  }

  /// Puts each note, and each accepted defect, on the card that it is about.
  void attach_notes() {
    std::multimap<std::string, Card*> hosts;
    for (Card& card : cards_) {
      if (card.declaration().keyword != Keyword::note) hosts.emplace(card.declaration().name.key, &card);
    }
    const auto host_of = [&](const syntax::Name& name) -> Card* {
      Card* host = nullptr;
      for (auto [found, end] = hosts.equal_range(name.key); found != end; ++found) {
        if (host == nullptr || host->declaration().is_type()) host = found->second;
      }
      return host;
    };
    for (Card& note : cards_) {
      const std::vector<syntax::Path>& about = note.declaration().about;
      Card* host = about.empty() ? nullptr : host_of(about.front().front());
      if (host != nullptr) attach(std::exchange(note, {}), *host);
    }
    for (const syntax::Declaration* accept : game_.rulebook().accepts) {
      const bool is_about_play =
          accept->code.key == "gap" || accept->code.key == "overlap" || accept->code.key == "conflict";
      Card* host = is_about_play ? host_of(accept->name) : nullptr;
      if (host == nullptr) continue;
      host->defects.push_back(element("b", "Known " + accept->code.key) + ": " +
                              prose(accept->words.description));
    }
    std::erase_if(cards_, [](const Card& card) { return card.entry == nullptr; });
  }

  void attach(Card note, Card& host) const {
    const syntax::Path& path = note.declaration().about.front();
    const std::string row = to_text(syntax::Path(path.begin() + 1, path.end()), syntax::Spelling::canonical);
    if (std::any_of(host.rows.begin(), host.rows.end(), [&](const Row& own) { return own.id == row; }))
      note.about_row = row;
    const std::size_t layer = note.entry->history.front().layer;
    if (layer != host.entry->history.front().layer && history_.letters().contains(layer)) {
      note.head.marks.insert(note.head.marks.begin(), {Mark::Sort::added, history_.letter_of(layer)});
      add_source(host, {history_.letter_of(layer), title_words(stack_.layers[layer])});
    }
    for (const Source& source : note.sources) add_source(host, source);
    host.notes.push_back(std::move(note));
  }

  Html heading_of(const SourceFile& file, bool is_only) const {
    const std::size_t place = stack_.homes.at(&file).layer;
    const Layer& layer = stack_.layers[place];
    const bool is_part = layer.files.front()->source.get() != &file;
    const Html mark = badge(history_.letter_of(place));
    if (is_part) return element("span", file_words(file.path())).then(mark);
    if (!mark.empty()) return element("span", "New in " + title_words(layer)).then(mark);
    if (&layer != &book_of(game_)) return element("span", title_words(layer));
    return is_only ? Html() : element("span", "General");
  }

  std::vector<Section> sections() const {
    const auto sequence =
        std::find_if(cards_.begin(), cards_.end(), [](const Card& card) { return card.is_sequence; });
    std::vector<const SourceFile*> files;
    std::map<const SourceFile*, std::vector<Html>> contents;
    std::vector<Html> options;
    Html terms;
    const auto is_in_book = [&](const SourceFile* file) {
      return history_.letter_of(stack_.homes.at(file).layer).empty();
    };
    const auto add = [&](const Card& card) {
      const SourceFile* file = card.entry->declared_at().file;
      const Keyword keyword = card.declaration().keyword;
      const bool is_term = keyword == Keyword::kind && !card.is_sequence && card.notes.empty();
      if (is_in_book(file) && is_term) {
        terms += card_html(card);
      } else if (is_in_book(file) && keyword == Keyword::option) {
        options.push_back(card_html(card));
      } else {
        if (!contents.contains(file)) files.push_back(file);
        contents[file].push_back(card_html(card));
      }
    };
    if (sequence != cards_.end()) add(*sequence);
    for (auto card = cards_.begin(); card != cards_.end(); ++card) {
      if (card != sequence) add(*card);
    }
    const bool has_one_chapter = std::count_if(files.begin(), files.end(), is_in_book) == 1;
    std::vector<Section> all;
    all.reserve(files.size() + 2);
    for (const SourceFile* file : files)
      all.push_back({heading_of(*file, has_one_chapter), contents.at(file)});
    all.push_back({element("span", "Agree before the game"), options});
    all.push_back({element("span", "Terms"), {element_if_any("div.terms", terms)}});
    if (cards_.empty())
      all.push_back({{}, {element("p", "These rules have no charts, modifiers or notes yet.")}});
    return all;
  }

  Html legend(const std::vector<Section>& sections) const {
    std::map<std::pair<std::size_t, std::string>, const Layer*> in_order;
    for (const auto& [place, letter] : history_.letters())
      in_order[{letter.size(), letter}] = &stack_.layers[place];
    Html items;
    for (const auto& [key, layer] : in_order)
      items += element("li", badge(key.second) + " " +
                                 element("b", title_words(*layer)).then(layer->header()->date, ", "));
    const auto has_blank = [](const Section& section) {
      return joined(section.cards, "").text().find(blank().text()) != std::string::npos;
    };
    if (std::any_of(sections.begin(), sections.end(), has_blank))
      items += element("li", blank() + " not given: fill it in");
    return items;
  }

  const Game& game_;
  const Stack& stack_;
  History history_;
  std::vector<Card> cards_;
};

}  // namespace

std::string reference_page(const Game& game) {
  return ReferencePage(game).write();
}

}  // namespace adjutant::sheet
