// Unicode's tables are large, and every browser has them: see unicode.js.

#include "base/source/unicode.hpp"

#include <boost/locale/utf.hpp>
#include <cstdlib>
#include <memory>

#include "base/source/text.hpp"

extern "C" {
char* browser_compose(const char* text, bool folds_case);
bool browser_is_letter(char32_t character);
bool browser_is_mark_or_digit(char32_t character);
}

namespace adjutant::unicode {
namespace {

std::string mapped(std::string_view text, bool folds_case) {
  if (utf8_length(text) != text.size()) return std::string(text);
  const std::unique_ptr<char, void (*)(void*)> result(browser_compose(std::string(text).c_str(), folds_case),
                                                      std::free);
  return result.get();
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
  return mapped(text, false);
}

std::string fold_case(std::string_view text) {
  return mapped(text, true);
}

bool is_letter(char32_t character) {
  return browser_is_letter(character);
}

bool is_mark_or_digit(char32_t character) {
  return browser_is_mark_or_digit(character);
}

/// A page lines nothing up by counting columns.
std::size_t columns(char32_t /*character*/) {
  return 1;
}

}  // namespace adjutant::unicode
