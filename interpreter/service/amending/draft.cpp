#include "service/amending/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/meanings.hpp"
#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"
#include "render/document/text.hpp"
#include "service/amending/naming.hpp"
#include "service/typing/edits.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {
namespace {

constexpr std::size_t description_width = 104;

std::string described_lines(std::string_view words, std::string_view indent) {
  std::string lines;
  const std::string text = typing::one_line(words);
  if (text.empty()) return lines;
  for (const report::Text& line : report::Text(text).wrapped(description_width))
    lines += fmt::format("{}## {}\n", indent, line.to_string());
  return lines;
}

Span whole_line(const SourceFile& file, std::size_t number) {
  const std::size_t start = file.line_start(number);
  return Span::of(file, start, std::min(start + file.line(number).size() + 1, file.text().size()));
}

/// What stands before it on its first line.
std::string_view lead_of(Span item) {
  const std::size_t start = item.file->line_start(item.position().line);
  return Span::of(*item.file, start, item.begin).text();
}

/// The numbers of the comment lines directly over an item, nearest first.
std::vector<std::size_t> comments_over(Span item) {
  std::vector<std::size_t> lines;
  if (!trimmed(lead_of(item)).empty()) return lines;
  for (std::size_t line = item.position().line - 1;
       line > 0 && trimmed(item.file->line(line)).starts_with('#'); --line)
    lines.push_back(line);
  return lines;
}

bool is_description(std::string_view line) {
  return trimmed(line).starts_with("##") && !trimmed(line).starts_with("###");
}

/// A paragraph that goes whole takes with it the blank line that set it apart.
std::set<std::size_t> with_their_gaps(const SourceFile& file, const std::set<std::size_t>& lines) {
  const auto is_gap = [&](std::size_t line) {
    return line > file.line_count() || trimmed(file.line(line)).empty();
  };
  std::set<std::size_t> all = lines;
  for (const std::size_t first : lines) {
    if (first == 1 || !is_gap(first - 1)) continue;
    std::size_t next = first;
    while (lines.contains(next)) ++next;
    if (is_gap(next)) all.insert(first - 1);
  }
  return all;
}

}  // namespace

std::string spliced(const SourceFile& file, const std::vector<Splice>& splices) {
  typing::Edits edits;
  for (const Splice& splice : splices) edits.emplace_back(splice.span, splice.text);
  std::string text = typing::edited(file.saved(), file.path(), std::move(edits));
  if (!file.text().ends_with('\n') && text.ends_with('\n'))
    text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
  return text;
}

std::string cell_for(std::string_view text, char separator) {
  if (separator == '|') {
    if (text.find_first_of("|#}") != std::string_view::npos)
      refuse(Code::type, {}, "A cell here cannot hold `|`, `#` or `}`.");
    return std::string(text);
  }
  const bool needs_quotes = text.find_first_of(",;\t|") != std::string_view::npos || text.starts_with('"');
  return needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : std::string(text);
}

Splice cell_splice(Span cell, std::string_view text, char separator) {
  const std::string& all = cell.file->text();
  if (separator == '|') return {cell, cell_for(text, separator)};
  // The place of a quoted cell lies inside its quotes.
  std::size_t begin = cell.begin;
  std::size_t end = cell.end;
  while (begin > 0 && all[begin - 1] == ' ') --begin;
  while (end < all.size() && all[end] == ' ') ++end;
  const bool is_quoted = begin > 0 && all[begin - 1] == '"' && end < all.size() && all[end] == '"';
  return {cell, is_quoted ? replace_all(text, "\"", "\"\"") : cell_for(text, separator)};
}

Draft::Draft(GamePtr game, bool writes_was)
    : game_(std::move(game)), layer_(game_->stack().roots.front()), writes_was_(writes_was) {}

bool Draft::owns(Span span) const {
  const auto home = game_->stack().homes.find(span.file);
  return home != game_->stack().homes.end() && home->second.layer == layer_;
}

const Entry& Draft::entry(const Act& act) const {
  const std::string key = folded(act.rule);
  for (const bool in_library : {false, true}) {
    for (const Entry& entry : game_->rulebook().entries) {
      const syntax::Declaration& own = *entry.declaration;
      if (own.name.answers_to(key) && own.is_type() == act.is_type && entry.in_library == in_library)
        return entry;
    }
  }
  refuse_gone();
}

const Rule& Draft::rule(const Entry& entry) const {
  for (const auto& rule : game_->graph().rules) {
    if (rule->written == entry.declaration.get()) return *rule;
  }
  refuse(Code::usage, {}, fmt::format("`{}` has no value to change.", entry.declaration->name.text));
}

const syntax::Declaration* Draft::beneath(const Entry& entry) {
  if (layer().amends.empty()) return nullptr;
  if (!beneath_) beneath_ = respelt(apply_layers(game_->rulebook().stack, layer().amends));
  for (const Entry& old : beneath_->entries) {
    if (old.declared_at() == entry.declared_at()) return old.declaration.get();
  }
  return nullptr;
}

std::vector<const syntax::Amendment*> Draft::amendments_to(const Entry& entry,
                                                           std::string_view clause) const {
  const syntax::Clause* named = clause_at(*entry.declaration, clause);
  std::vector<const syntax::Amendment*> found;
  for (const Revision& revision : entry.history) {
    const std::size_t dot = revision.id.find('.');
    const std::string part = dot == std::string::npos ? "" : folded(revision.id.substr(dot + 1));
    if (revision.layer != layer_ || revision.amendment == nullptr || is_of_words(*revision.amendment))
      continue;
    if (part == clause || (named != nullptr && clause_at(*entry.declaration, part) == named))
      found.push_back(revision.amendment);
  }
  return found;
}

std::string Draft::fresh_name(std::string_view words, std::string_view otherwise, bool is_type) {
  const auto is_taken = [&](const std::string& name) {
    const std::string key = folded(name);
    const auto has_it = [&](const Entry& entry) {
      const syntax::Declaration& own = *entry.declaration;
      const auto is_it = [&](const syntax::Name& member) { return member.answers_to(key); };
      return (own.name.answers_to(key) && own.is_type() == is_type) ||
             (!is_type && std::any_of(own.members.begin(), own.members.end(), is_it));
    };
    const Rulebook& book = game_->rulebook();
    return names_given_.contains((is_type ? "type " : "") + key) || (is_type && is_built_in_type(key)) ||
           std::any_of(book.entries.begin(), book.entries.end(), has_it) ||
           std::any_of(book.removed.begin(), book.removed.end(), has_it);
  };
  std::string name =
      unless_taken(is_type ? type_name_from(words, otherwise) : name_from(words, otherwise), is_taken);
  names_given_.insert((is_type ? "type " : "") + folded(name));
  return name;
}

std::string Draft::was(std::string_view old) const {
  return writes_was_ && !old.empty() ? fmt::format(" was {}", old) : "";
}

void Draft::append(std::string_view item, std::string_view description) {
  appended_ += fmt::format("\n{}{}\n", described_lines(description, ""), item);
}

void Draft::insert_into(Span declaration, std::string_view item, std::string_view description) {
  const std::size_t brace = declaration.text().rfind('}');
  if (brace == std::string_view::npos) throw NeedsLayer();
  const Span closing = Span::of(*declaration.file, declaration.begin + brace, declaration.begin + brace);
  const std::string_view lead = lead_of(closing);
  const bool is_alone = trimmed(lead).empty();
  const std::size_t at = closing.begin - (is_alone ? lead.size() : 0);
  put({Span::of(*closing.file, at, at),
       fmt::format("{}{}  {}\n", is_alone ? "" : "\n", described_lines(description, "  "), item)});
}

void Draft::erase(Span item) {
  const SourceFile& file = *item.file;
  const std::size_t last = file.position(item.end).line;
  const std::string_view rest = file.line(last).substr(item.end - file.line_start(last));
  const std::size_t trail = std::min(rest.find_first_not_of(" \t,"), rest.size());
  describe(item, "");
  if (!trimmed(lead_of(item)).empty() || trail < rest.size())
    return put({Span::of(file, item.begin, item.end + trail), ""});

  for (std::size_t line = item.position().line; line <= last; ++line) erased_[&file].insert(line);
}

void Draft::describe(Span item, std::string_view words) {
  for (const std::size_t line : comments_over(item)) {
    if (is_description(item.file->line(line))) erased_[item.file].insert(line);
  }
  if (typing::one_line(words).empty()) return;
  const std::string_view lead = lead_of(item);
  const bool is_first = trimmed(lead).empty();
  const std::size_t at = item.begin - (is_first ? lead.size() : 0);
  put({Span::of(*item.file, at, at),
       is_first ? described_lines(words, lead) : "\n" + described_lines(words, "  ") + "  "});
}

std::map<std::string, std::string> Draft::texts() const {
  std::map<const SourceFile*, std::vector<Splice>> by_file;
  for (const Splice& splice : splices_) by_file[splice.span.file].push_back(splice);
  for (const auto& [file, lines] : erased_) {
    for (const std::size_t line : with_their_gaps(*file, lines))
      by_file[file].push_back({whole_line(*file, line), ""});
  }
  if (!appended_.empty()) {
    const SourceFile& file = *layer().files.front()->source;
    std::vector<Splice>& own = by_file[&file];
    const auto takes_last_line = [&](const Splice& splice) {
      return splice.span.end == file.text().size() && splice.text.empty() && lead_of(splice.span).empty();
    };
    const bool ends_in_line =
        file.text().ends_with('\n') || std::any_of(own.begin(), own.end(), takes_last_line);
    own.push_back(
        {Span::of(file, file.text().size(), file.text().size()), (ends_in_line ? "" : "\n") + appended_});
  }
  std::map<std::string, std::string> texts;
  for (auto& [file, splices] : by_file) {
    std::string text = spliced(*file, splices);
    if (text != file->saved()) texts.emplace(file->path(), std::move(text));
  }
  return texts;
}

const syntax::Clause* clause_at(const syntax::Declaration& declaration, std::string_view id) {
  if (id.empty()) return nullptr;
  const std::vector<std::string_view> path = split(id, '.');
  return part_of(declaration, {path.begin(), path.end()}).clause;
}

void refuse_by_hand(Span place, std::string_view why) {
  refuse(Code::usage, place, std::string(why), "Change it in the text.");
}

void refuse_gone() {
  refuse(Code::name, {}, "That is no longer in the rules, so nothing was changed.");
}

}  // namespace adjutant::amending
