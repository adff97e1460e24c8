#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/contains.hpp>
#include <set>

#include "base/values/writing.hpp"
#include "render/report/odds.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

/// Numbers with more outcomes than this are summed up, in place of a column for each.
constexpr std::size_t most_outcome_columns = 10;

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

std::vector<Figure> figures_for(const OddsTable& table, const Type& type) {
  std::set<Value> values = table.outcomes();
  if (type.is(Shape::yes_no)) values = {Value::of(true)};
  const bool is_summed_up =
      type.is(Shape::number) && (values.size() > most_outcome_columns || table.variations.size() > 1);
  if (is_summed_up) values.clear();

  std::vector<Figure> figures;
  figures.reserve(values.size() + 3);
  for (const Value& value : values) {
    figures.push_back({to_text(value, type, Style::for_people),
                       [value](const Odds& odds) { return share_text(odds.weight_of(value), odds); }});
  }
  if (type.is(Shape::number)) figures.push_back(mean_figure(type));
  if (is_summed_up && table.variations.size() == 1) {
    figures.push_back({"4 throws in 5", [&type](const Odds& odds) {
                         return odds.is_resolved()
                                    ? tenths_text(odds, 1, type) + " to " + tenths_text(odds, 9, type)
                                    : "?";
                       }});
  }
  if (!remarks_on(table).is_resolved()) {
    figures.push_back(
        {"no answer", [](const Odds& odds) { return share_text(odds.unresolved.weight, odds); }});
  }
  return figures;
}

Text figure_text(const Figure& figure, const std::optional<Odds>& odds) {
  return odds ? Text(figure.text(*odds)) : Text("n/a", Tone::faint);
}

Text varied_text(const Value& value, const Variation& variation) {
  return {to_text(value, variation.type, Style::for_people), Tone::strong};
}

void write_figures(Page& page, std::vector<Row> rows) {
  const std::vector<std::size_t> widths = column_widths(rows);
  for (Row& row : rows) {
    for (std::size_t i = 1; i < row.size(); ++i) row[i] = row[i].right_aligned(widths[i]);
  }
  page.gap();
  page.grid(rows, true, 2);
}

/// A row for each value, and a column for each figure.
void write_by_one(Page& page, const OddsTable& table, const std::vector<Figure>& figures) {
  const Variation& variation = table.variations[0];
  std::vector<Row> rows{{variation.name}};
  for (const Figure& figure : figures) rows[0].emplace_back(figure.caption, Tone::strong);
  for (std::size_t i = 0; i < table.cases.size(); ++i) {
    rows.push_back({varied_text(variation.values[i], variation)});
    for (const Figure& figure : figures) rows.back().push_back(figure_text(figure, table.cases[i]));
  }
  write_figures(page, std::move(rows));
}

void write_by_two(Page& page, const OddsTable& table, const Figure& figure) {
  const Variation& down = table.variations[0];
  const Variation& across = table.variations[1];
  std::vector<Row> rows{{down.name + " \\ " + across.name}};
  for (const Value& value : across.values) rows[0].push_back(varied_text(value, across));
  for (std::size_t i = 0; i < table.cases.size(); ++i) {
    if (i % across.values.size() == 0) rows.push_back({varied_text(table.value_in(i, 0), down)});
    rows.back().push_back(figure_text(figure, table.cases[i]));
  }
  write_figures(page, std::move(rows));
}

}  // namespace

Odds remarks_on(const OddsTable& table) {
  Odds all;
  for (const auto& odds : table.cases) {
    if (!odds) continue;
    all.is_approximate = odds->is_approximate;
    all.warnings = odds->warnings;
    all.assumed.insert(odds->assumed.begin(), odds->assumed.end());
    all.unresolved.add_causes(odds->unresolved);
    for (const RuledOut& throws : odds->ruled_out) {
      if (!ranges::contains(all.ruled_out, throws.assumption, &RuledOut::assumption))
        all.ruled_out.push_back({throws.assumption});
    }
    if (!odds->is_resolved()) all.unresolved.weight = 1;
  }
  return all;
}

void write_odds_table(Page& page, const Game& game, const OddsTable& table, const Type& type,
                      const Asked& asked) {
  const std::vector<Figure> figures = figures_for(table, type);
  page.line("Odds of " + Text(one_line(asked.query), Tone::strong));
  if (table.variations.size() == 1) write_by_one(page, table, figures);
  for (std::size_t i = 0; table.variations.size() > 1 && i < figures.size(); ++i) {
    page.gap();
    const bool is_mean = type.is(Shape::number) && i == 0;
    page.line((is_mean ? "The " : "The chance of ") + Text(figures[i].caption, Tone::strong) + ":");
    write_by_two(page, table, figures[i]);
  }
  if (!std::all_of(table.cases.begin(), table.cases.end(),
                   [](const auto& odds) { return odds.has_value(); })) {
    page.gap();
    page.paragraph({"n/a: this situation cannot arise.", Tone::faint});
  }
  write_remarks(page, game, remarks_on(table), asked);
}

}  // namespace adjutant::report
