#include "analysis/compile/cell_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/compile/cells.hpp"
#include "analysis/layers/markdown.hpp"
#include "base/source/text.hpp"
#include "grammar/parser.hpp"

namespace adjutant {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

/// How many digits start the text.
std::size_t digit_run(std::string_view text) {
  return std::min(text.find_first_not_of(digits), text.size());
}

bool is_month(std::string_view word) {
  constexpr std::array<std::string_view, 21> months{"jan", "feb", "mar", "apr", "may", "jun", "jul",
                                                    "aug", "sep", "oct", "nov", "dec", "mai", "okt",
                                                    "dez", "mrz", "mär", "fév", "avr", "jui", "déc"};
  return word.size() <= 9 && std::any_of(months.begin(), months.end(),
                                         [&](std::string_view month) { return word.starts_with(month); });
}

constexpr std::array<std::string_view, 12> footnote_marks{"*", "†", "‡", "§", "¹", "²",
                                                          "³", "⁴", "⁵", "ᵃ", "ᵇ", "ᶜ"};

/// With each run of digits as one `9`.
std::string shape_of_digits(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return digits.find(c) != std::string_view::npos; }, '9');
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == '9' && b == '9'; }),
             text.end());
  return text;
}

bool has_unquoted_hash(std::string_view text) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_inch_mark = !is_quoted && at > 0 && is_digits(text.substr(at - 1, 1));
    if (text[at] == '"' && !is_inch_mark) is_quoted = !is_quoted;
    if (text[at] == '#' && !is_quoted) return true;
  }
  return false;
}

/// For what spreadsheets and typists do to a number.
std::string_view hint_for_number(const std::string& text) {
  const std::string shape = shape_of_digits(text);
  if (text.starts_with('#'))
    return "The spreadsheet showed an error here, or its column was too narrow. Mend that, and save again.";
  if (text.starts_with('=') || text.starts_with('\''))
    return "Take away the mark at its start. A spreadsheet should save values, not formulas.";
  if (shape.starts_with("9:9:9") || shape == "9:9 am")
    return "A spreadsheet may have turned odds into a time. Format the cells as Text, type it again, and "
           "save.";
  if (shape.ends_with("9e+9") || shape.ends_with("9e-9") || shape.ends_with("9e9"))
    return "Write the number out in full.";
  if (shape.starts_with("9 9") && shape.find('/') == std::string::npos)
    return "Write one number without spaces, or put commas between several.";
  if (shape.ends_with("9-")) return "Put a minus sign before its number. For a range, write `4 or less`.";
  return shape == "9in" || shape == "9 in" ? R"(Write inches as `6"`, or as just `6`.)" : "";
}

}  // namespace

bool starts_with_footnote_mark(std::string_view text) {
  return std::any_of(footnote_marks.begin(), footnote_marks.end(),
                     [&](std::string_view mark) { return text.starts_with(mark); });
}

syntax::Cell without_emphasis(const Symbols& symbols, const syntax::Cell& cell, const Type& type,
                              char separator) {
  const std::string_view inner = separator == '|' ? unemphasised(cell.text) : cell.text;
  const bool stays =
      inner.size() == cell.text.size() ||
      symbols.find_member(type.has_items() ? *type.item : type, {.key = cell.text, .span = cell.span});
  return {stays ? cell.text : std::string(inner), cell.span};
}

CellText::CellText(const Symbols& symbols, const syntax::Cell& cell, const Type& wanted, char separator)
    : type(wanted),
      symbols_(symbols),
      cell_(cell),
      separator_(separator),
      text_(trimmed(folded(plain(cell.text)))) {
  if (type.measure == Measure::inches) text_ = replace_all(text_, "''", "\"");
  text_ = single_spaced(std::move(text_));
}

void CellText::refuse_cell(std::string message, Hint hint) const {
  refuse(Code::type, cell_.span, std::move(message), std::move(hint));
}

void CellText::settle_commas() {
  const Type& number = type.has_items() ? *type.item : type;
  if (!number.is(Shape::number) || text_.find_first_of("([") != std::string::npos) return;
  const std::string typed = text_;
  for (std::size_t at = 1; at + 1 < typed.size(); ++at) {
    const std::size_t after = digit_run(std::string_view(typed).substr(at + 1));
    if ((typed[at] != ',' && typed[at] != '.') || !is_digits(typed.substr(at - 1, 1)) || after == 0) continue;
    const bool follows_zero = typed[at - 1] == '0' && (at == 1 || !is_digits(typed.substr(at - 2, 1)));
    const bool is_decimal_comma = typed[at] == ',' && separator_ == ';' && !number.is_whole;
    if (typed[at] == '.') {
      if ((separator_ != ';' && !number.is_whole) || after != 3 || follows_zero) continue;
      refuse_cell(fmt::format("The point in `{}` could group thousands, or start decimals.", cell_.text),
                  "Write 1000 for a thousand, and a fraction such as 9/8 for 1.125.");
    }
    if (after == 3 && !(is_decimal_comma && follows_zero)) {
      refuse_cell(fmt::format("The comma in `{}` could group thousands, or part two numbers.", cell_.text),
                  "Write 1000 for a thousand, or put a space after the comma for two numbers.");
    }
    if (is_decimal_comma) {
      text_[at] = '.';
    } else if (!number.is_whole) {
      refuse_cell(fmt::format("The comma in `{}` could be a decimal point, or part two numbers.", cell_.text),
                  "Write `1.5` for one and a half, or `1, 5` for two numbers.");
    }
  }
}

std::optional<std::size_t> CellText::member(std::string_view part) const {
  part = trimmed(unquoted(part));
  if (!type.is(Shape::kind)) return std::nullopt;
  if (const auto place = symbols_.find_member(type, {.key = std::string(part), .span = cell_.span}))
    return place;
  // A chart prints `Light woods` for `light_woods`.
  return symbols_.find_member(type, {.key = replace_all(part, " ", "_"), .span = cell_.span});
}

std::optional<Number> CellText::number(std::string_view part) const {
  const auto quantity = syntax::parse_quantity(trimmed(part), cell_.span);
  if (!quantity || quantity->measure == Measure::none || quantity->measure == type.measure) {
    return quantity ? std::optional(quantity->number) : std::nullopt;
  }
  refuse_cell(fmt::format("`{}` is {}, but {} belongs here.", cell_.text,
                          in_words(Type::number(quantity->measure)), in_words(type)),
              "Measures never convert.");
}

std::optional<Number> CellText::single(std::string_view part) const {
  part = trimmed(part);
  if (type.is(Shape::kind)) {
    if (part.starts_with(folded(type.kind->name) + ".") && !member(part))
      part.remove_prefix(part.find('.') + 1);
    const auto place = member(part);
    return place ? std::optional(Number(*place)) : std::nullopt;
  }
  if (type.is(Shape::yes_no)) {
    // A spreadsheet writes its tick boxes as TRUE and FALSE.
    if (part == "yes" || part == "true" || part == "allow") return 1;
    return part == "no" || part == "false" || part == "forbid" ? std::optional(Number(0)) : std::nullopt;
  }
  if (!type.is(Shape::number)) return std::nullopt;
  if (auto plain_number = number(part)) return plain_number;

  if (const auto sides = split(part, ':'); sides.size() == 2 && type.measure == Measure::none) {
    const auto attack = number(sides[0]);
    const auto defence = number(sides[1]);
    return attack && defence && !defence->is_zero() ? std::optional(*attack / *defence) : std::nullopt;
  }
  const auto sides = split(part, '-');
  if (sides.size() != 2 || !is_digits(sides[0]) || sides[1].substr(digit_run(sides[1]), 1) != "/")
    return std::nullopt;
  const auto whole = number(sides[0]);
  const auto fraction = number(sides[1]);
  return whole >= Number(1) && fraction && *fraction < 1 ? std::optional(*whole + *fraction) : std::nullopt;
}

std::optional<std::vector<Number>> CellText::hyphenated(std::string_view part) const {
  std::vector<Number> numbers;
  for (const std::string_view piece : split(part, '-')) {
    if (!is_digits(trimmed(piece))) return std::nullopt;
    numbers.push_back(syntax::parse_quantity(trimmed(piece), cell_.span)->number);
  }
  return numbers.size() > 1 ? std::optional(numbers) : std::nullopt;
}

bool CellText::is_date() const {
  const std::string_view day = std::string_view(text_).substr(0, text_.find(" 00:00"));
  constexpr std::string_view shortest = "1 may";
  if (day.size() < shortest.size() || day.find_first_of(digits) == std::string_view::npos) return false;
  // Only a spreadsheet would write a half as `01/02`, or three numbers as `01-03-24`.
  if (separator_ != '|' && !is_digits(day.substr(2, 1)) && (day[0] == '0' || day[3] == '0')) {
    const std::string shape = shape_of_digits(text_);
    if ((shape == "9/9" && day.size() == 5) || (shape == "9-9-9" && day.size() == 8) || shape == "9.9.")
      return true;
  }
  for (const char mark : {'-', '/', '.', ' '}) {
    std::vector<std::string_view> parts = split(day, mark);
    for (std::string_view& part : parts) part = trimmed(part);
    if (parts.size() < 2 || parts.size() > 3) continue;
    const auto numbers = static_cast<std::size_t>(std::count_if(parts.begin(), parts.end(), is_digits));
    const auto is_month_alone = [&](std::string_view part) {
      return is_month(part) && is_name(part.substr(0, part.find('.'))) &&
             symbols_.find_value({.key = std::string(part), .span = cell_.span}) == nullptr;
    };
    if (numbers + 1 == parts.size() && std::any_of(parts.begin(), parts.end(), is_month_alone)) return true;
    if (numbers != 3 || mark == ' ') continue;
    if (mark != '-' ? parts[2].size() >= 2
                    : parts[1].size() <= 2 && (parts[0].size() == 4 || parts[2].size() == 4))
      return true;
  }
  return false;
}

void CellText::refuse_if_misleading(std::string_view role) const {
  // In an expression of several lines, a `#` does start a comment.
  if ((has_unquoted_hash(text_) && text_.find('\n') == std::string::npos) || is_date())
    refuse_unreadable(role);
  if (separator_ == '|' || !type.is(Shape::number)) return;
  const bool is_bracketed = text_.starts_with('(') && text_.ends_with(')');
  if (is_bracketed &&
      syntax::parse_quantity(replace_all(text_.substr(1, text_.size() - 2), ",", "."), cell_.span)) {
    refuse_cell(
        fmt::format("The brackets in `{}` could make it negative, or mark it as special.", cell_.text),
        "Write a negative number with a minus sign. For anything else, take the brackets away, and write "
        "what they mean as a clause.");
  }
  constexpr std::size_t decimals_of_a_spreadsheet = 9;
  const std::size_t point = text_.find_first_of(".,");
  const std::string decimals =
      point == std::string::npos ? "" : text_.substr(point + 1, digit_run(text_.substr(point + 1)));
  if (decimals.size() >= decimals_of_a_spreadsheet && !decimals.ends_with("25") &&
      !decimals.ends_with("75") && !decimals.ends_with("00")) {
    refuse_cell(fmt::format("`{}` looks like a fraction that a spreadsheet has rounded.", cell_.text),
                "Format the cell as Text, and type the fraction itself, such as 1/3.");
  }
}

Hint CellText::hint_for_unreadable() const {
  if (is_date()) {
    return "A spreadsheet may have turned a range or a fraction into a date. Format the cells as Text, type "
           "it again, and save.";
  }
  if (separator_ != '|' && text_.starts_with('"') && !text_.ends_with('"'))
    return R"(It goes on after its closing quote. Put the whole cell in quotes, and double each `"` inside it.)";
  if (const std::string_view hint = hint_for_number(text_); !hint.empty()) return std::string(hint);
  const auto ends_it = [&](std::string_view mark) { return text_.ends_with(mark); };
  const std::string shape = shape_of_digits(text_);
  const bool ends_in_letter =
      shape.size() >= 2 && shape[shape.size() - 2] == '9' && shape.back() >= 'a' && shape.back() <= 'z';
  if (std::any_of(footnote_marks.begin(), footnote_marks.end(), ends_it) || ends_it(")") || ends_it("]") ||
      has_unquoted_hash(text_) || (ends_in_letter && type.is(Shape::number)))
    return "If it ends in a footnote mark, take that out, and write the footnote as a clause or a `note`.";
  if (type.is(Shape::yes_no)) return "Write `yes` or `no`.";
  if (!type.is(Shape::kind)) return {};
  const Hint guess = suggestion(replace_all(text_, " ", "_"), type.kind->members);
  return guess.empty() ? fmt::format("Its members are {}.", listed(type.kind->members)) : guess;
}

void CellText::refuse_unreadable(std::string_view role) const {
  Hint hint = hint_for_unreadable();
  if (hint.empty() && role == "a key")
    hint = "A key is written like `4`, `1-3`, `5+`, `up to 6`, `over 6 to 12`, `any` or `else`.";
  if (text_.empty())
    refuse_cell(fmt::format("This is empty, but {} belongs here.", role),
                "Repeat what a merged cell stood for.");
  std::string message =
      fmt::format("I cannot read `{}` as {}: {} belongs here.", cell_.text, role, in_words(type));
  if (type.is(Shape::kind)) {
    // Another layer may have removed the member, or be the one that has it.
    try {
      symbols_.refuse_unknown({.text = cell_.text, .key = text_, .span = cell_.span}, message, {});
    } catch (const Refusal& refusal) {
      if (!refusal.diagnostics.front().other_places.empty()) throw;
    }
  }
  refuse_cell(std::move(message), std::move(hint));
}

}  // namespace adjutant
