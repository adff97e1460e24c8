#include "render/words/typeset.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::report {
namespace {

using Rewording = std::pair<std::string_view, std::string_view>;

bool has_digit_at(std::string_view text, std::size_t place) {
  return place < text.size() && text[place] >= '0' && text[place] <= '9';
}

std::string one_key_words(std::string_view key) {
  constexpr std::array<Rewording, 4> signs{
      {{">=", "{} or more"}, {"<=", "{} or less"}, {">", "over {}"}, {"<", "under {}"}}};
  for (const auto& [sign, words] : signs) {
    if (key.starts_with(sign)) return replace_all(words, "{}", trimmed(key.substr(sign.size())));
  }
  if (folded(key) == "else") return "any other";
  return replace_all(replace_all(unquoted(key), " .. ", " to "), "..", " to ");
}

}  // namespace

std::string spaced(std::string_view name) {
  std::string words = replace_all(name, "_", " ");
  return trimmed(words).empty() ? std::string(name) : std::string(trimmed(words));
}

std::string capitalised(std::string words) {
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
    words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

std::string type_words(std::string_view name) {
  std::string words;
  const auto is_small = [&](std::size_t at) {
    return at < name.size() && name[at] >= 'a' && name[at] <= 'z';
  };
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool starts_word = i > 0 && is_small(i - 1) && name[i] >= 'A' && name[i] <= 'Z' && is_small(i + 1);
    words += starts_word ? " " + folded(name.substr(i, 1)) : std::string(1, name[i]);
  }
  return spaced(words);
}

std::string path_words(std::string_view path) {
  return spaced(replace_all(path, ".", "’s "));
}

std::string file_words(std::string_view path) {
  std::string_view name = split(path, '/').back();
  name = name.substr(0, name.rfind('.'));
  const std::size_t first = name.find_first_not_of("0123456789");
  if (first != std::string_view::npos && first + 1 < name.size() && name.find_first_of("-_ ") == first)
    name.remove_prefix(first + 1);
  return spaced(replace_all(name, "-", " "));
}

std::string typeset(std::string_view number) {
  constexpr std::array<Rewording, 5> fractions{
      {{"1/2", "½"}, {"1/4", "¼"}, {"3/4", "¾"}, {"1/3", "⅓"}, {"2/3", "⅔"}}};
  std::string text;
  for (std::size_t i = 0; i < number.size(); ++i) {
    const bool follows_digit = i > 0 && has_digit_at(number, i - 1);
    const auto* fraction = std::find_if(fractions.begin(), fractions.end(), [&](const Rewording& known) {
      return number.substr(i).starts_with(known.first);
    });
    const bool stands_alone = !follows_digit && !has_digit_at(number, i + 3) && !text.ends_with('/') &&
                              number.substr(std::min(i + 3, number.size()), 1) != "/";
    if (fraction != fractions.end() && stands_alone) {
      if (i > 1 && number[i - 1] == ' ' && has_digit_at(number, i - 2)) text.pop_back();
      text += fraction->second;
      i += 2;
    } else if (number[i] == '-' && has_digit_at(number, i + 1) && (i == 0 || number[i - 1] == ' ')) {
      text += "−";
    } else if (number[i] == '-' && follows_digit && has_digit_at(number, i + 1) &&
               number.find('/') == std::string_view::npos) {
      text += "–";
    } else {
      text += number[i];
    }
  }
  return text;
}

std::string key_words(std::string_view cell) {
  const std::string text = plain(cell);
  if (text.empty()) return {};
  std::vector<std::string> keys;
  for (const std::string_view key : split(text, ',')) keys.push_back(typeset(one_key_words(trimmed(key))));
  return spaced(fmt::format("{}", fmt::join(keys, ", ")));
}

std::string choice_words(const Type& type) {
  if (type.is(Shape::yes_no)) return "yes or no";
  if (type.is(Shape::record)) return type_words(type.record->name);
  if (type.is(Shape::kind)) {
    std::vector<std::string> members = type.kind->members;
    const std::string last = members.back();
    members.pop_back();
    return spaced(members.empty() ? last : fmt::format("{} or {}", fmt::join(members, ", "), last));
  }
  if (type.has_items()) {
    return fmt::format("{}, each {}", type.bound ? fmt::format("up to {}", *type.bound) : "several",
                       choice_words(*type.item));
  }
  if (!type.range || !type.range->low || !type.range->high) return in_words(type);
  const Range& range = *type.range;
  return fmt::format("{} to {}{}", value_words(*range.low, type), value_words(*range.high, type),
                     range.step ? " in steps of " + value_words(*range.step, type) : "");
}

std::string value_words(const Value& value, const Type& type) {
  const std::string text = to_text(value, type, Style::for_people);
  return type.is(Shape::number) ? typeset(text) : spaced(text);
}

Text described(std::string_view description) {
  const std::vector<std::string_view> parts = split(description, '`');
  if (parts.size() % 2 == 0) return description;
  Text words;
  for (std::size_t i = 0; i < parts.size(); ++i)
    words += i % 2 == 0 ? Text(parts[i]) : Text(spaced(parts[i]), Tone::emphasis);
  return words;
}

Text blank() {
  return {"?", Tone::blank};
}

Text quoted_words(const Text& words) {
  return "“" + words + "”";
}

}  // namespace adjutant::report
