#pragma once

// All that needs Unicode's tables. The browser's engine answers the same from the browser's own.

#include <cstddef>
#include <string>
#include <string_view>

namespace adjutant::unicode {

inline constexpr char32_t not_a_character = 0xFFFFFFFF;

struct Decoded {
  char32_t character = not_a_character;
  /// In bytes, and never 0.
  std::size_t size = 1;
};

/// The character that starts the text, which is not empty.
Decoded decode(std::string_view text);
/// Normal form C. Both of these leave text that is not UTF-8 as it is.
std::string compose(std::string_view text);
std::string fold_case(std::string_view text);

bool is_letter(char32_t character);
bool is_mark_or_digit(char32_t character);
/// On a terminal.
std::size_t columns(char32_t character);

}  // namespace adjutant::unicode
