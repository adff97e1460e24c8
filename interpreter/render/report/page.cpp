#include "render/report/page.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/source/text.hpp"

namespace adjutant::report {
namespace {

std::string_view terminal_code(Tone tone) {
  constexpr std::array<std::string_view, 9> codes{"", "1", "2", "36", "1;32", "1;31", "1;33", "1;34", "35"};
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
    if (!runs_.empty() && runs_.back().tone == run.tone && !runs_.back().is_unbroken && !run.is_unbroken) {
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
  return cite.empty() ? Text() : Text::unbroken("[" + std::string(cite) + "]", Tone::code);
}

std::string clipped(std::string_view text, std::size_t most) {
  std::size_t characters = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((text[i] & 0xC0) != 0x80 && characters++ == most) return std::string(text.substr(0, i)) + "…";
  }
  return std::string(text);
}

std::vector<std::size_t> column_widths(const std::vector<Row>& rows) {
  // One huge cell must not be paid for again in the padding of every row.
  constexpr std::size_t widest_aligned = 60;
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(row[i].width(), widest_aligned));
    }
  }
  return widths;
}

void Page::line(const Text& text) {
  if (std::exchange(wants_gap_, false)) text_ += '\n';
  text_.append(text.to_string(look_.colour)).append("\n");
}

void Page::hanging(const Text& head, const Text& body) {
  if (body.empty() || head.width() + body.width() <= width()) return line(head + body);
  const std::size_t deepest = width() * 3 / 5;
  const bool starts_beside = head.width() <= deepest;
  const std::size_t indent = starts_beside ? head.width() : width() / 4;
  if (!starts_beside) line(head);
  Text margin = starts_beside ? head : spaces(indent);
  for (const Text& part : body.wrapped(width() - indent)) {
    line(margin + part);
    margin = spaces(indent);
  }
}

void Page::columns(const std::vector<Row>& rows, std::size_t indent) {
  const std::vector<std::size_t> widths = column_widths(rows);
  for (const Row& row : rows) {
    Text head = spaces(indent);
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      if (widths[i] > 0) head += row[i].padded(widths[i]) + "  ";
    }
    hanging(head, row.back());
  }
}

void Page::grid(const std::vector<Row>& rows, bool has_captions, std::size_t indent) {
  const std::vector<std::size_t> widths = column_widths(rows);
  for (const Row& row : rows) {
    Text cells = spaces(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) cells += Text(" │ ", Tone::faint);
      cells += i + 1 < row.size() ? row[i].padded(widths[i]) : row[i];
    }
    line(cells);
    if (!has_captions || &row != &rows.front()) continue;
    std::string rule;
    for (std::size_t i = 0; i < widths.size(); ++i) rule.append(i > 0 ? "-┼-" : "").append(widths[i], '-');
    line(spaces(indent) + Text(replace_all(rule, "-", "─"), Tone::faint));
  }
}

}  // namespace adjutant::report
