// A browser cannot be told to fit a table to the paper, so widths are reckoned here, in letters.

#include <algorithm>

#include "base/source/text.hpp"
#include "render/sheet/card_html.hpp"
#include "render/sheet/terms.hpp"

namespace adjutant::sheet {
namespace {

constexpr std::size_t column_letters = 54;
constexpr std::size_t page_letters = 118;
constexpr std::size_t padding_letters = 2;
constexpr std::size_t mark_letters = 5;
/// A longer cell may wrap.
constexpr std::size_t unwrapped_letters = 12;
constexpr std::size_t panel_rows = 34;

/// Rows or columns, from `first` up to `end`.
struct Run {
  std::size_t first;
  std::size_t end;
};

std::size_t least_width(const Html& words, bool wraps_at_spaces) {
  const std::size_t whole = width_of(words);
  if (words.text().find('<') != std::string::npos) return std::min(whole, 2 * unwrapped_letters);
  if (whole <= unwrapped_letters && !wraps_at_spaces) return whole;
  std::size_t width = wraps_at_spaces ? whole / 3 : std::max(unwrapped_letters, whole / 3);
  for (const std::string_view word : split(words.text(), ' '))
    width = std::max(width, width_of(Html::markup(std::string(word))));
  return width;
}

std::string fit_class(const Html& words) {
  return width_of(words) <= unwrapped_letters ? "" : ".wraps";
}

class PanelWriter {
public:
  explicit PanelWriter(const Chart& chart) : chart_(chart) {}

  DrawnChart write() {
    const std::vector<Run> bands = column_runs();
    const std::size_t rows = chart_.row_keys.size();
    const std::size_t stacks = std::max<std::size_t>(1, (rows + panel_rows - 1) / panel_rows);
    const std::size_t height = (rows + stacks - 1) / stacks;
    Html panels;
    for (const Run& band : bands) {
      for (std::size_t i = 0; i < stacks; ++i) {
        const Run run{std::min(rows, i * height), std::min(rows, (i + 1) * height)};
        panels += element("div.panel", element("table.chart", head(band) + body(run, band)));
      }
    }
    Html footnotes;
    for (const ChartCell& note : chart_.footnotes)
      footnotes += element("p", note.text + marks_html(note.marks));
    return {element("div.panels", panels) + element_if_any("div.chart-notes", footnotes),
            stacks > 1 || width_ > column_letters};
  }

private:
  const ChartCell& cell(std::size_t row, std::size_t column) const {
    return chart_.cells[row * chart_.column_keys.size() + column];
  }

  std::vector<Run> column_runs() {
    std::size_t keys_width = 0;
    for (std::size_t key = 0; key < chart_.captions.size(); ++key) {
      std::size_t width = least_width(chart_.captions[key], true);
      for (const std::vector<Html>& keys : chart_.row_keys)
        width = std::max(width, least_width(keys[key], false));
      keys_width += width + padding_letters;
    }
    std::vector<Run> runs{{0, 0}};
    std::size_t used = width_ = keys_width;
    for (std::size_t column = 0; column < chart_.column_keys.size(); ++column) {
      std::size_t width = least_width(chart_.column_keys[column], true);
      for (std::size_t row = 0; row < chart_.row_keys.size(); ++row)
        width = std::max({width, least_width(cell(row, column).text, false),
                          cell(row, column).marks.empty() ? 0 : mark_letters});
      width += padding_letters;
      if (used + width > page_letters && column > runs.back().first) {
        runs.push_back({column, column});
        used = keys_width;
      }
      used += width;
      width_ += width;
      ++runs.back().end;
    }
    return runs;
  }

  Html head(Run band) const {
    Html captions;
    std::vector<Attribute> scope{{"scope", "col"}};
    Html keys;
    for (std::size_t i = band.first; i < band.end; ++i) keys += element("th", chart_.column_keys[i], scope);
    if (!chart_.across.empty()) scope.push_back({"rowspan", "2"});
    for (const Html& caption : chart_.captions) captions += element("th.caption", caption, scope);
    if (chart_.across.empty()) return element("thead", element("tr", captions + keys));
    const Html across =
        element("th.across", chart_.across, {{"colspan", std::to_string(band.end - band.first)}});
    return element("thead", element("tr", captions + across) + element("tr", keys));
  }

  Html body(Run rows, Run band) const {
    Html all;
    for (std::size_t row = rows.first; row < rows.end; ++row) {
      const std::vector<Html>& keys = chart_.row_keys[row];
      Html line;
      // A key that only repeats the row above is left out, as in a printed chart.
      bool repeats = row > rows.first;
      for (std::size_t i = 0; i < keys.size(); ++i) {
        repeats = repeats && i + 1 < keys.size() && keys[i] == chart_.row_keys[row - 1][i];
        line += element("th" + fit_class(keys[i]), repeats ? element("span.ditto", keys[i]) : keys[i],
                        {{"scope", "row"}});
      }
      for (std::size_t column = band.first; column < band.end; ++column) {
        const ChartCell& result = cell(row, column);
        line += element("td" + fit_class(result.text) + mark_class(result.marks),
                        result.text + marks_html(result.marks));
      }
      all += element("tr", line);
    }
    return element("tbody", all);
  }

  const Chart& chart_;
  std::size_t width_ = 0;
};

/// A short list of results lies on its side, where it takes two lines.
std::optional<Chart> as_strip(const Chart& chart) {
  if (chart.captions.size() != 1 || chart.column_keys.size() != 1 || !chart.across.empty() ||
      chart.cells.empty())
    return std::nullopt;
  Chart strip{.captions = chart.captions,
              .row_keys = {chart.column_keys},
              .cells = chart.cells,
              .footnotes = chart.footnotes};
  std::size_t width =
      std::max(least_width(chart.captions[0], true), width_of(chart.column_keys[0])) + padding_letters;
  for (std::size_t i = 0; i < chart.cells.size(); ++i) {
    const Html& key = strip.column_keys.emplace_back(chart.row_keys[i][0]);
    width += std::max(least_width(key, true), width_of(chart.cells[i].text)) + padding_letters;
  }
  return width <= column_letters ? std::optional(std::move(strip)) : std::nullopt;
}

}  // namespace

DrawnChart chart_html(const Chart& chart) {
  const std::optional<Chart> strip = as_strip(chart);
  return PanelWriter(strip ? *strip : chart).write();
}

}  // namespace adjutant::sheet
