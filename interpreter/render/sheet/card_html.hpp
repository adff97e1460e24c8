#pragma once

#include <string>
#include <vector>

#include "render/sheet/card.hpp"

namespace adjutant::sheet {

Html card_html(const Card& card);

struct DrawnChart {
  Html html;
  /// It needs the width of the page, not that of a column.
  bool is_wide = false;
};
/// A chart too large for a page is cut into panels, each with its own headings.
DrawnChart chart_html(const Chart& chart);

/// "A was −2", "B new"
Html marks_html(const std::vector<Mark>& marks);
/// The class, with its dot, of what bears these marks.
std::string mark_class(const std::vector<Mark>& marks);

}  // namespace adjutant::sheet
