#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "base/source/text.hpp"
#include "render/report/comparison_phrases.hpp"
#include "render/report/findings.hpp"

namespace adjutant::report {
namespace {

using Sort = ClauseChange::Sort;
using Verdict = RulingChange::Verdict;

void write_heading(Page& page, const std::string& heading) {
  page.gap();
  page.line({heading, Tone::strong});
  page.line({replace_all(std::string(display_width(heading), '-'), "-", "─"), Tone::faint});
}

Text version_text(const Version& version) {
  const std::string title = title_of(*version.game);
  const std::string paths = fmt::format("{}", fmt::join(version.paths, " + "));
  return title == paths ? Text(paths) : Text(title, Tone::strong).then(Text(paths, Tone::faint));
}

/// Picks out the words that `other` lacks.
Text with_differences(std::string_view line, const std::unordered_set<std::string_view>& other, Tone tone) {
  Text text;
  bool follows_space = false;
  for (const std::string_view word : split(line, ' ')) {
    if (follows_space) text += " ";
    text += Text(word, other.contains(word) ? Tone::plain : tone);
    follows_space = true;
  }
  return text;
}

/// One side's lines. Its description and cite are there only where they differ.
std::vector<Text> side_lines(const ClauseChange::Side& side, const ClauseChange::Side& other, Tone tone,
                             std::size_t width) {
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
    for (Text& part : with_differences(line, known, tone).wrapped(width)) lines.push_back(std::move(part));
  }
  return lines;
}

void write_sides(Page& page, const ClauseChange& change) {
  if (change.sort == Sort::added || change.sort == Sort::removed) {
    const bool is_added = change.sort == Sort::added;
    const Text sign = is_added ? Text("  + ", Tone::good) : Text("  - ", Tone::bad);
    const ClauseChange::Side& side = is_added ? change.after : change.before;
    for (const Text& line : side_lines(side, {.text = side.text}, Tone::plain, std::size_t{100} - 4))
      page.line(sign + line);
    return;
  }
  const ClauseChange::Side& before = change.before;
  const ClauseChange::Side& after = change.after;
  const std::size_t half = (std::size_t{100} - 5) / 2;
  std::vector<Text> left = side_lines(before, after, Tone::bad, half);
  std::vector<Text> right = side_lines(after, before, Tone::good, half);
  left.resize(std::max(left.size(), right.size()));
  right.resize(left.size());
  std::size_t width = 0;
  for (const Text& line : left) width = std::max(width, line.width());
  for (std::size_t i = 0; i < left.size(); ++i) {
    page.line("  " + left[i].padded(width) + Text(i == 0 ? " → " : " │ ", Tone::faint) + right[i]);
  }
}

/// Rows whose last two cells are before and after.
void write_before_and_after(Page& page, const std::vector<Strings>& table, std::size_t indent) {
  std::vector<Row> rows;
  for (const Strings& cells : table) {
    Row row;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_news = i + 1 == cells.size() && cells[i] != cells[i - 1];
      row.emplace_back(cells[i], rows.empty() ? Tone::faint : is_news ? Tone::strong : Tone::plain);
    }
    rows.push_back(std::move(row));
  }
  page.grid(rows, true, indent);
}

void write_change(Page& page, const Comparison& comparison, const ClauseChange& change) {
  const Tone tone = change.sort == Sort::added     ? Tone::good
                    : change.sort == Sort::removed ? Tone::bad
                                                   : Tone::warning;
  page.gap();
  Text heading = Text(to_text(change.sort), tone) + " " + Text(change.id, Tone::strong);
  if (change.before.cite == change.after.cite) heading.then(cited(change.after.cite));
  page.line(heading);
  if (!is_only_in_cells(change)) write_sides(page, change);
  if (!change.cells.empty()) write_before_and_after(page, cell_rows(comparison, change), 2);
  const std::string title = title_of(*comparison.after.game);
  for (const Credit& credit : credits_of(comparison, change)) {
    const Text words = Text(credit.reason).then(cited(credit.cite));
    if (!words.empty()) {
      page.hanging(Text("  " + credit.layer + ": ", Tone::layer), words);
    } else if (credit.layer != title) {
      page.paragraph({"By " + credit.layer + ".", Tone::layer}, 2);
    }
  }
}

Text label(std::string_view word) {
  return ("  " + Text(word, Tone::faint)).padded(13);
}

/// What it shares with the ruling above it, if any, is not said again.
void write_ruling_change(Page& page, const Comparison& comparison, const RulingChange& ruling,
                         const RulingChange* above) {
  page.gap();
  const bool is_call = ruling.after.query != ruling.name;
  page.line(Text(ruling.name, Tone::strong) + Text(" differs", Tone::warning));
  if (!ruling.only_when.empty()) {
    const bool repeats =
        above != nullptr && ruling.only_when.size() > 2 && above->only_when == ruling.only_when;
    page.hanging(label("Only when:"), repeats ? "as above" : conditions_text(ruling.only_when));
  }
  std::vector<Setting> given = situation_of(ruling);
  const bool repeats = above != nullptr && given.size() > 2 && situation_of(*above) == given;
  std::erase_if(given, [&](const Setting& setting) {
    return std::find(comparison.given.begin(), comparison.given.end(), setting) != comparison.given.end();
  });
  Text example = is_call ? Text(ruling.after.query) : Text();
  if (!given.empty()) example.then(repeats ? Text("as above") : situation_text(given), " with ");
  if (!example.empty()) page.hanging(label("Say:"), example);
  if (!is_told_by_odds(ruling)) {
    const Strings answers = answer_texts(ruling);
    const std::string old_query =
        ruling.before.query != ruling.after.query ? ruling.before.query + " = " : "";
    page.hanging(label("Was:"), Text(old_query) + Text(answers.front(), Tone::bad));
    page.hanging(label("Now:"), Text(answers.back(), Tone::good));
  }
  if (const OddsShift* odds = odds_to_show(ruling)) {
    page.line(label("Odds:") +
              (ruling.odds ? "in the situation that you gave" : "there, before any dice are thrown"));
    write_before_and_after(page, odds_rows(*odds), label("").width());
  }
  if (!ruling.causes.empty()) page.hanging(label("Because:"), listed(ruling.causes));
  if (!ruling.is_asked_for) return;
  const RulingSide& side = ruling.after;
  page.line(label("Try:") + Text(command_line(side.has_odds ? "odds" : "eval", comparison.after.paths,
                                              side.query, side.given),
                                 Tone::code));
}

void write_rulings(Page& page, const Comparison& comparison, const RulingDiff& diff) {
  write_heading(page, "What it does to the rulings");
  if (!comparison.given.empty()) page.hanging("Given: ", situation_text(comparison.given));
  if (diff.rulings.empty()) page.line("Nothing: these changes reach no ruling that both versions have.");
  const RulingChange* above = nullptr;
  for (const RulingChange& ruling : diff.rulings) {
    if (ruling.verdict != Verdict::differs) continue;
    if (above != nullptr && above->is_asked_for && !ruling.is_asked_for)
      write_heading(page, "And to the values beneath them");
    write_ruling_change(page, comparison, ruling, above);
    above = &ruling;
  }
  if (const Strings same = names_with(diff, Verdict::same); !same.empty()) {
    page.gap();
    page.hanging(Text("Proved the same: ", Tone::good), listed(same) + ".");
  }
  if (const Strings open = names_with(diff, Verdict::undecided); !open.empty()) {
    page.gap();
    page.hanging(Text("Undecided: ", Tone::warning),
                 prose(listed(open) + ". I found no difference, but could not prove that there is none. "
                                      "Narrow the comparison with `name=value`, or raise `--budget`."));
  }
  if (diff.broken_examples.empty()) return;
  write_heading(page, "Examples that now come out otherwise");
  for (const Diagnostic& example : diff.broken_examples) page.hanging("  - ", prose(example.message));
}

}  // namespace

void write_comparison(Page& page, const Comparison& comparison) {
  page.columns({{Text("Old:", Tone::faint), version_text(comparison.before)},
                {Text("New:", Tone::faint), version_text(comparison.after)}});
  if (comparison.clauses.empty()) {
    page.gap();
    return page.line(Text("No difference.", Tone::good) +
                     " They have the same clauses, and so give the same rulings.");
  }
  write_heading(page, "Clauses: " + tally(comparison.clauses));
  for (const ClauseChange& change : comparison.clauses) write_change(page, comparison, change);
  write_rulings(page, comparison, comparison.rulings);
}

}  // namespace adjutant::report
