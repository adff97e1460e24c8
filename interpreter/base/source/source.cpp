#include "base/source/source.hpp"

#include <algorithm>

#include "base/source/diagnostic.hpp"
#include "base/source/text.hpp"
#include "base/source/unicode.hpp"

namespace adjutant {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string with_plain_line_ends(std::string_view bytes) {
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::string text(bytes);
  if (bytes.find('\r') == std::string_view::npos) return text;
  text = replace_all(text, "\r\n", "\n");
  std::replace(text.begin(), text.end(), '\r', '\n');
  return text;
}

/// Where one letter has more accents than any script uses, or the size. Joining them takes quadratic time.
std::size_t end_of_sane_accents(std::string_view text) {
  constexpr std::size_t most_accents = 100;
  std::size_t accents = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t plain_run = ascii_length(text.substr(at)); plain_run > 0) {
      accents = 0;
      at += plain_run;
      continue;
    }
    const unicode::Decoded next = unicode::decode(text.substr(at));
    accents = unicode::is_mark_or_digit(next.character) ? accents + 1 : 0;
    if (accents > most_accents) return at;
    at += next.size;
  }
  return text.size();
}

/// Counted from 1.
std::size_t line_at(const std::vector<std::uint32_t>& starts, std::size_t offset) {
  return static_cast<std::size_t>(std::upper_bound(starts.begin() + 1, starts.end(), offset) -
                                  starts.begin());
}

/// One place in a line, and in that line as it was saved.
struct Abreast {
  std::size_t in_text = 0;
  std::size_t in_saved = 0;
};

/// Walks both to the first place that is as far as `wanted` in either. A letter and its accents are one step.
Abreast walk_abreast(std::string_view line, std::string_view saved, Abreast wanted) {
  if (line == saved) {
    const std::size_t column = std::min({wanted.in_text, wanted.in_saved, line.size()});
    return {column, column};
  }
  Abreast at;
  for (std::size_t end = 0;
       end < saved.size() && at.in_text < wanted.in_text && at.in_saved < wanted.in_saved;) {
    end += unicode::decode(saved.substr(end)).size;
    const std::string step = composed(saved.substr(at.in_saved, end - at.in_saved));
    if (line.substr(at.in_text).starts_with(step)) at = {at.in_text + step.size(), end};
  }
  return at;
}

/// How many UTF-16 units the character has that starts with this byte.
std::size_t utf16_units(char byte) {
  return (byte & 0xC0) == 0x80 ? 0 : (byte & 0xF8) == 0xF0 ? 2 : 1;
}

}  // namespace

SourceFile::SourceFile(std::string path, std::string text, std::string_view bytes)
    : path_(std::move(path)), text_(std::move(text)) {
  line_starts_.push_back(0);
  for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
  }
  if (bytes.empty() || bytes == text_) return;
  saved_ = bytes;
  saved_line_starts_.push_back(bytes.starts_with(byte_order_mark) ? std::uint32_t{byte_order_mark.size()}
                                                                  : 0);
  for (std::size_t at = 0; at < saved_.size(); ++at) {
    if (saved_[at] == '\n' || (saved_[at] == '\r' && saved_[at + 1] != '\n'))
      saved_line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
  }
}

SourcePtr SourceFile::make(std::string path, std::string_view bytes) {
  const std::string text = with_plain_line_ends(bytes);
  const std::size_t readable = utf8_length(text);
  const std::size_t sane = end_of_sane_accents(std::string_view(text).substr(0, readable));
  if (sane == text.size()) return SourcePtr(new SourceFile(std::move(path), composed(text), bytes));

  const SourcePtr start(new SourceFile(std::move(path), text.substr(0, sane) + "\uFFFD"));
  if (sane < readable)
    refuse(Code::limit, Span::of(*start, sane, start->text().size()),
           "A letter may carry at most 100 accents.");
  throw Refusal(
      Diagnostic(Code::file, "This text is not saved as UTF-8, so I cannot read it from here on.")
          .at(Span::of(*start, readable, start->text().size()), "the first letter that I cannot read")
          .with_hint("Use Save As, and choose the encoding UTF-8. In a spreadsheet, choose "
                     "\"CSV UTF-8\"; in Word, Plain Text and then UTF-8."));
}

Position SourceFile::position(std::size_t offset) const {
  const std::size_t line = line_at(line_starts_, offset);
  const std::size_t start = line_start(line);
  return {line, character_count(std::string_view(text_).substr(start, offset - start)) + 1};
}

std::string_view SourceFile::line(std::size_t number) const {
  const std::string_view rest = std::string_view(text_).substr(line_start(number));
  return rest.substr(0, rest.find('\n'));
}

std::size_t SourceFile::saved_line_start(std::size_t number) const {
  return (saved_.empty() ? line_starts_ : saved_line_starts_)[number - 1];
}

std::string_view SourceFile::saved_line(std::size_t number) const {
  const std::string_view rest = saved().substr(saved_line_start(number));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::size_t SourceFile::saved_offset(std::size_t offset) const {
  const std::size_t number = line_at(line_starts_, offset);
  return saved_line_start(number) +
         walk_abreast(line(number), saved_line(number), {offset - line_start(number), SIZE_MAX}).in_saved;
}

std::size_t SourceFile::offset_of_saved(std::size_t saved_offset) const {
  const std::size_t number = line_at(saved_.empty() ? line_starts_ : saved_line_starts_, saved_offset);
  const std::size_t column = saved_offset - std::min(saved_offset, saved_line_start(number));
  return line_start(number) + walk_abreast(line(number), saved_line(number), {SIZE_MAX, column}).in_text;
}

EditorPosition SourceFile::editor_position(std::size_t offset) const {
  const std::size_t number = line_at(line_starts_, offset);
  EditorPosition position{number - 1, 0};
  for (const char byte : saved_line(number).substr(0, saved_offset(offset) - saved_line_start(number)))
    position.column += utf16_units(byte);
  return position;
}

std::size_t SourceFile::offset_of(EditorPosition position) const {
  if (position.line >= line_count()) return text_.size();
  const std::string_view letters = saved_line(position.line + 1);
  std::size_t at = 0;
  for (std::size_t units = 0; at < letters.size() && units + utf16_units(letters[at]) <= position.column;
       ++at)
    units += utf16_units(letters[at]);
  return offset_of_saved(saved_line_start(position.line + 1) + at);
}

}  // namespace adjutant
