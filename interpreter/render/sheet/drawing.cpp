// A card as part of a page. A description never stands in place of the working that it describes.

#include <algorithm>

#include "base/source/text.hpp"
#include "render/document/panels.hpp"
#include "render/sheet/card.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {

using syntax::Keyword;

namespace {

/// A longer value follows its description.
constexpr std::size_t widest_lead = 22;
/// A chart of which nothing is known has this much room to be copied in from the book.
constexpr std::size_t lines_to_fill_in = 6;

Text description_of(const CardRow& row) {
  if (!row.is_older) return described(row.description);
  return ("Written for an older rule: " + quoted_words(described(row.description))).toned(Tone::faint);
}

/// Clauses go by numbers where one sets another aside. `overrides wall` may name `cover.wall`.
std::vector<Text> exceptions_of(const CardRow& row, const std::vector<CardRow>& rows) {
  std::vector<Text> words;
  for (const auto& [verb, ids] : row.exceptions) {
    std::vector<Text> others;
    for (const std::string& id : ids) {
      auto found =
          std::find_if(rows.begin(), rows.end(), [&](const CardRow& other) { return other.id == id; });
      if (found == rows.end()) {
        found = std::find_if(rows.begin(), rows.end(), [&](const CardRow& other) {
          return other.id.ends_with("." + id) || id.ends_with("." + other.id);
        });
      }
      others.emplace_back(found != rows.end() ? std::to_string(found - rows.begin() + 1)
                          : id == "all"       ? "all the others"
                                              : spaced(id));
    }
    words.push_back(verb + " " + (others.empty() ? "nothing" : joined(others, ", ", " and ")));
  }
  return words;
}

Text when_words(const CardRow& row) {
  return row.condition.empty() || row.is_fallback || (row.amount.empty() && row.exceptions.empty())
             ? row.condition
             : "if " + row.condition;
}

/// The words of a clause, less an amount that stands beside them.
Text label_of(const CardRow& row, const Card& card) {
  Text description = description_of(row);
  if (card.declaration().is_type() && !card.is_sequence && !row.condition.empty())
    return (row.name.toned(Tone::strong) + (" (" + row.condition + ")").toned(Tone::faint))
        .then(description, " ");
  if (card.is_sequence) return row.name.toned(Tone::strong);
  // The description of a permission states the rule, so "Forbidden" beside it would say the opposite.
  const bool is_permission = card.keyword() == Keyword::action;
  const Text working = is_permission ? working_of(row, card.keyword()) : row.condition;
  if (description.empty() || row.is_older)
    return Text(working.empty() ? row.name : working).then(description, ". ");
  if (is_permission) return Text(description).then(working.toned(Tone::faint), " ");
  if (row.is_carried || working.empty()) return description;
  return description + (" (" + when_words(row) + ")").toned(Tone::faint);
}

bool has_meanings(const Card& roster, const CardRow& field) {
  const std::vector<syntax::Slot>& fields = roster.declaration().fields;
  return std::any_of(fields.begin(), fields.end(), [&](const syntax::Slot& slot) {
    return slot.name.key == field.id && !slot.meanings.empty();
  });
}

Text label_with_exceptions(CardRow row, const Card& card) {
  std::vector<Text> exceptions = exceptions_of(row, card.rows);
  // Among permissions, what a waiver does stands where "Allowed" would.
  if (card.keyword() == Keyword::action && row.amount.empty() && !exceptions.empty()) {
    row.amount = Text(capitalised(exceptions.front().to_string()), Tone::good);
    exceptions.erase(exceptions.begin());
  }
  Text label = label_of(row, card);
  for (const Text& exception : exceptions) label.then(("(" + exception + ")").toned(Tone::emphasis), " ");
  return label;
}

Grid clauses_of(const Card& card) {
  const bool has_numbers = std::any_of(card.rows.begin(), card.rows.end(),
                                       [](const CardRow& row) { return !row.exceptions.empty(); });
  Grid grid{.style = Grid::Style::clauses};
  std::size_t step = 0;
  for (const CardRow& row : card.rows) {
    // A field of a roster has its column, and needs a line too only if there is more to say.
    if (card.declaration().sheet && row.description.empty() && row.notes.empty() &&
        !has_meanings(card, row) && (row.marks.empty() || row.marks.back().sort != Mark::Sort::changed))
      continue;
    const Text number = card.is_sequence
                            ? Text(is_struck(row.marks) ? "–" : std::to_string(++step), Tone::strong)
                            : Text(has_numbers ? std::to_string(grid.rows.size() + 1) : "");
    const Text label =
        label_with_exceptions(row, card).then(cited(row.cite == card.head.cite ? "" : row.cite), " ");
    GridRow& line = grid.add({number, label, card.keyword() == Keyword::action ? Text() : row.amount});
    line.marks = row.marks;
    line.depth = row.depth;
    line.id = card.declaration().name.text + "." + row.id;
    line.notes = row.notes;
  }
  return grid;
}

Text value_of(const Card& card) {
  const CardRow& head = card.head;
  if (card.keyword() == Keyword::kind) {
    Text members;
    for (const CardRow& member : card.rows)
      members.then(member.name, card.declaration().is_ordered ? " ‹ " : " · ");
    return members;
  }
  if (card.keyword() == Keyword::fact)
    return Text(head.condition).then(head.amount.empty() ? Text() : "usually " + head.amount, ", ");
  if (card.keyword() != Keyword::option || head.amount == "on" || head.amount == "off") return head.amount;
  return Text(head.amount.empty() ? blank() : head.amount)
      .then(("(" + head.condition + ")").toned(Tone::faint), " ");
}

/// What a line or two can say needs no box.
void fill_brief(Section& section, const Card& card) {
  const Text value = value_of(card);
  const Text description = description_of(card.head).then(cited(card.head.cite), " ");
  const bool leads = !value.empty() && (card.head.description.empty() || card.head.is_older ||
                                        value.width() <= widest_lead || card.keyword() <= Keyword::option);
  section.style = Section::Style::brief;
  section.title += leads ? ":" : ".";
  section.summary = Text(leads ? value + "." : Text()).then(description, " ");
  if (leads || value.empty()) return;
  // What it was must follow what it is, or the formula would read as part of the mark.
  section.content.add(
      Paragraph{.style = Paragraph::Style::formula, .body = value + ".", .marks = section.marks});
  for (Mark& mark : section.marks) mark.words = {};
}

bool is_wholly_unknown(const Chart& chart) {
  return std::all_of(chart.cells.begin(), chart.cells.end(),
                     [](const auto& cell) { return cell.second.text == blank(); });
}

/// A chart with one line for `any` has headings that are not known either.
void make_room(Grid& grid, const Chart& chart) {
  const auto is_any = [](const std::vector<ChartLine>& lines) {
    return lines.size() == 1 && !lines[0].keys.empty() &&
           std::all_of(lines[0].keys.begin(), lines[0].keys.end(),
                       [](const Text& key) { return key == "any"; });
  };
  for (GridRow& row : grid.rows) {
    if (!is_any(chart.columns)) break;
    row.cells.back().text = blank();
    row.cells.resize(grid.keys + lines_to_fill_in, {blank()});
  }
  if (!is_any(chart.rows)) return;
  for (GridCell& cell : grid.rows.back().cells) cell.text = blank();
  grid.rows.resize(1 + lines_to_fill_in, {std::vector<GridCell>(grid.rows.back().cells.size(), {blank()})});
}

Grid on_its_side(const Grid& grid) {
  Grid strip{.rows = std::vector<GridRow>(2), .has_captions = true};
  for (const GridRow& row : grid.rows) {
    for (std::size_t i = 0; i < 2; ++i) strip.rows[i].cells.push_back(row.cells[i]);
  }
  return strip;
}

}  // namespace

Text working_of(const CardRow& row, Keyword keyword) {
  const bool is_plain = keyword != Keyword::action || row.amount.runs().size() <= 1;
  return is_plain ? Text(row.amount).then(when_words(row), " ") : when_words(row).then(row.amount, ": ");
}

Text sentence_of(const Card& card, const CardRow& row) {
  const bool is_head = &row == &card.head;
  if (is_head && card.chart) {
    const Text keys = joined(card.chart->captions).then(card.chart->across, " and ");
    return (row.name + ": read by " + keys + ".").then(row.condition, " ");
  }
  Text working = is_head ? value_of(card) : working_of(row, card.keyword());
  for (const Text& exception : exceptions_of(row, {})) working.then(exception, "; ");
  return working.empty() ? working : Text(row.name).then(working, ": ") + ".";
}

Grid drawn(const Chart& chart) {
  Grid grid{.has_captions = true, .keys = chart.captions.size(), .across = chart.across};
  grid.add(chart.captions);
  for (const ChartLine& column : chart.columns)
    grid.rows[0].cells.push_back({column.keys.front(), column.marks});
  bool has_marked_rows = false;
  for (const ChartLine& row : chart.rows) {
    GridRow& line = grid.add(row.keys);
    line.marks = row.marks;
    has_marked_rows = has_marked_rows || !row.marks.empty();
    for (const ChartLine& column : chart.columns) {
      const auto found = chart.cells.find({row.id, column.id});
      GridCell& cell = line.cells.emplace_back(found != chart.cells.end() ? found->second : GridCell());
      // All of a column that came or went is shaded, though only its heading says why.
      if (!column.marks.empty() && column.marks.back().sort != Mark::Sort::changed && cell.marks.empty())
        cell.marks = {{column.marks.back().sort}};
    }
  }
  if (is_wholly_unknown(chart)) make_room(grid, chart);
  // A short list of results takes two lines on its side.
  if (grid.keys != 1 || chart.columns.size() != 1 || !chart.across.empty() || chart.is_upright ||
      has_marked_rows)
    return grid;
  Grid strip = on_its_side(grid);
  return fits_a_column(strip) ? strip : grid;
}

Section drawn(const Card& card) {
  const CardRow& head = card.head;
  Section section{
      .style = Section::Style::card, .title = head.name, .marks = head.marks, .id = anchor_of(*card.entry)};
  if (card.is_sequence && card.declaration().name.key.starts_with("phase"))
    section.title = "Sequence of play";
  if (!card.parameters.empty()) section.title += (" (" + joined(card.parameters) + ")").toned(Tone::emphasis);
  const auto is_bare = [](const CardRow& row) { return row.marks.empty() && row.notes.empty(); };
  const bool is_plain_kind = card.keyword() == Keyword::kind && !card.is_sequence &&
                             std::all_of(card.rows.begin(), card.rows.end(), is_bare);
  if (is_plain_kind || (card.rows.empty() && !card.chart)) {
    fill_brief(section, card);
  } else {
    section.summary = Text(head.cite, Tone::cite);
    const Text lead = description_of(head).then(head.condition, " ");
    if (!lead.empty()) section.content.add(Paragraph{.style = Paragraph::Style::lead, .body = lead});
    if (!head.amount.empty())
      section.content.add(Paragraph{.style = Paragraph::Style::formula, .body = head.amount});
    if (card.chart) section.content.add(drawn(*card.chart));
    section.content.add(clauses_of(card));
    const auto is_fallback = [](const CardRow& row) { return row.is_fallback; };
    if (card.keyword() == Keyword::action && card.is_whole &&
        std::none_of(card.rows.begin(), card.rows.end(), is_fallback))
      section.content.add(Paragraph{.style = Paragraph::Style::footnote, .body = "Otherwise it is allowed."});
  }
  for (const Paragraph& note : head.notes) section.content.add(note);
  return section;
}

}  // namespace adjutant::report
