// A browser cannot be told to fit a table to the paper, so widths are reckoned here, in letters.

#include "render/document/panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/source/text.hpp"

namespace adjutant::report {
namespace {

constexpr std::size_t column_letters = 54;
constexpr std::size_t page_letters = 118;
/// In smaller type, which is better than to cut a roster in two.
constexpr std::size_t dense_page_letters = 165;
constexpr std::size_t padding_letters = 2;
/// Of a mark, or of a line to write on.
constexpr std::size_t mark_letters = 5;
/// A longer cell may wrap.
constexpr std::size_t unwrapped_letters = 12;
constexpr std::size_t panel_rows = 34;

/// Rows or columns, from `first` up to `end`.
struct Stretch {
  std::size_t first;
  std::size_t end;
};

std::size_t least_width(const GridCell& cell, bool is_caption) {
  const std::size_t whole = cell.text.width();
  std::size_t width = cell.marks.empty() && !cell.text.has(Tone::blank) ? 0 : mark_letters;
  if (!is_caption) width = std::max(width, std::min(whole, unwrapped_letters));
  for (const Text& word : cell.text.wrapped(1)) width = std::max(width, word.width());
  return std::max(width, whole / 3) + padding_letters;
}

std::vector<std::size_t> least_widths(const Grid& chart) {
  std::vector<std::size_t> widths;
  for (const GridRow& row : chart.rows) {
    widths.resize(std::max(widths.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i)
      widths[i] =
          std::max(widths[i], least_width(row.cells[i], chart.has_captions && &row == &chart.rows.front()));
  }
  return widths;
}

std::size_t total_of(const std::vector<std::size_t>& widths, std::size_t count) {
  return std::accumulate(widths.begin(), widths.begin() + static_cast<std::ptrdiff_t>(count), std::size_t{0});
}

class PanelWriter {
public:
  PanelWriter(const Grid& chart, const Anchors& anchors) : chart_(chart), anchors_(anchors) {}

  Html write() const {
    const std::size_t first = chart_.has_captions ? 1 : 0;
    const std::size_t rows = chart_.rows.size() - first;
    // Only narrow panels stand side by side. A wide one runs on, and a browser repeats its head on each
    // sheet.
    const bool is_narrow = fits_a_column(chart_);
    const std::size_t stacks = is_narrow ? std::max<std::size_t>(1, (rows + panel_rows - 1) / panel_rows) : 1;
    const std::vector<std::size_t> widths = least_widths(chart_);
    const std::string tag = std::string("div.panel") + (!is_narrow && rows > panel_rows / 2 ? ".long" : "") +
                            (total_of(widths, widths.size()) > page_letters ? ".dense" : "");
    const std::size_t height = (rows + stacks - 1) / stacks;
    Html panels;
    for (const Stretch& band : bands(widths)) {
      for (std::size_t i = 0; i < stacks; ++i) {
        const Stretch stack{first + std::min(rows, i * height), first + std::min(rows, (i + 1) * height)};
        panels += element(tag, element("table.chart", head(band) + body(stack, band)), {{"tabindex", "0"}});
      }
    }
    return element("div.panels", panels);
  }

private:
  std::vector<Stretch> bands(const std::vector<std::size_t>& widths) const {
    const std::size_t keys = std::min(chart_.keys, widths.size());
    std::vector<Stretch> bands{{keys, keys}};
    std::size_t used = total_of(widths, keys);
    for (std::size_t column = keys; column < widths.size(); ++column) {
      if (used + widths[column] > dense_page_letters && column > bands.back().first) {
        bands.push_back({column, column});
        used = total_of(widths, keys);
      }
      used += widths[column];
      ++bands.back().end;
    }
    return bands;
  }

  Html cell_html(std::string tag, const GridCell& cell, std::vector<Attribute> attributes = {}) const {
    if (cell.text.width() > unwrapped_letters) tag += ".wraps";
    if (cell.share) {
      tag += *cell.share < 0 ? ".falls" : ".rises";
      attributes.push_back({"style", fmt::format("--share: {:.3f}", std::abs(*cell.share))});
    }
    return element(tag + mark_class(cell.marks),
                   element("span.label", words_html(cell.text, anchors_)) + marks_html(cell.marks),
                   attributes);
  }

  Html head(Stretch band) const {
    if (!chart_.has_captions) return {};
    const std::vector<GridCell>& cells = chart_.rows.front().cells;
    Html captions;
    Html keys;
    for (std::size_t i = 0; i < std::min(band.end, cells.size()); ++i) {
      if (i < chart_.keys)
        captions += cell_html("th.caption", cells[i],
                              {{"scope", "col"}, {"rowspan", chart_.across.empty() ? "" : "2"}});
      if (i >= band.first) keys += cell_html("th", cells[i], {{"scope", "col"}});
    }
    if (chart_.across.empty()) return element("thead", element("tr", captions + keys));
    const Html across = element("th.across", words_html(chart_.across, anchors_),
                                {{"colspan", std::to_string(band.end - band.first)}});
    return element("thead", element("tr", captions + across) + element("tr", keys));
  }

  Html body(Stretch stack, Stretch band) const {
    Html all;
    for (std::size_t r = stack.first; r < stack.end; ++r) {
      const GridRow& row = chart_.rows[r];
      Html line;
      // A key that only repeats the row above is left out, as in a printed chart.
      bool repeats = r > stack.first && row.marks.empty() && chart_.rows[r - 1].marks.empty();
      for (std::size_t i = 0; i < std::min(band.end, row.cells.size()); ++i) {
        GridCell cell = row.cells[i];
        repeats = repeats && i + 1 < chart_.keys && cell.text == chart_.rows[r - 1].cells[i].text;
        if (i + 1 == std::max<std::size_t>(chart_.keys, 1) && !row.marks.empty()) cell.marks = row.marks;
        if (i < chart_.keys) line += cell_html(repeats ? "th.ditto" : "th", cell, {{"scope", "row"}});
        if (i >= band.first) line += cell_html("td", cell);
      }
      all += element("tr" + mark_class(row.marks), line, {{"data-id", row.id}});
    }
    return element("tbody", all);
  }

  const Grid& chart_;
  const Anchors& anchors_;
};

}  // namespace

Html panels_html(const Grid& chart, const Anchors& anchors) {
  return PanelWriter(chart, anchors).write();
}

bool fits_a_column(const Grid& chart) {
  const std::vector<std::size_t> widths = least_widths(chart);
  return total_of(widths, widths.size()) <= column_letters;
}

bool is_wide(const Grid& chart) {
  return chart.rows.size() > panel_rows + 1 || !fits_a_column(chart);
}

}  // namespace adjutant::report
