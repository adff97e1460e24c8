#include "sheet/rulings_html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/comparison_phrases.hpp"
#include "report/phrases.hpp"
#include "sheet/terms.hpp"
#include "sheet/words.hpp"
#include "source/text.hpp"

namespace adjutant::sheet {
namespace {

using Verdict = RulingChange::Verdict;

/// A value as a command writes it.
Html setting_words(const Game& game, const std::string& text) {
  const bool is_compound =
      text.starts_with('[') || (text.ends_with(')') && text.find('(') != std::string::npos);
  return is_compound ? Words(game).written(text) : Html(typeset(spaced(text)));
}

/// `melee_modifiers.wall` is "melee modifiers (wall)".
Html id_words(const std::string& id) {
  const std::size_t dot = id.find('.');
  if (dot == std::string::npos) return spaced(id);
  return fmt::format("{} ({})", spaced(id.substr(0, dot)),
                     spaced(replace_all(id.substr(dot + 1), ".", ", ")));
}

Html ids_words(const std::vector<std::string>& ids) {
  std::vector<Html> words;
  words.reserve(ids.size());
  for (const std::string& id : ids) words.push_back(id_words(id));
  return joined(words, ", ", " and ");
}

Html only_when_html(const std::vector<Setting>& only_when) {
  std::vector<Html> conditions;
  for (const Setting& input : only_when) {
    const bool is_truth = input.text == "yes" || input.text == "no";
    const std::string words = spaced(replace_all(input.name, ".", " "));
    conditions.emplace_back(!is_truth ? path_words(input.name) + " is " +
                                            replace_all(key_words(input.text), ", ", " or ")
                                      : words + (input.text == "yes" ? "" : ": no"));
  }
  return joined(conditions, "; ");
}

/// The two sides' own odds, where they came without a table of both.
OddsShift paired_odds(const RulingChange& ruling) {
  OddsShift odds;
  for (const RulingSide* side : {&ruling.before, &ruling.after}) {
    const bool is_old = side == &ruling.before;
    const bool is_certain = !side->has_odds && side->status == RulingSide::Status::ok;
    (is_old ? odds.unresolved_before : odds.unresolved_after) = side->has_odds ? side->unresolved
                                                                : is_certain   ? 0
                                                                               : 1;
    for (const OutcomeChance& outcome :
         is_certain ? std::vector<OutcomeChance>{{side->text, 1}} : side->outcomes) {
      auto shift = std::find_if(odds.outcomes.begin(), odds.outcomes.end(),
                                [&](const OutcomeShift& known) { return known.text == outcome.text; });
      if (shift == odds.outcomes.end()) shift = odds.outcomes.insert(shift, {outcome.text});
      (is_old ? shift->before : shift->after) = outcome.chance;
    }
  }
  return odds;
}

Html bar_html(std::string_view when, const Number& chance, const Number& longest) {
  const double share = longest.is_zero() ? 0 : (chance / longest).approximately();
  const Html bar = element("span.bar", {}, {{"style", fmt::format("--share: {:.3f}", share)}});
  return element(fmt::format("div.{}", when),
                 element("span.when", when) + bar + element("span.chance", report::percent_text(chance)));
}

Html bars_html(const Game& game, const OddsShift& odds) {
  const std::vector<OutcomeShift> shifts = report::shifts_to_show(odds);
  Number longest;
  for (const OutcomeShift& shift : shifts) longest = std::max({longest, shift.before, shift.after});
  Html rows;
  for (const OutcomeShift& shift : shifts) {
    rows += element("tr", element("th", setting_words(game, shift.text), {{"scope", "row"}}) +
                              element("td", bar_html("was", shift.before, longest) +
                                                bar_html("now", shift.after, longest)));
  }
  Html html = element("table.odds", rows);
  if (odds.mean_before && odds.mean_after) {
    html += element(
        "p.line", "On average it was " + element("b", typeset(report::average_text(*odds.mean_before))) +
                      ", and is now " + element("b", typeset(report::average_text(*odds.mean_after))) + ".");
  }
  return html;
}

Html answer_html(const Game& game, std::string_view when, const RulingSide& side) {
  const bool is_answered = side.status == RulingSide::Status::ok;
  const Html words = is_answered ? setting_words(game, side.text)
                                 : spaced(replace_all(report::answer_text(side), "a ? in", "a blank in"));
  return element(fmt::format("div.{}", when),
                 element("span.when", when) + element(is_answered ? "b" : "i", words));
}

Html ruling_html(const Game& game, const RulingChange& ruling) {
  Html body;
  if (!ruling.only_when.empty())
    body +=
        element("p.line", element("b", "Differs only when") + " " + only_when_html(ruling.only_when) + ".");
  Html situation = situation_html(game, report::situation_of(ruling));
  if (folded(ruling.after.query) != folded(ruling.name))
    situation = Words(game).written(ruling.after.query).then(situation, ": ");
  body +=
      element_if_any("p.line", situation.empty() ? Html() : element("b", "For example") + " " + situation);
  const bool has_odds = ruling.before.has_odds || ruling.after.has_odds;
  const OddsShift* odds = report::odds_to_show(ruling);
  if (!has_odds) {
    body += element("div.answers",
                    answer_html(game, "was", ruling.before) + answer_html(game, "now", ruling.after));
  } else if (odds == nullptr || odds->given != ruling.after.given) {
    body += bars_html(game, paired_odds(ruling));
  }
  if (odds != nullptr) {
    const bool is_new_case = !has_odds || odds->given != ruling.after.given;
    const Html given = ruling.odds ? "with " + situation_html(game, odds->given)
                                   : "in that case, before the dice are thrown";
    if (is_new_case)
      body += element("p.line", element("b", "The odds").then(odds->given.empty() ? Html() : given));
    body += bars_html(game, *odds);
  }
  if (!ruling.causes.empty())
    body += element("footer", element("p", "From the change to " + ids_words(ruling.causes) + "."));
  return element("article.card.ruling", element("header", element("h3", spaced(ruling.name))) + body) + "\n";
}

Html verdict_html(const RulingDiff& diff, Verdict verdict, const Html& lead) {
  const std::vector<std::string> names = report::names_with(diff, verdict);
  if (names.empty()) return {};
  return element("div.brief", element("p", element("b", lead) + " " + ids_words(names) + "."));
}

}  // namespace

Html situation_html(const Game& game, const std::vector<Setting>& settings) {
  Html all;
  for (const Setting& setting : settings) {
    all.then(element("span.setting",
                     Html(path_words(setting.name)) + " " + element("b", setting_words(game, setting.text))));
  }
  return all;
}

Html rulings_html(const report::Comparison& comparison) {
  if (!comparison.rulings) return {};
  const RulingDiff& diff = *comparison.rulings;
  Html cards;
  for (const RulingChange& ruling : diff.rulings) {
    if (ruling.verdict == Verdict::differs) cards += ruling_html(*comparison.after.game, ruling);
  }
  cards += verdict_html(diff, Verdict::same, "Proved the same:");
  cards += verdict_html(diff, Verdict::undecided, "Neither shown to differ nor proved the same:");
  std::vector<std::string> examples;
  for (const Diagnostic& example : diff.broken_examples) examples.push_back(example.name);
  if (examples.empty()) return cards;
  return cards +
         element("div.brief", element("p", element("b", "Worked examples that now come out otherwise:") +
                                               " " + ids_words(examples) + "."));
}

}  // namespace adjutant::sheet
