#include "service/bench/page_json.hpp"

#include <algorithm>
#include <optional>

#include "base/source/text.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::bench {
namespace {

using report::Json;
using report::Text;
using report::Tone;

std::string_view tone_name(Tone tone) {
  switch (tone) {
    case Tone::strong: return "strong";
    case Tone::faint:
    case Tone::layer:
    case Tone::cite: return "faint";
    case Tone::code:
    case Tone::emphasis: return "emphasis";
    case Tone::good: return "good";
    case Tone::bad: return "bad";
    case Tone::warning: return "warning";
    case Tone::blank: return "blank";
    default: return "";
  }
}

/// Up to the sentence that first names an option or a `name=value`.
Text without_advice(const Text& text) {
  const std::vector<Text::Run>& runs = text.runs();
  const auto advice = std::find_if(runs.begin(), runs.end(), [](const Text::Run& run) {
    return run.words.starts_with("`--") || run.words == "`name=value`";
  });
  if (advice == runs.end()) return text;
  Text kept;
  Text so_far;
  for (auto run = runs.begin(); run != advice; ++run) {
    if (const std::size_t stop = run->words.rfind(". "); stop != std::string::npos)
      kept = so_far + Text(run->words.substr(0, stop + 1), run->tone);
    so_far += Text(run->words, run->tone);
  }
  return kept.empty() ? text : kept;
}

Json marks_json(const report::Marks& marks) {
  return Json::array(marks, [](const report::Mark& mark) {
    return Json::object().set("sort", to_text(mark.sort)).set("words", text_json(mark.words));
  });
}

Json part_json(const report::Paragraph& paragraph) {
  return Json::object()
      .set("sort", "paragraph")
      .set("head", text_json(paragraph.head))
      .set("body", text_json(without_advice(paragraph.body)))
      .set("marks", marks_json(paragraph.marks))
      .set("is_aside", paragraph.style != report::Paragraph::Style::plain &&
                           paragraph.style != report::Paragraph::Style::formula);
}

Json part_json(const report::Quotation& quotation) {
  return Json::object()
      .set("sort", "quotation")
      .set("head", text_json(quotation.head))
      .set("lines", Json::array(quotation.lines, text_json));
}

Json cell_json(const report::GridCell& cell) {
  Json json = Json::object().set("text", text_json(cell.text)).set("marks", marks_json(cell.marks));
  if (cell.is_figure) json.set("is_figure", true);
  return cell.share ? json.set("share", Json::raw(std::to_string(*cell.share))) : json;
}

Json row_json(const report::GridRow& row) {
  return Json::object()
      .set("cells", Json::array(row.cells, cell_json))
      .set("marks", marks_json(row.marks))
      .set("notes", Json::array(row.notes, [](const report::Paragraph& note) { return part_json(note); }));
}

std::string_view style_name(report::Grid::Style style) {
  using Style = report::Grid::Style;
  switch (style) {
    case Style::columns: return "columns";
    case Style::sides: return "sides";
    case Style::heat: return "heat";
    case Style::clauses: return "clauses";
    default: return "chart";
  }
}

Json part_json(const report::Grid& grid) {
  return Json::object()
      .set("sort", "grid")
      .set("style", style_name(grid.style))
      .set("has_captions", grid.has_captions)
      .set("keys", grid.keys)
      .set("across", text_json(grid.across))
      .set("rows", Json::array(grid.rows, row_json));
}

Json part_json(const report::Section& section) {
  return Json::object()
      .set("sort", "section")
      .set("is_chapter", section.style == report::Section::Style::chapter)
      .set("is_folded", section.is_folded)
      .set("title", text_json(section.title))
      .set("summary", text_json(section.summary))
      .set("marks", marks_json(section.marks))
      .set("content", page_json(section.content));
}

std::optional<Json> part_json(const report::Gap& /*gap*/) {
  return std::nullopt;
}

}  // namespace

Json text_json(const Text& text) {
  return Json::array(text.runs(), [](const Text::Run& run) {
    const bool is_name = run.tone == Tone::code && run.is_unbroken;
    return Json::object()
        .set("words", is_name ? report::spaced(replace_all(run.words, "`", "")) : run.words)
        .set_if_any("tone", tone_name(run.tone));
  });
}

Json page_json(const report::Page& page) {
  Json parts = Json::array();
  for (const report::Part& part : page.parts()) {
    const auto json =
        std::visit([](const auto& item) -> std::optional<Json> { return part_json(item); }, part.item);
    if (json) parts.add(*json);
  }
  return parts;
}

}  // namespace adjutant::bench
