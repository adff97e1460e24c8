#include "render/report/ruling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/printer.hpp"
#include "render/report/explanation.hpp"
#include "render/report/findings.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::report {
namespace {

std::string choices_of(const Type& type) {
  if (type.is(Shape::yes_no)) return "yes or no";
  if (type.is(Shape::kind)) return listed(type.kind->members, "or");
  if (type.has_items()) return fmt::format("a {}, in [square brackets]", to_text(type));
  if (!type.range || !type.range->low || !type.range->high) return in_words(type);
  const auto text = [&](const Number& number) { return value_text(number, type); };
  const std::string steps = type.range->step ? " in steps of " + text(*type.range->step) : "";
  return fmt::format("{} to {}{}", text(*type.range->low), text(*type.range->high), steps);
}

std::string placeholder_of(const Type& type) {
  if (type.is(Shape::yes_no)) return "YES_OR_NO";
  if (type.is(Shape::number)) return "NUMBER";
  return type.has_items() ? "LIST" : "CHOICE";
}

void write_needs(Page& page, const Game& game, const std::vector<std::string>& needs, const Asked& asked) {
  std::vector<Row> rows;
  std::vector<Setting> blanks;
  bool has_rolls = false;
  bool has_unnamed_dice = false;
  for (const std::string& name : needs) {
    const Need need = need_named(game.graph(), name);
    rows.push_back(
        {Text(one_line(name), Tone::strong), Text(need.choices).then(Text(need.description, Tone::faint))});
    if (!need.placeholder.empty()) blanks.push_back({name, need.placeholder});
    (need.placeholder.empty() ? has_unnamed_dice : has_rolls) |= need.is_dice;
  }
  page.gap();
  page.line("It needs:");
  page.columns(rows, 2);
  page.gap();
  page.line(blanks.empty() ? "To have the dice thrown, type:" : "Fill in the capitals, and type:");
  page.line(command_text(asked, blanks, has_unnamed_dice && !asked.seed ? "--roll" : ""));
  if (has_rolls && !has_unnamed_dice && !asked.seed) {
    page.paragraph(prose("Or add `--roll` in place of a THROW, to have the dice thrown for you."));
  }
}

void write_not_given(Page& page, const Game& game, const std::vector<std::string>& names,
                     const Asked& asked) {
  std::vector<std::string> quoted;
  std::vector<Setting> blanks;
  for (const std::string& name : names) {
    const Rule* rule = game.graph().find(name);
    const bool has_range = rule != nullptr && rule->type.range;
    quoted.push_back(
        fmt::format("`{}`{}", one_line(name), has_range ? " (" + choices_of(rule->type) + ")" : ""));
    if (rule != nullptr && !rule->is_function && rule->type.is_scalar())
      blanks.push_back({rule->name, placeholder_of(rule->type)});
  }
  const bool can_be_given = blanks.size() == names.size();
  page.gap();
  page.paragraph(
      prose(fmt::format("The rules give no value here: there is a `?` in {}. A house rule can `change` it{}",
                        listed(quoted), can_be_given ? ", or you can agree on a value and type:" : ".")));
  if (can_be_given) page.line(command_text(asked, blanks));
}

/// Where the rules accept a fault of this sort, their reason serves a player better than a cure.
Diagnostic fault_of(const Game& game, const Ruling& ruling) {
  Diagnostic fault = ruling.value.fault().finding;
  for (const syntax::Declaration* accept : game.rulebook().accepts) {
    if (accept->name.key != folded(fault.name) || code_named(accept->code.key) != fault.code) continue;
    fault.hint = fmt::format("The rules know of a defect here: {}", accept->words.description);
  }
  return fault;
}

Text answer_text(const Ruling& ruling, const Asked& asked) {
  const Text query(one_line(asked.query), Tone::strong);
  if (ruling.value.is_fault())
    return query + Text(" has no answer", Tone::bad) + ": the rules are at fault here.";
  if (ruling.value.is_unknown()) return query + Text(" is not known.", Tone::warning);
  std::string value = to_text(ruling.value, ruling.type, Style::for_people);
  const Node& body = *ruling.trace.steps.back().rule->body;
  const Role role = body.op == Op::call ? body.rule->role : Role::query;
  if (role == Role::modifiers && ruling.value.number().sign() > 0) value.insert(0, "+");
  if (role != Role::action) return query + " = " + Text(value, Tone::good);
  return query + " = " +
         (ruling.value.is_yes() ? Text("yes: allowed", Tone::good) : Text("no: forbidden", Tone::bad));
}

}  // namespace

Need need_named(const Graph& graph, const std::string& name) {
  if (const auto index = graph.find_input(name)) {
    const Input& input = graph.inputs[*index];
    return {choices_of(input.type), input.description, placeholder_of(input.type)};
  }
  const Rule* rule = graph.find(name);
  if (rule == nullptr || rule->is_function) return {.choices = "its dice", .is_dice = true};
  Need need{.choices = "its dice", .description = rule->origin.description, .is_dice = true};
  if (rule->role != Role::roll) return need;
  need.placeholder = "THROW";
  if (rule->written->value) need.choices = "a throw of " + one_line(syntax::to_text(*rule->written->value));
  if (rule->type.is(Shape::pool)) need.choices += ", with the dice in [square brackets]";
  return need;
}

Text command_text(const Asked& asked, const std::vector<Setting>& more, std::string_view flag) {
  std::vector<Setting> given;
  // A roll given as its total is needed again where its dice are read.
  for (const Setting& setting : asked.given) {
    const auto replaces = [&](const Setting& other) { return folded(other.name) == folded(setting.name); };
    if (std::none_of(more.begin(), more.end(), replaces)) given.push_back(setting);
  }
  given.insert(given.end(), more.begin(), more.end());
  Text line(command_line(asked.command, asked.paths, asked.query, given), Tone::code);
  if (!asked.situation_file.empty())
    line += Text(" --situation " + shell_quoted(asked.situation_file), Tone::code);
  if (asked.seed) line += Text(fmt::format(" --seed {}", *asked.seed), Tone::code);
  return "  " + line.then(Text(flag, Tone::code), " ");
}

std::vector<Setting> assumed_settings(const Game& game, const Assumed& assumed) {
  std::vector<Setting> settings;
  for (const auto& [index, value] : assumed) {
    const Input& input = game.graph().inputs[index];
    settings.push_back({input.name, to_text(value, input.type)});
  }
  return settings;
}

void write_assumed(Page& page, const Game& game, const Assumed& assumed) {
  write_assumed(page, game, assumed,
                [](const Setting& setting) { return Text::unbroken(setting.name + " = " + setting.text); });
}

void write_assumed(Page& page, const Game& game, const Assumed& assumed,
                   FunctionRef<Text(const Setting&)> say) {
  if (assumed.empty()) return;
  Provenance provenance(game);
  Text text;
  for (const auto& [index, value] : assumed) {
    const Input& input = game.graph().inputs[index];
    text.then(say(Setting{input.name, value_text(value, input.type)}), ", ");
    const Credit credit = provenance.of(*input.rule);
    if (input.is_option() || !credit.was.empty()) text.then(credit_text(credit, false), " ");
  }
  page.gap();
  page.hanging(Text("Assumed: ", Tone::strong), text);
}

void write_missing(Page& page, const Game& game, const Missing& missing, const Asked& asked) {
  if (!missing.not_given.empty()) write_not_given(page, game, missing.not_given, asked);
  if (!missing.needs.empty()) write_needs(page, game, missing.needs, asked);
}

void write_ruling(Page& page, const Game& game, const Ruling& ruling, const Asked& asked, bool everything) {
  const Explanation explanation = explain(game, ruling);
  page.line(answer_text(ruling, asked));
  if (ruling.value.is_unknown() && ruling.type.is(Shape::record)) {
    const Value& part = ruling.trace.steps.back().value;
    const auto is_known = [](const Value& field) { return field.is_known(); };
    if (part.has_items() && std::any_of(part.items().begin(), part.items().end(), is_known))
      page.hanging("  So far: ", to_text(part, ruling.type, Style::for_people));
  }
  write_reasons(page, explanation, everything);
  if (!everything && !explanation.main_is_whole) {
    page.paragraph(prose("Add `--why` to see all of the working.", Tone::faint), 2);
  } else if (everything && !explanation.is_complete) {
    page.paragraph({"The working is too long to show whole. Ask for a name in it to see more.", Tone::faint},
                   2);
  }
  write_assumed(page, game, ruling.assumed);
  if (asked.seed) {
    page.gap();
    page.paragraph(
        prose(fmt::format("To throw the same dice again, use `--seed {}`.", *asked.seed), Tone::faint));
  }
  if (ruling.value.is_unknown()) write_missing(page, game, ruling.value.missing(), asked);
  if (ruling.value.is_fault()) write_findings(page, {fault_of(game, ruling)}, asked.paths);
  if (!ruling.warnings.empty()) write_findings(page, ruling.warnings);
}

Json ruling_json(const Game& game, const Ruling& ruling, const Asked& asked) {
  const Value& value = ruling.value;
  Diagnostics findings = ruling.warnings;
  if (value.is_fault()) findings.insert(findings.begin(), fault_of(game, ruling));
  Json json = value.is_fault() ? refusal_json(findings) : Json::object();
  if (value.is_unknown()) {
    const Missing missing = value.missing();
    json.set("status", "unknown").set("needs", missing.needs).set("not_given", missing.not_given);
  } else if (value.is_known()) {
    json.set("status", "ok")
        .set("text", to_text(value, ruling.type))
        .set("value", plain_json(value, ruling.type));
    if (is_rounded_in_json(value)) json.set("value_is_rounded", true);
  }
  if (!value.is_fault() && !findings.empty()) json.set("findings", findings_json(findings));
  json.set("assumed", assumed_settings(game, ruling.assumed));
  // As text, since many readers of JSON would round a large one.
  if (asked.seed) json.set("seed", std::to_string(*asked.seed));
  return json.set("trace", explanation_json(explain(game, ruling)));
}

}  // namespace adjutant::report
