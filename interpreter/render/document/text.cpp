#include "render/document/text.hpp"

#include <algorithm>
#include <array>

#include "base/source/text.hpp"

namespace adjutant::report {
namespace {

std::string_view terminal_code(Tone tone) {
  constexpr std::array<std::string_view, 13> codes{"",     "1",  "2", "36", "1;32", "1;31", "1;33",
                                                   "1;34", "35", "3", "36", "1;33", "35"};
  return codes[static_cast<std::size_t>(tone)];
}

std::size_t shortfall(std::size_t width, std::size_t wanted) {
  return wanted - std::min(width, wanted);
}

}  // namespace

Text::Text(std::string_view words, Tone tone) {
  if (words.empty()) return;
  std::string safe = printable(words);
  std::replace_if(
      safe.begin(), safe.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  width_ = display_width(safe);
  runs_.push_back({std::move(safe), tone});
}

Text Text::unbroken(std::string_view words, Tone tone) {
  Text text(words, tone);
  if (!text.empty()) text.runs_.front().is_unbroken = true;
  return text;
}

Text& Text::operator+=(const Text& more) {
  for (const Run& run : more.runs_) {
    if (!runs_.empty() && runs_.back().tone == run.tone && runs_.back().target == run.target &&
        !runs_.back().is_unbroken && !run.is_unbroken) {
      runs_.back().words += run.words;
    } else {
      runs_.push_back(run);
    }
  }
  width_ += more.width_;
  return *this;
}

Text& Text::then(const Text& more, std::string_view gap) {
  if (!empty() && !more.empty()) *this += gap;
  return *this += more;
}

Text Text::toned(Tone tone) const {
  Text text = *this;
  for (Run& run : text.runs_) {
    if (run.tone == Tone::plain) run.tone = tone;
  }
  return text;
}

Text Text::linked(const std::string& target) const {
  Text text = *this;
  for (Run& run : text.runs_) run.target = target;
  return text;
}

bool Text::has(Tone tone) const {
  return std::any_of(runs_.begin(), runs_.end(), [&](const Run& run) { return run.tone == tone; });
}

Text Text::padded(std::size_t width) const {
  return *this + spaces(shortfall(width_, width));
}

Text Text::right_aligned(std::size_t width) const {
  return spaces(shortfall(width_, width)) + *this;
}

std::vector<Text> Text::wrapped(std::size_t width) const {
  if (width_ <= width) return {*this};
  std::vector<Text> lines(1);
  Text between;
  Text word;
  const auto place_word = [&] {
    if (word.empty()) return;
    if (!lines.back().empty() && lines.back().width() + between.width() + word.width() > width) {
      lines.emplace_back();
      between = {};
    }
    lines.back() += between + word;
    between = word = {};
  };
  for (const Run& run : runs_) {
    if (run.is_unbroken && display_width(run.words) < width) {
      word += Text(run.words, run.tone);
      continue;
    }
    bool follows_space = false;
    for (const std::string_view part : split(run.words, ' ')) {
      if (follows_space) {
        place_word();
        between += Text(" ", run.tone);
      }
      word += Text(part, run.tone);
      follows_space = true;
    }
  }
  place_word();
  return lines;
}

std::string Text::to_string(bool colour) const {
  std::string result;
  for (const Run& run : runs_) {
    if (colour && run.tone != Tone::plain) {
      result.append("\x1B[").append(terminal_code(run.tone)).append("m").append(run.words).append("\x1B[0m");
    } else {
      result += run.words;
    }
  }
  result.erase(result.find_last_not_of(' ') + 1);
  return result;
}

Text operator+(Text first, const Text& second) {
  first += second;
  return first;
}

Text joined(const std::vector<Text>& items, std::string_view between, std::string_view last) {
  Text all;
  for (const Text& item : items) all.then(item, &item == &items.back() && !last.empty() ? last : between);
  return all;
}

Text spaces(std::size_t count) {
  return std::string(count, ' ');
}

Text prose(std::string_view sentence, Tone tone) {
  const std::vector<std::string_view> parts = split(sentence, '`');
  if (parts.size() % 2 == 0) return {sentence, tone};
  Text text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    text += i % 2 == 0 ? Text(parts[i], tone) : Text::unbroken("`" + std::string(parts[i]) + "`", Tone::code);
  }
  return text;
}

Text cited(std::string_view cite) {
  return cite.empty() ? Text() : Text::unbroken("[" + std::string(cite) + "]", Tone::cite);
}

std::string clipped(std::string_view text, std::size_t most) {
  std::size_t characters = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((text[i] & 0xC0) != 0x80 && characters++ == most) return std::string(text.substr(0, i)) + "…";
  }
  return std::string(text);
}

}  // namespace adjutant::report
