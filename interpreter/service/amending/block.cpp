#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/saved_rows.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "service/amending/edits.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {

Block block_of(std::string_view pasted) {
  const SourcePtr source = SourceFile::make("", pasted);
  const std::string_view text = source->text();
  Block block;
  SavedRow row;
  std::size_t cells = 0;
  for (std::size_t at = 0; at < text.size(); at += row.typed.size() + 1) {
    row.read(text.substr(at), '\t');
    row.require_sound(Code::syntax);
    cells += row.cells.size();
    if (cells > limits::table_cells)
      refuse(Code::limit, {}, fmt::format("At most {} cells can be pasted at once.", limits::table_cells));
    std::vector<std::string>& own = block.emplace_back();
    for (const std::string_view cell : row.cells) own.push_back(is_blank(cell) ? "" : typing::one_line(cell));
    while (!own.empty() && own.back().empty()) own.pop_back();
  }
  while (!block.empty() && block.back().empty()) block.pop_back();
  if (block.empty()) refuse(Code::usage, {}, "There is nothing to paste.");
  return block;
}

void require_room_for(const Block& block, const Act& act) {
  std::size_t width = 0;
  for (const auto& row : block) width = std::max(width, row.size());
  if (block.size() <= act.rows.size() && width <= act.columns.size()) return;
  refuse(Code::usage, {},
         fmt::format("What you pasted has {} and {}, but from here there is room for {} and {}.",
                     counted(block.size(), "row"), counted(width, "column"), counted(act.rows.size(), "row"),
                     counted(act.columns.size(), "column")),
         "Click the cell where its top left corner belongs, and paste again.");
}

std::string rows_text(const Block& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    text += "  |";
    for (std::size_t i = 0; i < row.size(); ++i)
      text +=
          fmt::format(" {}{} |", cell_for(row[i], '|'), std::string(widths[i] - display_width(row[i]), ' '));
    text += '\n';
  }
  return text;
}

}  // namespace adjutant::amending
