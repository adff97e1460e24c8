#include "render/sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/source/text.hpp"

#include "render/sheet/chapters.hpp"
#include "render/sheet/history.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {

using syntax::Keyword;

namespace {

/// With more lines of cards than this, a sheet runs past four pages, and needs contents and an index.
constexpr std::size_t most_without_contents = 300;

void for_each_text(const Card& card, FunctionRef<void(const Text&)> visit) {
  const auto visit_row = [&](const CardRow& row) {
    visit(row.amount);
    visit(row.condition);
  };
  visit_row(card.head);
  std::for_each(card.rows.begin(), card.rows.end(), visit_row);
  if (!card.chart) return;
  visit(card.chart->across);
  for (const Text& caption : card.chart->captions) visit(caption);
  for (const auto& cell : card.chart->cells) visit(cell.second.text);
}

bool by_name(const Card* a, const Card* b) {
  return folded(a->head.name.to_string()) < folded(b->head.name.to_string());
}

class SheetMaker {
public:
  SheetMaker(const Game& game, const SheetOptions& options)
      : game_(game), options_(options), vocabulary_(game), chapters_(chapters_of(game)) {}

  ReferenceSheet make() {
    cards_ = cards_of(vocabulary_, chapters_);
    if (!options_.is_clean) mark_history(cards_, game_);
    attach_notes();
    const std::set<const syntax::Declaration*> needed = needed_by_questions();
    std::erase_if(cards_, [&](const auto& card) {
      const Keyword keyword = card.second.keyword();
      return keyword == Keyword::example || keyword == Keyword::claim ||
             (options_.is_brief && !needed.contains(&card.second.declaration()));
    });
    add_library_cards();
    for (auto& card : cards_) {
      if (options_.is_clean || options_.is_brief) drop_older_words(card.second);
      if (options_.is_brief) shorten(card.second, needed);
      for_each_text(card.second,
                    [&](const Text& text) { has_blanks_ = has_blanks_ || text.has(Tone::blank); });
    }
    Page whole = page();
    return {std::move(whole), masthead()};
  }

private:
  struct Heading {
    std::string title;
    std::vector<const Card*> cards;
  };

  static void drop_older_words(Card& card) {
    const auto drop = [](CardRow& row) {
      if (std::exchange(row.is_older, false)) row.description.clear();
    };
    drop(card.head);
    std::for_each(card.rows.begin(), card.rows.end(), drop);
  }

  /// Reasons are for reading at home, and so are the columns of a roster that no question reads.
  void shorten(Card& card, const std::set<const syntax::Declaration*>& needed) const {
    const auto is_reason = [](const Paragraph& note) { return note.head.has(Tone::badge); };
    std::erase_if(card.head.notes, is_reason);
    for (CardRow& row : card.rows) std::erase_if(row.notes, is_reason);
    const Type* roster =
        card.declaration().sheet ? vocabulary_.kind_named(card.declaration().name.key) : nullptr;
    if (roster == nullptr) return;
    const auto is_unread = [&](const auto& field) {
      const Rule* column = vocabulary_.roster_field(*roster, field.id);
      return column == nullptr || !needed.contains(column->written);
    };
    std::erase_if(card.chart->columns, is_unread);
    std::erase_if(card.rows, is_unread);
  }

  std::set<const syntax::Declaration*> needed_by_questions() const {
    std::set<const syntax::Declaration*> needed;
    for (const Rule* question : game_.graph().questions) {
      for (const Rule* rule : rules_beneath(*question)) needed.insert({rule->written, rule->roster});
    }
    return needed;
  }

  /// Those that the words on the page still name.
  void add_library_cards() {
    std::map<std::string, const Entry*> unseen;
    for (const Entry& entry : game_.rulebook().entries) {
      if (entry.in_library && !cards_.contains(anchor_of(entry))) unseen.emplace(anchor_of(entry), &entry);
    }
    std::vector<const Card*> waiting;
    for (const auto& card : cards_) waiting.push_back(&card.second);
    for (std::size_t i = 0; i < waiting.size(); ++i) {
      for_each_text(*waiting[i], [&](const Text& text) {
        for (const Text::Run& run : text.runs()) {
          const auto named = unseen.extract(run.target);
          if (named.empty()) continue;
          library_.push_back(
              &cards_.emplace(run.target, card_of(vocabulary_, *named.mapped())).first->second);
          waiting.push_back(library_.back());
        }
      });
    }
  }

  Card* host_of(const syntax::Name& name) {
    for (const bool is_type : {false, true}) {
      const auto found = cards_.find(anchor_of(name.text, is_type, false));
      if (found != cards_.end() && found->second.keyword() < Keyword::claim) return &found->second;
    }
    return nullptr;
  }

  /// Puts each note, and each accepted defect, beside what it is about.
  void attach_notes() {
    for (const Chapter& chapter : chapters_) {
      for (const Entry* entry : chapter.entries) {
        const std::vector<syntax::Path>& about = entry->declaration->about;
        Card* host = about.empty() ? nullptr : host_of(about[0][0]);
        const auto note = host != nullptr ? cards_.extract(anchor_of(*entry)) : Cards::node_type();
        if (note.empty()) continue;
        const CardRow& words = note.mapped().head;
        CardRow& row = host->row_or_head(id_of(std::span(about[0]).subspan(1)));
        row.notes.push_back(
            {.style = Paragraph::Style::note,
             .head = words.amount.empty() ? Text() : (words.amount + ": ").toned(Tone::emphasis),
             .body = described(words.description)
                         .then(cited(words.cite == host->head.cite ? "" : words.cite), " "),
             .marks = words.marks,
             .id = entry->declaration->name.text});
        row.notes.insert(row.notes.end(), words.notes.begin(), words.notes.end());
      }
    }
    for (const syntax::Declaration* accept : game_.rulebook().accepts) {
      const std::string& code = accept->code.key;
      Card* host = code == "gap" || code == "overlap" || code == "conflict" ? host_of(accept->name) : nullptr;
      if (host == nullptr) continue;
      host->head.notes.push_back({.style = Paragraph::Style::footnote,
                                  .head = Text("Known " + code + ": ", Tone::strong),
                                  .body = described(accept->words.description)});
    }
  }

  /// A yes or no without a description has only its name to define it.
  static bool says_nothing(const Card& fact) {
    const CardRow& head = fact.head;
    return head.description.empty() && head.marks.empty() && head.notes.empty() &&
           head.condition == "yes or no" && (head.amount.empty() || head.amount == "no");
  }

  /// A card for the table has no room to define its terms, unless one is worked out from others.
  bool says_only_what_it_is(const Card& term) const {
    const syntax::ExprPtr& usual = term.declaration().value;
    return term.keyword() != Keyword::fact || !usual ||
           (usual->size <= 2 && Scope(vocabulary_, nullptr).rule(*usual) == nullptr);
  }

  std::vector<Heading> headings() const {
    Heading options{"Agree before the game"};
    Heading sequence{"Order of play"};
    Heading rosters{"Rosters"};
    Heading terms{"Terms"};
    std::vector<Heading> chapters;
    for (const Chapter& chapter : chapters_) {
      Heading own{chapter.title};
      for (const Entry* entry : chapter.entries) {
        const auto found = cards_.find(anchor_of(*entry));
        if (found == cards_.end() || found->second.entry != entry) continue;
        const Card& card = found->second;
        const Keyword keyword = card.keyword();
        const bool is_term =
            keyword == Keyword::fact || keyword == Keyword::assume ||
            (card.declaration().is_type() && !card.is_sequence && !card.chart && card.head.notes.empty());
        if ((keyword == Keyword::fact && says_nothing(card)) ||
            (is_term && options_.is_brief && says_only_what_it_is(card)))
          continue;
        const bool opens = card.is_sequence && sequence.cards.empty();
        (keyword == Keyword::option   ? options
         : opens                      ? sequence
         : keyword == Keyword::roster ? rosters
         : is_term                    ? terms
                                      : own)
            .cards.push_back(&card);
      }
      if (!own.cards.empty()) chapters.push_back(std::move(own));
    }
    if (chapters.size() == 1) chapters[0].title = "The rules";
    std::stable_sort(terms.cards.begin(), terms.cards.end(), by_name);
    chapters.insert(chapters.begin(), {std::move(options), std::move(sequence)});
    chapters.push_back({"Standard rules", library_});
    chapters.push_back(std::move(terms));
    chapters.push_back(std::move(rosters));
    std::erase_if(chapters, [](const Heading& heading) { return heading.cards.empty(); });
    return chapters;
  }

  Section questions(const std::map<const Card*, Text>& places) const {
    Section section{.title = "Questions"};
    for (const Rule* question : game_.graph().questions) {
      const auto card = cards_.find(anchor_of(question->name, false, question->in_library));
      if (card == cards_.end() || !places.contains(&card->second)) continue;
      const CardRow& head = card->second.head;
      section.content.add(
          Section{.style = Section::Style::brief,
                  .title = head.name.linked(card->first) + ".",
                  .summary = described(head.is_older ? "" : head.description)
                                 .then(("See " + places.at(&card->second) + ".").toned(Tone::faint), " ")});
    }
    return section;
  }

  Page page() {
    const std::vector<Heading> all = headings();
    std::size_t lines = 0;
    for (const auto& card : cards_)
      lines += 1 + card.second.rows.size() + (card.second.chart ? card.second.chart->rows.size() : 0);
    is_long_ = lines > most_without_contents && !options_.is_brief;
    Section contents{.style = Section::Style::list, .title = "Contents"};
    Page body;
    std::map<const Card*, Text> places;
    std::map<const Card*, std::size_t> numbers;
    for (std::size_t number = 1; number <= all.size(); ++number) {
      const Heading& heading = all[number - 1];
      Section chapter{.title = is_long_ ? fmt::format("{}. {}", number, heading.title) : heading.title,
                      .id = fmt::format("chapter-{}", number)};
      contents.content.paragraph(chapter.title.linked(chapter.id));
      for (const Card* card : heading.cards) {
        chapter.content.add(drawn(*card));
        places[card] = chapter.title;
        if (heading.title != "Terms") numbers[card] = number;
      }
      body.add(std::move(chapter));
    }
    Page whole;
    whole.add(questions(places));
    if (is_long_) whole.add(std::move(contents));
    whole.add(std::move(body));
    if (is_long_) whole.add(index(numbers));
    if (whole.empty()) whole.paragraph("These rules have no charts, modifiers or notes yet.");
    return whole;
  }

  static Section index(const std::map<const Card*, std::size_t>& numbers) {
    std::vector<const Card*> cards;
    cards.reserve(numbers.size());
    for (const auto& place : numbers) cards.push_back(place.first);
    std::sort(cards.begin(), cards.end(), [&](const Card* a, const Card* b) {
      return by_name(a, b) || (!by_name(b, a) && numbers.at(a) < numbers.at(b));
    });
    Section section{.style = Section::Style::list, .title = "Index, by chapter"};
    for (const Card* card : cards)
      section.content.paragraph(card->head.name.linked(anchor_of(*card->entry)) + " " +
                                Text(std::to_string(numbers.at(card)), Tone::strong));
    return section;
  }

  Masthead masthead() const {
    const Layer& book = book_of(game_);
    Masthead head{.kicker = options_.is_brief   ? "Play card"
                            : options_.is_clean ? "The rules as played"
                                                : "Quick reference",
                  .title = title_words(book),
                  .summary = described(book.header() ? book.header()->words.description : ""),
                  .has_running_heads = is_long_};
    for (const auto& [place, letter] : letters_of(game_)) {
      const Layer& layer = game_.stack().layers[place];
      const Text title = Text(title_words(layer), Tone::strong).then(layer.header()->date, ", ");
      head.legend.push_back((options_.is_clean ? Text("With") : Text(letter, Tone::badge)) + " " + title);
    }
    if (has_blanks_) head.legend.push_back(blank() + " not given: fill it in");
    return head;
  }

  const Game& game_;
  SheetOptions options_;
  Vocabulary vocabulary_;
  std::vector<Chapter> chapters_;
  Cards cards_;
  std::vector<const Card*> library_;
  bool has_blanks_ = false;
  bool is_long_ = false;
};

}  // namespace

ReferenceSheet reference_sheet(const Game& game, const SheetOptions& options) {
  return SheetMaker(game, options).make();
}

}  // namespace adjutant::report
