#include "sheet/card_html.hpp"

#include <algorithm>
#include <unordered_map>

#include "sheet/marks.hpp"
#include "sheet/terms.hpp"

namespace adjutant::sheet {

using syntax::Keyword;

namespace {

/// A longer amount goes under its condition, and not beside it.
constexpr std::size_t widest_amount = 16;
/// A card with more rows may run over into the next column.
constexpr std::size_t most_rows_kept_together = 24;

Html cite_html(const std::string& cite) {
  return element_if_any("cite", cite);
}

Html title_of(const Card& card) {
  if (card.is_sequence && card.declaration().name.key.starts_with("phase")) return "Sequence of play";
  const Html parameters = joined(card.parameters, ", ", " and ");
  return Html(card.head.name).then(parameters.empty() ? Html() : element("span.for", "for " + parameters));
}

Html note_html(const Card& note, const std::string& host_cite) {
  const Row& head = note.head;
  return element("p.note" + mark_class(head.marks),
                 Html(head.description).then(cite_html(head.cite == host_cite ? "" : head.cite)) +
                     marks_html(head.marks));
}

Html notes_html(const Card& card, const std::string& row) {
  Html notes;
  for (const Card& note : card.notes) {
    if (note.about_row == row) notes += note_html(note, card.head.cite);
  }
  return notes;
}

Html footnotes_html(const Card& card) {
  Html lines;
  for (const Html& line : card.footnotes) lines += element("p", line);
  return element_if_any("footer", lines);
}

/// Rows are numbered only where one overrides another.
class RowsWriter {
public:
  explicit RowsWriter(const Card& card) : card_(card) {
    if (std::all_of(card.rows.begin(), card.rows.end(), [](const Row& row) { return row.overrides.empty(); }))
      return;
    for (const Row& row : card.rows) {
      if (!row.id.empty()) numbers_.emplace(row.id, numbers_.size() + 1);
    }
  }

  Html write() const {
    Html rows;
    for (const Row& row : card_.rows) rows += write(row);
    return element_if_any("table.clauses", rows);
  }

private:
  /// `overrides wall` may name `cover.wall` by its last part.
  Html number_of(const std::string& id) const {
    if (numbers_.contains(id)) return std::to_string(numbers_.at(id));
    const auto found = std::find_if(card_.rows.begin(), card_.rows.end(), [&](const Row& row) {
      return row.id.ends_with("." + id) || id.ends_with("." + row.id);
    });
    return found != card_.rows.end() && !found->id.empty() ? std::to_string(numbers_.at(found->id))
                                                           : spaced(id);
  }

  Html write(const Row& row) const {
    const bool is_beside = width_of(row.amount) <= widest_amount;
    Html words = row.label();
    if (!row.group_takes.empty())
      words.then(element("i", "Only " + Html(row.group_takes) + " of these counts:"));
    std::vector<Html> others;
    others.reserve(row.overrides.size());
    for (const std::string& id : row.overrides) others.push_back(number_of(id));
    if (!others.empty())
      words.then(element("i.overrides", "Overrides " + joined(others, ", ", " and ") + "."));
    if (row.cite != card_.head.cite) words.then(cite_html(row.cite));
    Html body = element("div.label", words);
    if (!is_beside) body += element("div.formula", row.amount);
    if (!row.id.empty()) body += notes_html(card_, row.id);
    body += marks_html(row.marks);

    Html cells =
        numbers_.empty() ? Html() : element("td.number", row.id.empty() ? Html() : number_of(row.id));
    const std::string tag = row.depth == 0 ? "td" : row.depth == 1 ? "td.inner" : "td.innermost";
    cells += is_beside && !row.amount.empty() ? element(tag, body) + element("td.amount", row.amount)
                                              : element(tag, body, {{"colspan", "2"}});
    return element("tr" + mark_class(row.marks), cells);
  }

  const Card& card_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

Html sequence_html(const Card& card) {
  Html steps;
  for (const Row& step : card.rows) {
    steps += element("li" + mark_class(step.marks),
                     element("div.label", step.name) + notes_html(card, step.id) + marks_html(step.marks));
  }
  return element("ol.sequence", steps);
}

Html members_html(const Card& card) {
  Html members;
  for (const Row& member : card.rows) {
    members.then(element("span" + mark_class(member.marks),
                         element("span.label", member.name) + marks_html(member.marks)),
                 card.declaration().is_ordered ? " ‹ " : " · ");
  }
  return members;
}

/// What a line or two can say needs no box.
Html brief_html(const Card& card) {
  const Row& head = card.head;
  const Keyword keyword = card.declaration().keyword;
  Html working = head.amount;
  if (keyword == Keyword::kind) working = members_html(card);
  if (keyword == Keyword::option || keyword == Keyword::fact) {
    const Html choices = element("i", (keyword == Keyword::option ? "agree on " : "") + head.condition);
    working = working.empty() ? choices
                              : (keyword == Keyword::fact ? "usually " : "") + working + " (" + choices + ")";
  }
  Html words = element("b", title_of(card) + (working.empty() ? "." : ":"));
  if (!working.empty()) words.then(element("span.working", working) + (head.description.empty() ? "" : "."));
  words.then(head.description).then(cite_html(head.cite));
  Html notes;
  for (const Card& note : card.notes) notes += note_html(note, head.cite);
  return element("div.brief" + mark_class(head.marks),
                 element("p.label", words) + marks_html(head.marks) + notes + footnotes_html(card));
}

}  // namespace

std::string mark_class(const std::vector<Mark>& marks) {
  if (marks.empty()) return {};
  return marks.back().sort == Mark::Sort::removed ? ".marked.struck" : ".marked";
}

Html marks_html(const std::vector<Mark>& marks) {
  Html all;
  for (const Mark& mark : marks) {
    Html words = mark.sort == Mark::Sort::added ? "new" : mark.sort == Mark::Sort::removed ? "removed" : "";
    if (!mark.was.empty()) words.then("was " + element("del", mark.was), ", ");
    all.then(element("span.mark", badge(mark.letter).then(words.empty() ? "changed" : words)));
  }
  return element_if_any("span.marks", all);
}

Html card_html(const Card& card) {
  const Row& head = card.head;
  const bool is_plain_kind = card.declaration().keyword == Keyword::kind && !card.is_sequence;
  if (is_plain_kind || (card.rows.empty() && !card.chart)) return brief_html(card);

  const Html lead = element_if_any("p", head.description) + element_if_any("p.formula", head.amount) +
                    element_if_any("p.directions", head.condition) + marks_html(head.marks);
  Html body = element_if_any("div.lead" + mark_class(head.marks), lead);
  std::string tag = card.rows.size() > most_rows_kept_together ? "article.card.long" : "article.card";
  if (card.chart) {
    const DrawnChart chart = chart_html(*card.chart);
    body += chart.html;
    if (chart.is_wide) tag += ".wide";
  }
  body += card.is_sequence ? sequence_html(card) : RowsWriter(card).write();
  if (mark_class(head.marks).ends_with("struck")) tag += ".gone";
  return element(tag, element("header", element("h3", title_of(card)) + cite_html(head.cite)) + body +
                          element_if_any("div.notes", notes_html(card, "")) + footnotes_html(card));
}

}  // namespace adjutant::sheet
