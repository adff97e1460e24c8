#include "render/changes/teller.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "render/report/findings.hpp"
#include "render/report/phrases.hpp"
#include "render/sheet/chapters.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {
namespace {

using syntax::Keyword;

/// The `?`s in a declaration, or in the clause of it that has this path.
std::size_t blanks_in(const Vocabulary& version, const ClauseChange& change) {
  std::optional<Card> card = card_in(version, change);
  std::size_t count = 0;
  const auto add = [&](const CardRow& row) {
    for (const Text* text : {&row.amount, &row.condition}) {
      for (const Text::Run& run : text->runs()) count += run.tone == Tone::blank ? 1 : 0;
    }
  };
  if (!card) return 0;
  add(card->row_or_head(part_of(change)));
  if (part_of(change).empty()) std::for_each(card->rows.begin(), card->rows.end(), add);
  return count;
}

/// A chart counts as corrected if any one cell of it is.
Import import_of_cells(const Teller& teller, const ClauseChange& change) {
  const Rule* old = teller.before.game().graph().find(change.declaration);
  Import least = Import::removal;
  for (const CellChange& cell : change.cells) {
    const Node* was = old != nullptr && old->table && cell.old_place
                          ? as_printed(old->table->cells[*cell.old_place].value)
                          : nullptr;
    const bool was_blank = was != nullptr && was->op == Op::not_given;
    least = std::min(least, cell.after.empty()    ? Import::removal
                            : was_blank           ? Import::answer
                            : cell.before.empty() ? Import::addition
                                                  : Import::correction);
  }
  return least;
}

Import import_of(const Teller& teller, const ClauseChange& change) {
  using Sort = ClauseChange::Sort;
  const Keyword keyword = teller.entry_of(change).declaration->keyword;
  if (keyword == Keyword::example) return Import::example;
  if (keyword == Keyword::claim) return Import::claim;
  const auto is_guarded = [](const Revision* revision) { return revision->amendment->guard != nullptr; };
  if (!change.revisions.empty() && std::all_of(change.revisions.begin(), change.revisions.end(), is_guarded))
    return Import::optional;
  if (change.sort == Sort::added) return Import::addition;
  if (change.sort == Sort::removed) return Import::removal;
  if (change.keeps_working || change.sort != Sort::changed)
    return change.old_id.empty() ? Import::rewording : Import::renaming;
  if (!change.cells.empty()) return import_of_cells(teller, change);
  if (teller.is_of_member(change))
    return change.before.text.ends_with(": ?") ? Import::answer : Import::correction;
  std::optional<Card> old = card_in(teller.before, change);
  // What was nothing but a blank is answered, though the answer may have blanks of its own.
  if (old && part_of(change).empty() && old->head.amount == blank()) return Import::answer;
  return blanks_in(teller.before, change) > blanks_in(teller.after, change) ? Import::answer
                                                                            : Import::correction;
}

bool is_a_revision(const Comparison& comparison) {
  const Game& old = *comparison.before.game;
  const Game& game = *comparison.after.game;
  return std::all_of(old.rulebook().tops.begin(), old.rulebook().tops.end(), [&](std::size_t top) {
    return std::any_of(game.rulebook().layers.begin(), game.rulebook().layers.end(), [&](std::size_t layer) {
      return game.stack().layers[layer].path() == old.stack().layers[top].path();
    });
  });
}

/// "a, b, c" is "a, b or c".
std::string with_or(std::string values) {
  const std::size_t last = values.rfind(", ");
  return last == std::string::npos ? values : values.replace(last, 2, " or ");
}

std::string title_of(const Game& game) {
  std::vector<std::string> titles;
  for (const std::size_t top : game.rulebook().tops) titles.push_back(title_words(game.stack().layers[top]));
  return fmt::format("{}", fmt::join(titles, " + "));
}

}  // namespace

std::vector<Credit> credits_of(const Comparison& comparison, const ClauseChange& change) {
  std::vector<Credit> credits;
  for (const Revision* revision : change.revisions) {
    if (revision->amendment == nullptr) continue;
    Credit credit = Provenance(*comparison.after.game).of(*revision);
    credit.was.clear();
    if (credits.empty() || credits.back() != credit) credits.push_back(std::move(credit));
  }
  return credits;
}

std::array<std::string, 2> side_titles(const Comparison& comparison) {
  constexpr std::size_t longest = 26;
  const auto file_of = [](const Version& version) {
    return version.paths.empty() ? "" : version.paths.front();
  };
  std::array<std::string, 2> titles{title_of(*comparison.before.game), title_of(*comparison.after.game)};
  if (titles[0] == titles[1]) titles = {file_of(comparison.before), file_of(comparison.after)};
  // Long titles that begin alike go by what follows.
  const auto differ = std::mismatch(titles[0].begin(), titles[0].end(), titles[1].begin(), titles[1].end());
  const std::size_t common =
      titles[0].find_last_of(" /", static_cast<std::size_t>(differ.first - titles[0].begin()) - 1) + 1;
  const bool is_long =
      std::max(titles[0].size(), titles[1].size()) > longest && differ.first != titles[0].begin();
  for (std::string& title : titles)
    title = clipped(is_long && common < title.size() ? title.substr(common) : title, longest);
  return titles[0] == titles[1] || titles[0].empty() ? std::array<std::string, 2>{"Old", "New"} : titles;
}

Masthead masthead_of(const Comparison& comparison) {
  Masthead masthead{.kicker = "What changed", .title = title_words(book_of(*comparison.after.game))};
  for (const Version* version : {&comparison.before, &comparison.after}) {
    Text line =
        (version == &comparison.before ? "Old: " : "New: ") + Text(title_of(*version->game), Tone::strong);
    const auto& header = version->game->stack().layers[version->game->rulebook().tops.back()].header();
    masthead.legend.push_back(line.then(header ? header->date : "", ", "));
  }
  return masthead;
}

Teller::Teller(const Comparison& compared, Telling how)
    : comparison(compared),
      telling(std::move(how)),
      before(*compared.before.game),
      after(*compared.after.game),
      titles(side_titles(compared)),
      is_revision(is_a_revision(compared)) {
  for (const ClauseChange& change : compared.clauses) imports.emplace(&change, import_of(*this, change));
}

const Entry& Teller::entry_of(const ClauseChange& change) const {
  const Entry* entry = after.find(folded(change.declaration), change.is_type);
  return entry != nullptr ? *entry : *before.find(folded(change.declaration), change.is_type);
}

bool Teller::leads(const RulingChange& ruling) const {
  const Graph& graph = after.game().graph();
  if (graph.questions.empty()) return ruling.is_asked_for;
  return std::count(graph.questions.begin(), graph.questions.end(), graph.find(ruling.name)) > 0;
}

bool Teller::is_of_member(const ClauseChange& change) const {
  const std::string part = part_of(change);
  const auto has_field = [&](const Vocabulary& version) {
    const Type* kind = version.kind_named(folded(change.declaration));
    return kind != nullptr && version.roster_field(*kind, part) != nullptr;
  };
  return entry_of(change).declaration->sheet && !part.empty() && !has_field(before) && !has_field(after);
}

Text Teller::name(const std::string& id) const {
  const std::size_t dot = id.find('.');
  if (!is_in_words()) return id;
  const Text rule = Text(spaced(id.substr(0, dot))).linked(anchor_of(id.substr(0, dot), false, false));
  return dot == std::string::npos ? rule
                                  : rule + " (" + spaced(replace_all(id.substr(dot + 1), ".", ", ")) + ")";
}

Text Teller::names(const std::vector<std::string>& ids) const {
  std::vector<Text> words;
  words.reserve(ids.size());
  for (const std::string& id : ids) words.push_back(name(id));
  return joined(words, ", ", " and ");
}

Text Teller::value(const std::string& text) const {
  if (!is_in_words()) return text;
  if (text == "[]") return "none";
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  const bool has_quotes = text.starts_with(is_list ? "[\"" : "\"") || text.find(", \"") != std::string::npos;
  const std::string bare = is_list ? text.substr(1, text.size() - 2) : text;
  return typeset(spaced(has_quotes ? replace_all(bare, "\"", "") : bare));
}

Text Teller::situation(const std::vector<Setting>& settings) const {
  if (!is_in_words()) return situation_text(settings);
  Text all;
  for (const Setting& setting : settings) {
    const bool is_yes_or_no = setting.text == "yes" || setting.text == "no";
    all.then(is_yes_or_no ? conditions({setting}).toned(Tone::strong)
                          : path_words(setting.name) + " " + value(setting.text).toned(Tone::strong),
             "; ");
  }
  return all;
}

Text Teller::conditions(const std::vector<Setting>& only_when) const {
  std::vector<Text> parts;
  for (const Setting& input : only_when) {
    const std::string values = is_in_words() ? key_words(input.text) : replace_all(input.text, "..", " to ");
    if (!is_in_words() || (input.text != "yes" && input.text != "no")) {
      parts.emplace_back((is_in_words() ? path_words(input.name) : input.name) + " is " + with_or(values));
    } else {
      const std::size_t dot = input.name.rfind('.') + 1;
      parts.push_back(Text(path_words(input.name.substr(0, dot > 0 ? dot - 1 : 0)))
                          .then((input.text == "no" ? "not " : "") + spaced(input.name.substr(dot)), " "));
    }
  }
  const auto has_or = [](const Text& part) { return part.to_string().find(" or ") != std::string::npos; };
  return parts.size() > 2 || std::any_of(parts.begin(), parts.end(), has_or) ? joined(parts, "; ", "; and ")
                                                                             : joined(parts, " and ");
}

}  // namespace adjutant::report
