#include "service/typing/typed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/compile/cells.hpp"
#include "analysis/layers/roster_edit.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"

namespace adjutant::typing {
namespace {

std::string typed_value(std::string_view typed) {
  std::string text = one_line(typed);
  if (text.empty()) refuse(Code::type, {}, "Type a value, or `?` if it is not known.");
  return text;
}

/// Whether all of it, and nothing more, is read as what a cell is changed to.
bool follows_to(const std::string& text) {
  // Completion asks of every cell, and most are plain numbers.
  if (text.size() < 10 && text.find_first_not_of("0123456789") == std::string::npos) return true;

  const syntax::File file =
      syntax::parse_file(SourceFile::make("", fmt::format("change t[k] to {}\n", text)));
  return file.errors.empty() && file.amendments.size() == 1 && file.amendments[0].to &&
         file.amendments[0].to->span.text() == text;
}

Parsed read_as_cell(const Game& game, std::string_view text, const Type& type) {
  Parsed read{SourceFile::make("", text)};
  read.expr = read_value_cell(game.symbols(), {read.source->text(), Span::whole(*read.source)}, type);
  return read;
}

std::optional<std::string> members_typed(std::string_view text, const Kind& kind) {
  if (const auto only = member_typed(text, kind)) return '[' + quoted_if_needed(kind.members[*only]) + ']';
  std::vector<std::string> items;
  for (const std::string_view part : split_outside_quotes(text, ",;")) {
    const auto place = member_typed(part, kind);
    if (!place) return std::nullopt;
    items.push_back(quoted_if_needed(kind.members[*place]));
  }
  return fmt::format("[{}]", fmt::join(items, ", "));
}

/// A member or a list of them, as the language has it.
std::optional<std::string> named_value(std::string_view text, const Type& type) {
  if (type.is(Shape::list) && type.item->kind) return members_typed(text, *type.item->kind);
  const auto place = type.kind ? member_typed(text, *type.kind) : std::nullopt;
  return place ? std::optional(quoted_if_needed(type.kind->members[*place])) : std::nullopt;
}

}  // namespace

std::string one_line(std::string_view words) {
  std::string text = printable(replace_all(words, "\r", " "));
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return composed(trimmed(single_spaced(std::move(text))));
}

std::optional<std::size_t> member_typed(std::string_view typed, const Kind& kind) {
  std::string_view name = trimmed(typed);
  if (const auto place = kind.find(name)) return place;
  if (folded(name).starts_with(folded(kind.name) + '.')) name.remove_prefix(name.find('.') + 1);
  name = unquoted(name);
  if (const auto place = kind.find(name)) return place;
  const std::string joined = underscored(std::string(name));
  if (const auto place = kind.find(joined)) return place;
  return kind.find_underscored(joined);
}

Parsed parsed(std::string_view text) {
  Parsed read{SourceFile::make("", text)};
  read.expr = syntax::parse_expression(read.source->text(), Span::whole(*read.source));
  return read;
}

std::string amount_from(std::string_view typed, const Type& type) {
  const std::string text = typed_value(typed);
  if (auto named = named_value(text, type)) return *named;
  std::string said = plain(text);
  const bool multiplies = said.size() > 1 && (said[0] == '*' || said[0] == 'x') &&
                          syntax::parse_quantity(trimmed(said.substr(1)), {});
  if (multiplies) said = std::string(trimmed(said.substr(1)));
  const auto quantity = syntax::parse_quantity(said, {});
  if (quantity && quantity->measure == Measure::none) said += suffix(type.measure);
  try {
    const Parsed read = parsed(said);
    if (read.expr->span.text() == said) return said;
  } catch (const Refusal& refusal) {
    if (refusal.diagnostics.front().code == Code::limit) throw;
  }
  refuse(Code::type, {}, fmt::format("I cannot read `{}`: {} belongs here.", text, in_words(type)));
}

std::string cell_from(const Game& game, std::string_view typed, const Type& type) {
  const std::string text = typed_value(typed);
  if (auto named = named_value(text, type)) return *named;
  if (is_dash_or_blank(text)) return "-";
  std::string said = text.starts_with("×") ? text : plain(text);
  if (follows_to(said)) return said;
  return to_text(*read_as_cell(game, text, type).expr);
}

bool cells_agree(const Game& game, std::string_view a, std::string_view b, const Type& type) {
  if (folded(plain(a)) == folded(plain(b)) || (is_dash_or_blank(a) && is_dash_or_blank(b))) return true;
  const auto read = [&](std::string_view text) {
    if (type.is_whole && text.ends_with('+')) text.remove_suffix(1);
    return read_as_cell(game, cell_from(game, text, type), type);
  };
  try {
    return says_the_same(*read(a).expr, *read(b).expr);
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace adjutant::typing
