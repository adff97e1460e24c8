#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/source/text.hpp"
#include "render/report/comparison_phrases.hpp"
#include "render/report/findings.hpp"

namespace adjutant::report {
namespace {

using Sort = ClauseChange::Sort;
using Verdict = RulingChange::Verdict;

/// On one line, with nothing that Markdown would act on. It never starts a line of the sheet.
std::string escaped(std::string_view words) {
  const std::string safe = Text(words).to_string(false);
  std::string text;
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const auto is_letter = [&](std::size_t at) {
      return at < safe.size() && std::isalnum(static_cast<unsigned char>(safe[at])) != 0;
    };
    const bool is_inside_a_name = safe[i] == '_' && i > 0 && is_letter(i - 1) && is_letter(i + 1);
    if (!is_inside_a_name && std::string_view("\\`*_[]<>|&~#!$@").find(safe[i]) != std::string_view::npos)
      text += '\\';
    text += safe[i];
  }
  return text;
}

/// A run of backticks that `text` does not hold.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string as_code(std::string_view words) {
  const std::string text = Text(words).to_string(false);
  const std::string fence = fence_for(text, 1);
  return fence.size() == 1 ? fence + text + fence : fmt::format("{0} {1} {0}", fence, text);
}

class ErrataSheet {
public:
  explicit ErrataSheet(const Comparison& comparison) : comparison_(comparison) {}

  std::string write() && {
    const Game& game = *comparison_.after.game;
    paragraph("# " + escaped(title_of(game)));
    const auto& header = game.stack().layers[game.stack().roots.front()].header();
    const std::string date = header && !header->date.empty() ? ", dated " + escaped(header->date) : "";
    paragraph(fmt::format("Changes to {}{}: {}.", escaped(title_of(*comparison_.before.game)), date,
                          comparison_.clauses.empty() ? "none" : tally(comparison_.clauses)));
    if (comparison_.clauses.empty()) return std::move(text_);
    paragraph("## The rules");
    for (const ClauseChange& change : comparison_.clauses) write_change(change);
    write_rulings(comparison_.rulings);
    return std::move(text_);
  }

private:
  void paragraph(const std::string& words) {
    if (!text_.empty()) text_ += '\n';
    text_.append(words).append("\n");
  }

  void table(const std::vector<Strings>& rows) {
    text_ += '\n';
    for (const Strings& row : rows) {
      for (const std::string& cell : row) text_.append("| ").append(escaped(cell)).append(" ");
      text_ += "|\n";
      if (&row == &rows.front())
        text_.append(replace_all(std::string(row.size(), '|'), "|", "|---")).append("|\n");
    }
  }

  void write_side(std::string_view label, const ClauseChange::Side& side, const ClauseChange::Side& other) {
    if (side.text.empty()) return;
    const bool is_block = side.text.find('\n') != std::string::npos;
    std::string line = fmt::format("**{}:**", label);
    if (!is_block) line += " " + as_code(side.text);
    if (side.description != other.description && !side.description.empty())
      line += " " + escaped(side.description);
    if (side.cite != other.cite && !side.cite.empty()) line += " (" + escaped(side.cite) + ")";
    paragraph(line);
    if (is_block) paragraph(fmt::format("{0}\n{1}\n{0}", fence_for(side.text, 3), printable(side.text)));
  }

  void write_change(const ClauseChange& change) {
    const ClauseChange::Side& before = change.before;
    const ClauseChange::Side& after = change.after;
    const std::string cite =
        before.cite == after.cite && !after.cite.empty() ? " (" + escaped(after.cite) + ")" : "";
    paragraph(fmt::format("### {}{}: {}", escaped(change.id), cite, to_text(change.sort)));
    if (!is_only_in_cells(change)) {
      write_side("Was", before, after);
      write_side(change.sort == Sort::added ? "New" : "Now", after, before);
    }
    if (!change.cells.empty()) table(cell_rows(comparison_, change));
    for (const Credit& credit : credits_of(comparison_, change)) {
      if (!credit.reason.empty()) paragraph("**Why:** " + escaped(credit.reason));
      if (!credit.cite.empty())
        paragraph(fmt::format("**Source:** {}, {}", escaped(credit.layer), escaped(credit.cite)));
    }
  }

  void write_ruling_change(const RulingChange& ruling) {
    paragraph("### " + escaped(ruling.name));
    if (!ruling.only_when.empty())
      paragraph("It differs only when " + escaped(conditions_text(ruling.only_when)) + ".");
    const std::string situation = situation_text(situation_of(ruling)).to_string(false);
    const std::string example = situation.empty() ? "" : "For example, with " + escaped(situation);
    const Strings answers = answer_texts(ruling);
    if (is_told_by_odds(ruling)) {
      paragraph(fmt::format("{} odds of {} have moved.", example.empty() ? "The" : example + ", the",
                            escaped(ruling.after.query)));
    } else {
      paragraph(fmt::format("{} {} was **{}**, and is now **{}**.",
                            example.empty() ? "The answer to" : example + ":", escaped(ruling.after.query),
                            escaped(answers.front()), escaped(answers.back())));
    }
    if (const OddsShift* odds = odds_to_show(ruling)) {
      if (!is_told_by_odds(ruling)) paragraph("The odds, before any dice are thrown:");
      table(odds_rows(*odds));
    }
    if (!ruling.causes.empty())
      paragraph("That comes from the change to " + escaped(listed(ruling.causes)) + ".");
  }

  void write_rulings(const RulingDiff& diff) {
    if (!diff.rulings.empty()) paragraph("## What it means at the table");
    if (!diff.rulings.empty() && !comparison_.given.empty()) {
      paragraph("Given that " + escaped(situation_text(comparison_.given).to_string(false)) + ":");
    }
    for (const RulingChange& ruling : diff.rulings) {
      if (ruling.verdict == Verdict::differs) write_ruling_change(ruling);
    }
    if (const Strings same = names_with(diff, Verdict::same); !same.empty()) {
      paragraph("**Proved the same:** " + escaped(listed(same)) + ".");
    }
    if (const Strings open = names_with(diff, Verdict::undecided); !open.empty()) {
      paragraph("**Neither shown to differ nor proved the same:** " + escaped(listed(open)) + ".");
    }
    if (!diff.broken_examples.empty()) paragraph("## Examples that now come out otherwise");
    for (const Diagnostic& example : diff.broken_examples) {
      paragraph(
          fmt::format("- **{}:** {}", escaped(example.name), escaped(replace_all(example.message, "`", ""))));
    }
  }

  const Comparison& comparison_;
  std::string text_;
};

}  // namespace

std::string comparison_markdown(const Comparison& comparison) {
  return ErrataSheet(comparison).write();
}

}  // namespace adjutant::report
