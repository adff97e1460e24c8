#pragma once

// Words for people. They hold no control character, and are measured in columns rather than bytes.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::report {

enum class Tone : std::uint8_t {
  plain,
  strong,
  faint,
  code,
  good,
  bad,
  warning,
  note,
  layer,
  emphasis,
  cite,
  /// A `?`: on paper, a line to write on.
  blank,
  /// The letter that stands for a layer.
  badge,
};

/// One line's worth of words, in runs of one tone.
class Text {
public:
  struct Run {
    std::string words;
    Tone tone = Tone::plain;
    bool is_unbroken = false;
    /// The id of what the words name, if they are a reference.
    std::string target;

    bool operator==(const Run&) const = default;
  };

  Text() = default;
  Text(std::string_view words, Tone tone = Tone::plain);
  Text(const std::string& words, Tone tone = Tone::plain) : Text(std::string_view(words), tone) {}
  Text(const char* words, Tone tone = Tone::plain) : Text(std::string_view(words), tone) {}
  /// Words that stay on one line, unless they are too long for any.
  static Text unbroken(std::string_view words, Tone tone = Tone::plain);

  Text& operator+=(const Text& more);
  /// Adds `more`, if there is any, with `gap` before it unless this is empty.
  Text& then(const Text& more, std::string_view gap = "  ");
  /// With what was plain in that tone.
  Text toned(Tone tone) const;
  /// As a reference to the part of the page that has this id, if there is one.
  Text linked(const std::string& target) const;

  bool empty() const { return runs_.empty(); }
  const std::vector<Run>& runs() const { return runs_; }
  bool has(Tone tone) const;
  std::size_t width() const { return width_; }
  Text padded(std::size_t width) const;
  Text right_aligned(std::size_t width) const;
  /// Broken at spaces. A word that is too long has a line to itself.
  std::vector<Text> wrapped(std::size_t width) const;
  std::string to_string(bool colour = false) const;
  bool operator==(const Text&) const = default;

private:
  std::vector<Run> runs_;
  std::size_t width_ = 0;
};

Text operator+(Text first, const Text& second);
Text spaces(std::size_t count);
/// With `last` before the last item, and `between` before the others.
Text joined(const std::vector<Text>& items, std::string_view between = ", ", std::string_view last = {});
/// A sentence in which what stands in `backticks` is picked out.
Text prose(std::string_view sentence, Tone tone = Tone::plain);
/// `[7.2]`, or nothing.
Text cited(std::string_view cite);
/// With `…` in place of all past `most` characters.
std::string clipped(std::string_view text, std::size_t most);

}  // namespace adjutant::report
