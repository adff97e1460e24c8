// What changed in one declaration: as written for its author, or as a marked card for a player.

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "base/source/text.hpp"
#include "render/changes/teller.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

using Sort = ClauseChange::Sort;

/// A longer chart is shown by its changed rows alone, and a short report has no more of those.
constexpr std::size_t most_rows_shown = 20;

/// One side's lines, with the words that the other lacks picked out. Its description and cite are there only
/// where they differ.
std::vector<Text> side_lines(const ClauseChange::Side& side, const ClauseChange::Side& other, Tone tone) {
  const auto whole = [&](const ClauseChange::Side& one) {
    std::string text = one.text;
    if (side.cite != other.cite && !one.cite.empty())
      text.insert(std::min(text.find('\n'), text.size()), " [" + one.cite + "]");
    if (side.description != other.description && !one.description.empty())
      text.insert(0, "## " + one.description + "\n");
    return text;
  };
  const std::string own = whole(side);
  const std::string others = replace_all(whole(other), "\n", " ");
  const std::vector<std::string_view> words = split(others, ' ');
  const std::unordered_set<std::string_view> known(words.begin(), words.end());
  std::vector<Text> lines;
  for (const std::string_view line : split(own, '\n')) {
    Text& text = lines.emplace_back();
    bool follows_space = false;
    for (const std::string_view word : split(line, ' '))
      text += (std::exchange(follows_space, true) ? " " : "") +
              Text(word, known.contains(word) ? Tone::plain : tone);
  }
  return lines;
}

/// Each of `rows` ends with before and after.
void add_sides(Page& page, const Teller& teller, Row captions, std::vector<Row> rows, const std::string& name,
               bool is_short) {
  const std::size_t left_out = is_short && rows.size() > most_rows_shown ? rows.size() - most_rows_shown : 0;
  rows.resize(rows.size() - left_out);
  // The two versions of a table need not have the same number of keys.
  for (const Row& row : rows) captions.resize(std::max(captions.size(), row.size() - 2));
  captions.insert(captions.end(), teller.titles.begin(), teller.titles.end());
  Grid grid{.style = Grid::Style::sides, .has_captions = true};
  for (GridCell& caption : grid.add(captions).cells) caption.text = caption.text.toned(Tone::faint);
  for (Row& row : rows) {
    row.insert(row.end() - 2, captions.size() - row.size(), Text());
    grid.add(row);
  }
  page.add(std::move(grid));
  if (left_out > 0)
    page.paragraph(
        prose("And " + counted(left_out, "more cell") + ": add `--only " + name + "`.", Tone::faint));
}

void add_cells(Page& page, const Teller& teller, const ClauseChange& change, bool is_short) {
  Row captions;
  const Rule* rule = teller.after.game().graph().find(change.declaration);
  if (rule != nullptr && rule->table) {
    for (const Axis* axis : {&rule->table->rows, &rule->table->columns}) {
      for (const TableKey& key : axis->keys) captions.emplace_back(clipped(one_line(key.text), 40));
    }
  }
  std::vector<Row> rows;
  for (const CellChange& cell : change.cells) {
    Row& row = rows.emplace_back(cell.keys.begin(), cell.keys.end());
    for (const std::string* side : {&cell.before, &cell.after})
      row.emplace_back(side->empty() ? "(no cell)" : *side);
  }
  add_sides(page, teller, captions, rows, change.declaration, is_short);
}

void add_reasons(Page& page, const Teller& teller, const Changes& changes) {
  const Game& game = teller.after.game();
  std::vector<Credit> told;
  for (const ClauseChange* change : changes) {
    for (const Credit& credit : credits_of(teller.comparison, *change)) {
      if (std::count(told.begin(), told.end(), credit) > 0) continue;
      told.push_back(credit);
      const bool is_only_layer = game.rulebook().tops.size() == 1 &&
                                 credit.layer == game.stack().layers[game.rulebook().tops[0]].title();
      const bool is_cited = credit.cite == change->after.cite;
      const Text words = prose(credit.reason)
                             .then(cited(is_cited ? "" : credit.cite), " ")
                             .then(Text(is_only_layer ? "" : "(" + credit.layer + ")", Tone::layer), " ");
      if (!words.empty())
        page.hanging(Text(credit.reason.empty() ? "Source: " : "Why: ", Tone::faint), words);
    }
  }
}

Section as_written(const Teller& teller, const ClauseChange& change, bool is_short) {
  const ClauseChange::Side& before = change.before;
  const ClauseChange::Side& after = change.after;
  const Tone tone = change.sort == Sort::added     ? Tone::good
                    : change.sort == Sort::removed ? Tone::bad
                                                   : Tone::warning;
  const Text verb(teller.imports.at(&change) == Import::answer ? "answered" : to_text(change.sort), tone);
  const bool is_only_renamed = change.sort == Sort::renamed;
  Section card{.style = Section::Style::card,
               .title = verb + " " + (is_only_renamed ? change.old_id + " to " : "") + change.id,
               .summary = cited(before.cite == after.cite ? after.cite : "")};
  const bool is_alike =
      before.text == after.text && before.description == after.description && before.cite == after.cite;
  if (!is_only_renamed && !change.old_id.empty())
    card.content.paragraph("It was called " + change.old_id + ".");
  if (change.sort == Sort::added || change.sort == Sort::removed) {
    const ClauseChange::Side& side = change.sort == Sort::added ? after : before;
    card.content.add(Quotation{{}, side_lines(side, {.text = side.text}, Tone::plain)});
  } else if (!is_alike && !is_only_renamed) {
    const std::size_t width = std::max(display_width(teller.titles[0]), display_width(teller.titles[1])) + 2;
    card.content.add(Quotation{Text(teller.titles[0] + ":", Tone::faint).padded(width),
                               side_lines(before, after, Tone::bad)});
    card.content.add(Quotation{Text(teller.titles[1] + ":", Tone::faint).padded(width),
                               side_lines(after, before, Tone::good)});
  } else if (change.cells.empty() && !change.keeps_working) {
    card.content.add(Quotation{{}, side_lines(after, after, Tone::plain)});
    card.content.paragraph("It is written the same, but its names or its rows now mean something else.");
  }
  if (!change.cells.empty()) add_cells(card.content, teller, change, is_short);
  add_reasons(card.content, teller, {&change});
  return card;
}

/// The cells of a roster that a points update changes come to one table.
Section cells_of_roster(const Teller& teller, const Changes& changes, bool is_short) {
  const std::string& name = changes.front()->declaration;
  const bool are_answers = teller.imports.at(changes.front()) == Import::answer;
  Section card{.style = Section::Style::card,
               .title = Text(are_answers ? "answered" : "changed", Tone::warning) + " " + name,
               .summary = Text(counted(changes.size(), "cell"), Tone::faint)};
  std::vector<Row> rows;
  for (const ClauseChange* change : changes) {
    const std::size_t dot = change->id.rfind('.');
    const auto cell = [](const ClauseChange::Side& side) {
      return side.text.substr(side.text.find(": ") + 2);
    };
    rows.push_back({change->id.substr(name.size() + 1, dot - name.size() - 1), change->id.substr(dot + 1),
                    cell(change->before), cell(change->after)});
  }
  add_sides(card.content, teller, {name, "field"}, std::move(rows), name, is_short);
  add_reasons(card.content, teller, changes);
  return card;
}

/// Unless a field changed, only the members that `parts` name; and unless one came or went, only their
/// fields.
bool keep_only_members(Chart& roster, const std::set<std::string>& parts) {
  std::set<std::string> members;
  std::set<std::string> fields;
  bool has_whole_rows = false;
  for (const ChartLine& row : roster.rows) {
    has_whole_rows = has_whole_rows || parts.contains(row.id);
    if (parts.contains(row.id)) members.insert(row.id);
    for (const ChartLine& column : roster.columns) {
      const bool is_told = parts.contains(row.id + "." + column.id) ||
                           (parts.contains(column.id) &&
                            (!column.marks.empty() || !roster.cells[{row.id, column.id}].marks.empty()));
      if (!is_told) continue;
      members.insert(row.id);
      fields.insert(column.id);
    }
  }
  std::erase_if(roster.rows, [&](const ChartLine& row) { return !members.contains(row.id); });
  if (!has_whole_rows)
    std::erase_if(roster.columns, [&](const ChartLine& column) { return !fields.contains(column.id); });
  return !members.empty();
}

/// What did not change is on the sheet. A row stays if one that changed sets it aside, or the other way
/// about.
void keep_only_changes(Card& card, const Changes& changes) {
  std::set<std::string> parts;
  for (const ClauseChange* change : changes) parts.insert(part_of(*change));
  const auto is_told = [&](const CardRow& row) {
    return std::any_of(parts.begin(), parts.end(), [&](const std::string& part) {
      return (part.empty() && !row.marks.empty()) || lies_in(row.id, part) || lies_in(part, row.id);
    });
  };
  const bool is_numbered = std::any_of(card.rows.begin(), card.rows.end(), [&](const CardRow& row) {
    return is_told(row) && !row.exceptions.empty();
  });
  if (!is_numbered && !card.is_sequence && card.keyword() != syntax::Keyword::procedure)
    card.is_whole = std::erase_if(card.rows, [&](const CardRow& row) { return !is_told(row); }) == 0;
  if (card.declaration().sheet && card.chart && !keep_only_members(*card.chart, parts)) card.chart.reset();
  if (card.declaration().sheet) return;
  if (!card.chart || card.chart->rows.size() <= most_rows_shown) return;
  Chart& chart = *card.chart;
  const auto is_marked = [](const ChartLine& line) { return !line.marks.empty(); };
  if (std::any_of(chart.columns.begin(), chart.columns.end(), is_marked)) return;
  std::erase_if(chart.rows, [&](const ChartLine& row) {
    return !is_marked(row) &&
           std::all_of(chart.columns.begin(), chart.columns.end(), [&](const ChartLine& column) {
             return chart.cells[{row.id, column.id}].marks.empty();
           });
  });
}

Section in_words(const Teller& teller, const Changes& changes) {
  const Marking marking = teller.is_revision ? Marking() : Marking{"", teller.titles[0], teller.titles[1]};
  const std::optional<Card> before = card_in(teller.before, *changes.front());
  const std::optional<Card> after = card_in(teller.after, *changes.front());
  Card card = card_of(after ? teller.after : teller.before, teller.entry_of(*changes.front()));
  if (before && after) {
    mark_changes(card, *before, *after, changes, marking);
    keep_only_changes(card, changes);
  } else {
    card.head.marks.push_back(after ? marking.added() : marking.removed());
  }
  for (const ClauseChange* change : changes) {
    for (const Credit& credit : credits_of(teller.comparison, *change))
      add_reason(card, part_of(*change), credit, "");
  }
  return drawn(card);
}

}  // namespace

void tell_changes(Page& page, const Teller& teller, const Changes& changes, bool is_short) {
  if (teller.is_in_words()) return page.add(in_words(teller, changes));
  std::map<Import, Changes> cells;
  for (const ClauseChange* change : changes) {
    if (change->sort == Sort::changed && teller.is_of_member(*change)) {
      cells[teller.imports.at(change)].push_back(change);
    } else {
      page.add(as_written(teller, *change, is_short));
    }
  }
  for (const auto& alike : cells) page.add(cells_of_roster(teller, alike.second, is_short));
}

}  // namespace adjutant::report
