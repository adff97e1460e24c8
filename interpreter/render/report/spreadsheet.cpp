#include "render/report/spreadsheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/source/text.hpp"

namespace adjutant::report {
namespace {

bool is_signed_number(std::string_view text) {
  if (text.size() < 2 || (text[0] != '-' && text[0] != '+') || text[1] < '0' || text[1] > '9') return false;
  const std::string_view measure =
      text.substr(std::min(text.find_first_not_of("0123456789.,/ ", 1), text.size()));
  const bool is_exponent = (measure.starts_with("e+") || measure.starts_with("e-")) &&
                           measure.find_first_not_of("0123456789", 2) == std::string_view::npos;
  return measure.empty() || is_exponent || measure == "\"" || measure == "%" || measure == "cm" ||
         measure == "paces";
}

/// Spreadsheets for East Asia take the wide and the small forms of a sign for the sign itself.
bool would_be_run(std::string_view text) {
  constexpr std::array<std::string_view, 12> signs{"=",  "+",  "-",  "@",  "＝", "＋",
                                                   "－", "＠", "﹦", "﹢", "﹣", "﹫"};
  return std::any_of(signs.begin(), signs.end(), [&](std::string_view sign) {
    const std::size_t at = text.find(sign);
    return at != std::string_view::npos &&
           trimmed(plain(replace_all(text.substr(0, at), "\u3000", ""))).empty() &&
           !is_signed_number(trimmed(text));
  });
}

/// `3 1/2` for `7/2`. Anything else stays as it is, a fraction too long to be a date included.
std::string as_mixed_number(std::string_view text) {
  const char* end = text.data() + text.size();
  std::int32_t above = 0;
  std::int32_t below = 0;
  const auto first = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, above);
  if (first.ec != std::errc() || first.ptr == end || *first.ptr != '/') return std::string(text);
  if (std::from_chars(first.ptr + 1, end, below).ptr != end || below <= 0) return std::string(text);
  const Number number(above, below);
  std::string mixed = number.to_mixed_text();
  if (!number.is_whole() && mixed.find(' ') == std::string::npos) mixed.insert(above < 0 ? 1 : 0, "0 ");
  return mixed;
}

}  // namespace

void append_cell(std::string& line, std::string_view text, char separator) {
  const auto is_ordinary = [](char c) { return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'z'); };
  if (std::all_of(text.begin(), text.end(), is_ordinary)) {
    line += text;
    return;
  }
  const std::string shown = (would_be_run(text) ? "'" : "") + printable(text);
  // A spreadsheet may be set to part cells at any of these, whichever the file uses.
  const bool is_decimal_comma =
      separator == ';' && shown.find_first_not_of("0123456789,-") == std::string::npos;
  if (is_decimal_comma ||
      (shown.find_first_of(",;\t\n\"") == std::string::npos && shown.find(separator) == std::string::npos)) {
    line += shown;
  } else {
    line.append(1, '"').append(replace_all(shown, "\"", "\"\"")).push_back('"');
  }
}

void append_value(std::string& line, std::string_view text, Shape shape, char separator) {
  if (shape == Shape::number && text.find('/') != std::string_view::npos)
    return append_cell(line, as_mixed_number(text), separator);
  const bool is_like_a_date = shape == Shape::kind &&
                              text.find_first_not_of("0123456789/-:.") == std::string_view::npos &&
                              text.find_first_of("/-:.", 1) != std::string_view::npos && text[0] >= '0';
  append_cell(line, is_like_a_date ? fmt::format("\"{}\"", text) : text, separator);
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != &cells.front()) line += ',';
    append_cell(line, cell);
  }
  return line + '\n';
}

std::string csv_number(const Number& number, char separator) {
  if (number.is_whole()) return number.to_text();
  return replace_all(fmt::format("{:.9g}", number.approximately()), ".", separator == ';' ? "," : ".");
}

}  // namespace adjutant::report
