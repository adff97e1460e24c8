#include "hosts/lsp/utf16.hpp"

#include <boost/locale/utf.hpp>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <utility>

namespace adjutant::lsp {
namespace {

namespace utf = boost::locale::utf;
using Utf8 = utf::utf_traits<char>;
using Utf16 = utf::utf_traits<char16_t>;

constexpr utf::code_point first_half = 0xD800;
constexpr utf::code_point first_stand_in = 0x10F800;
constexpr std::size_t escape_size = 6;

/// Of the `\u0000` that starts the text. 0 if none does.
std::uint16_t escaped_unit(std::string_view text) {
  std::uint16_t unit = 0;
  if (text.size() >= escape_size && text.starts_with("\\u"))
    std::from_chars(text.data() + 2, text.data() + escape_size, unit, 16);
  return unit;
}

}  // namespace

std::string with_stand_ins(std::string_view json) {
  std::string mended;
  for (std::size_t at = json.find('\\'); at != std::string_view::npos; at = json.find('\\', at)) {
    const std::uint16_t unit = escaped_unit(json.substr(at));
    if (utf::is_valid_codepoint(unit)) {
      at += 2;
    } else if (Utf16::is_first_surrogate(unit) &&
               Utf16::is_second_surrogate(escaped_unit(json.substr(at + escape_size)))) {
      at += 2 * escape_size;
    } else {
      Utf8::encode(first_stand_in + (unit - first_half),
                   std::back_inserter(mended.append(json.substr(0, at))));
      json.remove_prefix(std::exchange(at, 0) + escape_size);
    }
  }
  return mended.append(json);
}

std::u16string to_units(std::string_view text) {
  std::u16string units;
  for (auto next = text.begin(); next != text.end();) {
    const utf::code_point code = Utf8::decode_valid(next);
    Utf16::encode(code >= first_stand_in ? first_half + (code - first_stand_in) : code,
                  std::back_inserter(units));
  }
  return units;
}

std::string to_utf8(std::u16string_view units) {
  std::string text;
  text.reserve(units.size());
  for (auto at = units.begin(); at != units.end();) {
    auto next = at;
    const utf::code_point code = Utf16::decode(next, units.end());
    const bool is_whole = utf::is_valid_codepoint(code);
    Utf8::encode(is_whole ? code : U'\uFFFD', std::back_inserter(text));
    at = is_whole ? next : at + 1;
  }
  return text;
}

}  // namespace adjutant::lsp
