#include "base/source/source.hpp"

#include <algorithm>

#include "base/source/diagnostic.hpp"
#include "base/source/text.hpp"
#include "base/source/unicode.hpp"

namespace adjutant {
namespace {

std::string with_plain_line_ends(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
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
    const bool is_ascii = static_cast<unsigned char>(text[at]) < 0x80;
    const unicode::Decoded next = is_ascii ? unicode::Decoded{} : unicode::decode(text.substr(at));
    accents = !is_ascii && unicode::is_mark_or_digit(next.character) ? accents + 1 : 0;
    if (accents > most_accents) return at;
    at += next.size;
  }
  return text.size();
}

}  // namespace

SourceFile::SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
  line_starts_.push_back(0);
  for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
  }
}

SourcePtr SourceFile::make(std::string path, std::string_view bytes) {
  const std::string text = with_plain_line_ends(bytes);
  const std::size_t readable = utf8_length(text);
  const std::size_t sane = end_of_sane_accents(std::string_view(text).substr(0, readable));
  if (sane == text.size()) return SourcePtr(new SourceFile(std::move(path), composed(text)));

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
  const auto line = static_cast<std::size_t>(
      std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) - line_starts_.begin());
  const std::size_t start = line_start(line);
  return {line, character_count(std::string_view(text_).substr(start, offset - start)) + 1};
}

std::string_view SourceFile::line(std::size_t number) const {
  const std::string_view rest = std::string_view(text_).substr(line_start(number));
  return rest.substr(0, rest.find('\n'));
}

}  // namespace adjutant
