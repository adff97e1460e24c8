// A page as lines for a terminal.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/source/text.hpp"
#include "render/document/page.hpp"

namespace adjutant::report {
namespace {

Text ruled(std::size_t width) {
  return {replace_all(std::string(width, '-'), "-", "─"), Tone::faint};
}

std::string bar_text(double columns) {
  constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto length =
      std::max<std::size_t>(1, static_cast<std::size_t>(std::lround(columns * eighths.size())));
  return replace_all(std::string(length / eighths.size(), '#'), "#", "█")
      .append(eighths[length % eighths.size()]);
}

class TerminalWriter {
public:
  explicit TerminalWriter(const Look& look) : look_(look) {}

  std::string text() && { return std::move(text_); }

  void write(const Page& page) {
    for (const Part& part : page.parts())
      std::visit([this](const auto& item) { this->write(item); }, part.item);
  }

private:
  std::size_t width() const { return look_.width - std::min(indent_, look_.width / 2); }

  void line(const Text& text) {
    if (std::exchange(wants_gap_, false)) text_ += '\n';
    text_.append((indent_ > 0 ? spaces(indent_) + text : text).to_string(look_.colour)).append("\n");
  }

  void hanging(const Text& head, const Text& body, Text margin = {}) {
    if (body.empty() || head.width() + body.width() <= width()) return line(head + body);
    if (margin.empty()) margin = spaces(head.width() <= width() * 3 / 5 ? head.width() : width() / 4);
    const bool starts_beside = head.width() <= margin.width();
    if (!starts_beside) line(head);
    const std::vector<Text> lines = body.wrapped(width() - std::min(margin.width(), width() * 3 / 5));
    for (const Text& part : lines) line((starts_beside && &part == &lines.front() ? head : margin) + part);
  }

  void write(const Gap& /*gap*/) { wants_gap_ = !text_.empty(); }

  void write(const Paragraph& paragraph) {
    const Text body = with_marks(paragraph.body, paragraph.marks);
    if (paragraph.style == Paragraph::Style::line) return line(paragraph.head + body);
    hanging(paragraph.head, body, paragraph.margin);
  }

  void write(const Quotation& quotation) {
    const std::size_t margin = quotation.head.width();
    for (const Text& text : quotation.lines)
      hanging(&text == &quotation.lines.front() ? quotation.head : spaces(margin), text, spaces(margin + 4));
  }

  void write(const Grid& grid) {
    std::vector<Row> rows;
    for (const GridRow& row : grid.rows) {
      Row& texts = rows.emplace_back();
      for (const GridCell& cell : row.cells) texts.push_back(with_marks(cell.text, cell.marks));
      if (!texts.empty()) texts.back() = with_marks(texts.back(), row.marks);
    }
    const std::vector<std::size_t> widths = column_widths(rows);
    const bool has_rules = grid.style != Grid::Style::columns && grid.style != Grid::Style::clauses;
    if (!grid.across.empty()) line(spaces(grid.indent) + "Across: " + grid.across);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const GridRow& row = grid.rows[r];
      if (row.cells.empty()) continue;
      Text head = spaces(grid.indent + 2 * row.depth);
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        Text& text = rows[r][i];
        if (row.cells[i].is_figure) text = text.right_aligned(widths[i]);
        if (i + 1 < row.cells.size() && (has_rules || widths[i] > 0))
          head += text.padded(widths[i]) + (has_rules ? Text(" │ ", Tone::faint) : Text("  "));
      }
      if (has_rules) {
        line(head + rows[r].back());
      } else if (const std::optional<double>& share = row.cells.back().share) {
        const double room = static_cast<double>(width()) - static_cast<double>(head.width()) - 1;
        line(head + Text(bar_text(std::clamp(room, 8.0, 40.0) * *share), Tone::code));
      } else {
        hanging(head, rows[r].back());
      }
      for (const Paragraph& note : row.notes) write(note);
      if (r > 0 || !grid.has_captions || !has_rules) continue;
      Text rule;
      for (const std::size_t& column : widths)
        rule += Text(&column != &widths.front() ? "─┼─" : "", Tone::faint) + ruled(column);
      line(spaces(grid.indent) + rule);
    }
  }

  void write(const Section& section) {
    const Text title = with_marks(section.title.toned(Tone::strong), section.marks);
    if (!section.is_folded || !follows_folded_) write(Gap{});
    follows_folded_ = section.is_folded;
    if (section.is_folded) return hanging(title + ": ", section.summary);
    const bool is_chapter = section.style == Section::Style::chapter;
    if (is_chapter) {
      if (!title.empty()) line(title);
      if (!title.empty() && depth_ == 0) line(ruled(title.width()));
    } else {
      hanging(title + (section.style == Section::Style::brief ? " " : "  "), section.summary);
    }
    const std::size_t step = is_chapter && depth_ == 0 ? 0 : 2;
    ++depth_;
    indent_ += step;
    write(section.content);
    indent_ -= step;
    --depth_;
  }

  Look look_;
  std::string text_;
  std::size_t indent_ = 0;
  std::size_t depth_ = 0;
  bool wants_gap_ = false;
  bool follows_folded_ = false;
};

}  // namespace

std::string as_text(const Page& page, const Look& look) {
  TerminalWriter writer(look);
  writer.write(page);
  return std::move(writer).text();
}

}  // namespace adjutant::report
