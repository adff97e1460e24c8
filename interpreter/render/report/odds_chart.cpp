#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/report/findings.hpp"
#include "render/report/odds.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

/// So many outcomes are all shown. With more, the tails are folded, and then the rest are put in bands.
constexpr std::size_t most_unfolded = 16;
constexpr std::size_t most_bars = 32;
/// A folded tail has at most one chance in so many.
constexpr int rarest_shown = 1000;

struct Bar {
  std::string label;
  Integer weight;
};

Integer weight_of(std::span<const Outcome> outcomes) {
  Integer weight;
  for (const Outcome& outcome : outcomes) weight += outcome.weight;
  return weight;
}

std::string outcome_label(const Value& value, const Type& type) {
  constexpr std::size_t longest = 56;
  return clipped(type.is(Shape::record) ? fields_text(value, type) : to_text(value, type, Style::for_people),
                 longest);
}

/// How many outcomes at one end are together too rare to show. One alone is not worth folding.
template <class Iterator>
std::size_t tail_length(Iterator outcome, const Integer& total) {
  std::size_t length = 0;
  for (Integer weight = outcome->weight; weight * rarest_shown <= total; weight += (++outcome)->weight)
    ++length;
  return length > 1 ? length : 0;
}

/// 1, 2, 5, 10, 20…, so that `span` fills few enough bands.
Number band_width(const Number& span) {
  for (Number unit = 1;; unit = unit * 10) {
    for (const int factor : {1, 2, 5}) {
      if (span / (unit * factor) < most_bars - 3) return unit * factor;
    }
  }
}

std::vector<Bar> bars_of_numbers(const Odds& odds, const Type& type) {
  const std::span<const Outcome> all = odds.outcomes;
  const Integer resolved = weight_of(all);
  const std::size_t low = tail_length(all.begin(), resolved);
  const std::size_t high = tail_length(all.rbegin(), resolved);
  const std::span<const Outcome> middle = all.subspan(low, all.size() - low - high);
  const auto label = [&](const Outcome& outcome) { return outcome_label(outcome.value, type); };

  const Number span = middle.back().value.number() - middle.front().value.number();
  const Number width = type.is_whole ? band_width(span) : band_width(span * 1000) / 1000;
  const auto band_of = [&](std::size_t i) {
    return middle.size() <= most_bars ? Number(i) : (middle[i].value.number() / width).rounded_down();
  };
  std::vector<Bar> bars;
  if (low > 0) bars.push_back({label(all[low - 1]) + " or less", weight_of(all.first(low))});
  for (std::size_t begin = 0, end = 0; begin < middle.size(); begin = end) {
    while (end < middle.size() && band_of(end) == band_of(begin)) ++end;
    const std::string rest = end - begin > 1 ? " to " + label(middle[end - 1]) : "";
    bars.push_back({label(middle[begin]) + rest, weight_of(middle.subspan(begin, end - begin))});
  }
  if (high > 0) bars.push_back({label(all[all.size() - high]) + " or more", weight_of(all.last(high))});
  return bars;
}

std::vector<Bar> bars_of(const Odds& odds, const Type& type) {
  if (type.is(Shape::number) && odds.outcomes.size() > most_unfolded) return bars_of_numbers(odds, type);
  std::vector<const Outcome*> shown;
  shown.reserve(odds.outcomes.size());
  for (const Outcome& outcome : odds.outcomes) shown.push_back(&outcome);
  if (shown.size() > most_bars) {
    std::stable_sort(shown.begin(), shown.end(),
                     [](const Outcome* a, const Outcome* b) { return a->weight > b->weight; });
    shown.resize(most_unfolded);
    std::sort(shown.begin(), shown.end());
  }
  std::vector<Bar> bars;
  Integer rest = weight_of(odds.outcomes);
  for (const Outcome* outcome : shown) {
    bars.push_back({outcome_label(outcome->value, type), outcome->weight});
    rest -= outcome->weight;
  }
  if (!rest.is_zero()) bars.push_back({counted(odds.outcomes.size() - shown.size(), "other"), rest});
  return bars;
}

void write_bars(Page& page, const Odds& odds, const Type& type) {
  std::vector<Bar> bars = bars_of(odds, type);
  const std::size_t resolved_bars = bars.size();
  if (!odds.is_resolved()) bars.push_back({"no answer", odds.unresolved.weight});
  const bool is_number = type.is(Shape::number);
  const bool has_at_least = is_number && odds.is_resolved() && bars.size() > 1;

  Grid chart{.style = Grid::Style::columns, .has_captions = true, .indent = 2};
  chart.add({"", Text("chance", Tone::faint), "", Text(has_at_least ? "at least" : "", Tone::faint), ""});
  Integer at_least = odds.total;
  Integer longest;
  for (const Bar& bar : bars) longest = std::max(longest, bar.weight);
  for (const Bar& bar : bars) {
    const Number chance(bar.weight, odds.total);
    GridRow& row =
        chart.add({Text(bar.label, chart.rows.size() > resolved_bars ? Tone::warning : Tone::strong),
                   percent_text(chance), Text(odds.is_approximate ? "" : short_fraction(chance), Tone::faint),
                   has_at_least ? percent_text({at_least, odds.total}) : "", ""});
    row.cells.back().share = approximate_ratio(bar.weight, longest);
    at_least -= bar.weight;
  }
  for (GridRow& row : chart.rows) {
    for (std::size_t i = is_number ? 0 : 1; i + 1 < row.cells.size(); ++i) row.cells[i].is_figure = true;
  }
  page.add(std::move(chart));
}

}  // namespace

std::string short_fraction(const Number& chance) {
  if (chance.is_whole()) return {};
  if (chance.denominator() < 10'000) return chance.to_text();
  // The first step of its continued fraction that is within a hundredth of it, and of what it leaves.
  const double wanted = chance.approximately();
  const double rarer = std::min(wanted, 1 - wanted);
  if (rarer < 1e-4) return {};
  std::array<double, 2> above{1, 0};
  std::array<double, 2> below{0, 1};
  for (double rest = wanted; std::abs(above[1] / below[1] - wanted) > rarer / 100;) {
    const double whole = std::floor(1 / rest);
    rest = 1 / rest - whole;
    above = {above[1], whole * above[1] + above[0]};
    below = {below[1], whole * below[1] + below[0]};
  }
  return fmt::format("about {:.0f}/{:.0f}", above[1], below[1]);
}

std::string mean_text(const Number& mean, const Type& type) {
  return average_text(mean).append(suffix(type.measure));
}

void write_remarks(Page& page, const Game& game, const Odds& odds, const Asked& asked) {
  if (odds.is_approximate) {
    page.gap();
    page.paragraph({"These odds are approximate: they were worked out in floating point.", Tone::warning});
  }
  for (const RuledOut& throws : odds.ruled_out) {
    const std::string share =
        throws.chance ? fmt::format(" ({} of all throws)", percent_text(*throws.chance)) : "";
    page.gap();
    page.paragraph(
        prose(fmt::format("These odds count every throw, even those that the assumption `{}` rules out{}.",
                          throws.assumption->name, share)));
  }
  write_assumed(page, game, odds.assumed);
  for (const std::string& name : odds.unresolved.never_stops) {
    page.gap();
    page.paragraph(prose(
        fmt::format("After some throws, `{}` never stops: its `until` can no longer come true.", name)));
  }
  write_missing(page, game, odds.unresolved.missing, asked);
  if (!odds.unresolved.faults.empty()) write_findings(page, odds.unresolved.faults, asked.paths);
  if (!odds.warnings.empty()) write_findings(page, odds.warnings);
}

void write_odds(Page& page, const Game& game, const Odds& odds, const Type& type, const Asked& asked) {
  const Text query(one_line(asked.query), Tone::strong);
  if (odds.outcomes.empty()) {
    page.line(odds.unresolved.faults.empty()
                  ? "The odds of " + query + Text(" are not known.", Tone::warning)
                  : query + Text(" has no odds", Tone::bad) + ": the rules are at fault here.");
    return write_remarks(page, game, odds, asked);
  }
  page.line("Odds of " + query);
  page.gap();
  write_bars(page, odds, type);
  if (const auto mean = type.is(Shape::number) ? odds.mean() : std::nullopt) {
    const bool is_short = !mean->is_whole() && mean->denominator() < 10'000 && !odds.is_approximate;
    const Number shown = odds.is_approximate ? (*mean * 1'000'000).rounded() / 1'000'000 : *mean;
    page.gap();
    page.line(Text("Mean: ", Tone::strong) + mean_text(shown, type) +
              Text(is_short ? fmt::format(" ({})", to_text(*mean, type)) : "", Tone::faint));
  }
  write_remarks(page, game, odds, asked);
}

}  // namespace adjutant::report
