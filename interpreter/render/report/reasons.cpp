// An explanation as text and as JSON.

#include <algorithm>
#include <array>
#include <utility>

#include "render/report/explanation.hpp"

namespace adjutant::report {
namespace {

constexpr std::size_t deepest_indent = 12;

std::string_view sort_name(Reason::Sort sort) {
  constexpr std::array<std::string_view, 12> names{"working", "cell",      "given", "assumed",
                                                   "counted", "set_aside", "open",  "unmet",
                                                   "cap",     "dice",      "round", "items"};
  return names[static_cast<std::size_t>(sort)];
}

Json reason_json(const Reason& reason) {
  Json json = Json::object();
  json.set("sort", sort_name(reason.sort))
      .set("depth", reason.depth)
      .set("main", reason.is_main)
      .set_if_any("name", reason.name)
      .set_if_any("value", reason.value)
      .set_if_any("detail", reason.detail)
      .set_if_any("description", reason.description)
      .set_if_any("cite", reason.cite);
  set_credit(json, reason.credit);
  return json;
}

/// All that follows a line's name and value.
Text remarks(const Reason& reason, bool everything) {
  Text text;
  if (reason.sort == Reason::Sort::unmet) text = Text("does not apply", Tone::faint);
  if (reason.sort == Reason::Sort::open) text = Text("may apply", Tone::warning);
  // In the short account, the author's words stand in for the condition of a clause.
  const bool is_described = !reason.description.empty() && reason.sort == Reason::Sort::counted;
  if (everything || !is_described) {
    const Tone tone = reason.sort == Reason::Sort::set_aside ? Tone::warning
                      : reason.sort == Reason::Sort::cell || reason.sort == Reason::Sort::items ? Tone::plain
                                                                                                : Tone::faint;
    text.then(Text(reason.detail, tone), ": ");
  }
  if (everything || is_described) text.then(reason.description);
  return text.then(cited(reason.cite)).then(credit_text(reason.credit, everything || reason.depth <= 1));
}

Text margin(const Reason& reason) {
  return spaces(2 * std::min(reason.depth, deepest_indent));
}

/// As a column of amounts, the way a player would tot them up.
void write_clauses(Page& page, const std::vector<const Reason*>& clauses, bool everything) {
  std::vector<Row> rows;
  for (const Reason* clause : clauses) {
    const bool counts = clause->sort == Reason::Sort::counted;
    const std::string amount = counts || clause->value.empty() ? clause->value : "(" + clause->value + ")";
    const Tone tone = !counts ? Tone::faint : clause->value == "forbid" ? Tone::bad : Tone::strong;
    rows.push_back({Text(amount, tone), Text(clause->name, counts ? Tone::plain : Tone::faint),
                    remarks(*clause, everything)});
  }
  const std::size_t amounts = column_widths(rows).front();
  for (Row& row : rows) row.front() = row.front().right_aligned(amounts);
  page.columns(rows, margin(*clauses.front()).width());
}

/// What the rule is for, and then its working.
void write_heading(Page& page, Reason reason, bool everything) {
  if (!reason.description.empty()) {
    page.paragraph(Text(std::exchange(reason.description, {})).then(cited(std::exchange(reason.cite, {}))),
                   2);
  }
  const Text working = remarks(reason, everything);
  if (!working.empty()) page.paragraph(working, 2);
}

void write_line(Page& page, const Reason& reason, bool everything) {
  if (reason.sort == Reason::Sort::cap)
    return page.hanging(margin(reason), Text(reason.detail, Tone::warning));
  if (reason.sort == Reason::Sort::round)
    return page.hanging(margin(reason) + reason.name + ": ", reason.value);
  const std::string_view link = reason.sort == Reason::Sort::dice ? " threw " : " = ";
  const Text head = margin(reason) + reason.name + link;
  const Text value(reason.value, Tone::strong);
  if (head.width() + value.width() > Look().width) {
    return page.hanging(head, Text(value).then(remarks(reason, everything)));
  }
  page.hanging(head + value + "  ", remarks(reason, everything));
}

}  // namespace

Json explanation_json(const Explanation& explanation) {
  return Json::object()
      .set("reasons", Json::array(explanation.reasons, reason_json))
      .set("complete", explanation.is_complete);
}

void write_reasons(Page& page, const Explanation& explanation, bool everything) {
  std::vector<const Reason*> clauses;
  const auto finish_clauses = [&] {
    if (!clauses.empty()) write_clauses(page, clauses, everything);
    clauses.clear();
  };
  for (const Reason& reason : explanation.reasons) {
    if (!everything && !reason.is_main) continue;
    if (reason.depth == 0) {
      write_heading(page, reason, everything);
    } else if (reason.is_clause()) {
      clauses.push_back(&reason);
    } else {
      finish_clauses();
      write_line(page, reason, everything);
    }
  }
  finish_clauses();
}

}  // namespace adjutant::report
