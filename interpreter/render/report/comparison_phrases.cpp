#include "render/report/comparison_phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

constexpr std::size_t most_outcomes = 12;

Number movement(const OutcomeShift& outcome) {
  return std::max(outcome.after - outcome.before, outcome.before - outcome.after);
}

/// In their own order.
std::vector<const OutcomeShift*> most_moved(const std::vector<OutcomeShift>& outcomes) {
  std::vector<const OutcomeShift*> kept;
  kept.reserve(outcomes.size());
  for (const OutcomeShift& outcome : outcomes) kept.push_back(&outcome);
  if (kept.size() <= most_outcomes) return kept;
  std::stable_sort(kept.begin(), kept.end(),
                   [](const auto* a, const auto* b) { return movement(*a) > movement(*b); });
  kept.resize(most_outcomes);
  std::sort(kept.begin(), kept.end());
  return kept;
}

std::string failure_text(const RulingSide& side) {
  if (!side.faults.empty()) return fmt::format("no answer ({})", to_text(side.faults.front().code));
  if (!side.missing.not_given.empty())
    return fmt::format("not known (a ? in {})", listed(side.missing.not_given));
  return side.missing.needs.empty() ? "not known"
                                    : fmt::format("not known (needs {})", listed(side.missing.needs));
}

/// `Unit(men = 3, led = no)` as `Unit`, `men = 3` and `led = no`. Nothing if it is no record.
Strings parts_of_record(const std::string& text) {
  const std::size_t open = text.find('(');
  if (open == std::string::npos || !is_name(text.substr(0, open))) return {};
  Strings parts{text.substr(0, open), ""};
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    const char c = text[i];
    // An inch mark follows a digit, and an opening quote never does.
    if (c == '"' && (is_quoted || text[i - 1] == ' ' || text[i - 1] == '[')) is_quoted = !is_quoted;
    if (!is_quoted) depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    if (depth < 0) return i + 1 == text.size() ? parts : Strings();
    if (c == ',' && depth == 0 && !is_quoted) {
      parts.emplace_back();
    } else if (c != ' ' || !parts.back().empty()) {
      parts.back() += c;
    }
  }
  return {};
}

/// If all are records of one sort, the fields in which they all agree become `…`.
Strings without_common_fields(Strings texts) {
  std::vector<Strings> records;
  for (const std::string& text : texts) {
    records.push_back(parts_of_record(text));
    if (records.back().empty() || records.back().size() != records.front().size()) return texts;
  }
  for (std::size_t i = 0; i < texts.size(); ++i) {
    Strings shown;
    for (std::size_t field = 1; field < records[i].size(); ++field) {
      const auto agrees = [&](const Strings& other) { return other[field] == records[i][field]; };
      if (!std::all_of(records.begin(), records.end(), agrees)) shown.push_back(records[i][field]);
    }
    if (shown.empty()) continue;
    if (shown.size() + 1 < records[i].size()) shown.emplace_back("…");
    texts[i] = fmt::format("{}({})", records[i].front(), fmt::join(shown, ", "));
  }
  return texts;
}

Strings key_captions(const Comparison& comparison, const ClauseChange& change) {
  Strings captions;
  const Rule* rule = comparison.after.game->graph().find(change.declaration);
  if (rule != nullptr && rule->table) {
    for (const Axis* axis : {&rule->table->rows, &rule->table->columns}) {
      for (const TableKey& key : axis->keys) captions.push_back(clipped(one_line(key.text), 40));
    }
  }
  return captions;
}

}  // namespace

std::string title_of(const Game& game) {
  Strings titles;
  for (const std::size_t top : game.rulebook().tops) titles.push_back(game.stack().layers[top].title());
  return fmt::format("{}", fmt::join(titles, " + "));
}

std::string tally(const std::vector<ClauseChange>& clauses) {
  using Sort = ClauseChange::Sort;
  Strings counts;
  for (const Sort sort : {Sort::changed, Sort::added, Sort::removed, Sort::reworded}) {
    const auto count = std::count_if(clauses.begin(), clauses.end(),
                                     [&](const auto& change) { return change.sort == sort; });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, to_text(sort)));
  }
  return listed(counts);
}

std::vector<Credit> credits_of(const Comparison& comparison, const ClauseChange& change) {
  std::vector<Credit> credits;
  for (const Revision* revision : change.revisions) {
    if (revision->amendment == nullptr) continue;
    Credit credit = Provenance(*comparison.after.game).of(*revision);
    credit.was.clear();
    if (credits.empty() || credits.back() != credit) credits.push_back(std::move(credit));
  }
  return credits;
}

bool is_only_in_cells(const ClauseChange& change) {
  const ClauseChange::Side& a = change.before;
  const ClauseChange::Side& b = change.after;
  return !change.cells.empty() && a.text == b.text && a.description == b.description && a.cite == b.cite;
}

std::vector<Strings> cell_rows(const Comparison& comparison, const ClauseChange& change) {
  std::vector<Strings> rows{key_captions(comparison, change)};
  for (const CellChange& cell : change.cells) rows.push_back(cell.keys);
  // The two versions of a table need not have the same number of keys.
  std::size_t keys = 0;
  for (const Strings& row : rows) keys = std::max(keys, row.size());
  for (Strings& row : rows) row.resize(keys);
  rows.front().insert(rows.front().end(), {"was", "now"});
  for (std::size_t i = 0; i < change.cells.size(); ++i) {
    for (const std::string* side : {&change.cells[i].before, &change.cells[i].after}) {
      rows[i + 1].push_back(side->empty() ? "(no cell)" : *side);
    }
  }
  return rows;
}

Strings names_with(const RulingDiff& diff, RulingChange::Verdict verdict) {
  Strings names;
  for (const RulingChange& ruling : diff.rulings) {
    if (ruling.verdict == verdict) names.push_back(ruling.name);
  }
  return names;
}

std::string conditions_text(const std::vector<Setting>& only_when) {
  Strings conditions;
  for (const char* truth : {"yes", "", "no"}) {
    Strings names;
    for (const Setting& input : only_when) {
      const bool is_truth = input.text == "yes" || input.text == "no";
      if (input.text == truth) names.push_back(input.name);
      if (is_truth || *truth != 0) continue;
      const std::string values = replace_all(replace_all(input.text, ", ", " or "), "..", " to ");
      conditions.push_back(fmt::format("{} is {}", input.name, values));
    }
    if (names.size() == 1) conditions.push_back(fmt::format("{} is {}", names.front(), truth));
    if (names.size() < 2) continue;
    conditions.push_back(fmt::format("{} and {} are {}", fmt::join(names.begin(), names.end() - 1, ", "),
                                     names.back(), truth));
  }
  if (conditions.size() > 2) conditions.back().insert(0, "and ");
  return fmt::format("{}", fmt::join(conditions, conditions.size() > 2  ? "; "
                                                 : only_when.size() > 2 ? ", and "
                                                                        : " and "));
}

std::string answer_text(const RulingSide& side) {
  if (!side.has_odds) return side.status == RulingSide::Status::ok ? side.text : failure_text(side);
  if (side.outcomes.empty()) return failure_text(side);
  if (side.outcomes.front().chance == 1) return side.outcomes.front().text;
  Strings parts;
  for (const OutcomeChance& outcome : side.outcomes) {
    parts.push_back(fmt::format("{} ({})", outcome.text, percent_text(outcome.chance)));
  }
  if (!side.unresolved.is_zero())
    parts.push_back(fmt::format("{} ({})", failure_text(side), percent_text(side.unresolved)));
  return listed(parts, "or");
}

Strings answer_texts(const RulingChange& ruling) {
  return without_common_fields({answer_text(ruling.before), answer_text(ruling.after)});
}

bool is_told_by_odds(const RulingChange& ruling) {
  const OddsShift* odds = odds_to_show(ruling);
  return ruling.after.has_odds && odds != nullptr && odds->given == ruling.after.given;
}

std::vector<Setting> situation_of(const RulingChange& ruling) {
  std::vector<Setting> given = ruling.after.given;
  for (const Setting& setting : ruling.before.given) {
    const auto same_name = [&](const Setting& other) { return folded(other.name) == folded(setting.name); };
    if (std::none_of(given.begin(), given.end(), same_name)) given.push_back(setting);
  }
  return given;
}

const OddsShift* odds_to_show(const RulingChange& ruling) {
  if (ruling.odds) return &*ruling.odds;
  return ruling.odds_at_witness ? &*ruling.odds_at_witness : nullptr;
}

std::vector<OutcomeShift> shifts_to_show(const OddsShift& odds) {
  std::vector<OutcomeShift> shown;
  Number rest_before = 1 - odds.unresolved_before;
  Number rest_after = 1 - odds.unresolved_after;
  for (const OutcomeShift* outcome : most_moved(odds.outcomes)) {
    shown.push_back(*outcome);
    rest_before = rest_before - outcome->before;
    rest_after = rest_after - outcome->after;
  }
  if (shown.size() < odds.outcomes.size())
    shown.push_back({counted(odds.outcomes.size() - shown.size(), "other"), rest_before, rest_after});
  if (!odds.unresolved_before.is_zero() || !odds.unresolved_after.is_zero())
    shown.push_back({"no answer", odds.unresolved_before, odds.unresolved_after});
  return shown;
}

std::vector<Strings> odds_rows(const OddsShift& odds) {
  std::vector<Strings> rows{{"outcome", "was", "now"}};
  const std::vector<OutcomeShift> shifts = shifts_to_show(odds);
  Strings texts;
  for (std::size_t i = 0; i < std::min(odds.outcomes.size(), most_outcomes); ++i)
    texts.push_back(shifts[i].text);
  texts = without_common_fields(std::move(texts));
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    rows.push_back({i < texts.size() ? texts[i] : shifts[i].text, percent_text(shifts[i].before),
                    percent_text(shifts[i].after)});
  }
  if (odds.mean_before && odds.mean_after) {
    rows.push_back({"on average", average_text(*odds.mean_before), average_text(*odds.mean_after)});
  }
  return rows;
}

}  // namespace adjutant::report
