#include "service/editing/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "base/source/keywords.hpp"
#include "grammar/formatter.hpp"
#include "grammar/landmarks.hpp"
#include "grammar/printer.hpp"
#include "render/report/phrases.hpp"
#include "service/editing/scanning.hpp"

namespace adjutant::editing {
namespace {

using ItemSort = Suggestion::Sort;

OutlineItem item_for(ItemSort sort, std::string name, std::string_view detail, Span whole, Span named_at) {
  if (whole.file != named_at.file) whole = named_at;
  whole.begin = std::min(whole.begin, named_at.begin);
  whole.end = std::max(whole.end, named_at.end);
  // An editor refuses a name that is blank.
  if (name.find_first_not_of(' ') == std::string::npos) name = named_at.text();
  return {sort, std::move(name), report::one_line(detail), Location(whole), Location(named_at)};
}

void list_clauses(OutlineItem& outer, const std::vector<syntax::Clause>& clauses) {
  for (const syntax::Clause& clause : clauses) {
    const std::string text = heading(clause);
    outer.parts.push_back(item_for(ItemSort::clause, clause.name.text, text.substr(text.find(':') + 2),
                                   clause.span, clause.name.span));
    list_clauses(outer.parts.back(), clause.members);
  }
}

OutlineItem item_for(const syntax::Declaration& declaration) {
  OutlineItem item = item_for(sort_of(declaration), declaration.name.text, declaring_words(declaration),
                              declaration.span, declaration.name.span);
  for (const syntax::Name& member : declaration.members)
    item.parts.push_back(item_for(ItemSort::member, member.text, "", member.span, member.span));
  for (const syntax::Slot& field : declaration.fields)
    item.parts.push_back(
        item_for(ItemSort::field, field.name.text, to_text(field.type), field.span, field.name.span));
  list_clauses(item, declaration.clauses);
  return item;
}

OutlineItem item_for(const syntax::Amendment& amendment) {
  const Span first = amendment.target.front().span;
  const std::string keys = amendment.keys ? fmt::format("[{}]", amendment.keys->text) : "";
  return item_for(ItemSort::clause, to_text(amendment.target) + keys,
                  Span::of(*first.file, std::min(amendment.span.begin, first.begin), first.begin).text(),
                  amendment.span, Span::of(*first.file, first.begin, amendment.target.back().span.end));
}

}  // namespace

std::vector<OutlineItem> outline(const syntax::File& file) {
  std::vector<OutlineItem> items;
  for (const syntax::Declaration& declaration : file.declarations) {
    if (declaration.name.span.file != nullptr) items.push_back(item_for(declaration));
  }
  for (const syntax::Wreck& wreck : file.wrecks) {
    for (const syntax::Declaration& declaration : wreck.declared) items.push_back(item_for(declaration));
  }
  for (const syntax::Amendment& amendment : file.amendments) items.push_back(item_for(amendment));
  std::stable_sort(items.begin(), items.end(),
                   [](const OutlineItem& a, const OutlineItem& b) { return a.whole.begin < b.whole.begin; });
  return items;
}

Edits layout(const syntax::File& file) {
  if (!file.errors.empty()) return {};
  const std::string& old = file.source->text();
  const std::string tidy = syntax::formatted(file.source);
  if (tidy == old) return {};
  // The lines that stay the same at the top are left alone, so that the cursor keeps its place there.
  const auto same = std::mismatch(old.begin(), old.end(), tidy.begin(), tidy.end()).first - old.begin();
  const std::size_t begin = line_around(*file.source, static_cast<std::size_t>(same)).begin;
  return {Edit(Span::of(*file.source, begin, old.size()), std::string_view(tidy).substr(begin))};
}

std::vector<Coloured> colours(const syntax::File& file) {
  using Sort = Coloured::Sort;
  const syntax::Landmarks marks(file);
  std::unordered_set<std::size_t> declared;
  for (const syntax::Declaration& declaration : file.declarations)
    declared.insert(declaration.name.span.begin);

  std::size_t end_of_cells = 0;
  const auto sort_of = [&](const Word& word) -> std::optional<Sort> {
    const std::size_t at = word.span.begin;
    if (const auto run = marks.runs.find(at); run != marks.runs.end()) end_of_cells = run->second.end;
    if (word.sort == Word::Sort::comment) return Sort::comment;
    if (word.sort == Word::Sort::number) return Sort::number;
    if (word.sort == Word::Sort::sign) return std::nullopt;
    if (word.sort != Word::Sort::name) return Sort::quoted;
    if (declared.contains(at)) return Sort::declared;
    if (marks.in_type[at]) return Sort::type;
    const bool is_keyword =
        at >= end_of_cells && !marks.names.contains(at) && find_keyword(word.key) != nullptr;
    return is_keyword ? std::optional(Sort::keyword) : std::nullopt;
  };
  std::vector<Coloured> all;
  for (const Word& word : words_in(Span::whole(*file.source))) {
    if (const auto sort = sort_of(word)) all.push_back({*sort, Location(word.span)});
  }
  return all;
}

}  // namespace adjutant::editing
