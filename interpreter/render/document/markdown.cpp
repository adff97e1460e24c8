#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/source/text.hpp"
#include "render/document/page.hpp"

namespace adjutant::report {
namespace {

/// With nothing that Markdown would act on inside a line.
std::string without_markup(std::string_view words) {
  const auto is_letter = [&](std::size_t at) {
    return at < words.size() && std::isalnum(static_cast<unsigned char>(words[at])) != 0;
  };
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_inside_a_name = words[i] == '_' && is_letter(i - 1) && is_letter(i + 1);
    if (!is_inside_a_name && std::string_view("\\`*_[]<>|&~#!$@").find(words[i]) != std::string_view::npos)
      text += '\\';
    text += words[i];
  }
  return text;
}

/// A run of backticks that `text` does not hold.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string as_code(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

/// A bar would end a cell even in code, so there code is written as any other words.
std::string inline_markdown(const Text& text, bool is_cell = false) {
  std::string all;
  for (const Text::Run& run : text.runs()) {
    std::string_view words = trimmed(run.words);
    if (run.tone == Tone::code && words.size() > 2 && words.starts_with('`') && words.ends_with('`'))
      words = words.substr(1, words.size() - 2);
    const std::string_view stars = run.tone == Tone::strong ? "**" : run.tone == Tone::emphasis ? "*" : "";
    if (run.words.starts_with(' ') && !all.ends_with(' ')) all += ' ';
    if (words.empty()) continue;
    // Two fences that touched would be read as one, and leave the code outside it.
    if (run.tone == Tone::code && all.ends_with('`')) all += ' ';
    all += run.tone == Tone::code && !is_cell ? as_code(words)
                                              : fmt::format("{0}{1}{0}", stars, without_markup(words));
    if (run.words.ends_with(' ')) all += ' ';
  }
  return std::string(trimmed(all));
}

class MarkdownWriter {
public:
  std::string text() && { return std::move(text_); }

  void write(const Page& page) {
    for (const Part& part : page.parts())
      std::visit([this](const auto& item) { this->write(item); }, part.item);
  }

  void heading(const Text& title) {
    if (!title.empty())
      block(fmt::format("{} {}", std::string(level_, '#'), without_markup(title.to_string())));
    ++level_;
  }

  void words(const Text& text) { block(as_markdown(text)); }

private:
  void block(const std::string& lines) {
    if (!lines.empty()) text_.append(text_.empty() ? "" : "\n").append(lines).append("\n");
  }

  void write(const Gap& /*gap*/) {}
  void write(const Paragraph& paragraph) {
    words(paragraph.head + with_marks(paragraph.body, paragraph.marks));
  }

  void write(const Quotation& quotation) {
    std::string lines;
    for (const Text& line : quotation.lines) lines += (lines.empty() ? "" : "\n") + line.to_string();
    const Text head(quotation.head.to_string(), Tone::strong);
    if (quotation.lines.size() == 1) return words(Text(head).then(Text(lines, Tone::code), " "));
    words(head);
    block(as_markdown_code(lines));
  }

  void write(const Grid& grid) {
    const bool is_table = grid.has_captions;
    if (!grid.across.empty()) words("Across: " + grid.across);
    std::string lines;
    for (const GridRow& row : grid.rows) {
      std::string line = is_table ? "|" : "-";
      for (const GridCell& cell : row.cells) {
        Text text = with_marks(cell.text, cell.marks);
        if (&cell == &row.cells.back()) text = with_marks(text, row.marks);
        if (is_table || !text.empty()) line += " " + inline_markdown(text, is_table) + (is_table ? " |" : "");
      }
      if (is_table && lines.empty()) {
        line += "\n|";
        for (const GridCell& cell : row.cells) line += cell.is_figure ? "--:|" : "---|";
      }
      lines += (lines.empty() ? "" : "\n") + line;
    }
    block(lines);
    for (const GridRow& row : grid.rows) {
      for (const Paragraph& note : row.notes) write(note);
    }
  }

  void write(const Section& section) {
    const bool is_card = section.style == Section::Style::card;
    heading(with_marks(Text(section.title).then(is_card ? section.summary : Text(), " "), section.marks));
    if (!is_card) words(section.summary);
    write(section.content);
    --level_;
  }

  std::string text_;
  std::size_t level_ = 1;
};

}  // namespace

std::string as_markdown(const Text& text) {
  std::string line = inline_markdown(text);
  // What would start a list, or underline the line above.
  const std::size_t sign = line.find_first_not_of("0123456789");
  if (sign != std::string::npos &&
      std::string_view(sign > 0 ? ".)" : "-+=").find(line[sign]) != std::string_view::npos)
    line.insert(sign, "\\");
  return line;
}

std::string as_markdown_code(std::string_view lines, std::string_view language) {
  return fmt::format("{0}{1}\n{2}\n{0}", fence_for(lines, 3), language, lines);
}

std::string as_markdown(const Page& page, const Masthead& masthead) {
  MarkdownWriter writer;
  writer.heading(masthead.title + ": " + masthead.kicker);
  writer.words(masthead.summary);
  for (const Text& line : masthead.legend) writer.words(line);
  writer.write(page);
  return std::move(writer).text();
}

}  // namespace adjutant::report
