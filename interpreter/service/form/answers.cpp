#include "service/form/answers.hpp"

#include <algorithm>
#include <set>

#include "render/report/findings.hpp"
#include "render/report/phrases.hpp"
#include "render/words/reasons.hpp"
#include "service/asking/asking.hpp"
#include "service/form/meetings.hpp"
#include "service/form/names.hpp"
#include "service/form/records.hpp"
#include "service/form/tray.hpp"

namespace adjutant::web {
namespace {

using report::Json;

Enquiry in_spelling(Enquiry enquiry, const Spelling& spelling) {
  enquiry.question = spelling.then(enquiry.question);
  enquiry.given = spelling.then(enquiry.given);
  return enquiry;
}

/// A form with its dice, under one game.
struct Hearing {
  Hearing(GamePtr rules, const Enquiry& enquiry)
      : game(std::move(rules)), form(*game, enquiry), tray(enquiry.given, enquiry.seed) {}

  /// Throws a Refusal.
  Ruling rule(const Job& job) {
    refuse_if_any(form.refused);
    const auto once = [&](bool explain) {
      return rule_on(*game, *form.query.rule, form.situation,
                     {.thrower = &tray, .explain = explain, .job = job});
    };
    tray.rehearse([&] { once(false); });
    return once(true);
  }
  service::Posed posed() const { return {.game = game, .query = form.query}; }

  GamePtr game;
  Form form;
  Tray tray;
};

/// An enquiry as the layers that are on take it.
struct Sitting {
  Sitting(const Shelf& shelf, const Enquiry& asked)
      : as_written(shelf.under(asked.layers)),
        spelling(*shelf.whole, *as_written),
        enquiry(in_spelling(asked, spelling)),
        agreed(shelf.workspace, as_written, enquiry.given) {}

  bool has_agreements() const { return agreed.game() != as_written; }

  GamePtr as_written;
  Spelling spelling;
  Enquiry enquiry;
  Agreed agreed;
};

/// The trace shows nothing beneath `chance` and `mean`, nor past its limit. The rules as written know what
/// they lack.
void add_unseen(std::vector<Meeting>& met, const Sitting& sitting, const Job& job) {
  const Value unaided = Hearing(sitting.as_written, sitting.enquiry).rule(job).value;
  if (!unaided.is_unknown()) return;
  for (const std::string& name : unaided.missing().not_given) {
    const std::vector<std::string> keys = sitting.agreed.keys_in({name});
    const auto is_there = [&](const Meeting& meeting) {
      return std::find(keys.begin(), keys.end(), meeting.key) != keys.end();
    };
    if (std::any_of(met.begin(), met.end(), is_there)) continue;
    for (const std::string& key : keys) met.push_back({key, true});
  }
}

/// Adds a control for each blank that was met, and gives those that were agreed.
Json note_blanks(const Sitting& sitting, Hearing& hearing, const Ruling& ruling, const Job& job) {
  Form& form = hearing.form;
  ExactEvaluator evaluator(hearing.game->graph(), form.situation, {.thrower = &hearing.tray, .job = &job});
  Meetings meetings = meetings_in(sitting.agreed, ruling, evaluator);
  if (ruling.value.is_known() && sitting.has_agreements()) add_unseen(meetings.met, sitting, job);
  form.note_needs(meetings.needs);
  Json agreed = Json::array();
  for (const Meeting& meeting : meetings.met) {
    sitting.agreed.add_controls(meeting.key, form.controls);
    if (!meeting.is_agreed) continue;
    agreed.add(Json::object()
                   .set("label", sitting.agreed.label_of(meeting.key))
                   .set_if_any("line", meeting.line)
                   .set_if_any("clause", meeting.clause));
  }
  return agreed;
}

Json heard_json(const Sitting& sitting, Hearing& hearing, const Job& job) {
  service::RulingResult result{hearing.posed(), hearing.rule(job)};
  const Ruling& ruling = result.ruling;
  hearing.form.note(ruling);
  Json json = result.json().set("agreed", note_blanks(sitting, hearing, ruling, job));
  json.set("in_words", report::reasons_in_words(*hearing.game, report::explain(*hearing.game, ruling)));
  if (!ruling.value.is_known()) return json;
  if (ruling.type.is(Shape::record))
    json.set("record", record_json(*hearing.game, hearing.form, ruling.value, ruling.type));
  return json.set("label", report::fields_text(ruling.value, ruling.type));
}

/// The enquiry that odds are worked out for.
struct Prospect {
  Enquiry enquiry;
  /// The rolls that the page has thrown and that still count, by name.
  std::vector<std::pair<std::string, Value>> rolls;
  bool is_before_throw = false;
  std::vector<std::string> leaves_out;
};

Prospect prospect_of(const Sitting& sitting, const Job& job) {
  Prospect prospect{sitting.enquiry};
  Hearing hearing(sitting.agreed.game(), sitting.enquiry);
  const Ruling ruling = hearing.rule(job);
  const bool is_settled = ruling.value.is_known();
  std::set<const Rule*> owners = hearing.tray.owners();
  prospect.is_before_throw = is_settled && !owners.empty();
  for (const Control& control : hearing.form.controls) {
    if (control.section != Control::Section::dice || (!is_settled && control.error.empty())) continue;
    if (prospect.enquiry.given.erase(control.key) > 0 && is_settled) prospect.is_before_throw = true;
  }
  if (is_settled) return prospect;
  for (const Step& step : ruling.trace.steps) {
    const Rule& rule = *step.rule;
    const bool is_named_roll = rule.role == Role::roll && hearing.game->graph().find(rule.name) == &rule;
    if (is_named_roll && can_be_given(rule) && settled(step.value).is_known() && owners.erase(&rule) > 0)
      prospect.rolls.emplace_back(rule.name, step.value);
  }
  for (const Rule* owner : owners) prospect.leaves_out.push_back(owner->name);
  std::sort(prospect.leaves_out.begin(), prospect.leaves_out.end());
  return prospect;
}

/// Nobody at a table can ask again with `--approx`.
service::OddsResult odds_under(const GamePtr& game, const Prospect& prospect, const Job& job) {
  Hearing hearing(game, prospect.enquiry);
  refuse_if_any(hearing.form.refused);
  Situation& situation = hearing.form.situation;
  for (const auto& roll : prospect.rolls) situation.rules[game->graph().find(roll.first)->id] = roll.second;
  try {
    return service::odds_on(hearing.posed(), {.job = job}, situation);
  } catch (const Refusal& refusal) {
    if (refusal.diagnostics.front().code != Code::limit) throw;
    return service::odds_on(hearing.posed(), {.approx = true, .job = job}, situation);
  }
}

Json odds_words(const Odds& odds, const Type& type) {
  const std::vector<std::string> labels = outcome_labels(odds, type);
  Json outcomes = Json::array();
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const Outcome& outcome = odds.outcomes[i];
    Json json =
        Json::object().set("label", labels[i]).set("percent", report::percent_text(odds.chance(outcome)));
    outcomes.add(outcome.value.is_scalar() ? json.set("place", outcome.value.number()) : json);
  }
  Json words = Json::object().set("outcomes", outcomes).set("is_number", type.is(Shape::number));
  if (const auto mean = type.is(Shape::number) ? odds.mean() : std::nullopt)
    words.set("mean", report::average_text(*mean) + std::string(suffix(type.measure)));
  if (odds.is_resolved()) return words;
  const Number lost = odds.unresolved_chance();
  return words.set("unresolved",
                   Json::object().set("percent", report::percent_text(lost)).set("approx", lost));
}

}  // namespace

Json ruling_json(const Shelf& shelf, const Enquiry& enquiry, const Job& job) {
  const Sitting sitting(shelf, enquiry);
  Hearing hearing(sitting.agreed.game(), sitting.enquiry);
  Form& form = hearing.form;
  Json json = Json::object();
  try {
    json = heard_json(sitting, hearing, job);
    json.set("handfuls",
             hearing.tray.json([&](const std::string& key) { return sitting.spelling.now(key); }));
  } catch (const Refusal& refusal) {
    // The player still needs the controls, to mend the situation.
    json = report::refusal_json(refusal.diagnostics);
  }
  for (Control& control : form.controls) control.key = sitting.spelling.now(control.key);
  return json.set("query", form.query.source->text())
      .set("settings", form.settings)
      .set("has_dice", form.query.rule->body->is_random)
      .set("controls", Json::array(form.controls, [&](const Control& control) {
             return control_json(*hearing.game, control);
           }));
}

Json odds_json(const Shelf& shelf, const Enquiry& enquiry, const Job& job) {
  const Sitting sitting(shelf, enquiry);
  const Prospect prospect = prospect_of(sitting, job);
  // The odds of the rules as written say which blanks matter.
  service::OddsResult result = odds_under(sitting.as_written, prospect, job);
  std::vector<std::string> keys = sitting.agreed.keys_in(result.odds.unresolved.missing.not_given);
  if (!keys.empty()) {
    const Number lost = result.odds.unresolved_chance();
    result = odds_under(sitting.agreed.game(), prospect, job);
    if (result.odds.unresolved_chance() == lost) keys.clear();
  }
  // Which agreement of a rule was met depends on the throw, so they go by the rule.
  std::set<std::string> rules;
  for (const std::string& key : keys) rules.insert(sitting.agreed.blanks().find(key).blank->rule->name);
  const auto agreement_json = [](const std::string& rule) { return Json::object().set("label", rule); };
  return result.json()
      .set("words", odds_words(result.odds, result.posed.type()))
      .set("before_throw", prospect.is_before_throw)
      .set("leaves_out", prospect.leaves_out)
      .set("agreed", Json::array(rules, agreement_json));
}

}  // namespace adjutant::web
