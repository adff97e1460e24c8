// Unicode's tables are large, and every JavaScript engine has them: see web/engine/unicode.ts.

#include "base/source/unicode.hpp"

#include <boost/locale/utf.hpp>
#include <map>

#include "base/source/text.hpp"
#include "hosts/wasm/host.hpp"

namespace adjutant::unicode {
namespace {

std::string mapped(std::string_view verb, std::string_view text) {
  return utf8_length(text) == text.size() ? wasm::ask_host(verb, text).value_or("") : std::string(text);
}

/// Its sort, as `L`, `M` or a space; and then its columns, as a digit.
const std::string& facts_of(char32_t character) {
  static std::map<char32_t, std::string> known;
  std::string& facts = known[character];
  if (facts.empty()) facts = wasm::ask_host("describe", std::to_string(character)).value_or(" 1");
  return facts;
}

}  // namespace

Decoded decode(std::string_view text) {
  namespace utf = boost::locale::utf;
  auto next = text.begin();
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
  if (code == utf::illegal || code == utf::incomplete) return {};
  return {code, static_cast<std::size_t>(next - text.begin())};
}

std::string compose(std::string_view text) {
  return mapped("compose", text);
}

std::string fold_case(std::string_view text) {
  return mapped("foldCase", text);
}

bool is_letter(char32_t character) {
  return facts_of(character)[0] == 'L';
}

bool is_mark_or_digit(char32_t character) {
  return facts_of(character)[0] == 'M';
}

std::size_t columns(char32_t character) {
  return static_cast<std::size_t>(facts_of(character)[1] - '0');
}

}  // namespace adjutant::unicode
