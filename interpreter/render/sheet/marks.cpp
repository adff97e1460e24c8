// The clause diff says what has changed, and the two versions' cards say how, in words.

#include "render/sheet/marks.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/source/text.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {
namespace {

using RowsById = std::unordered_map<std::string, const CardRow*>;

RowsById by_id(const Card& card) {
  RowsById rows;
  for (const CardRow& row : card.rows) rows.emplace(row.id, &row);
  return rows;
}

/// Only the parts that differ.
Text old_words(const CardRow& before, const CardRow& after, syntax::Keyword keyword) {
  Text was;
  if (before.condition != after.condition && !before.id.empty()) {
    was = working_of(before, keyword) + (before.condition.empty() ? ", always" : "");
  } else if (before.amount != after.amount) {
    was = before.amount.empty() ? "not set" : before.amount;
  }
  if (before.condition != after.condition && before.id.empty() && !before.condition.empty())
    was.then(quoted_words(before.condition), ", ");
  const auto is_of_all = [](const CardRow& row) {
    return row.exceptions.size() == 1 && (row.exceptions[0].first.ends_with("all but") ||
                                          row.exceptions[0].second == std::vector<std::string>{"all"});
  };
  if (before.exceptions != after.exceptions && !(is_of_all(before) && is_of_all(after))) {
    if (before.exceptions.empty()) was.then("setting nothing aside", ", ");
    for (const auto& [verb, ids] : before.exceptions)
      was.then("one that " + verb + " " + spaced(listed(ids)), ", ");
  }
  if (before.description != after.description && !before.description.empty())
    was.then(quoted_words(described(before.description)), ", ");
  if (before.cite != after.cite)
    was.then(before.cite.empty() ? "without a cite" : "cited as " + before.cite, ", ");
  return was;
}

/// `changed` has the ids that the clause diff lists. It lists the steps of a procedure only as a whole.
bool mark_rows(Card& shown, const Card& before, const Card& after, const std::set<std::string>& changed,
               const Marking& marking) {
  const RowsById old_rows = by_id(before);
  const RowsById new_rows = by_id(after);
  bool has_marked = false;
  for (CardRow& row : shown.rows) {
    if (is_struck(row.marks) || !new_rows.contains(row.id)) continue;
    const bool is_new = !old_rows.contains(row.id);
    const Text was =
        is_new ? Text() : old_words(*old_rows.at(row.id), *new_rows.at(row.id), before.keyword());
    const bool is_changed_step = after.keyword() == syntax::Keyword::procedure && !was.empty();
    if (!is_new && !is_changed_step && !changed.contains(row.id)) continue;
    row.marks.push_back(is_new ? marking.added() : marking.changed(was));
    has_marked = true;
  }
  std::vector<bool> gone;
  gone.reserve(before.rows.size());
  for (const CardRow& row : before.rows) gone.push_back(!new_rows.contains(row.id));
  put_back(shown.rows, before.rows, gone, marking.removed());
  return has_marked || std::count(gone.begin(), gone.end(), true) > 0;
}

/// Those that both have, in the order of `own`.
template <class Item, class Name>
std::vector<Text> shared_order(const std::vector<Item>& own, const std::vector<Item>& other,
                               const Name& name_of) {
  std::set<std::string> ids;
  for (const Item& item : other) ids.insert(item.id);
  std::vector<Text> names;
  for (const Item& item : own) {
    if (ids.contains(item.id)) names.push_back(name_of(item));
  }
  return names;
}

Text old_heading(const Card& before, const Card& after) {
  Text was = before.chart && !after.chart ? "a chart" : old_words(before.head, after.head, before.keyword());
  const auto add_order = [&](const auto& then, const auto& now, const auto& name_of) {
    const std::vector<Text> order = shared_order(then, now, name_of);
    if (order != shared_order(now, then, name_of)) was.then("in the order " + joined(order), ", ");
  };
  if (after.keyword() == syntax::Keyword::kind)
    add_order(before.rows, after.rows, [](const CardRow& row) { return row.name; });
  if (!before.chart || !after.chart) return was;
  if (before.chart->captions != after.chart->captions || before.chart->across != after.chart->across)
    was.then("read by " + joined(before.chart->captions).then(before.chart->across, " and "), ", ");
  const auto keys_of = [](const ChartLine& line) { return joined(line.keys, " / "); };
  if (after.chart->is_upright && after.declaration().table)
    add_order(before.chart->rows, after.chart->rows, keys_of);
  return was;
}

/// Of a row, a member or a field of a roster, or else the heading.
Marks& marks_of(Card& card, const std::string& part) {
  if (!card.declaration().sheet || !card.chart) return card.row_or_head(part).marks;
  for (std::vector<ChartLine>* lines : {&card.chart->columns, &card.chart->rows}) {
    for (ChartLine& line : *lines) {
      if (line.id == part) return line.marks;
    }
  }
  return card.head.marks;
}

}  // namespace

Mark Marking::added() const {
  return {Mark::Sort::added, letter, new_title.empty() ? "new" : "only in " + new_title};
}

Mark Marking::removed() const {
  return {Mark::Sort::removed, letter, old_title.empty() ? "removed" : "only in " + old_title};
}

Mark Marking::renamed(const std::string& old_id) const {
  return changed("called " + quoted_words(spaced(old_id.substr(old_id.rfind('.') + 1))));
}

Mark Marking::changed(const Text& was) const {
  if (is_optional) return {Mark::Sort::changed, letter, "optional rule"};
  const Text words = was == blank() || was == "×" + blank() ? "not given" : was.linked("");
  if (old_title.empty()) return {Mark::Sort::changed, letter, was.empty() ? "changed" : "was " + words};
  return {Mark::Sort::changed, letter,
          was.empty() ? Text("otherwise in " + old_title) : old_title + ": " + words};
}

std::string part_of(const ClauseChange& change) {
  return folded(change.id.substr(std::min(change.declaration.size() + 1, change.id.size())));
}

std::optional<Card> card_in(const Vocabulary& version, const ClauseChange& change) {
  const Entry* entry = version.find(folded(change.declaration), change.is_type);
  return entry != nullptr ? std::optional(card_of(version, *entry)) : std::nullopt;
}

void mark_changes(Card& shown, const Card& before, const Card& after, const Changes& changes,
                  Marking marking) {
  const auto is_guarded = [](const Revision* revision) { return revision->amendment->guard != nullptr; };
  marking.is_optional = marking.old_title.empty() &&
                        std::all_of(changes.begin(), changes.end(), [&](const ClauseChange* change) {
                          return !change->revisions.empty() &&
                                 std::all_of(change->revisions.begin(), change->revisions.end(), is_guarded);
                        });
  std::set<std::string> changed;
  for (const ClauseChange* change : changes) {
    if (!change->old_id.empty()) marks_of(shown, part_of(*change)).push_back(marking.renamed(change->old_id));
    if (change->sort != ClauseChange::Sort::renamed) changed.insert(part_of(*change));
  }
  if (changed.empty()) return;
  bool has_marked = mark_rows(shown, before, after, changed, marking);
  if (shown.chart && before.chart && after.chart)
    has_marked = mark_chart(*shown.chart, *before.chart, *after.chart, marking) || has_marked;
  const Text was = changed.contains("") ? old_heading(before, after) : Text();
  if (!was.empty() || !has_marked) shown.head.marks.push_back(marking.changed(was));
}

void add_reason(Card& card, const std::string& part, const Credit& credit, const std::string& letter) {
  CardRow& row = card.row_or_head(part);
  const bool is_cited = credit.cite == row.cite || credit.cite == card.head.cite;
  const Text words = described(credit.reason).then(cited(is_cited ? "" : credit.cite), " ");
  const Paragraph note{.style = Paragraph::Style::footnote,
                       .head = letter.empty() ? Text() : Text(letter, Tone::badge) + " ",
                       .body = words};
  const auto is_same = [&](const Paragraph& other) {
    return other.head == note.head && other.body == note.body;
  };
  if (!words.empty() && std::none_of(row.notes.begin(), row.notes.end(), is_same)) row.notes.push_back(note);
}

}  // namespace adjutant::report
