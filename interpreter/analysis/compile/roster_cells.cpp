#include "analysis/compile/roster_cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compile/cells.hpp"
#include "analysis/layers/markdown.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

/// Whether nothing in it can be unknown or at fault, so that it matters little where it was written.
bool is_plain_cell(const syntax::Expr& expr, const Type& type) {
  using syntax::Form;
  const auto parts_are = [&](const Type& of) {
    return std::all_of(expr.parts.begin(), expr.parts.end(),
                       [&](const syntax::ExprPtr& part) { return is_plain_cell(*part, of); });
  };
  switch (expr.form) {
    case Form::yes:
    case Form::no:
    case Form::quoted: return true;
    case Form::number: return fits(expr.number, type);
    case Form::die:
    case Form::handful: return true;
    case Form::list: return type.has_items() && !type.bound && parts_are(*type.item);
    case Form::binary: return expr.op != syntax::Operator::divide && parts_are(type.without_limits());
    default: return false;
  }
}

/// A part of a cell's text, at its own place if the cell stands in its file as it reads.
syntax::Cell part_of_cell(const syntax::Cell& cell, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - cell.text.data());
  const bool is_in_place = cell.span.text().size() == cell.text.size();
  return {std::string(part),
          is_in_place ? Span::over(*cell.span.file, cell.span.text().substr(begin, part.size())) : cell.span};
}

/// Profiles print two values in a cell, as a short and a long range of `12/24`. Nobody writes a fraction so:
/// it is not in its lowest terms, or is finer than a ruler, or stands where there can be none.
bool looks_like_several(const std::string& cell, const Type& type) {
  constexpr int finest_ruled = 16;
  if (!type.is(Shape::number) || cell.find('/') == std::string::npos) return false;
  const std::string text = folded(plain(unemphasised(cell)));
  std::vector<Integer> numbers;
  for (std::string_view part : split(text, '/')) {
    part = trimmed(part);
    if (const std::string_view mark = trimmed(suffix(type.measure)); part.ends_with(mark))
      part = trimmed(part.substr(0, part.size() - mark.size()));
    if (part.ends_with('+')) part.remove_suffix(1);
    if (part.empty() || part.size() > limits::written_digits ||
        part.find_first_not_of("0123456789") != std::string_view::npos)
      return false;
    numbers.push_back(Integer::parse(part));
  }
  return numbers.size() > 2 || type.is_whole || numbers[1] == 1 || gcd(numbers[0], numbers[1]) != 1 ||
         (type.measure != Measure::none && numbers[1] > finest_ruled);
}

}  // namespace

DraftCell ColumnReader::read(const syntax::Cell& cell, char separator, const syntax::ExprPtr& usual) {
  if (std::exchange(file_, cell.span.file) != cell.span.file) shared_.clear();
  if (const auto known = shared_.find(cell.text); known != shared_.end())
    return {.state = DraftCell::State::value, .expr = known->second, .text = cell.text, .span = cell.span};
  if (is_dash_or_blank(cell.text) && !has_meaning(cell) && !(type_.kind && find_member(cell, type_))) {
    return {.state = usual ? DraftCell::State::value : DraftCell::State::missing,
            .is_default = usual != nullptr,
            .expr = usual,
            .text = cell.text,
            .span = cell.span};
  }
  DraftCell draft = read_afresh(cell, separator);
  // Whoever listens for names must hear of each cell that holds a member.
  const bool is_heard = reader_.body.symbols.listener && (type_.has_items() ? type_.item->kind : type_.kind);
  if (draft.expr && !is_heard && draft.text == cell.text && is_plain_cell(*draft.expr, type_))
    shared_.emplace(cell.text, draft.expr);
  return draft;
}

DraftCell ColumnReader::read_afresh(const syntax::Cell& cell, char separator) {
  const bool is_special = has_meaning(cell) || cell.text == "?" || folded(cell.text) == "n/a";
  if (!is_special && looks_like_several(cell.text, type_.has_items() ? *type_.item : type_)) {
    refuse(Code::type, cell.span,
           fmt::format("`{}` looks like several values, and not a fraction.", cell.text),
           type_.has_items() ? "Put semicolons between the items of a list."
                             : "Give each value a column of its own. If it is a division, write its result.");
  }
  syntax::ExprPtr expr = is_special          ? nullptr
                         : type_.has_items() ? read_list(cell, separator)
                         : type_.kind        ? read_member(cell, type_)
                                             : nullptr;
  if (expr)
    return {.state = DraftCell::State::value, .expr = std::move(expr), .text = cell.text, .span = cell.span};
  try {
    return reader_.read(cell, type_, separator);
  } catch (Refusal& refusal) {
    Diagnostic& error = refusal.diagnostics.front();
    const bool is_word =
        error.code == Code::type && cell.text.find_first_of("0123456789\"") == std::string::npos;
    if (is_word && !is_special && !cell.text.starts_with('#')) {
      error.hint += fmt::format("{}To give this word a value, put `\"{}\" means …` after the field's type.",
                                error.hint.empty() ? "" : " ", cell.text);
    }
    throw;
  }
}

bool ColumnReader::is_expression(const syntax::Cell& cell) const {
  const std::size_t end = cell.text.find_first_of(" .(");
  const syntax::Name first{.key = folded(cell.text.substr(0, end)), .span = cell.span};
  if (cell.text.find_first_of("[(?") == 0 || first.key == "if" || first.key == "previous") return true;
  const Symbols& symbols = reader_.body.symbols;
  // `Heavy cover` is a misspelt member even where `heavy` is a fact.
  if (end != std::string::npos && cell.text[end] == ' ') return false;
  if (end != std::string::npos)
    return symbols.find_value(first) != nullptr || symbols.find_type(first) != nullptr;
  const Symbol* symbol = symbols.find_value(first);
  if (symbol == nullptr) return false;
  const Type& type = rule_of(*symbol, cell.span).type;
  return (type.has_items() ? type.item->kind : type.kind) ==
         (type_.has_items() ? type_.item->kind : type_.kind);
}

std::optional<std::size_t> ColumnReader::find_member(const syntax::Cell& cell, const Type& kind) const {
  const auto find = [&](std::string key) {
    return reader_.body.symbols.find_member(kind, {.key = std::move(key), .span = cell.span}, true);
  };
  if (const auto place = find(cell.text)) return place;
  std::string key = single_spaced(std::string(unquoted(plain(unemphasised(cell.text)))));
  if (const auto place = find(key)) return place;
  return find(underscored(std::move(key)));
}

syntax::ExprPtr ColumnReader::read_member(const syntax::Cell& cell, const Type& kind) {
  const auto place = find_member(cell, kind);
  if (!place && is_expression(cell)) return nullptr;
  if (!place && stranger_keys_.insert(folded(cell.text)).second) strangers_.push_back(cell);
  const std::string& name = place ? kind.kind->members[*place] : cell.text;
  return syntax::make_expr({.form = syntax::Form::quoted,
                            .span = cell.span,
                            .name = {name, folded(plain(name)), place ? Span() : cell.span}});
}

syntax::ExprPtr ColumnReader::read_list(const syntax::Cell& cell, char separator) {
  const Type& item = *type_.item;
  if ((cell.text.starts_with('[') || cell.text.starts_with("if ")) && !(item.kind && find_member(cell, item)))
    return nullptr;
  syntax::Expr list{.form = syntax::Form::list, .span = cell.span};
  const auto add = [&](std::string_view text) {
    const syntax::Cell part = part_of_cell(cell, trimmed(text));
    if (part.text.empty()) return;
    syntax::ExprPtr expr = item.kind && !has_meaning(part) ? read_member(part, item) : nullptr;
    if (!expr && is_dash_or_blank(part.text))
      refuse(Code::type, part.span, "A dash cannot be an item of a list.", "Take it out.");
    if (!expr) expr = reader_.read(part, item, separator).expr;
    if (!expr) refuse(Code::type, part.span, "`n/a` is for the whole cell, and not for one item.");
    list.parts.push_back(std::move(expr));
  };
  if (item.kind && find_member(cell, item)) {
    add(cell.text);
  } else if (item.kind) {
    const std::vector<std::string_view> parts = split_outside_quotes(cell.text, ",;");
    const syntax::Cell first = part_of_cell(cell, trimmed(parts.front()));
    if (!find_member(first, item) && is_expression(cell)) return nullptr;
    // The items may also stand on lines of their own, which were read as spaces.
    const std::string_view typed = cell.span.text();
    for (const std::string_view part : parts) {
      const auto begin = static_cast<std::size_t>(part.data() - cell.text.data());
      const bool has_lines = typed.size() == cell.text.size() && typed.find('\n') != std::string_view::npos &&
                             !find_member(part_of_cell(cell, trimmed(part)), item);
      if (!has_lines) add(part);
      for (const std::string_view line :
           has_lines ? split(typed.substr(begin, part.size()), '\n') : std::vector<std::string_view>())
        add(std::string_view(cell.text).substr(static_cast<std::size_t>(line.data() - typed.data()),
                                               line.size()));
    }
  } else {
    // A comma without a space may belong to a number, and a table's reading sees to those.
    const bool has_semicolon = cell.text.find(';') != std::string::npos;
    const bool is_for_table =
        cell.text.find('(') != std::string::npos || cell.text.find_first_of("dD+xX") == std::string::npos;
    if (!has_semicolon && (is_for_table || reader_.is_declared(cell))) return nullptr;
    for (const std::string_view part : split_outside_quotes(cell.text, has_semicolon ? ";" : ",")) add(part);
  }
  return syntax::make_expr(std::move(list));
}

void ColumnReader::refuse_strangers() const {
  if (strangers_.empty()) return;
  const Symbols& symbols = reader_.body.symbols;
  const Type& type = type_.has_items() ? *type_.item : type_;
  const Kind& kind = *type.kind;
  std::vector<std::string> names;
  std::string pasted;
  for (const syntax::Cell& cell : strangers_) {
    names.push_back(fmt::format("`{}`", cell.text));
    pasted += fmt::format(" {} {}", kind.ordered ? '<' : '|', quoted_if_needed(unquoted(cell.text)));
  }
  const syntax::Cell& first = strangers_.front();
  try {
    symbols.refuse_unknown({first.text, folded(plain(unquoted(first.text))), first.span},
                           fmt::format("`{}` has no member {}.", kind.name, listed(names, "or")),
                           kind.members);
  } catch (Refusal& refusal) {
    Diagnostic& error = refusal.diagnostics.front();
    if (!error.other_places.empty()) throw;
    constexpr std::size_t most_shown = 4;
    for (std::size_t i = 1; i < std::min(strangers_.size(), most_shown); ++i)
      error.other_places.emplace_back(strangers_[i].span, "nor is this one");
    error.place.text = "this is no member";
    error.hint += error.hint.empty() ? "" : " ";
    error.hint += symbols.declaration_of(type)->keyword == syntax::Keyword::roster
                      ? fmt::format("A new one needs a row in `{}`.", kind.name)
                      : fmt::format("To bring {} in, put this at the end of the kind: `{}`",
                                    names.size() > 1 ? "them" : "it", trimmed(pasted));
    throw;
  }
}

}  // namespace adjutant
