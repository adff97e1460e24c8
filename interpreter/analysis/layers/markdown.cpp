#include "analysis/layers/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

syntax::Row markdown_row(const SourceFile& page, std::string_view line) {
  syntax::Row row{.span = Span::over(page, line)};
  if (line.starts_with('|')) line.remove_prefix(1);
  if (line.ends_with('|') && !line.ends_with("\\|")) line.remove_suffix(1);
  for (std::size_t start = 0, at = 0; at <= line.size(); ++at) {
    if (at < line.size() && (line[at] != '|' || (at > 0 && line[at - 1] == '\\'))) continue;
    const std::string_view text = trimmed(line.substr(start, at - start));
    std::string unescaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool escapes = text[i] == '\\' && text.substr(i + 1).find_first_of("|*_<>-+#\\") == 0;
      unescaped += text[escapes ? ++i : i];
    }
    for (const std::string_view line_break : {"<br>", "<br/>", "<br />"})
      unescaped = replace_all(unescaped, line_break, " ");
    row.cells.push_back({std::string(trimmed(unescaped)), Span::over(page, text)});
    start = at + 1;
  }
  return row;
}

bool is_made_of(std::string_view line, std::string_view signs) {
  return !line.empty() && line.find_first_not_of(signs) == std::string_view::npos;
}

bool is_table_rule(std::string_view line) {
  return is_made_of(line, "|-: \t") && line.find('|') != std::string_view::npos &&
         line.find('-') != std::string_view::npos;
}

/// The words of the heading that `line` is, if it is one.
std::optional<std::string_view> heading_in(std::string_view line, std::string_view next) {
  if (!line.starts_with('#')) {
    const bool is_underlined = !line.empty() && (is_made_of(next, "=") || is_made_of(next, "-"));
    return is_underlined ? std::optional(unemphasised(line)) : std::nullopt;
  }
  while (line.starts_with('#')) line.remove_prefix(1);
  while (line.ends_with('#')) line.remove_suffix(1);
  return unemphasised(trimmed(line));
}

std::vector<syntax::Row> table_at(const SourceFile& page, std::size_t first) {
  std::vector<syntax::Row> rows;
  std::size_t cells = 0;
  for (std::size_t number = first; number <= page.line_count(); ++number) {
    const std::string_view line = trimmed(page.line(number));
    if (line.find('|') == std::string_view::npos) break;
    cells += rows.emplace_back(markdown_row(page, line)).cells.size();
    if (cells > limits::table_cells)
      refuse(Code::limit, rows.back().span,
             fmt::format("A chart may have at most {} cells.", limits::table_cells));
    // One hyphen makes a rule here, though among typed rows it is a dash.
    if (number != first + 1) continue;
    for (syntax::Cell& cell : rows.back().cells) cell.text = "---";
  }
  return rows;
}

}  // namespace

std::vector<syntax::Row> markdown_table(const SourceFile& page, const std::optional<syntax::Name>& under) {
  std::vector<std::string> headings;
  bool is_under = !under;
  bool is_in_code = false;
  for (std::size_t number = 1; number <= page.line_count(); ++number) {
    const std::string_view line = trimmed(page.line(number));
    const std::string_view next = number < page.line_count() ? trimmed(page.line(number + 1)) : "";
    if (line.starts_with("```") || line.starts_with("~~~")) is_in_code = !is_in_code;
    if (is_in_code) continue;
    if (line.find('|') != std::string_view::npos && is_table_rule(next)) {
      if (is_under) return table_at(page, number);
    } else if (const auto heading = is_under ? std::nullopt : heading_in(line, next)) {
      is_under = folded(plain(headings.emplace_back(*heading))) == under->key;
    }
  }
  if (is_under) {
    refuse(Code::file, under ? under->span : Span::of(page, 0, page.line(1).size()),
           fmt::format("`{}` has no table{}.", page.path(), under ? " after this heading" : ""),
           "In Markdown, a table is a row of captions between `|`, then `|---|---|`, then its rows.");
  }
  const Hint guess = suggestion(under->text, headings);
  refuse(Code::file, under->span, fmt::format("`{}` has no heading `{}`.", page.path(), under->text),
         !guess.empty() || headings.empty() ? guess : fmt::format("Its headings are {}.", listed(headings)));
}

std::string_view unemphasised(std::string_view text) {
  std::string_view inner = text;
  while (inner.size() > 2 && inner.front() == inner.back() && (inner.front() == '*' || inner.front() == '_'))
    inner = inner.substr(1, inner.size() - 2);
  return is_made_of(inner, "*_") || trimmed(inner) != inner ? text : inner;
}

}  // namespace adjutant
