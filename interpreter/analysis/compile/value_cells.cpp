#include <fmt/format.h>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/cells.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "grammar/parser.hpp"

namespace adjutant {
namespace {

using syntax::ExprPtr;
using syntax::Form;
using syntax::make_expr;

ExprPtr literal(const Number& number, const Type& type, Span span) {
  // The name has no place, since the cell's own layer may know a member only by an older one.
  const auto name = [](const std::string& text) { return syntax::Name{text, folded(plain(text))}; };
  if (type.is(Shape::yes_no))
    return make_expr({.form = number.is_zero() ? Form::no : Form::yes,
                      .span = span,
                      .name = name(number.is_zero() ? "no" : "yes")});
  if (type.is(Shape::number))
    return make_expr({.form = Form::number, .measure = type.measure, .span = span, .number = number});
  return make_expr(
      {.form = Form::quoted, .span = span, .name = name(type.kind->members[Value(number).index()])});
}

/// `4-5-6`, `4-6`, `4, 5, 6` or just `6`.
std::optional<std::vector<Number>> bare_items(const CellText& item, const Type& whole, Span span) {
  if (auto numbers = item.type.is_whole ? item.hyphenated(item.text()) : std::nullopt) {
    if (numbers->size() > 2 || whole.is(Shape::pool)) return numbers;
    const Number high = numbers->back();
    if (high < numbers->front())
      item.refuse_cell("This range runs from high to low.",
                       "Put its low end first, or list it in square brackets.");
    if (high - numbers->front() >= limits::items)
      refuse(Code::limit, span, fmt::format("A list may hold at most {} items.", limits::items));
    for (numbers->pop_back(); numbers->back() < high;) numbers->push_back(numbers->back() + 1);
    return numbers;
  }
  std::vector<Number> numbers;
  for (const std::string_view part : split(item.text(), ',')) {
    const auto number = item.single(part);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

/// Such as `5-6`, `1-3"` or `0-1/2`, which a reader would take for a range.
bool looks_like_range(const syntax::Expr& expr) {
  const auto is_numeral = [](const auto& self, const syntax::Expr& part) -> bool {
    if (part.is_bracketed) return false;
    if (part.form == Form::unary) return self(self, *part.parts[0]);
    const bool joins_numerals = part.form == Form::binary && (part.op == syntax::Operator::divide ||
                                                              part.op == syntax::Operator::subtract);
    return part.form == Form::number ||
           (joins_numerals && self(self, *part.parts[0]) && self(self, *part.parts[1]));
  };
  return expr.form == Form::binary && expr.op == syntax::Operator::subtract && is_numeral(is_numeral, expr);
}

/// The parts between the outer brackets of `cell`, which open at `opening`; nothing if those do not hold it
/// all.
std::optional<std::vector<syntax::Cell>> parts_inside(const syntax::Cell& cell, std::size_t opening) {
  const std::string_view text = cell.text;
  const bool is_in_place = cell.span.text() == text;
  std::vector<syntax::Cell> parts;
  std::size_t depth = 0;
  for (std::size_t at = opening, start = opening + 1; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#') return std::nullopt;
    if (c == '"' && text.find_last_of("[(,= ", at - 1) == at - 1) at = text.find('"', at + 1);
    if (at == std::string_view::npos) return std::nullopt;
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    if (depth > 1 || (depth == 1 && c != ',')) continue;
    const std::string_view part = trimmed(text.substr(start, at - start));
    const std::size_t begin =
        cell.span.begin + (part.empty() ? 0 : static_cast<std::size_t>(part.data() - text.data()));
    if (part.empty() && depth == 1) return std::nullopt;
    if (!part.empty())
      parts.push_back({std::string(part),
                       is_in_place ? Span::of(*cell.span.file, begin, begin + part.size()) : cell.span});
    if (depth == 0) return at + 1 == text.size() ? std::optional(parts) : std::nullopt;
    start = at + 1;
  }
  return std::nullopt;
}

/// A list in brackets, whose items are cells too.
ExprPtr bracketed_list(const Symbols& symbols, const syntax::Cell& cell, const Type& type) {
  const auto parts = cell.text.starts_with('[') && cell.text.find(",0") == std::string::npos
                         ? parts_inside(cell, 0)
                         : std::nullopt;
  if (!parts) return nullptr;
  syntax::Expr list{.form = Form::list, .span = cell.span};
  for (const syntax::Cell& part : *parts) list.parts.push_back(read_value_cell(symbols, part, *type.item));
  return make_expr(std::move(list));
}

/// A record whose every part sets a field, but for an opening `previous`, with or without its name. Its
/// fields are cells too.
ExprPtr bracketed_record(const Symbols& symbols, const syntax::Cell& cell, const Type& type) {
  const Record& record = *type.record;
  const std::size_t opening = cell.text.find('(');
  const std::string name = folded(trimmed(std::string_view(cell.text).substr(0, opening)));
  const syntax::Name called = name.empty() ? syntax::Name{record.name, folded(record.name)}
                                           : syntax::Name{record.name, name, cell.span};
  if (opening == std::string::npos || !symbols.names_record(called, type)) return nullptr;
  const auto parts = parts_inside(cell, opening);
  if (!parts) return nullptr;
  syntax::Expr call{.form = Form::call, .span = cell.span, .name = called};
  for (const syntax::Cell& part : *parts) {
    const std::size_t sign = part.text.find('=');
    const std::string field(trimmed(std::string_view(part.text).substr(0, sign)));
    if (&part == parts->data() && !name.empty() && folded(part.text) == "previous") {
      call.parts.push_back(syntax::parse_expression(part.text, part.span));
      continue;
    }
    if (sign == std::string::npos || !is_name(field)) return nullptr;
    syntax::Cell value{std::string(trimmed(std::string_view(part.text).substr(sign + 1))), part.span};
    if (part.span.text() == part.text)
      value.span.begin = part.span.end - static_cast<std::uint32_t>(value.text.size());
    const auto place = record.find(field);
    call.parts.push_back(
        make_expr({.form = Form::setting,
                   .span = part.span,
                   .name = {field, folded(field), part.span},
                   .parts = {read_value_cell(symbols, value, place ? record.fields[*place].type : Type())}}));
  }
  return make_expr(std::move(call));
}

}  // namespace

ExprPtr read_value_cell(const Symbols& symbols, const syntax::Cell& cell, const Type& type, char separator) {
  if (ExprPtr whole = type.has_items() ? bracketed_list(symbols, cell, type)
                      : type.record    ? bracketed_record(symbols, cell, type)
                                       : nullptr) {
    return whole;
  }
  CellText text(symbols, cell, type.has_items() ? *type.item : type, separator);
  if (!text.member(text.text())) {
    text.refuse_if_misleading("a value");
    text.settle_commas();
  }
  if (!type.has_items()) {
    if (const auto number = text.single(text.text())) return literal(*number, type, cell.span);
  } else if (const auto numbers = bare_items(text, type, cell.span)) {
    syntax::Expr list{.form = Form::list, .span = cell.span};
    for (const Number& number : *numbers) list.parts.push_back(literal(number, *type.item, cell.span));
    return make_expr(std::move(list));
  }

  ExprPtr expr;
  try {
    expr = syntax::parse_expression(cell.text, cell.span);
  } catch (const Refusal& refusal) {
    const bool is_meant_as_expression =
        cell.text.find_first_of("([") < cell.text.find_first_of(" 0123456789");
    if (refusal.diagnostics.front().code == Code::limit || is_meant_as_expression) throw;
    text.refuse_unreadable("a value");
  }
  if (looks_like_range(*expr)) {
    text.refuse_cell(
        fmt::format("`{}` looks like a range, but one value belongs here.", cell.text),
        "For several numbers, declare the type as `list of whole`. For a subtraction, use parentheses.");
  }
  return expr;
}

}  // namespace adjutant
