#include "render/report/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"

namespace adjutant::report {
namespace {

constexpr std::size_t most_places = 12;

struct Pointer {
  const Label* label;
  std::size_t line;
  bool is_main;
};

/// The first line of a place, cut down to what can be shown.
struct MarkedLine {
  std::string before;
  std::string marked;
  std::string after;
};

/// With `…` in place of all but the last `most` characters.
std::string clipped_in_front(std::string_view text, std::size_t most) {
  std::size_t characters = 0;
  for (std::size_t i = text.size(); i > 0; --i) {
    if ((text[i - 1] & 0xC0) != 0x80 && ++characters == most && i > 1) {
      return "…" + std::string(text.substr(i - 1));
    }
  }
  return std::string(text);
}

MarkedLine marked_line(const Pointer& mark, std::size_t room) {
  const Span span = mark.label->span;
  const std::string_view line = span.file->line(mark.line);
  const std::size_t begin = std::min(span.begin - span.file->line_start(mark.line), line.size());
  const std::string_view before = line.substr(0, begin);
  const std::string_view marked = line.substr(begin, span.end - span.begin);
  const std::string_view after = line.substr(begin + marked.size());
  if (character_count(line) <= room) return {std::string(before), std::string(marked), std::string(after)};

  MarkedLine shown{clipped_in_front(before, room / 3), clipped(marked, room / 2), {}};
  if (shown.marked == marked)
    shown.after = clipped(after, room - character_count(shown.before + shown.marked));
  return shown;
}

class ExcerptWriter {
public:
  ExcerptWriter(Page& page, Tone tone, std::size_t last_line)
      : page_(page), tone_(tone), digits_(std::to_string(last_line).size()) {}

  void write(const Pointer& mark) {
    const SourceFile* file = mark.label->span.file;
    if (line_ > 0 && mark.line > line_ + 1) page_.line(gutter("", "·"));
    // A line somewhat wider than the page is still better whole.
    const MarkedLine shown = marked_line(mark, Look().width + 20);
    const std::string whole = shown.before + shown.marked + shown.after;
    if (mark.line != line_ || whole != last_shown_) {
      page_.line(gutter(file->path().empty() ? "" : std::to_string(mark.line), "│") + whole);
    }
    underline(mark, shown);
    line_ = mark.line;
    last_shown_ = whole;
  }

  /// The next marks are in the file of `first`, which is the one that the author should look at.
  void open_file(const Pointer& first) {
    const std::string place = place_name(first.label->span);
    if (has_begun_) page_.line(gutter("", "│"));
    if (!place.empty()) page_.line(gutter("", has_begun_ ? "├─" : "┌─") + place);
    has_begun_ = true;
    line_ = 0;
  }

private:
  Text gutter(const std::string& number, std::string_view bar) const {
    return {fmt::format("  {:>{}} {} ", number, digits_, bar), Tone::faint};
  }

  void underline(const Pointer& mark, const MarkedLine& shown) {
    const Tone tone = mark.is_main ? tone_ : Tone::note;
    const std::string marks(std::max<std::size_t>(Text(shown.marked).width(), 1), mark.is_main ? '^' : '-');
    const Text start = gutter("", "│") + spaces(Text(shown.before).width());
    const Text words = prose(clipped(mark.label->text, 400), tone);
    page_.add(
        Paragraph{.head = start + Text(marks, tone) + " ", .body = words, .margin = gutter("", "│") + "  "});
  }

  Page& page_;
  Tone tone_;
  std::size_t digits_;
  bool has_begun_ = false;
  std::size_t line_ = 0;
  std::string last_shown_;
};

std::vector<Pointer> marks_of(const Diagnostic& finding) {
  std::vector<Pointer> marks;
  const auto add = [&](const Label& label, bool is_main) {
    if (label.span.file != nullptr) marks.push_back({&label, label.span.position().line, is_main});
  };
  add(finding.place, true);
  for (const Label& label : finding.other_places) add(label, false);
  return marks;
}

}  // namespace

std::string place_name(Span span) {
  if (span.file == nullptr || span.file->path().empty()) return {};
  const Position position = span.position();
  return fmt::format("{}:{}:{}", span.file->path(), position.line, position.column);
}

void write_excerpts(Page& page, const Diagnostic& finding, Tone tone) {
  std::vector<Pointer> marks = marks_of(finding);
  const std::size_t left_out = marks.size() - std::min(marks.size(), most_places);
  marks.resize(marks.size() - left_out);
  std::size_t last_line = 0;
  for (const Pointer& mark : marks) last_line = std::max(last_line, mark.line);

  ExcerptWriter writer(page, tone, last_line);
  for (auto first = marks.begin(); first != marks.end();) {
    const SourceFile* file = first->label->span.file;
    writer.open_file(*first);
    const auto end = std::stable_partition(
        first, marks.end(), [&](const Pointer& mark) { return mark.label->span.file == file; });
    std::stable_sort(first, end, [](const Pointer& a, const Pointer& b) { return a.line < b.line; });
    for (; first != end; ++first) writer.write(*first);
  }
  if (left_out > 0) page.paragraph({fmt::format("and {}", counted(left_out, "more place")), Tone::faint}, 2);
}

}  // namespace adjutant::report
