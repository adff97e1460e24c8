#include "service/form/desk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/values/writing.hpp"
#include "engines/odds/odds.hpp"
#include "engines/umpire/settings.hpp"
#include "grammar/printer.hpp"
#include "render/report/findings.hpp"
#include "render/report/phrases.hpp"
#include "render/report/ruling.hpp"

namespace adjutant::web {
namespace {

using report::Json;

bool is_question(const Rule& rule) {
  return !rule.in_library && rule.role >= Role::value && rule.role <= Role::procedure;
}

bool is_example(const Entry& entry) {
  return entry.declaration->keyword == syntax::Keyword::example && !entry.in_library;
}

/// What an expectation is about: `hits`, of `chance(hits >= 2) = 1/6`.
const syntax::Expr& subject_of(const syntax::Expr& expected) {
  using syntax::Form;
  using syntax::Operator;
  const bool tests =
      (expected.form == Form::unary || expected.form == Form::binary) && expected.op <= Operator::not_in;
  const std::string& callee = expected.name.key;
  const bool wraps =
      expected.form == Form::call && (callee == "chance" || callee == "mean" || callee == "unknown");
  if (expected.form == Form::setting || (!tests && !wraps) || expected.parts.empty()) return expected;
  return subject_of(*expected.parts.front());
}

/// Reducing a fraction of thousands of digits takes longer than finding it, and nobody could read it.
void set_chance(Json& json, const Integer& weight, const Odds& odds) {
  const Integer fineness = power(2, 40);
  const bool is_exact = odds.total.is_word() || weight == odds.total;
  const Number chance = is_exact ? Number(weight, odds.total)
                                 : Number(floor_divide(weight * fineness, odds.total) * 2 + 1, fineness * 2);
  json.set("share", Number(floor_divide(chance.numerator() * fineness, chance.denominator()), fineness))
      .set("percent", report::percent_text(chance));
  if (is_exact && !odds.is_approximate) json.set("chance", chance.to_text());
}

}  // namespace

const Game& Desk::game_of(const std::vector<std::string>& layers) {
  const std::vector<Layer>& all = whole_->stack().layers;
  std::vector<std::size_t> tops;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_library || std::find(layers.begin(), layers.end(), all[i].path()) == layers.end()) continue;
    for (const std::size_t amended : all[i].amends) std::erase(tops, amended);
    tops.push_back(i);
  }
  GamePtr& game = games_[tops];
  if (!game) game = whole_->as_of(tops);
  return *game;
}

Json Desk::contents() const {
  const Stack& stack = whole_->stack();
  Json layers = Json::array();
  for (const Layer& layer : stack.layers) {
    if (layer.is_library) continue;
    Json json = Json::object();
    json.set("path", layer.path())
        .set("title", layer.title())
        .set("sort", report::sort_of(layer.header()))
        .set("amends",
             Json::array(layer.amends, [&](std::size_t lower) { return stack.layers[lower].path(); }));
    if (layer.header())
      json.set_if_any("date", layer.header()->date)
          .set_if_any("description", layer.header()->words.description);
    layers.add(json);
  }
  Json examples = Json::array();
  Json options = Json::array();
  for (const Entry& entry : whole_->rulebook().entries) {
    if (entry.declaration->keyword == syntax::Keyword::option) options.add(entry.declaration->name.text);
    if (!is_example(entry)) continue;
    const syntax::Declaration& example = *entry.declaration;
    examples.add(
        Json::object().set("name", example.name.text).set_if_any("description", example.words.description));
  }
  return Json::object().set("layers", layers).set("examples", examples).set("options", options);
}

Json Desk::questions(const std::vector<std::string>& layers) {
  const Game& game = game_of(layers);
  std::set<const Rule*> steps;
  std::vector<std::size_t> depths(game.graph().rules.size());
  for (const auto& rule : game.graph().rules) {
    for (const Rule* read : rule->reads) depths[rule->id] = std::max(depths[rule->id], depths[read->id] + 1);
    if (is_question(*rule)) steps.insert(rule->reads.begin(), rule->reads.end());
  }
  Json questions = Json::array();
  for (const Entry& entry : game.rulebook().entries) {
    const Rule* rule = game.graph().find(entry.declaration->name.text);
    if (rule == nullptr || rule->written != entry.declaration.get() || !is_question(*rule)) continue;
    const Stack::Home home = game.stack().homes.at(entry.declared_at().file);
    const syntax::File& file = *game.stack().files[home.file];
    questions.add(Json::object()
                      .set("name", rule->name)
                      .set("role", to_text(rule->role))
                      .set("is_step", steps.contains(rule))
                      .set("depth", depths[rule->id])
                      .set("has_dice", rule->body->is_random)
                      .set("file", file.source->path())
                      .set_if_any("title", file.header ? file.header->title : "")
                      .set_if_any("description", rule->origin.description)
                      .set_if_any("cite", rule->origin.cite));
  }
  return Json::object().set("questions", questions);
}

Json Desk::example(const std::string& name) {
  const std::vector<Entry>& entries = whole_->rulebook().entries;
  const auto found = std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) {
    return is_example(entry) && entry.declaration->name.text == name;
  });
  if (found == entries.end()) refuse(Code::name, {}, fmt::format("These rules have no example `{}`.", name));
  const syntax::Declaration& example = *found->declaration;
  const std::string& layer = whole_->stack().layers[whole_->stack().layer_of(example.span)].path();
  const Game& game = game_of({layer});

  const Situation situation = read_situation(game, example);
  Entries given;
  for (const auto& input : situation.inputs) {
    const Input& declared = game.graph().inputs[input.first];
    enter(given, declared.name, input.second, declared.type);
  }
  for (const auto& value : situation.rules) {
    const Rule& rule = *game.graph().rules[value.first];
    given[rule.name] = control_text(value.second, rule.type);
  }
  Json entered = Json::object();
  for (const auto& entry : given) entered.set(entry.first, entry.second);

  std::vector<std::string> expectations;
  std::string question;
  for (const syntax::Statement& line : example.statements) {
    if (line.verb != syntax::Statement::Verb::expect) continue;
    expectations.push_back(to_text(*line.value));
    const syntax::Expr& subject = subject_of(*line.value);
    // The last name is what the example leads up to. An expression will do where there is none.
    const bool is_named = subject.form == syntax::Form::setting || subject.form == syntax::Form::name;
    if (is_named || question.empty()) question = is_named ? subject.name.text : to_text(subject);
  }
  return Json::object()
      .set("layer", layer)
      .set("question", question)
      .set("given", entered)
      .set("expects", expectations);
}

Json Desk::ruling(const Enquiry& enquiry) {
  const Game& game = game_of(enquiry.layers);
  Form form(game, enquiry);
  const Rule& query = *form.query.rule;
  Json json = report::refusal_json(form.refused);
  try {
    if (form.refused.empty()) {
      const Ruling ruling = rule_on(game, query, form.situation, {.seed = enquiry.seed});
      form.note(ruling);
      json = report::ruling_json(game, ruling, {.seed = enquiry.seed});
      if (ruling.value.is_known()) json.set("label", report::fields_text(ruling.value, ruling.type));
    }
  } catch (const Refusal& refusal) {
    // Past a limit, the player still needs the controls.
    json = report::refusal_json(refusal.diagnostics);
  }
  return json.set("query", form.query.source->text())
      .set("settings", form.settings)
      .set("has_dice", query.body->is_random)
      .set("controls", Json::array(form.controls, control_json));
}

Json Desk::odds(const Enquiry& enquiry) {
  const Game& game = game_of(enquiry.layers);
  Form form(game, enquiry);
  refuse_if_any(form.refused);
  const Type& type = form.query.rule->type;
  const Odds odds = odds_of(game.graph(), *form.query.rule, form.situation);

  const auto outcome_json = [&](const Outcome& outcome) {
    Json json = Json::object();
    json.set("text", to_text(outcome.value, type)).set("label", report::fields_text(outcome.value, type));
    if (outcome.value.is_scalar()) json.set("place", outcome.value.number());
    set_chance(json, outcome.weight, odds);
    return json;
  };
  Json json = Json::object();
  json.set("status", "ok")
      .set("is_number", type.is(Shape::number))
      .set("outcomes", Json::array(odds.outcomes, outcome_json));
  if (const auto mean = type.is(Shape::number) ? odds.mean() : std::nullopt)
    json.set("mean", report::average_text(*mean) + std::string(suffix(type.measure)));
  if (odds.is_resolved()) return json;
  Json unresolved = Json::object();
  set_chance(unresolved, odds.unresolved.weight, odds);
  return json.set("unresolved", unresolved.set("needs", odds.unresolved.missing.needs)
                                    .set("not_given", odds.unresolved.missing.not_given)
                                    .set("findings", report::findings_json(odds.unresolved.faults))
                                    .set("never_stops", odds.unresolved.never_stops));
}

}  // namespace adjutant::web
