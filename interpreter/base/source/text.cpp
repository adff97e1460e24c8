#include "base/source/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "base/source/keywords.hpp"
#include "base/source/unicode.hpp"

namespace adjutant {
namespace {

using unicode::not_a_character;

/// Calls `visit(character, its bytes)` along the text.
template <class Visit>
void each_character(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const unicode::Decoded first = byte < 0x80 ? unicode::Decoded{byte} : unicode::decode(text);
    visit(first.character, text.substr(0, first.size));
    text.remove_prefix(first.size);
  }
}

bool is_ascii(std::string_view text) {
  return ascii_length(text) == text.size();
}

char lowered(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace

std::size_t ascii_length(std::string_view bytes) {
  // Eight bytes at a time, since every file and every name comes through here.
  std::size_t length = 0;
  for (std::uint64_t eight = 0; length + sizeof eight <= bytes.size(); length += sizeof eight) {
    std::memcpy(&eight, bytes.data() + length, sizeof eight);
    if ((eight & 0x8080808080808080U) != 0) break;
  }
  while (length < bytes.size() && static_cast<unsigned char>(bytes[length]) < 0x80) ++length;
  return length;
}

std::size_t utf8_length(std::string_view bytes) {
  if (is_ascii(bytes)) return std::min(bytes.find('\0'), bytes.size());
  std::size_t length = bytes.size();
  each_character(bytes, [&](char32_t character, std::string_view at) {
    if (character != not_a_character && character != 0) return;
    length = std::min(length, static_cast<std::size_t>(at.data() - bytes.data()));
  });
  return length;
}

std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; }));
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  each_character(text, [&](char32_t character, std::string_view) {
    const bool one_column = character < 0xA0 || character == not_a_character;
    width += one_column ? 1 : unicode::columns(character);
  });
  return width;
}

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : unicode::compose(text);
}

std::string folded(std::string_view name) {
  std::string key(name);
  for (char& c : key) {
    if (c >= '[' && c <= '~') continue;
    if (static_cast<unsigned char>(c) >= 0x80) return unicode::fold_case(name);
    c = lowered(c);
  }
  return key;
}

std::string plain(std::string_view text) {
  if (is_ascii(text) && text.find('\t') == std::string_view::npos) return std::string(text);
  std::string result;
  each_character(text, [&](char32_t character, std::string_view bytes) {
    switch (character) {
      case U'“':
      case U'”':
      case U'„':
      case U'″': result += '"'; break;
      case U'‘':
      case U'’': result += '\''; break;
      case U'−':
      case U'–':
      case U'—':
      case U'\u2010':
      case U'\u2011': result += '-'; break;
      case U'×': result += '*'; break;
      case U'≤': result += "<="; break;
      case U'≥': result += ">="; break;
      case U'≠': result += "!="; break;
      case U'…': result += ".."; break;
      case U'÷':
      case U'⁄': result += '/'; break;
      // Nobody can see these, and they come along with text that is pasted.
      case U'\u00AD':
      case U'\u200B':
      case U'\u200E':
      case U'\u200F':
      case U'\u2060':
      case U'\uFEFF': break;
      case U'\t':
      case U'\u00A0':
      case U'\u2007':
      case U'\u2009':
      case U'\u202F': result += ' '; break;
      default: result += bytes;
    }
  });
  return result;
}

std::string printable(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string result;
  each_character(text, [&](char32_t c, std::string_view bytes) {
    const bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
    const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    result += control || reorders || c == not_a_character ? "\uFFFD" : bytes;
  });
  return result;
}

bool starts_name(char32_t c) {
  if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  return unicode::is_letter(c);
}

bool continues_name(char32_t c) {
  if (c < 0x80) return starts_name(c) || (c >= '0' && c <= '9');
  return unicode::is_letter(c) || unicode::is_mark_or_digit(c);
}

bool is_reserved(std::string_view folded_word) {
  for (const LanguageWord& keyword : keywords) {
    // The reserved ones stand first.
    if (keyword.sort != LanguageWord::Sort::reserved) break;
    if (keyword.text.size() == folded_word.size() && keyword.text[0] == folded_word[0] &&
        keyword.text == folded_word)
      return true;
  }
  return false;
}

bool is_die(std::string_view word) {
  return word.size() > 1 && (word[0] == 'd' || word[0] == 'D') &&
         word.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

bool is_name(std::string_view word) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || (c >= '0' && c <= '9'); };
  if (std::all_of(word.begin(), word.end(), is_plain))
    return !word.empty() && word[0] > '9' && !is_die(word) && !is_reserved(word);
  bool fits = !word.empty();
  each_character(word, [&](char32_t c, std::string_view at) {
    fits = fits && c != not_a_character && (at.data() == word.data() ? starts_name(c) : continues_name(c));
  });
  return fits && !is_die(word) && !is_reserved(folded(word));
}

bool lies_within(std::string_view id, std::string_view outer) {
  return id.starts_with(outer) && (id.size() == outer.size() || id[outer.size()] == '.');
}

std::string_view unquoted(std::string_view text) {
  return text.size() > 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                         : text;
}

std::string_view trimmed(std::string_view text) {
  static constexpr std::array<std::string_view, 7> spaces{" ",      "\t",     "\n",    "\u00A0",
                                                          "\u2007", "\u2009", "\u202F"};
  const auto is_ink = [](char c) { return c > ' ' && c < '\x7F'; };
  while (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\n')) text.remove_suffix(1);
  if (text.empty() || (is_ink(text.front()) && is_ink(text.back()))) return text;
  for (std::size_t before = text.size() + 1; text.size() < before;) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_outside_quotes(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t start = std::min(text.find_first_not_of(' '), text.size());
    const bool is_curly = text.substr(start).starts_with("“");
    const std::size_t closing = is_curly                              ? text.find("”")
                                : text.substr(start).starts_with('"') ? text.find('"', start + 1)
                                                                      : 0;
    const std::size_t end = text.find_first_of(separators, closing == std::string_view::npos ? 0 : closing);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string single_spaced(std::string text) {
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             text.end());
  return text;
}

std::string underscored(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string listed(const std::vector<std::string>& items, std::string_view last_word) {
  constexpr std::size_t most_shown = 12;
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == most_shown && items.size() > most_shown + 1) {
      return fmt::format("{} {} {} more", text, last_word, items.size() - i);
    }
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", last_word) : ", ";
    text += items[i];
  }
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string lacks_field(std::string_view owner, std::string_view field,
                        const std::vector<std::string>& fields) {
  return fmt::format("`{}` has no field `{}`. It has {}.", owner, field, listed(fields));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string nearest(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr std::size_t longest_compared = 80;
  const std::string key = folded(name);
  if (key.size() > longest_compared) return {};
  std::size_t least = std::max<std::size_t>(key.size(), 3) / 3 + 1;
  std::string best;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > key.size() + least || key.size() > candidate.size() + least) continue;
    const std::size_t edits = edit_distance(key, folded(candidate));
    if (edits >= std::max(key.size(), candidate.size())) continue;
    if (edits < least || (edits == least && !best.empty() && candidate < best)) {
      least = edits;
      best = candidate;
    }
  }
  return best;
}

}  // namespace adjutant
