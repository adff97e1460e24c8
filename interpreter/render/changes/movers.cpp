#include "render/changes/movers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/source/text.hpp"
#include "render/changes/teller.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/phrases.hpp"
#include "render/words/typeset.hpp"

namespace adjutant::report {
namespace {

using ShiftSort = Shifts::Sort;

constexpr std::size_t most_outcomes_side_by_side = 16;
/// Its rows, then its columns.
constexpr std::array<std::size_t, 2> most_in_heat_map{24, 12};

/// How the two versions, and the names in the rules, are called.
struct Naming {
  std::array<std::string, 2> titles;
  bool is_in_words = false;

  std::string of(const std::string& name) const { return is_in_words ? path_words(name) : name; }
  std::string value(const std::string& text) const { return is_in_words ? spaced(text) : text; }
  std::string figure(const std::string& text) const { return is_in_words ? typeset(text) : text; }
};

/// With two places, or as many more as it takes not to look like nothing.
std::string decimal_text(double number, bool with_sign) {
  const int places =
      number == 0 ? 2 : std::clamp(-static_cast<int>(std::floor(std::log10(std::abs(number)))), 2, 9);
  return fmt::format("{}{:.{}f}", with_sign && number > 0 ? "+" : "", number, places);
}

Text shift_text(const Movers& movers, ShiftSort sort, const std::optional<Number>& shift,
                const Naming& naming) {
  if (!shift) return {"?", Tone::faint};
  const Tone tone = Tone::strong;
  if (sort == ShiftSort::of_mean)
    return {
        naming.figure(decimal_text(shift->approximately(), true)).append(suffix(movers.after.type().measure)),
        tone};
  const std::string_view sign = sort == ShiftSort::of_chances || shift->is_zero() ? ""
                                : shift->sign() > 0                               ? "+"
                                                                                  : "-";
  return {naming.figure(std::string(sign) + percent_text(shift->sign() < 0 ? -*shift : *shift)), tone};
}

Text no_answer_text(const Odds& odds) {
  if (odds.unresolved.faults.empty()) return {"not known", Tone::warning};
  return {to_text(odds.unresolved.faults.front().code), Tone::bad};
}

GridCell figure_cell(Text text) {
  return {.text = std::move(text), .is_figure = true};
}

/// For what has no mean, the outcome whose chance moved most stands for them all.
void add_sides(GridRow& row, const Movers& movers, const Shifts& shifts, const Movers::Case& one,
               const Naming& naming) {
  Shifts::Chances most;
  if (shifts.sort() == ShiftSort::of_chances) {
    const auto size = [](const Shifts::Chances& of) {
      return std::pair(std::max(of.after - of.before, of.before - of.after), of.after);
    };
    for (Shifts::Chances& chances : shifts.side_by_side(*one.before, *one.after)) {
      if (size(chances) > size(most)) most = std::move(chances);
    }
    row.cells.push_back({most.outcome});
  }
  const auto cell = [&](const Odds& odds, const Type& type, const Number& chance) {
    if (!odds.is_resolved()) return figure_cell(no_answer_text(odds));
    if (shifts.sort() == ShiftSort::of_mean)
      return figure_cell(
          naming.figure(decimal_text(odds.mean()->approximately(), false)).append(suffix(type.measure)));
    return figure_cell(percent_text(shifts.sort() == ShiftSort::of_yes ? *odds.mean() : chance));
  };
  row.cells.push_back(cell(*one.before, movers.before.type(), most.before));
  row.cells.push_back(cell(*one.after, movers.after.type(), most.after));
}

Text shares_text(const Movers& movers, ShiftSort sort, const Movers::Case& one, const Naming& naming) {
  std::vector<Text> parts;
  for (const Movers::Share& share : one.shares) {
    const std::string needs = share.needs.empty() ? "" : fmt::format(" (with {})", listed(share.needs));
    parts.push_back(share.id + needs + " " +
                    (share.shift ? shift_text(movers, sort, share.shift, naming) : "leaves no whole answer"));
  }
  return parts.empty() ? Text("no one change alone", Tone::faint) : joined(parts);
}

void write_many(Page& page, const Movers& movers, const Shifts& shifts, std::size_t most_rows,
                const Naming& naming) {
  const ShiftSort sort = shifts.sort();
  Grid grid{.has_captions = true, .indent = 2};
  Row captions;
  for (const Variation& variation : movers.variations.names) captions.emplace_back(naming.of(variation.name));
  if (sort == ShiftSort::of_chances) captions.emplace_back("most moved");
  GridRow& head = grid.add(captions);
  for (const std::string& caption : {naming.titles[0], naming.titles[1], std::string("shift")})
    head.cells.push_back(figure_cell(caption));
  if (movers.has_shares) head.cells.push_back({"each change alone"});
  const std::size_t shown = std::min(movers.cases.size(), most_rows);
  for (std::size_t i = 0; i < shown; ++i) {
    const Movers::Case& one = movers.cases[i];
    GridRow& row = grid.add({});
    for (const Setting& setting : movers.variations.settings_in(one.place, Style::for_people))
      row.cells.push_back({naming.figure(naming.value(setting.text))});
    add_sides(row, movers, shifts, one, naming);
    row.cells.push_back(figure_cell(shift_text(movers, sort, one.shift, naming)));
    if (movers.has_shares) row.cells.push_back({shares_text(movers, sort, one, naming)});
  }
  page.gap();
  page.add(std::move(grid));
  page.gap();
  const auto keeps_mean = [](const Movers::Case& one) { return one.shift && one.shift->is_zero(); };
  if (std::any_of(movers.cases.begin(), movers.cases.begin() + static_cast<std::ptrdiff_t>(shown),
                  keeps_mean))
    page.paragraph("A shift of 0 keeps its mean, but its spread has changed.");
  if (shown == movers.moved) return;
  const std::string advice =
      naming.is_in_words ? "" : fmt::format(" `--top {}` or `--csv` lists them all.", movers.moved);
  page.paragraph(
      prose(fmt::format("{} more moved, but no further.{}", movers.moved - shown, advice), Tone::faint));
}

void write_one(Page& page, const Movers& movers, const Shifts& shifts, const Movers::Case& one,
               const Naming& naming) {
  std::vector<Shifts::Chances> all = shifts.side_by_side(*one.before, *one.after);
  // Of many outcomes, runs of neighbours stand together.
  const std::size_t run = shifts.sort() == ShiftSort::of_mean
                              ? (all.size() + most_outcomes_side_by_side - 1) / most_outcomes_side_by_side
                              : 1;
  Grid grid{.style = Grid::Style::sides, .has_captions = true, .indent = 2};
  grid.add({"outcome"})
      .cells.insert(grid.rows[0].cells.end(), {figure_cell(naming.titles[0]), figure_cell(naming.titles[1])});
  const auto add = [&](const Shifts::Chances& chances) {
    GridRow& row = grid.add({naming.figure(naming.value(chances.outcome))});
    for (const Number* chance : {&chances.before, &chances.after})
      row.cells.push_back(
          {.text = percent_text(*chance), .is_figure = true, .share = chance->approximately()});
  };
  for (std::size_t first = 0; first < all.size(); first += run) {
    const std::size_t last = std::min(first + run, all.size()) - 1;
    for (std::size_t i = first + 1; i <= last; ++i)
      all[first] = {all[first].outcome, all[first].before + all[i].before, all[first].after + all[i].after};
    if (last > first) all[first].outcome += " to " + all[last].outcome;
    add(all[first]);
  }
  if (!one.shift) add({"no answer", one.before->unresolved_chance(), one.after->unresolved_chance()});
  page.gap();
  page.add(std::move(grid));
  page.gap();
  if (one.shift && shifts.sort() == ShiftSort::of_mean) {
    page.paragraph(fmt::format("The mean goes from {} to {}: ",
                               naming.figure(mean_text(*one.before->mean(), movers.before.type())),
                               naming.figure(mean_text(*one.after->mean(), movers.after.type()))) +
                   shift_text(movers, shifts.sort(), one.shift, naming) + ".");
  }
  if (movers.has_shares && movers.moved > 0)
    page.hanging("Each change alone: ", shares_text(movers, shifts.sort(), one, naming));
}

std::string verdict_words(const Movers& movers) {
  if (movers.compared == 0) return "no case is in both versions, so nothing was compared.";
  const std::string cases = counted(movers.compared, "case");
  if (movers.moved == 0 && movers.unanswered == movers.compared)
    return "neither version has a whole answer, so I cannot say what moved.";
  if (movers.only_case) return movers.moved > 0 ? "the odds move." : "the odds do not move.";
  std::string words = movers.moved == 0 ? fmt::format("none of {} moved", cases)
                                        : fmt::format("{} of {} moved", movers.moved, cases);
  if (movers.moved > 0 && movers.moved < movers.compared)
    words += fmt::format(", and {} did not", movers.compared - movers.moved);
  return words + (movers.unanswered == 0
                      ? "."
                      : fmt::format(". In {}, neither version has a whole answer.", movers.unanswered));
}

/// For each value of a varied name that the heat map has, its row or column there.
std::map<std::size_t, std::size_t> lines_of_heat_map(const Movers& movers, std::size_t name) {
  std::map<std::size_t, std::size_t> lines;
  const std::size_t count = movers.variations.names[name].values.size();
  const std::size_t most = most_in_heat_map[name];
  for (std::size_t value = 0; count <= most && value < count; ++value) lines.emplace(value, 0);
  for (std::size_t i = 0; i < movers.cases.size() && lines.size() < std::min(count, most); ++i)
    lines.emplace(movers.variations.choice_in(movers.cases[i].place, name), 0);
  std::size_t next = 1;
  for (auto& line : lines) line.second = next++;
  return lines;
}

}  // namespace

void write_movers(Page& page, const Comparison& comparison, const Movers& movers, std::size_t most_rows,
                  bool is_in_words) {
  const Naming naming{side_titles(comparison), is_in_words};
  const Shifts shifts(movers.before.type(), movers.after.type());
  const std::string_view what = movers.only_case || shifts.sort() == ShiftSort::of_chances ? "Odds of "
                                : shifts.sort() == ShiftSort::of_mean                      ? "The mean of "
                                                                                           : "The chance of ";
  page.gap();
  page.paragraph(Text(what) + Text(naming.value(one_line(movers.after.query.source->text())), Tone::strong) +
                 ": " + verdict_words(movers));
  if (!comparison.given.empty() && !is_in_words) page.hanging("Given: ", situation_text(comparison.given));
  if (movers.only_case) {
    const Movers::Case& one = movers.cases.empty() ? *movers.only_case : movers.cases.front();
    if (!one.before->outcomes.empty() || !one.after->outcomes.empty())
      write_one(page, movers, shifts, one, naming);
  } else if (!movers.cases.empty()) {
    write_many(page, movers, shifts, most_rows, naming);
  }
  if (!is_in_words) return write_movers_remarks(page, movers);
  const Teller teller(comparison, {Telling::Reader::player});
  write_movers_remarks(page, movers, &teller);
}

void write_heat_map(Page& page, const Movers& movers) {
  const std::vector<Variation>& names = movers.variations.names;
  if (names.size() != 2 || movers.cases.empty()) return;
  const ShiftSort sort = Shifts(movers.before.type(), movers.after.type()).sort();
  const std::map<std::size_t, std::size_t> rows = lines_of_heat_map(movers, 0);
  const std::map<std::size_t, std::size_t> columns = lines_of_heat_map(movers, 1);
  Grid grid{.style = Grid::Style::heat, .has_captions = true, .across = path_words(names[1].name)};
  grid.add({path_words(names[0].name)});
  for (const auto& column : columns)
    grid.rows[0].cells.push_back({value_words(names[1].values[column.first], names[1].type)});
  for (const auto& row : rows)
    grid.add({value_words(names[0].values[row.first], names[0].type)}).cells.resize(1 + columns.size());
  const double greatest = std::abs(movers.cases.front().shift.value_or(0).approximately());
  for (const Movers::Case& one : movers.cases) {
    const auto row = rows.find(movers.variations.choice_in(one.place, 0));
    const auto column = columns.find(movers.variations.choice_in(one.place, 1));
    if (row == rows.end() || column == columns.end()) continue;
    GridCell& cell = grid.rows[row->second].cells[column->second];
    cell = figure_cell(shift_text(movers, sort, one.shift, Naming{.is_in_words = true}).to_string());
    if (one.shift && greatest > 0) cell.share = one.shift->approximately() / greatest;
  }
  const bool is_whole = rows.size() == names[0].values.size() && columns.size() == names[1].values.size();
  const bool has_others = movers.unanswered + movers.before.refused + movers.after.refused > 0;
  const std::string lead =
      fmt::format("{}An empty cell {}{}.", is_whole ? "" : "These rows and columns hold the biggest movers. ",
                  movers.cases.size() < movers.moved ? "moved no further than those listed" : "did not move",
                  has_others ? ", or could not be compared" : "");
  Section card{.style = Section::Style::card, .title = "The shift in each case"};
  card.content.add(Paragraph{.style = Paragraph::Style::lead, .body = lead});
  card.content.add(std::move(grid));
  page.add(std::move(card));
}

}  // namespace adjutant::report
