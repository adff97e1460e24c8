#include "service/amending/naming.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "render/words/typeset.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {
namespace {

constexpr std::size_t most_words_in_name = 4;

std::vector<std::string> name_words(std::string_view words) {
  std::string text = replace_all(plain(typing::one_line(words)), "'", "");
  std::replace_if(
      text.begin(), text.end(),
      [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && !continues_name(static_cast<char32_t>(c));
      },
      ' ');
  std::replace(text.begin(), text.end(), '_', ' ');
  std::vector<std::string> kept;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty() && is_name(fmt::format("x_{}", word))) kept.emplace_back(word);
  }
  constexpr std::array<std::string_view, 3> slight{"the", "a", "an"};
  const auto is_slight = [&](const std::string& word) {
    return std::find(slight.begin(), slight.end(), folded(word)) != slight.end();
  };
  if (kept.size() > 2) std::erase_if(kept, is_slight);
  if (kept.size() > most_words_in_name) {
    // A name that is cut short does not end in the middle of a phrase.
    kept.resize(most_words_in_name);
    while (kept.size() > 1 && (kept.back().size() < 3 || is_reserved(folded(kept.back())))) kept.pop_back();
  }
  return kept;
}

std::string or_mended(const std::string& name, std::string_view otherwise) {
  if (name.empty()) return std::string(otherwise);
  return is_name(name) ? name : fmt::format("{}_{}", otherwise, name);
}

}  // namespace

std::string name_from(std::string_view words, std::string_view otherwise) {
  return or_mended(folded(fmt::format("{}", fmt::join(name_words(words), "_"))), otherwise);
}

std::string type_name_from(std::string_view words, std::string_view otherwise) {
  std::string name;
  for (const std::string& word : name_words(words)) name += report::capitalised(word);
  return or_mended(name, otherwise);
}

bool is_built_in_type(std::string_view key) {
  return key == "whole" || key == "number" || key == "list" || key == "pool" || measure_named(key);
}

std::string unless_taken(const std::string& name, FunctionRef<bool(const std::string&)> is_taken) {
  std::string tried = name;
  for (std::size_t number = 2; is_taken(tried); ++number) tried = fmt::format("{}_{}", name, number);
  return tried;
}

std::string in_quotes(std::string_view words) {
  if (plain(words).find_first_of("\"\\\n") != std::string::npos)
    refuse(Code::syntax, {},
           fmt::format("`{}` cannot hold a quotation mark or a backslash.", typing::one_line(words)));
  return fmt::format("\"{}\"", words);
}

std::string member_from(const std::string& words) {
  return is_name(words) ? words : in_quotes(words);
}

}  // namespace adjutant::amending
