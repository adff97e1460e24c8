#include "service/editing/scanning.hpp"

#include <algorithm>

#include "base/source/keywords.hpp"
#include "base/source/text.hpp"
#include "base/source/unicode.hpp"
#include "service/editing/edit.hpp"

namespace adjutant::editing {
namespace {

bool is_quote_mark(char32_t letter) {
  return letter == U'"' || letter == U'“' || letter == U'”' || letter == U'„';
}

bool is_digit(char32_t letter) {
  return letter >= U'0' && letter <= U'9';
}

class Scanner {
public:
  explicit Scanner(Span text) : file_(*text.file), at_(text.begin), end_(text.end) {}

  Words run() {
    Words words;
    const auto is_space = [](char32_t letter) { return letter <= U' ' || letter == U'\u00A0'; };
    for (take_all(is_space); at_ < end_; take_all(is_space)) {
      const std::size_t begin = at_;
      Word& word = words.emplace_back();
      word.sort = read(word.key);
      word.span = Span::of(file_, begin, at_);
      if (word.sort == Word::Sort::name && is_die(word.span.text())) word.sort = Word::Sort::number;
    }
    return words;
  }

private:
  bool take(bool (*fits)(char32_t)) {
    if (at_ >= end_) return false;
    const unicode::Decoded next = unicode::decode(std::string_view(file_.text()).substr(at_));
    if (!fits(next.character)) return false;
    at_ += next.size;
    return true;
  }
  std::string_view take_all(bool (*fits)(char32_t)) {
    const std::size_t begin = at_;
    while (take(fits)) {
    }
    return Span::of(file_, begin, at_).text();
  }

  Word::Sort read(std::string& key) {
    const std::size_t begin = at_;
    if (file_.text()[at_] == '#') {
      take_all([](char32_t letter) { return letter != U'\n'; });
      return Word::Sort::comment;
    }
    if (take(is_quote_mark)) {
      key = folded(take_all([](char32_t letter) { return letter != U'\n' && !is_quote_mark(letter); }));
      return take(is_quote_mark) ? Word::Sort::quoted : Word::Sort::open_quote;
    }
    if (take(is_digit) || take(is_fraction)) {
      take_all([](char32_t letter) { return continues_name(letter) || is_fraction(letter); });
      take([](char32_t letter) { return is_quote_mark(letter) || letter == U'%'; });
      return Word::Sort::number;
    }
    if (take(starts_name)) {
      take_all(continues_name);
      key = folded(Span::of(file_, begin, at_).text());
      return Word::Sort::name;
    }
    take([](char32_t /*letter*/) { return true; });
    if (file_.text()[begin] == '.') take_all([](char32_t letter) { return letter == U'.'; });
    key = Span::of(file_, begin, at_).text();
    return Word::Sort::sign;
  }

  static bool is_fraction(char32_t letter) {
    return (letter >= U'¼' && letter <= U'¾') || (letter >= U'⅐' && letter <= U'⅞');
  }

  const SourceFile& file_;
  std::size_t at_;
  std::size_t end_;
};

/// An amendment may be indented, in an `if` group. No clause starts with two words.
bool starts_item(Span line) {
  const Words words = Scanner(line).run();
  const LanguageWord* keyword = words.empty() ? nullptr : find_keyword(words[0].key);
  if (keyword == nullptr || words[0].sort != Word::Sort::name) return false;
  if (words[0].is("if")) return words[0].span.begin == line.begin;
  return keyword->starts_item() && (words.size() > 1 ? words[1].is_named() : words[0].span.end < line.end);
}

}  // namespace

Words words_in(Span text) {
  return Scanner(text).run();
}

bool is_quoted(std::string_view text) {
  const std::string typed = plain(text);
  return typed.size() > 1 && typed.starts_with('"') && typed.ends_with('"');
}

Span without_quotes(Span name) {
  const std::string_view text = name.text();
  if (!is_quoted(text)) return name;
  // A curly quote takes three bytes.
  return Span::of(*name.file, name.begin + (text.starts_with('"') ? 1 : 3),
                  name.end - (text.ends_with('"') ? 1 : 3));
}

Cursor::Cursor(const SourceFile& file, std::size_t offset) : typed(Span::of(file, offset, offset)) {
  const Span line = line_around(file, offset);
  after = Span::of(file, offset, line.end);
  Span first = Span::of(file, line.begin, offset);
  while (first.begin > 0 && !starts_item(first)) first = line_around(file, first.begin - 1);
  before = words_in(Span::of(file, first.begin, offset));

  if (!before.empty() && before.back().span.end == offset) {
    const Word& word = before.back();
    is_in_comment = word.sort == Word::Sort::comment;
    is_in_quotes = word.sort == Word::Sort::open_quote;
    if (is_in_quotes || word.sort == Word::Sort::name || word.sort == Word::Sort::number) {
      typed.begin = word.span.begin;
      if (is_in_quotes) typed.begin += static_cast<std::uint32_t>(unicode::decode(word.span.text()).size);
      before.pop_back();
    }
  }
  std::erase_if(before, [](const Word& word) { return word.sort == Word::Sort::comment; });
  opens_line = before.empty() || before.back().span.end <= line.begin;
}

const Word& Cursor::last(std::size_t back) const {
  static const Word none;
  return back <= before.size() ? before[before.size() - back] : none;
}

}  // namespace adjutant::editing
