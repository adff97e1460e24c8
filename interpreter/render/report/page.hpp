#pragma once

// Text for people is built from these, which keep control characters off the terminal and measure in
// columns rather than bytes.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::report {

struct Look {
  bool colour = false;
  std::size_t width = 100;
};

enum class Tone : std::uint8_t { plain, strong, faint, code, good, bad, warning, note, layer };

/// One line's worth of words, in runs of one tone.
class Text {
public:
  Text() = default;
  Text(std::string_view words, Tone tone = Tone::plain);
  Text(const std::string& words, Tone tone = Tone::plain) : Text(std::string_view(words), tone) {}
  Text(const char* words, Tone tone = Tone::plain) : Text(std::string_view(words), tone) {}
  /// Words that stay on one line, unless they are too long for any.
  static Text unbroken(std::string_view words, Tone tone = Tone::plain);

  Text& operator+=(const Text& more);
  friend Text operator+(Text a, const Text& b) { return std::move(a += b); }
  /// Adds `more`, if there is any, with `gap` before it unless this is empty.
  Text& then(const Text& more, std::string_view gap = "  ");

  bool empty() const { return runs_.empty(); }
  std::size_t width() const { return width_; }
  Text padded(std::size_t width) const;
  Text right_aligned(std::size_t width) const;
  /// Broken at spaces. A word that is too long has a line to itself.
  std::vector<Text> wrapped(std::size_t width) const;
  std::string to_string(bool colour) const;

private:
  struct Run {
    std::string words;
    Tone tone;
    bool is_unbroken = false;
  };
  std::vector<Run> runs_;
  std::size_t width_ = 0;
};

Text spaces(std::size_t count);
/// A sentence in which what stands in `backticks` is picked out.
Text prose(std::string_view sentence, Tone tone = Tone::plain);
/// `[7.2]`, or nothing.
Text cited(std::string_view cite);
/// With `…` in place of all past `most` characters.
std::string clipped(std::string_view text, std::size_t most);

using Row = std::vector<Text>;

class Page {
public:
  explicit Page(Look look) : look_(look) {}

  std::size_t width() const { return look_.width; }
  /// It never ends with an empty line.
  const std::string& text() const { return text_; }

  /// Never wrapped, so that it can be copied.
  void line(const Text& text);
  /// One empty line between what has been written and what follows.
  void gap() { wants_gap_ = !text_.empty(); }
  void paragraph(const Text& text, std::size_t indent = 0) { hanging(spaces(indent), text); }
  /// `body` follows `head`, and wraps clear of it.
  void hanging(const Text& head, const Text& body);
  /// In aligned columns, of which the last wraps.
  void columns(const std::vector<Row>& rows, std::size_t indent = 0);
  /// As a chart is printed, with a rule under the first row if that holds captions.
  void grid(const std::vector<Row>& rows, bool has_captions, std::size_t indent = 0);

private:
  Look look_;
  std::string text_;
  bool wants_gap_ = false;
};

/// The widest cell of each column.
std::vector<std::size_t> column_widths(const std::vector<Row>& rows);

}  // namespace adjutant::report
