#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/report/odds.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

/// Numbers with more outcomes than this are summed up, in place of a column for each.
constexpr std::size_t most_outcome_columns = 10;
/// A second name with more values than this goes down the page too.
constexpr std::size_t most_values_across = 16;

/// One thing to tell of each case.
struct Figure {
  std::string caption;
  std::function<std::string(const Odds&)> text;
};

std::string share_text(const Integer& weight, const Odds& odds) {
  return weight.is_zero() ? "-" : percent_text({weight, odds.total});
}

/// The least outcome that so many tenths of all throws do not exceed.
std::string tenths_text(const Odds& odds, int tenths, const Type& type) {
  Integer so_far;
  const auto reaches = [&](const Outcome& outcome) {
    return (so_far += outcome.weight) * 10 >= odds.total * tenths;
  };
  return value_text(std::find_if(odds.outcomes.begin(), odds.outcomes.end(), reaches)->value, type);
}

Figure mean_figure(const Type& type) {
  return {"mean", [&type](const Odds& odds) {
            const auto mean = odds.mean();
            return mean ? fmt::format("{:.2f}{}", mean->approximately(), suffix(type.measure)) : "?";
          }};
}

bool goes_across(const OddsTable& table) {
  const std::vector<Variation>& names = table.variations.names;
  return !table.is_ranked && names.size() == 2 && names[1].values.size() <= most_values_across;
}

std::vector<Figure> figures_for(const OddsTable& table, const Type& type) {
  std::set<Value> values = table.outcomes();
  if (type.is(Shape::yes_no)) values = {Value::of(true)};
  const bool is_summed_up =
      type.is(Shape::number) && (values.size() > most_outcome_columns || goes_across(table));
  if (is_summed_up) values.clear();

  std::vector<Figure> figures;
  figures.reserve(values.size() + 3);
  for (const Value& value : values) {
    figures.push_back({to_text(value, type, Style::for_people),
                       [value](const Odds& odds) { return share_text(odds.weight_of(value), odds); }});
  }
  if (type.is(Shape::number)) figures.push_back(mean_figure(type));
  if (is_summed_up && !goes_across(table)) {
    figures.push_back({"4 throws in 5", [&type](const Odds& odds) {
                         return odds.is_resolved()
                                    ? tenths_text(odds, 1, type) + " to " + tenths_text(odds, 9, type)
                                    : "?";
                       }});
  }
  if (!table.remarks.is_resolved()) {
    figures.push_back(
        {"no answer", [](const Odds& odds) { return share_text(odds.unresolved.weight, odds); }});
  }
  return figures;
}

Text figure_text(const Figure& figure, const OddsPtr& odds) {
  return odds ? Text(figure.text(*odds)) : Text("n/a", Tone::faint);
}

Text varied_text(const Value& value, const Variation& variation) {
  return {to_text(value, variation.type, Style::for_people), Tone::strong};
}

/// In the order shown. A case that cannot arise has no odds.
std::vector<OddsTable::Case> cases_to_show(const OddsTable& table) {
  if (table.is_ranked) return table.cases;
  std::vector<OddsTable::Case> all(table.variations.case_count());
  for (std::size_t place = 0; place < all.size(); ++place) all[place].place = place;
  for (const OddsTable::Case& one : table.cases) all[one.place] = one;
  return all;
}

void write_figures(Page& page, std::vector<Row> rows, std::size_t keys) {
  const std::vector<std::size_t> widths = column_widths(rows);
  for (Row& row : rows) {
    for (std::size_t i = keys; i < row.size(); ++i) row[i] = row[i].right_aligned(widths[i]);
  }
  page.gap();
  page.grid(rows, true, 2);
}

/// A row for each case, and a column for each figure.
void write_down(Page& page, const OddsTable& table, const std::vector<Figure>& figures) {
  const std::vector<Variation>& names = table.variations.names;
  std::vector<Row> rows(1);
  for (const Variation& variation : names) rows[0].emplace_back(variation.name);
  for (const Figure& figure : figures) rows[0].emplace_back(figure.caption, Tone::strong);
  for (const OddsTable::Case& one : cases_to_show(table)) {
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i)
      row.push_back(varied_text(table.variations.value_in(one.place, i), names[i]));
    for (const Figure& figure : figures) row.push_back(figure_text(figure, one.odds));
  }
  write_figures(page, std::move(rows), names.size());
}

void write_across(Page& page, const OddsTable& table, const Figure& figure) {
  const Variation& down = table.variations.names[0];
  const Variation& across = table.variations.names[1];
  std::vector<Row> rows{{down.name + " \\ " + across.name}};
  for (const Value& value : across.values) rows[0].push_back(varied_text(value, across));
  for (const OddsTable::Case& one : cases_to_show(table)) {
    if (one.place % across.values.size() == 0)
      rows.push_back({varied_text(table.variations.value_in(one.place, 0), down)});
    rows.back().push_back(figure_text(figure, one.odds));
  }
  write_figures(page, std::move(rows), 1);
}

}  // namespace

void write_odds_table(Page& page, const Game& game, const OddsTable& table, const Type& type,
                      const Asked& asked) {
  const std::vector<Figure> figures = figures_for(table, type);
  const std::string ranked =
      fmt::format(": the top {} of {}", table.cases.size(), counted(table.arising, "case"));
  page.line("Odds of " + Text(one_line(asked.query), Tone::strong) + (table.is_ranked ? ranked : ""));
  if (!goes_across(table)) write_down(page, table, figures);
  for (std::size_t i = 0; goes_across(table) && i < figures.size(); ++i) {
    page.gap();
    const bool is_mean = type.is(Shape::number) && i == 0;
    page.line((is_mean ? "The " : "The chance of ") + Text(figures[i].caption, Tone::strong) + ":");
    write_across(page, table, figures[i]);
  }
  if (!table.is_ranked && table.arising < table.variations.case_count()) {
    page.gap();
    page.paragraph({"n/a: this situation cannot arise.", Tone::faint});
  }
  write_remarks(page, game, table.remarks, asked);
}

}  // namespace adjutant::report
