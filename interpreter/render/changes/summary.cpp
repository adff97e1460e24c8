// The first screen of a comparison.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/source/text.hpp"
#include "render/changes/teller.hpp"

namespace adjutant::report {
namespace {

using Rulings = std::vector<const RulingChange*>;

constexpr std::size_t most_questions = 8;
/// Longer conditions are left to the detail.
constexpr std::size_t widest_condition = 44;

std::string counted_as(const Teller& teller, const Changes& changes, Import import, std::string_view one,
                       std::string_view many) {
  const auto count = std::count_if(changes.begin(), changes.end(), [&](const ClauseChange* change) {
    return teller.imports.at(change) == import;
  });
  return count == 0 ? "" : fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string listed_if_any(std::vector<std::string> parts) {
  std::erase(parts, "");
  return listed(parts);
}

/// Without `questions`, the rulings that nothing else reads: first those that a correction moves.
Rulings questions_that_move(const Teller& teller, Rulings differing) {
  const std::vector<const Rule*>& questions = teller.after.game().graph().questions;
  std::set<std::string> corrections;
  for (const auto& [change, import] : teller.imports) {
    if (import == Import::correction) corrections.insert(change->id);
  }
  const auto place_of = [&](const RulingChange* ruling) {
    const auto is_it = [&](const Rule* question) { return question->name == ruling->name; };
    const auto is_correction = [&](const std::string& id) { return corrections.contains(id); };
    if (!questions.empty())
      return static_cast<std::size_t>(std::find_if(questions.begin(), questions.end(), is_it) -
                                      questions.begin());
    return std::size_t{std::any_of(ruling->causes.begin(), ruling->causes.end(), is_correction) ? 0U : 1U};
  };
  std::erase_if(differing, [&](const RulingChange* ruling) {
    return questions.empty() ? !ruling->is_asked_for : place_of(ruling) == questions.size();
  });
  std::stable_sort(differing.begin(), differing.end(),
                   [&](const auto* a, const auto* b) { return place_of(a) < place_of(b); });
  if (questions.empty() && differing.size() > most_questions) differing.resize(most_questions);
  return differing;
}

std::string_view questions_lead(const Teller& teller, const Rulings& questions, const Rulings& differing) {
  const bool has_questions = !teller.after.game().graph().questions.empty();
  if (questions.empty())
    return has_questions && !differing.empty() ? " None of the questions is among those that differ." : "";
  if (questions.size() == differing.size()) return " For instance:";
  return has_questions ? " Of the questions, for instance:" : " Chief among them, for instance:";
}

/// What the dice show is no condition of the odds.
std::vector<Setting> conditions_before_the_throw(const Teller& teller, const RulingChange& ruling) {
  std::vector<Setting> conditions = ruling.only_when;
  std::erase_if(conditions, [&](const Setting& input) {
    const Rule* rule = teller.after.game().graph().find(input.name);
    return rule != nullptr && rule->role == Role::roll;
  });
  return conditions;
}

void tell_rulings_in_brief(Page& page, const Teller& teller) {
  Rulings all;
  Rulings differing;
  std::size_t proved = 0;
  for (const RulingChange& ruling : teller.comparison.rulings.rulings) {
    all.push_back(&ruling);
    if (ruling.verdict == RulingChange::Verdict::differs) differing.push_back(&ruling);
    proved +=
        ruling.verdict == RulingChange::Verdict::same && ruling.differs_with.empty() && !ruling.both_unknown
            ? 1
            : 0;
  }
  if (all.empty()) return page.paragraph("These changes reach no ruling that both versions have.");
  const Rulings questions = questions_that_move(teller, differing);
  page.paragraph(fmt::format(
      "Of {} that they reach, {} {}{}.{}", counted(all.size(), "ruling"),
      differing.empty() ? "none" : std::to_string(differing.size()),
      differing.empty()       ? "is shown to differ"
      : differing.size() == 1 ? "differs"
                              : "differ",
      proved == 0 ? "" : fmt::format(" and {} {} proved the same", proved, proved == 1 ? "is" : "are"),
      questions_lead(teller, questions, differing)));
  std::vector<Row> rows;
  for (const RulingChange* ruling : questions) {
    const Text when = teller.conditions(conditions_before_the_throw(teller, *ruling));
    const bool says_when = !when.empty() && when.width() <= widest_condition && !ruling->odds;
    const Text why = teller.names(ruling->causes);
    const bool says_why = !why.empty() && why.width() <= widest_condition &&
                          ruling->causes != std::vector{ruling->name} && teller.comparison.clauses.size() > 1;
    const Text aside = says_when ? "(only when " + when + ")" : says_why ? "(from " + why + ")" : Text();
    rows.push_back({teller.name(ruling->name).toned(Tone::strong).linked("ruling-" + folded(ruling->name)),
                    shift_in_brief(teller, *ruling).then(aside.toned(Tone::faint))});
  }
  page.columns(rows, 2);
  tell_other_verdicts(page, teller, all, false);
}

}  // namespace

std::string tally(const Teller& teller, const Changes& changes) {
  return listed_if_any({teller.is_revision
                            ? counted_as(teller, changes, Import::correction, "correction", "corrections")
                            : counted_as(teller, changes, Import::correction, "difference", "differences"),
                        counted_as(teller, changes, Import::answer, "answer to a blank", "answers to blanks"),
                        counted_as(teller, changes, Import::addition, "addition", "additions"),
                        counted_as(teller, changes, Import::removal, "removal", "removals"),
                        counted_as(teller, changes, Import::optional, "optional change", "optional changes"),
                        counted_as(teller, changes, Import::renaming, "new name", "new names"),
                        counted_as(teller, changes, Import::rewording, "rewording", "rewordings")});
}

void tell_summary(Page& page, const Teller& teller) {
  const Comparison& comparison = teller.comparison;
  Changes all;
  for (const ClauseChange& change : comparison.clauses) all.push_back(&change);
  const std::string rules = tally(teller, all);
  const std::string tests = listed_if_any({counted_as(teller, all, Import::example, "example", "examples"),
                                           counted_as(teller, all, Import::claim, "claim", "claims")});
  page.gap();
  page.paragraph(Text(rules.empty() ? "No rule has changed." : rules + ".", Tone::strong)
                     .then(tests.empty() ? "" : "Apart from the rules: " + tests + ".", " "));
  if (!comparison.given.empty()) page.hanging("Given: ", teller.situation(comparison.given));
  if (comparison.findings.empty()) tell_rulings_in_brief(page, teller);
  const std::size_t broken = comparison.rulings.broken_examples.size();
  if (broken > 0)
    page.paragraph(
        {counted(broken, "example") + (broken == 1 ? " now comes" : " now come") + " out otherwise.",
         Tone::warning});
  page.add(comparison.findings);
}

}  // namespace adjutant::report
