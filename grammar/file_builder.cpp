#include "grammar/file_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "grammar/salvage.hpp"

namespace adjutant::syntax {

void FileBuilder::begin_item() {
  meanings_.clear();
  naming_captions_.clear();
  forget_operands();
  closes_group_ = false;
  use_.reset();
  questions_.clear();
  header_.reset();
  declaration_.reset();
  amendment_.reset();
  slots_.clear();
  clauses_.clear();
  table_ = {};
  row_ = {};
  statement_ = {};
}

void FileBuilder::item(Match match) {
  if (closes_group_) return close_group(match);
  if (!fit_into_group(match)) return;
  if (use_) {
    file.uses.push_back(*use_);
  } else if (!questions_.empty()) {
    file.questions.push_back({std::move(questions_), span(match)});
  } else if (header_) {
    finish_header(match);
  } else if (amendment_) {
    finish_amendment(match);
  } else if (declaration_) {
    declaration_->words.description = description_above(match.begin);
    file.declarations.push_back(std::move(*declaration_));
  }
  is_first_item_ = false;
}

void FileBuilder::abandon_item(Match text, Diagnostic error) {
  if (declaration_) error.name = declaration_->name.text;
  if (amendment_ && !amendment_->target.empty()) error.name = amendment_->target.front().text;
  file.wrecks.push_back(salvage(span(text), error));
  file.errors.push_back(std::move(error));
  if (use_) file.uses.push_back(*use_);
  follow_braces(text, file.wrecks.back().error);
}

void FileBuilder::choose(Styled style) {
  choose(style == Styled::sequence ? Keyword::kind : Keyword::example);
  (style == Styled::sequence ? declaration_->is_sequence : declaration_->is_standing) = true;
}

void FileBuilder::finish_header(Match match) {
  header_->span = span(match);
  header_->words.description = description_above(match.begin);
  if (!is_first_item_) {
    refuse(Code::syntax, header_->span, "A file has one opening line, and it comes before everything else.");
  }
  const bool is_layer = header_->sort != Header::Sort::ruleset;
  if (is_layer == header_->amends.empty()) {
    refuse(Code::syntax, header_->span,
           is_layer ? "This does not say what it amends."
                    : "A `ruleset` stands alone, and cannot amend another.",
           fmt::format(R"(Write `{} "{}" amends "base.rules"`.)",
                       header_->sort == Header::Sort::errata ? "errata" : "variant", header_->title));
  }
  file.header = std::move(header_);
}

void FileBuilder::finish_amendment(Match match) {
  Amendment& amendment = *amendment_;
  amendment.span = span(match);
  amendment.words.description = description_above(match.begin);
  if (amendment.verb == Amendment::Verb::change_description && amendment.words.description.empty()) {
    refuse(Code::syntax, amendment.span, "This does not say what the description becomes.",
           "The new words go on the lines above it, each after `##`.");
  }
  const bool takes_reason = amendment.guard && !amendment.clause && amendment.words.description.empty();
  if (takes_reason) amendment.words.description = groups_.back().opening.words.description;
  // What is added or put in place shares the amendment's words.
  const auto share_words = [&](Words& words) {
    words.description = amendment.words.description;
    if (words.cite) amendment.words.cite = words.cite;
  };
  if (amendment.clause) {
    share_words(amendment.clause->words);
    amendment.clause->span = amendment.span;
  }
  if (amendment.field) {
    share_words(amendment.field->words);
    amendment.field->span = amendment.span;
  }
  if (declaration_) {
    share_words(declaration_->words);
    amendment.target = {declaration_->name};
    amendment.target_keyword = declaration_->keyword;
    amendment.declaration = std::make_shared<const Declaration>(std::move(*declaration_));
  }
  file.amendments.push_back(std::move(amendment));
}

void FileBuilder::comment(Match match) {
  // The grammar may pass over one comment twice.
  const Span place = span(match);
  if (file.comments.empty() || file.comments.back().begin < place.begin) file.comments.push_back(place);
}

std::string FileBuilder::description_above(std::size_t offset) const {
  auto comment = std::partition_point(file.comments.begin(), file.comments.end(),
                                      [&](const Span& place) { return place.begin < offset; });
  std::vector<std::string_view> lines;
  while (comment != file.comments.begin() && trimmed(text({(comment - 1)->end, offset})).empty()) {
    --comment;
    offset = comment->begin;
    const std::size_t line_start = text().rfind('\n', offset) + 1;
    if (!trimmed(text({line_start, offset})).empty()) break;
    const std::string_view words = comment->text();
    if (words.starts_with("##") && !words.starts_with("###")) lines.push_back(trimmed(words.substr(2)));
  }
  std::string description;
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    description.append(description.empty() || line->empty() ? "" : " ").append(*line);
  }
  return description;
}

void FileBuilder::set_cite(Words& words, Match match) const {
  if (words.cite)
    refuse(Code::syntax, span(match), "This has a cite already.", R"(Join the two: `cite "2.1, 4.3"`.)");
  words.cite = last_name.text;
}

void FileBuilder::require_first(bool is_said, std::string_view what, Match match) const {
  if (is_said) refuse(Code::syntax, span(match), fmt::format("This has {} already.", what), "Say it once.");
}

void FileBuilder::set_once(std::optional<Name>& name, std::string_view what, Match match) const {
  require_first(name.has_value(), fmt::format("a {}", what), match);
  name = last_name;
}

void FileBuilder::slot_default(Match match) {
  require_first(slot_.usual != nullptr, "a default", match);
  slot_.usual = take_operand();
}

void FileBuilder::slot_rest(Match /*match*/) {
  slot_.type = take_type();
  slot_.meanings = std::exchange(meanings_, {});
}

void FileBuilder::slot(Match match) {
  slot_.span = span(match);
  slot_.words.description = description_above(match.begin);
  slots_.push_back(std::move(slot_));
}

void FileBuilder::condition(Match match) {
  Clause& clause = clauses_.back();
  if (clause.condition || clause.is_otherwise) {
    refuse(Code::syntax, span(match), "A clause has one `when`, or else `otherwise`.",
           "Join conditions with `and` or `or`.");
  }
  clause.condition = take_operand();
}

void FileBuilder::otherwise(Match match) {
  Clause& clause = clauses_.back();
  if (clause.condition) {
    refuse(Code::syntax, span(match), "`otherwise` stands in place of a `when`, not after one.",
           "Give the fallback a clause of its own: `usual: 0 otherwise`.");
  }
  clause.is_otherwise = true;
}

void FileBuilder::waiver(Match /*match*/) {
  if (clauses_.back().overrides.empty()) return;
  refuse(Code::syntax, clauses_.back().overrides.front().front().span,
         "A waiver gives no value, so it overrides nothing.", "Name this after `waives` too.");
}

void FileBuilder::clause(Match match) {
  Clause clause = std::move(clauses_.back());
  clauses_.pop_back();
  clause.span = span(match);
  clause.words.description = description_above(match.begin);
  (clauses_.empty() ? declaration_->clauses : clauses_.back().members).push_back(std::move(clause));
}

Cell FileBuilder::trimmed_cell(Match match) const {
  const std::string_view letters = trimmed(text(match));
  if (letters.empty()) return {"", span(match)};
  const auto begin = static_cast<std::size_t>(letters.data() - text().data());
  return {std::string(letters), span({begin, begin + letters.size()})};
}

void FileBuilder::cell(Match match) {
  row_.cells.push_back(trimmed_cell(match));
}

void FileBuilder::row(Match match) {
  row_.span = span(match);
  table_.rows.push_back(std::exchange(row_, {}));
}

void FileBuilder::across_key(Match /*match*/) {
  table_.across = std::move(table_.by.back());
  table_.by.pop_back();
}

void FileBuilder::dash_meaning(Match match) {
  require_first(table_.dash != nullptr, "a meaning for a dash", match);
  table_.dash = take_operand();
}

void FileBuilder::meant_word(Match match) {
  const auto is_same = [&](const Meaning& other) { return other.word.key == last_name.key; };
  require_first(std::any_of(meanings_.begin(), meanings_.end(), is_same),
                fmt::format("a meaning for `{}`", last_name.text), match);
  meanings_.push_back({.word = last_name});
}

void FileBuilder::split_mark(Match match) {
  if (last_name.key.empty())
    refuse(Code::syntax, span(match), "A cell cannot be split by nothing.",
           R"(For example: `split by "/"`.)");
  set_once(table_.split, "`split by`", match);
}

void FileBuilder::roster(Match match) {
  if (table_.from.has_value() != table_.rows.empty()) {
    refuse(Code::syntax, table_.from ? table_.rows.front().span : span({match.end - 1, match.end}),
           table_.from ? "This roster has its rows `from` a file, so none may stand here."
                       : "This roster has no rows.",
           table_.from
               ? "Put them in the file, or `add` them in a layer."
               : R"(Put them after the fields, captions first, or say `from "units.csv"` before the `{`.)");
  }
  declaration_->fields = std::exchange(slots_, {});
  declaration_->sheet = std::make_shared<const Sheet>(
      Sheet{std::move(naming_captions_), std::move(table_.rows), table_.from, table_.under});
}

void FileBuilder::printed_text(Match match) {
  quoted(match);
  quoted_operand(match);
}

void FileBuilder::sheet_rows(Match /*match*/) {
  amendment_->rows.emplace();
  amendment_->sheet = std::make_shared<const Sheet>(Sheet{.from = table_.from, .under = table_.under});
}

void FileBuilder::statement(Match match) {
  statement_.value = take_operand();
  statement_.span = span(match);
  declaration_->statements.push_back(std::exchange(statement_, {.verb = statement_.verb}));
}

void FileBuilder::declared_name(Match match) {
  name(match);
  declaration_->name = last_name;
}

void FileBuilder::member_separator(Match match) {
  const bool is_ordered = text(match) == "<";
  if (declaration_->is_sequence && !is_ordered)
    refuse(Code::syntax, span(match), "A sequence has an order.", "Put `<` between its members.");
  if (declaration_->is_sequence) return;
  if (declaration_->members.size() > 1 && is_ordered != declaration_->is_ordered) {
    refuse(Code::syntax, span(match), "A kind is either ordered or not.",
           "Put `<` between all its members, or `|` between all of them.");
  }
  declaration_->is_ordered = is_ordered;
}

void FileBuilder::finding_code(Match match) {
  declaration_->code = {plain(text(match)), folded(plain(text(match))), span(match)};
}

void FileBuilder::declaration(Match match) {
  declaration_->span = span(match);
  if (declaration_->is_sequence) declaration_->is_ordered = true;
  table_.meanings = std::exchange(meanings_, {});
  if (declaration_->keyword == Keyword::table)
    declaration_->table = std::make_shared<const Table>(std::move(table_));
}

void FileBuilder::target_keys(Match match) {
  amendment_->keys = trimmed_cell(match);
}

void FileBuilder::target_keyword(Match match) {
  amendment_->target_keyword = keyword_named(folded(text(match)));
}

void FileBuilder::neighbour(Match /*match*/) {
  if (!amendment_->keys) amendment_->beside = last_name;
}

void FileBuilder::begin_reading() {
  meanings_.clear();
  forget_operands();
  clauses_ = {Clause{.name = amendment_->target.back()}};
  slot_ = {.name = amendment_->target.back()};
}

void FileBuilder::date(Match match) {
  header_->date = plain(text(match));
  const auto part = [&](std::size_t at, std::size_t size) {
    return std::stoi(header_->date.substr(at, size));
  };
  if (!(std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2)).ok()) {
    refuse(Code::syntax, span(match), "There is no such date.",
           "Write the year, the month, then the day: 2016-05-21.");
  }
}

}  // namespace adjutant::syntax
