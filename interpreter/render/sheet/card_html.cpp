#include "render/sheet/card_html.hpp"

#include <algorithm>
#include <unordered_map>

#include "render/sheet/marks.hpp"
#include "render/sheet/terms.hpp"

namespace adjutant::sheet {

using syntax::Keyword;

namespace {

/// A longer amount may go under its condition.
constexpr std::size_t widest_amount = 8;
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
                 prose(head.description).then(cite_html(head.cite == host_cite ? "" : head.cite)) +
                     marks_html(head.marks));
}

Html notes_html(const Card& card, const std::string& row) {
  Html notes;
  for (const Card& note : card.notes) {
    if (note.about_row == row) notes += note_html(note, card.head.cite);
  }
  return notes;
}

/// Under a line or two of text, a layer's letter is enough unless it gave a reason.
Html footnotes_html(const Card& card, bool is_brief) {
  Html lines;
  for (const Source& source : card.sources) {
    if ((is_brief || source.letter.empty()) && source.remarks.empty()) continue;
    lines += element(
        "p", badge(source.letter).then(element("b", source.layer)).then(joined(source.remarks, " "), ": "));
  }
  for (const Html& line : card.defects) lines += element("p", line);
  return element_if_any("footer", lines);
}

/// Rows are numbered only where one overrides another.
class RowsWriter {
public:
  explicit RowsWriter(const Card& card) : card_(card) {
    if (std::all_of(card.rows.begin(), card.rows.end(), [](const Row& row) { return row.overrides.empty(); }))
      return;
    for (const Row& row : card.rows) numbers_.emplace(row.id, numbers_.size() + 1);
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
    return found != card_.rows.end() ? std::to_string(numbers_.at(found->id)) : spaced(id);
  }

  /// The description of a permission states the rule, as in "Units fire in the fire phase", so "Forbidden"
  /// beside it would say the opposite. The verdict goes with the condition instead.
  static Html permission_words(const Row& row, const Html& overrides, const Html& cite) {
    const bool is_plain = row.amount.text().ends_with('>');
    const Html when = row.condition.empty() || row.is_fallback ? row.condition : "if " + row.condition;
    Html verdict = is_plain ? Html(row.amount).then(when) : Html(when).then(row.amount, ": ");
    verdict.then(overrides);
    if (row.description.empty() || row.is_outdated) return verdict.then(cite);
    return prose(row.description).then(cite).then(element("span.aside.verdict", verdict));
  }

  static Html condition_words(const Row& row, const Html& overrides, const Html& cite) {
    Html words = row.label();
    if (row.shows_condition && words != row.condition)
      words.then(element("span.aside", row.is_fallback ? "(otherwise)" : "(if " + row.condition + ")"));
    if (!row.group_takes.empty())
      words.then(element("i", "Only " + Html(row.group_takes) + " of these counts:"));
    return words.then(element_if_any("span.aside", overrides)).then(cite);
  }

  Html overrides_words(const Row& row) const {
    std::vector<Html> others;
    others.reserve(row.overrides.size());
    for (const std::string& id : row.overrides) others.push_back(number_of(id));
    return others.empty() ? Html() : element("i", "(overrides " + joined(others, ", ", " and ") + ")");
  }

  Html write(const Row& row) const {
    const bool is_permission = card_.declaration().keyword == Keyword::action && !row.amount.empty();
    const Html amount = is_permission ? Html() : row.amount;
    const bool is_beside = width_of(amount) <= widest_amount;
    const Html cite = cite_html(row.cite == card_.head.cite ? "" : row.cite);
    const Html words = (is_permission ? permission_words : condition_words)(row, overrides_words(row), cite);
    Html body = element("div.label", words + marks_html(row.marks));
    if (!is_beside) body = element("div.pair", body + element("div.formula", amount));
    body += notes_html(card_, row.id);

    Html cells = numbers_.empty() ? Html() : element("td.number", number_of(row.id));
    const std::string tag = row.depth == 0 ? "td" : row.depth == 1 ? "td.inner" : "td.innermost";
    cells += is_beside && !amount.empty() ? element(tag, body) + element("td.amount", amount)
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
                     element("div.label", step.name + marks_html(step.marks)) + notes_html(card, step.id));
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

bool has_figure(std::string_view words) {
  const auto has = [&](std::string_view figure) { return words.find(figure) != std::string_view::npos; };
  return words.find_first_of("123456789") != std::string_view::npos || has("½") || has("¼") || has("¾") ||
         has("⅓") || has("⅔");
}

/// A formula that only passes units and results along says less than its description does.
bool is_bookkeeping(const Card& card) {
  const Row& head = card.head;
  const std::string& formula = head.amount.text();
  if (head.description.empty() || !head.marks.empty() || card.rule == nullptr) return false;
  if (formula.find(blank().text()) != std::string::npos || has_figure(formula)) return false;
  return card.rule->type.is(Shape::record) || formula.find("))") != std::string::npos;
}

Html value_html(const Card& card) {
  const Row& head = card.head;
  const Keyword keyword = card.declaration().keyword;
  if (keyword == Keyword::kind) return members_html(card);
  if (keyword != Keyword::option && keyword != Keyword::fact)
    return is_bookkeeping(card) ? Html() : head.amount;
  if (head.amount.empty()) return head.condition;
  if (keyword == Keyword::fact) return head.condition + ", usually " + head.amount;
  if (head.amount == "on" || head.amount == "off") return head.amount;
  return head.amount + " " + element("span.aside", "(" + head.condition + ")");
}

/// What a line or two can say needs no box. A short value comes before the description, and a formula after.
Html brief_html(const Card& card) {
  constexpr std::size_t widest_lead = 22;
  const Row& head = card.head;
  const Html working = value_html(card);
  const bool leads = head.description.empty() || width_of(working) <= widest_lead || card.rule == nullptr ||
                     card.declaration().keyword == Keyword::option;
  Html words = element("b", title_of(card) + (leads && !working.empty() ? ":" : "."));
  if (leads && !working.empty()) words.then(working + ".");
  words.then(prose(head.description)).then(cite_html(head.cite));
  if (!leads) words.then(element("span.aside.working", working + "."));
  Html notes;
  for (const Card& note : card.notes) notes += note_html(note, head.cite);
  return element("div.brief" + mark_class(head.marks),
                 element("p.label", words + marks_html(head.marks)) + notes + footnotes_html(card, true));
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
    if (!mark.was.empty())
      words.then(
          "was " + element("del", mark.was == blank() || mark.was == "×" + blank() ? "not given" : mark.was),
          ", ");
    all.then(element(mark.letter.empty() ? "span.mark.tag" : "span.mark",
                     badge(mark.letter).then(words.empty() ? "changed" : words)));
  }
  return all.empty() ? all : " " + element("span.marks", all);
}

Html card_html(const Card& card) {
  const Row& head = card.head;
  const bool is_plain_kind = card.declaration().keyword == Keyword::kind && !card.is_sequence;
  if (is_plain_kind || (card.rows.empty() && !card.chart)) return brief_html(card);

  const Html lead = element_if_any("p", prose(head.description)) + element_if_any("p.formula", head.amount) +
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
                          element_if_any("div.notes", notes_html(card, "")) + footnotes_html(card, false));
}

}  // namespace adjutant::sheet
