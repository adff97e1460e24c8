#include "render/sheet/rulings_html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"
#include "render/report/comparison_phrases.hpp"
#include "render/report/phrases.hpp"
#include "render/sheet/terms.hpp"
#include "render/sheet/words.hpp"

namespace adjutant::sheet {
namespace {

using Verdict = RulingChange::Verdict;

/// Longer answers are set small, and over their bars.
constexpr std::size_t widest_answer = 14;

/// The call that a query or a record is written as. Null for any other text.
syntax::ExprPtr call_in(const SourceFile& text) {
  try {
    syntax::ExprPtr expr = syntax::parse_expression(text.text(), Span::whole(text));
    return expr->form == syntax::Form::call ? expr : nullptr;
  } catch (const Refusal&) {
    return nullptr;
  }
}

/// A value as a command writes it: each field of a record, or else just the one part.
std::vector<Html> parts_of(const Edition& edition, const std::string& text) {
  const SourcePtr source = SourceFile::make("", text);
  const syntax::ExprPtr record = call_in(*source);
  if (!record) return {text.starts_with('[') ? Words(edition).written(text) : Html(typeset(spaced(text)))};
  std::vector<Html> fields;
  for (const syntax::ExprPtr& field : record->parts) {
    if (field->form != syntax::Form::setting) return {spaced(text)};
    fields.push_back(Html(spaced(field->name.text)) + " " + Words(edition).amount(*field->parts[0]));
  }
  return fields;
}

/// Answers to be told apart, so without the fields in which all that are records agree.
std::vector<Html> answers_words(const Edition& edition, const std::vector<std::string>& texts) {
  std::vector<std::vector<Html>> answers;
  answers.reserve(texts.size());
  for (const std::string& text : texts) answers.push_back(parts_of(edition, text));
  const auto is_shared = [&](const Html& field) {
    return std::all_of(answers.begin(), answers.end(), [&](const std::vector<Html>& other) {
      return other.size() < 2 || std::count(other.begin(), other.end(), field) > 0;
    });
  };
  std::vector<Html> words;
  for (const std::vector<Html>& answer : answers) {
    std::vector<Html> own = answer;
    std::erase_if(own, is_shared);
    words.push_back(joined(own.empty() ? answer : own, ", "));
  }
  return words;
}

/// The arguments of a query, by the names of its parameters.
std::vector<Setting> arguments_of(const Edition& edition, const std::string& query) {
  const SourcePtr source = SourceFile::make("", query);
  const syntax::ExprPtr call = call_in(*source);
  const Rule* rule = call ? edition.graph().find(call->name.text) : nullptr;
  std::vector<Setting> arguments;
  for (std::size_t i = 0; rule != nullptr && i < std::min(call->parts.size(), rule->parameters.size()); ++i)
    arguments.push_back({rule->parameters[i].name, to_text(*call->parts[i])});
  return arguments;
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

Html only_when_html(const Edition& edition, const std::vector<Setting>& only_when) {
  Html conditions;
  for (const Setting& input : only_when) {
    const bool is_truth = input.text == "yes" || input.text == "no";
    conditions.then(is_truth
                        ? Words(edition).written(input.name + " is " + input.text)
                        : path_words(input.name) + " is " + replace_all(key_words(input.text), ", ", " or "),
                    ", and ");
  }
  return conditions;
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

Html bars_html(const Edition& edition, const OddsShift& odds) {
  const std::vector<OutcomeShift> shifts = report::shifts_to_show(odds);
  Number longest;
  std::vector<std::string> texts;
  for (const OutcomeShift& shift : shifts) {
    longest = std::max({longest, shift.before, shift.after});
    texts.push_back(shift.text);
  }
  const std::vector<Html> outcomes = answers_words(edition, texts);
  Html rows;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    rows += element("tr", element("th", outcomes[i], {{"scope", "row"}}) +
                              element("td", bar_html("was", shifts[i].before, longest) +
                                                bar_html("now", shifts[i].after, longest)));
  }
  const auto is_long = [](const Html& outcome) { return width_of(outcome) > widest_answer; };
  Html html = element(
      std::any_of(outcomes.begin(), outcomes.end(), is_long) ? "table.odds.stacked" : "table.odds", rows);
  if (odds.mean_before && odds.mean_after) {
    html += element(
        "p.line", "On average it was " + element("b", typeset(report::average_text(*odds.mean_before))) +
                      ", and is now " + element("b", typeset(report::average_text(*odds.mean_after))) + ".");
  }
  return html;
}

Html answers_html(const Edition& edition, const RulingChange& ruling) {
  const std::vector<Html> answers = answers_words(edition, {ruling.before.text, ruling.after.text});
  const auto side_html = [&](std::string_view when, const RulingSide& side, const Html& answer) {
    const bool wants_plus =
        ruling.role == Role::modifiers && !side.text.starts_with('-') && !side.text.starts_with('0');
    const Html words =
        side.status == RulingSide::Status::ok
            ? element(width_of(answer) > widest_answer ? "span" : "b", (wants_plus ? "+" : "") + answer)
            : element("i", spaced(replace_all(report::answer_text(side), "a ? in", "a blank in")));
    return element(fmt::format("div.{}", when), element("span.when", when) + words);
  };
  return element("div.answers",
                 side_html("was", ruling.before, answers[0]) + side_html("now", ruling.after, answers[1]));
}

Html line_html(const Html& lead, const Html& words) {
  return element("p.line", element("b", lead).then(words));
}

/// Its arguments and its facts, less those that the whole page is given.
Html example_html(const Edition& edition, const report::Comparison& comparison, const RulingChange& ruling) {
  std::vector<Setting> settings = arguments_of(edition, ruling.after.query);
  for (const Setting& setting : report::situation_of(ruling)) {
    const auto is_same = [&](const Setting& given) { return folded(given.name) == folded(setting.name); };
    if (std::none_of(comparison.given.begin(), comparison.given.end(), is_same)) settings.push_back(setting);
  }
  return settings.empty() ? Html() : line_html("For example", situation_html(edition, settings));
}

Html ruling_html(const Edition& edition, const report::Comparison& comparison, const RulingChange& ruling) {
  Html body;
  if (!ruling.only_when.empty())
    body += line_html("Differs only when", only_when_html(edition, ruling.only_when) + ".");
  body += example_html(edition, comparison, ruling);
  const bool has_odds = ruling.before.has_odds || ruling.after.has_odds;
  const OddsShift* odds = report::odds_to_show(ruling);
  const bool are_its_own_odds = has_odds && odds != nullptr && odds->given == ruling.after.given;
  if (!are_its_own_odds)
    body += has_odds ? bars_html(edition, paired_odds(ruling)) : answers_html(edition, ruling);
  if (odds != nullptr) {
    if (!are_its_own_odds)
      body += line_html("The odds",
                        ruling.odds ? "in the situation at the top" : "there, before the dice are thrown");
    body += bars_html(edition, *odds);
  }
  if (!ruling.causes.empty())
    body += element("footer", element("p", "From the change to " + ids_words(ruling.causes) + "."));
  return element("article.card.ruling", element("header", element("h3", spaced(ruling.name))) + body);
}

Html verdict_html(const RulingDiff& diff, Verdict verdict, const Html& lead) {
  const std::vector<std::string> names = report::names_with(diff, verdict);
  if (names.empty()) return {};
  return element("div.brief", element("p", element("b", lead) + " " + ids_words(names) + "."));
}

}  // namespace

Html situation_html(const Edition& edition, const std::vector<Setting>& settings) {
  Html all;
  for (const Setting& setting : settings) {
    all.then(element("span.setting", Html(path_words(setting.name)) + " " +
                                         element("b", joined(parts_of(edition, setting.text), ", "))));
  }
  return all;
}

std::vector<Html> rulings_html(const Edition& edition, const report::Comparison& comparison) {
  const RulingDiff& diff = comparison.rulings;
  std::vector<Html> cards;
  for (const RulingChange& ruling : diff.rulings) {
    if (ruling.verdict == Verdict::differs) cards.push_back(ruling_html(edition, comparison, ruling));
  }
  cards.push_back(verdict_html(diff, Verdict::same, "Proved the same:"));
  cards.push_back(verdict_html(diff, Verdict::undecided, "Neither shown to differ nor proved the same:"));
  std::vector<std::string> examples;
  for (const Diagnostic& example : diff.broken_examples) examples.push_back(example.name);
  if (!examples.empty())
    cards.push_back(
        element("div.brief", element("p", element("b", "Worked examples that now come out otherwise:") + " " +
                                              ids_words(examples) + ".")));
  return cards;
}

}  // namespace adjutant::sheet
