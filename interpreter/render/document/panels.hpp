#pragma once

#include "render/document/markup.hpp"

namespace adjutant::report {

/// A chart too large for a sheet of paper is cut into panels, each with its own headings.
Html panels_html(const Grid& chart, const Anchors& anchors);
/// It needs the width of the paper, not that of a column.
bool is_wide(const Grid& chart);
/// Whether it is narrow enough for one column of the paper.
bool fits_a_column(const Grid& chart);

}  // namespace adjutant::report
