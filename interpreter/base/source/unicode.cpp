#include "base/source/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace adjutant::unicode {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

bool is_between(char32_t character, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category >= first && category <= last;
}

}  // namespace

Decoded decode(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto read = utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  return read > 0 ? Decoded{static_cast<char32_t>(code), static_cast<std::size_t>(read)} : Decoded{};
}

std::string compose(std::string_view text) {
  return mapped(text, 0);
}

std::string fold_case(std::string_view text) {
  return mapped(text, UTF8PROC_CASEFOLD);
}

bool is_letter(char32_t character) {
  return is_between(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_mark_or_digit(char32_t character) {
  return is_between(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ND);
}

std::size_t columns(char32_t character) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)));
}

}  // namespace adjutant::unicode
