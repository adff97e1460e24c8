#include "render/sheet/marks.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "engines/compare/cell_diff.hpp"
#include "render/sheet/terms.hpp"

namespace adjutant::sheet {
namespace {

using RowsById = std::unordered_map<std::string, const Row*>;

RowsById by_id(const Card& card) {
  RowsById rows;
  for (const Row& row : card.rows) rows.emplace(row.id, &row);
  return rows;
}

bool is_removed(const Row& row) {
  return !row.marks.empty() && row.marks.back().sort == Mark::Sort::removed;
}

Html quoted_words(const Html& words) {
  return "“" + words + "”";
}

/// Only the parts that differ.
Html old_working(const Row& before, const Row& after, bool is_head) {
  Html was;
  if (before.amount != after.amount) was = before.amount.empty() ? "not set" : before.amount;
  if (is_head) {
    if (before.condition != after.condition && !before.condition.empty())
      was.then(quoted_words(before.condition), ", ");
    if (before.description != after.description && !before.description.empty())
      was.then(quoted_words(prose(before.description)), ", ");
  } else if (before.condition != after.condition || before.description != after.description) {
    was.then(before.condition.empty() && !after.condition.empty() ? "always applied"
                                                                  : quoted_words(before.label()),
             ", ");
  }
  if (before.group_takes != after.group_takes) was.then(before.group_takes, ", ");
  if (before.overrides != after.overrides) {
    std::vector<Html> others;
    others.reserve(before.overrides.size());
    for (const std::string& id : before.overrides) others.emplace_back(spaced(id));
    was.then("overriding " + (others.empty() ? "nothing" : joined(others, ", ", " and ")), ", ");
  }
  if (before.cite != after.cite)
    was.then(before.cite.empty() ? "without a cite" : "cited as " + before.cite, ", ");
  return was;
}

void mark_row(Row& shown, const Row& before, const Row& after, const std::string& letter, bool is_action) {
  if (before.signature == after.signature) return;
  // A description is taken to state the condition, and the amount too if it has a figure or is a permission.
  const bool states_amount = is_action || after.description.find_first_of("0123456789") != std::string::npos;
  const bool is_overtaken = before.condition != after.condition ||
                            (states_amount && before.amount != after.amount && before.amount != blank());
  if (is_overtaken && before.description == after.description && shown.description == after.description)
    shown.is_outdated = true;
  shown.marks.push_back({Mark::Sort::changed, letter, old_working(before, after, false)});
}

void mark_rows(Card& shown, const Card& before, const Card& after, const std::string& letter) {
  const RowsById old_rows = by_id(before);
  const RowsById new_rows = by_id(after);
  const bool is_action = after.declaration().keyword == syntax::Keyword::action;
  std::unordered_map<std::string, std::size_t> places;
  for (Row& row : shown.rows) {
    if (is_removed(row)) continue;
    places.emplace(row.id, static_cast<std::size_t>(&row - shown.rows.data()));
    if (!new_rows.contains(row.id)) continue;
    if (old_rows.contains(row.id)) {
      mark_row(row, *old_rows.at(row.id), *new_rows.at(row.id), letter, is_action);
    } else {
      row.marks.push_back({Mark::Sort::added, letter});
    }
  }
  // Each goes back after the last of its old neighbours that is still there.
  std::vector<std::pair<std::size_t, const Row*>> gone;
  std::size_t place = 0;
  for (const Row& row : before.rows) {
    if (!new_rows.contains(row.id)) {
      gone.emplace_back(place, &row);
    } else if (places.contains(row.id)) {
      place = std::max(place, places.at(row.id) + 1);
    }
  }
  for (auto row = gone.rbegin(); row != gone.rend(); ++row) {
    shown.rows.insert(shown.rows.begin() + static_cast<std::ptrdiff_t>(row->first), *row->second)->marks = {
        {Mark::Sort::removed, letter}};
  }
}

/// The members that both have, in the card's order.
std::vector<Html> shared_members(const Card& card, const Card& other) {
  const RowsById others = by_id(other);
  std::vector<Html> names;
  for (const Row& row : card.rows) {
    if (others.contains(row.id)) names.push_back(row.name);
  }
  return names;
}

Html keys_words(const std::vector<std::string>& keys) {
  Html words;
  for (const std::string& key : keys) words.then(key_words(key), " / ");
  return words;
}

Html old_result(const Chart& chart, std::size_t place) {
  Html words;
  for (std::size_t i = 0; i < chart.cells_per_result; ++i)
    words.then(chart.cells[place * chart.cells_per_result + i].text, " / ");
  return words;
}

/// Whether the change is to all the keys of its cell, and not just to some.
bool fills_its_cell(const CellChange& change, const Table& table) {
  std::vector<std::string> printed;
  const std::size_t width = table.columns.lines.size();
  for (const Line* line :
       {&table.rows.lines[*change.new_place / width], &table.columns.lines[*change.new_place % width]}) {
    for (const KeyCell& key : line->keys) printed.push_back(key.text);
  }
  return printed == change.keys;
}

void mark_cell(Chart& chart, const Chart& old_chart, const CellChange& change, const std::string& letter) {
  const std::size_t count = chart.cells_per_result;
  for (std::size_t i = 0; i < count; ++i) {
    ChartCell& cell = chart.cells[*change.new_place * count + i];
    if (!change.old_place) {
      cell.marks.push_back({Mark::Sort::added, letter});
    } else if (count != old_chart.cells_per_result) {
      cell.marks.push_back(
          {Mark::Sort::changed, letter, i == 0 ? old_result(old_chart, *change.old_place) : Html()});
    } else if (const Html& was = old_chart.cells[*change.old_place * count + i].text;
               count == 1 || was != cell.text) {
      cell.marks.push_back({Mark::Sort::changed, letter, was});
    }
  }
}

void mark_chart(Card& shown, const Card& before, const Card& after, const std::string& letter) {
  Chart& chart = *shown.chart;
  const Table& table = *shown.rule->table;
  const TableChange own = diff_cells(*before.rule, *after.rule);
  if (own.has_other_shape && own.cells.empty()) {
    shown.head.marks.push_back({Mark::Sort::changed, letter, "laid out otherwise"});
    return;
  }
  if (own.has_other_shape) shown.head.marks.push_back({Mark::Sort::changed, letter, "in another order"});
  // Later layers may have moved the cells, so they are found again in the chart that is shown.
  const bool is_last = shown.rule == after.rule;
  const std::vector<CellChange> changes = is_last ? own.cells : diff_cells(*before.rule, *shown.rule).cells;
  std::set<std::vector<std::string>> own_keys;
  for (const CellChange& change : own.cells) own_keys.insert(change.keys);
  const auto layer_at = [](const Card& card, const CellChange& change) {
    return card.rule->table->cells[*change.new_place].origin.layer;
  };
  std::set<std::size_t> own_layers;
  for (const CellChange& change : own.cells) {
    if (change.new_place) own_layers.insert(layer_at(after, change));
  }
  for (const CellChange& change : changes) {
    const bool is_own_cell = change.new_place && own_layers.contains(layer_at(shown, change));
    if (!own_keys.contains(change.keys) && !is_own_cell) continue;
    if (change.new_place && fills_its_cell(change, table)) {
      mark_cell(chart, *before.chart, change, letter);
      continue;
    }
    const Mark::Sort sort = !change.new_place  ? Mark::Sort::removed
                            : change.old_place ? Mark::Sort::changed
                                               : Mark::Sort::added;
    const Html was = change.old_place ? old_result(*before.chart, *change.old_place) : Html();
    chart.footnotes.push_back({keys_words(change.keys), {{sort, letter, was}}});
    if (!change.new_place) continue;
    std::vector<Mark>& marks = chart.cells[*change.new_place * chart.cells_per_result].marks;
    if (marks.empty() || marks.back().letter != letter)
      marks.push_back({Mark::Sort::changed, letter, "as below"});
  }
}

}  // namespace

std::optional<Card> counterpart(const Edition& edition, const Entry& entry) {
  const Entry* other =
      edition.find(entry.declaration->name.key, entry.declaration->is_type(), entry.in_library);
  return other != nullptr ? std::optional(card_of(edition, *other)) : std::nullopt;
}

void mark_changes(Card& shown, const Card& before, const Card& after, const std::string& letter) {
  const bool has_charts = shown.chart && before.chart && after.chart;
  if (before.head.signature != after.head.signature) {
    Html was = old_working(before.head, after.head, true);
    if (before.chart && !after.chart) was = "a chart";
    if (has_charts &&
        (before.chart->captions != after.chart->captions || before.chart->across != after.chart->across))
      was.then("read by " + joined(before.chart->captions, ", ").then(before.chart->across, " and "), ", ");
    shown.head.marks.push_back({Mark::Sort::changed, letter, was});
  }
  if (after.declaration().is_ordered) {
    const std::vector<Html> old_order = shared_members(before, after);
    if (old_order != shared_members(after, before))
      shown.head.marks.push_back({Mark::Sort::changed, letter, "in the order " + joined(old_order, ", ")});
  }
  mark_rows(shown, before, after, letter);
  if (has_charts) mark_chart(shown, before, after, letter);
}

Html badge(const std::string& letter) {
  return element_if_any("span.badge", letter);
}

void add_source(Card& card, const Source& source) {
  auto known = std::find_if(card.sources.begin(), card.sources.end(), [&](const Source& other) {
    return other.letter > source.letter || (other.letter == source.letter && other.layer == source.layer);
  });
  if (known == card.sources.end() || known->letter != source.letter)
    known = card.sources.insert(known, {source.letter, source.layer});
  for (const Html& remark : source.remarks) {
    if (std::count(known->remarks.begin(), known->remarks.end(), remark) == 0)
      known->remarks.push_back(remark);
  }
}

void add_credit(Card& card, const report::Credit& credit, const std::string& letter) {
  const auto cites_it = [&](const Row& row) { return row.cite == credit.cite; };
  const bool is_cited = cites_it(card.head) || std::any_of(card.rows.begin(), card.rows.end(), cites_it);
  const Html remark = prose(credit.reason).then(is_cited ? Html() : element_if_any("cite", credit.cite));
  add_source(card, {letter, credit.layer, remark.empty() ? std::vector<Html>() : std::vector{remark}});
}

}  // namespace adjutant::sheet
