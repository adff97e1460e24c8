#include "render/document/page.hpp"

#include <algorithm>
#include <utility>

namespace adjutant::report {
namespace {

Grid filled(Grid grid, const std::vector<Row>& rows) {
  for (const Row& row : rows) grid.add(row);
  return grid;
}

}  // namespace

std::string_view to_text(Mark::Sort sort) {
  return sort == Mark::Sort::added ? "added" : sort == Mark::Sort::removed ? "removed" : "changed";
}

bool is_struck(const Marks& marks) {
  return !marks.empty() && marks.back().sort == Mark::Sort::removed;
}

GridRow& Grid::add(const std::vector<Text>& cells) {
  GridRow& row = rows.emplace_back();
  for (const Text& text : cells) row.cells.push_back({text});
  return row;
}

bool Page::empty() const {
  return parts_.empty();
}

void Page::add(Paragraph paragraph) {
  parts_.push_back({std::move(paragraph)});
}

void Page::add(Quotation quotation) {
  parts_.push_back({std::move(quotation)});
}

void Page::add(Grid grid) {
  if (!grid.rows.empty()) parts_.push_back({std::move(grid)});
}

void Page::add(Section section) {
  const bool is_card = section.style == Section::Style::card || section.style == Section::Style::brief;
  if (is_card || !section.content.empty() || !section.summary.empty()) parts_.push_back({std::move(section)});
}

void Page::add(Page more) {
  for (Part& part : more.parts_) parts_.push_back(std::move(part));
}

void Page::gap() {
  parts_.push_back({Gap{}});
}

void Page::columns(const std::vector<Row>& rows, std::size_t indent) {
  add(filled({.style = Grid::Style::columns, .indent = indent}, rows));
}

void Page::grid(const std::vector<Row>& rows, bool has_captions, std::size_t indent) {
  add(filled({.has_captions = has_captions, .indent = indent}, rows));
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

Text with_marks(Text text, const Marks& marks) {
  for (const Mark& mark : marks) {
    if (!mark.words.empty())
      text.then(("(" + Text(mark.letter).then(mark.words, ": ") + ")").toned(Tone::layer), " ");
  }
  return text;
}

}  // namespace adjutant::report
