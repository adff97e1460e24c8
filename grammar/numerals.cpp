#include "grammar/numerals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant::syntax {
namespace {

struct FractionSign {
  std::string_view sign;
  int numerator;
  int denominator;
};

// clang-format off
constexpr std::array<FractionSign, 18> fraction_signs{{
    {"½", 1, 2}, {"⅓", 1, 3}, {"⅔", 2, 3}, {"¼", 1, 4}, {"¾", 3, 4}, {"⅕", 1, 5}, {"⅖", 2, 5}, {"⅗", 3, 5},
    {"⅘", 4, 5}, {"⅙", 1, 6}, {"⅚", 5, 6}, {"⅐", 1, 7}, {"⅛", 1, 8}, {"⅜", 3, 8}, {"⅝", 5, 8}, {"⅞", 7, 8},
    {"⅑", 1, 9}, {"⅒", 1, 10}}};
// clang-format on

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto count = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  const std::string_view digits = text.substr(0, static_cast<std::size_t>(count));
  text.remove_prefix(digits.size());
  return digits;
}

/// A whole number, a decimal or a fraction; 0 where none stands.
Number take_part(std::string_view& text, Span place) {
  text = trimmed(text);
  if (text.empty()) return 0;
  for (const FractionSign& fraction : fraction_signs) {
    if (static_cast<unsigned char>(text.front()) < 0x80) break;
    if (take(text, fraction.sign)) return {fraction.numerator, fraction.denominator};
  }
  const Integer whole = Integer::parse(take_digits(text));
  if (take(text, ".")) {
    const std::string_view decimals = take_digits(text);
    return Number(whole) + Number(Integer::parse(decimals), power(10, decimals.size()));
  }
  if (!take(text, "/") && !take(text, "⁄")) return whole;
  const Integer below = Integer::parse(take_digits(text));
  if (below.is_zero()) refuse(Code::syntax, place, "A fraction cannot have 0 below the line.");
  return {whole, below};
}

}  // namespace

Quantity read_quantity(std::string_view text, Span place) {
  if (text.size() > limits::written_digits) {
    refuse(Code::limit, place,
           fmt::format("A number may be written with at most {} digits.", limits::written_digits));
  }
  if (std::string_view rest = text; take_digits(rest).size() == text.size()) return {Integer::parse(text)};
  const std::string typed = folded(plain(text));
  std::string_view rest = typed;
  const bool is_negative = take(rest, "-");
  take(rest, "+");
  Number number = take_part(rest, place);
  number = number + take_part(rest, place);
  return {is_negative ? -number : number, measure_named(trimmed(rest)).value_or(Measure::none)};
}

}  // namespace adjutant::syntax
