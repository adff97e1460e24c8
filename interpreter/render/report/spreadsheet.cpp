#include "render/report/spreadsheet.hpp"

#include <algorithm>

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

bool would_be_run(std::string_view text) {
  text = trimmed(text);
  return !text.empty() && std::string_view("=+-@").find(text[0]) != std::string_view::npos &&
         !is_signed_number(text);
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
  if (is_decimal_comma || shown.find_first_of(",;\t\n\"") == std::string::npos) {
    line += shown;
  } else {
    line.append(1, '"').append(replace_all(shown, "\"", "\"\"")).push_back('"');
  }
}

}  // namespace adjutant::report
