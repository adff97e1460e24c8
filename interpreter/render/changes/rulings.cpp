// What a revision does to one ruling: when it differs, a situation that shows it, and the odds.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "base/source/text.hpp"
#include "render/changes/teller.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

using Status = RulingSide::Status;
using Verdict = RulingChange::Verdict;

constexpr std::size_t most_outcomes = 10;
/// Of two records side by side in the summary.
constexpr std::size_t widest_in_brief = 64;

template <class Chances>
Number movement(const Chances& outcome) {
  return std::max(outcome.after - outcome.before, outcome.before - outcome.after);
}

bool has_moved(const OddsShift& odds) {
  return odds.unresolved_before != odds.unresolved_after ||
         std::any_of(odds.outcomes.begin(), odds.outcomes.end(),
                     [](const OutcomeShift& one) { return one.before != one.after; });
}

Text failure_words(const Teller& teller, const RulingSide& side) {
  if (!side.faults.empty()) return fmt::format("no answer ({})", to_text(side.faults.front().code));
  if (!side.missing.not_given.empty())
    return "not known (a blank in " + teller.names(side.missing.not_given) + ")";
  return side.missing.needs.empty() ? Text("not known")
                                    : "not known (needs " + teller.names(side.missing.needs) + ")";
}

/// Records go by the fields in which they are not all alike.
template <class Answer>
std::vector<Text> answers_words(const Teller& teller, const std::vector<const Answer*>& answers) {
  std::vector<Text> words;
  for (const Answer* answer : answers) {
    std::vector<Setting> fields = answer->fields;
    std::erase_if(fields, [&](const Setting& field) {
      return std::all_of(answers.begin(), answers.end(), [&](const Answer* other) {
        return other->fields.empty() || std::count(other->fields.begin(), other->fields.end(), field) > 0;
      });
    });
    if (fields.empty()) fields = answer->fields;
    words.push_back(fields.empty() ? teller.value(answer->text) : teller.situation(fields));
  }
  return words;
}

/// "about 45.50" for 8600/189. Nothing for any other answer, such as 1/3, which reads well as it is.
std::optional<std::string> as_decimal(const std::string& answer) {
  constexpr double least_awkward = 13;
  const std::size_t stroke = answer.find('/');
  if (stroke == std::string::npos || answer.find_first_not_of("-0123456789/") != std::string::npos)
    return std::nullopt;
  const double top = std::strtod(answer.c_str(), nullptr);
  const double bottom = std::strtod(answer.c_str() + stroke + 1, nullptr);
  if ((std::abs(top) < least_awkward && bottom < least_awkward) || !std::isfinite(top * bottom))
    return std::nullopt;
  return fmt::format("{}{:.2f}", std::fmod(100, bottom) == 0 ? "" : "about ", top / bottom);
}

std::vector<Text> side_answers(const Teller& teller, const RulingChange& ruling) {
  std::vector<Text> words = answers_words<RulingSide>(teller, {&ruling.before, &ruling.after});
  const std::array decimals{as_decimal(ruling.before.text), as_decimal(ruling.after.text)};
  for (std::size_t i = 0; i < 2; ++i) {
    const RulingSide& side = i == 0 ? ruling.before : ruling.after;
    if (decimals[i] && decimals[0] != decimals[1]) words[i] = teller.value(*decimals[i]);
    const bool is_bonus =
        ruling.role == Role::modifiers && !side.text.starts_with('-') && !side.text.starts_with('0');
    words[i] = side.status != Status::ok ? failure_words(teller, side) : (is_bonus ? "+" : "") + words[i];
  }
  return words;
}

Text fields_that_differ(const Teller& teller, const RulingChange& ruling) {
  std::vector<std::string> names;
  for (const Setting& field : ruling.after.fields) {
    if (std::count(ruling.before.fields.begin(), ruling.before.fields.end(), field) == 0)
      names.push_back(field.name);
  }
  return names.empty() ? "its fields" : teller.names(names);
}

/// The odds of the two sides themselves, where dice decide either.
OddsShift own_odds(const RulingChange& ruling) {
  OddsShift odds{.given = ruling.after.given};
  for (const RulingSide* side : {&ruling.before, &ruling.after}) {
    const bool is_old = side == &ruling.before;
    const bool is_certain = !side->has_odds && side->status == Status::ok;
    (is_old ? odds.unresolved_before : odds.unresolved_after) =
        side->has_odds ? side->unresolved : Number(is_certain ? 0 : 1);
    for (const OutcomeChance& outcome :
         is_certain ? std::vector<OutcomeChance>{{side->text, 1, side->fields}} : side->outcomes) {
      auto shift = std::find_if(odds.outcomes.begin(), odds.outcomes.end(),
                                [&](const OutcomeShift& known) { return known.text == outcome.text; });
      if (shift == odds.outcomes.end())
        shift = odds.outcomes.insert(shift, {.text = outcome.text, .fields = outcome.fields});
      (is_old ? shift->before : shift->after) = outcome.chance;
    }
  }
  return odds;
}

/// In the situation that shows the difference, if dice decide there.
std::optional<OddsShift> odds_there(const RulingChange& ruling) {
  if (!ruling.before.has_odds && !ruling.after.has_odds) return ruling.odds_at_witness;
  for (const std::optional<OddsShift>* odds : {&ruling.odds_at_witness, &ruling.odds}) {
    if (*odds && (*odds)->given == ruling.after.given) return *odds;
  }
  return own_odds(ruling);
}

struct Share {
  Text label;
  Number before;
  Number after;
};

/// Of many outcomes, numbers go in runs, and of others those that move most are kept.
std::vector<Share> shares_of(const Teller& teller, const RulingChange& ruling, const OddsShift& odds) {
  std::vector<const OutcomeShift*> kept;
  kept.reserve(odds.outcomes.size());
  for (const OutcomeShift& outcome : odds.outcomes) kept.push_back(&outcome);
  const Rule* rule = teller.after.game().graph().find(ruling.name);
  const bool is_in_order = !odds.query.empty() && rule != nullptr &&
                           (rule->type.is(Shape::number) || rule->type.is_pool_of_numbers());
  if (!is_in_order && kept.size() > most_outcomes) {
    std::stable_sort(kept.begin(), kept.end(),
                     [](const auto* a, const auto* b) { return movement(*a) > movement(*b); });
    kept.resize(most_outcomes);
    std::sort(kept.begin(), kept.end());
  }
  const std::vector<Text> labels = answers_words(teller, kept);
  const std::size_t run = (kept.size() + most_outcomes - 1) / most_outcomes;
  std::vector<Share> shares;
  Share rest{counted(odds.outcomes.size() - kept.size(), "other"), 1 - odds.unresolved_before,
             1 - odds.unresolved_after};
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const std::size_t last = std::min(i + run, kept.size()) - 1;
    if (i % run == 0) shares.push_back({labels[i] + (last > i ? " to " + labels[last] : Text())});
    shares.back() = {shares.back().label, shares.back().before + kept[i]->before,
                     shares.back().after + kept[i]->after};
    rest = {rest.label, rest.before - kept[i]->before, rest.after - kept[i]->after};
  }
  if (kept.size() < odds.outcomes.size()) shares.push_back(rest);
  if (!odds.unresolved_before.is_zero() || !odds.unresolved_after.is_zero())
    shares.push_back({"no answer", odds.unresolved_before, odds.unresolved_after});
  return shares;
}

Text decimal(const Teller& teller, const Number& mean) {
  return teller.value(mean.is_whole() ? mean.to_text() : fmt::format("{:.2f}", mean.approximately()));
}

void add_odds(Page& page, const Teller& teller, const RulingChange& ruling, const OddsShift& odds,
              std::string_view caption) {
  Grid grid{.style = Grid::Style::sides, .has_captions = true};
  grid.add(
      {Text(caption, Tone::faint), Text(teller.titles[0], Tone::faint), Text(teller.titles[1], Tone::faint)});
  for (const Share& share : shares_of(teller, ruling, odds)) {
    GridRow& row =
        grid.add({share.label, percent_text(share.before),
                  Text(percent_text(share.after), share.before != share.after ? Tone::strong : Tone::plain)});
    row.cells[1].share = share.before.approximately();
    row.cells[2].share = share.after.approximately();
  }
  if (odds.mean_before && odds.mean_after)
    grid.add({"on average", decimal(teller, *odds.mean_before), decimal(teller, *odds.mean_after)});
  page.add(std::move(grid));
}

/// Its arguments and all that either side is given, less what the whole comparison is.
std::vector<Setting> situation_of(const Teller& teller, const RulingChange& ruling) {
  std::vector<Setting> all = ruling.after.arguments;
  // The old side is in its own words, and a renamed thing is told once.
  const auto key_of = [&](const Setting& setting) {
    const Graph& graph = teller.after.game().graph();
    const std::optional<std::size_t> input = graph.find_input(setting.name);
    const Rule* rule = graph.find(setting.name);
    return folded(input ? graph.inputs[*input].name : rule != nullptr ? rule->name : setting.name);
  };
  std::set<std::string> said;
  for (const Setting& setting : teller.comparison.given) said.insert(key_of(setting));
  for (const RulingSide* side : {&ruling.after, &ruling.before}) {
    for (const Setting& setting : side->given) {
      if (said.insert(key_of(setting)).second) all.push_back(setting);
    }
  }
  return all;
}

/// The cells of a points update are counted, since the table of corrections has named them.
Text causes_in_brief(const Teller& teller, std::vector<std::string> ids) {
  constexpr std::size_t most_cells_named = 3;
  std::map<std::string, std::set<std::string>> cells;
  for (const ClauseChange& change : teller.comparison.clauses) {
    if (!teller.telling.is_full && change.sort == ClauseChange::Sort::changed &&
        teller.is_of_member(change) && std::find(ids.begin(), ids.end(), change.id) != ids.end())
      cells[change.declaration].insert(change.id);
  }
  std::vector<Text> counts;
  for (const auto& roster : cells) {
    if (roster.second.size() <= most_cells_named) continue;
    std::erase_if(ids, [&](const std::string& id) { return roster.second.contains(id); });
    counts.push_back(counted(roster.second.size(), "changed cell") + " of " + teller.name(roster.first));
  }
  std::vector<Text> words;
  words.reserve(ids.size() + counts.size());
  for (const std::string& id : ids) words.push_back(teller.name(id));
  words.insert(words.end(), counts.begin(), counts.end());
  return joined(words, ", ", " and ");
}

}  // namespace

Section ruling_card(const Teller& teller, const RulingChange& ruling, const RulingChange* above) {
  Section card{.style = Section::Style::card,
               .title = teller.name(ruling.name).linked(""),
               .summary = Text("differs", Tone::warning),
               .id = "ruling-" + folded(ruling.name)};
  const std::size_t width =
      std::max({display_width(teller.titles[0]), display_width(teller.titles[1]), std::size_t{10}});
  const auto label = [&](std::string_view words) {
    return Text(std::string(words) + ":", Tone::faint).padded(width + 2);
  };
  const auto say = [&](std::string_view words, const Text& text) {
    if (!text.empty()) card.content.hanging(label(words), text);
  };
  if (teller.telling.reader != Telling::Reader::author) above = nullptr;
  const bool repeats =
      above != nullptr && ruling.only_when.size() > 2 && above->only_when == ruling.only_when;
  say("Only when", repeats ? "as above" : teller.conditions(ruling.only_when));
  const std::vector<Setting> given = situation_of(teller, ruling);
  const bool is_as_above = above != nullptr && given.size() > 2 && situation_of(teller, *above) == given;
  const Text example = ruling.example.empty()
                           ? Text()
                           : ("(from the example " + teller.name(ruling.example) + ")").toned(Tone::faint);
  say("Say", is_as_above ? "as above" : teller.situation(given).then(example, " "));

  const std::vector<Text> answers = side_answers(teller, ruling);
  const bool is_by_dice = ruling.before.has_odds || ruling.after.has_odds;
  for (std::size_t i = 0; i < 2; ++i) {
    if (!is_by_dice || (i == 0 ? ruling.before : ruling.after).status != Status::ok)
      say(teller.titles[i], answers[i].toned(Tone::strong));
  }
  const std::optional<OddsShift> there = odds_there(ruling);
  if (there && (is_by_dice || !ruling.odds))
    add_odds(card.content, teller, ruling, *there, is_by_dice ? "odds" : "odds before the throw");
  if (ruling.odds && !(is_by_dice && ruling.odds->given == ruling.after.given))
    add_odds(card.content, teller, ruling, *ruling.odds, "odds as you gave it");

  std::vector<std::string> others = ruling.all_causes;
  std::erase_if(others, [&](const std::string& id) {
    return std::count(ruling.causes.begin(), ruling.causes.end(), id) > 0;
  });
  say("Because of", teller.names(ruling.causes));
  say("Also from", causes_in_brief(teller, others));
  if (ruling.is_asked_for && teller.telling.reader == Telling::Reader::author) {
    const RulingSide& side = ruling.after;
    card.content.line(label("Try") + Text(command_line(side.has_odds ? "odds" : "eval",
                                                       teller.comparison.after.paths, side.query, side.given),
                                          Tone::code));
  }
  return card;
}

Text shift_in_brief(const Teller& teller, const RulingChange& ruling) {
  const std::optional<OddsShift> odds = ruling.odds ? ruling.odds : odds_there(ruling);
  const auto moved = [](const Text& before, const Text& after) {
    return before + " → " + after.toned(Tone::strong);
  };
  if (!odds || !has_moved(*odds)) {
    const std::vector<Text> answers = side_answers(teller, ruling);
    const bool is_long = answers[0].width() + answers[1].width() > widest_in_brief;
    const auto brief = [&](const RulingSide& side, const Text& words, const Text& in_short) {
      return side.status == Status::unknown                                 ? "not known"
             : side.status == Status::ok && is_long && !side.fields.empty() ? in_short
                                                                            : words;
    };
    if (is_long && !ruling.before.fields.empty() && !ruling.after.fields.empty())
      return "differs in " + fields_that_differ(teller, ruling);
    return moved(brief(ruling.before, answers[0], "an answer"), brief(ruling.after, answers[1], "an answer"));
  }
  if (odds->unresolved_before == 1) return moved("no answer", "an answer");
  if (odds->unresolved_after == 1) return moved("an answer", "no answer");
  if (odds->mean_before && odds->mean_after &&
      decimal(teller, *odds->mean_before) != decimal(teller, *odds->mean_after))
    return "on average " + moved(decimal(teller, *odds->mean_before), decimal(teller, *odds->mean_after));
  const std::vector<Share> shares = shares_of(teller, ruling, *odds);
  const Share& most = *std::max_element(shares.rbegin(), shares.rend(), [](const Share& a, const Share& b) {
    return movement(a) < movement(b);
  });
  return most.label + " " + moved(percent_text(most.before), percent_text(most.after));
}

void tell_other_verdicts(Page& page, const Teller& teller, const std::vector<const RulingChange*>& rulings,
                         bool tells_proved) {
  std::vector<std::string> same;
  std::vector<std::string> unknown;
  std::vector<std::string> open;
  std::vector<std::pair<const RulingChange*, std::vector<Text>>> by_options;
  for (const RulingChange* ruling : rulings) {
    if (ruling->verdict == Verdict::undecided) open.push_back(ruling->name);
    if (ruling->verdict != Verdict::same) continue;
    if (ruling->differs_with.empty()) {
      (ruling->both_unknown ? unknown : same).push_back(ruling->name);
      continue;
    }
    const auto is_alike = [&](const auto& group) {
      return group.first->differs_with == ruling->differs_with &&
             group.first->both_unknown == ruling->both_unknown;
    };
    auto group = std::find_if(by_options.begin(), by_options.end(), is_alike);
    if (group == by_options.end()) group = by_options.insert(group, {ruling, {}});
    group->second.push_back(teller.name(ruling->name).toned(Tone::strong));
  }
  for (const auto& [ruling, names] : by_options) {
    const bool is_one = names.size() == 1;
    page.paragraph(joined(names, ", ", " and ") +
                   (ruling->both_unknown ? (is_one ? " has no answer" : " have no answer")
                                         : (is_one ? " is the same" : " are the same")) +
                   " as the options stand, but " + (is_one ? "differs" : "differ") + " with " +
                   teller.situation(ruling->differs_with) + ".");
  }
  const auto say = [&](const Text& lead, const std::vector<std::string>& names, std::string_view more) {
    if (!names.empty()) page.paragraph(lead + (teller.names(names) + ".").then(prose(more), " "));
  };
  if (tells_proved) say({"Proved the same: ", Tone::good}, same, "");
  say({"Could not be compared: ", Tone::warning}, unknown, "Neither version ever gives an answer.");
  say({"Undecided: ", Tone::warning}, open,
      teller.telling.reader == Telling::Reader::author
          ? "I found no difference, but could not prove that there is none. Narrow the comparison with "
            "`name=value`, or raise `--budget`."
          : "Neither shown to differ nor proved the same.");
}

}  // namespace adjutant::report
