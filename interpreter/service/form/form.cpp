#include "service/form/form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/odds/odds.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant::web {
namespace {

constexpr std::uint32_t most_faces_shown = 12;

/// What each die of a roll can show, if they are all alike and small.
std::vector<std::string> faces_of(const Rule& roll) {
  if (roll.type.item->is(Shape::kind)) return roll.type.item->kind->members;
  std::set<std::uint32_t> sorts;
  for_each_node(roll, [&](const Node& node) {
    if (node.op == Op::die) sorts.insert(node.operands.empty() ? node.index : UINT32_MAX);
  });
  std::vector<std::string> faces;
  if (sorts.size() != 1 || *sorts.begin() > most_faces_shown) return faces;
  for (std::uint32_t face = 1; face <= *sorts.begin(); ++face) faces.push_back(std::to_string(face));
  return faces;
}

/// A single die has a range, though its type does not say so.
Type type_entered(const Rule& rule) {
  Type type = rule.type;
  const Node& body = *rule.body;
  if (body.op == Op::die && body.operands.empty())
    type.range = std::make_shared<const Range>(Range{Number(1), Number(body.index), Number(1)});
  return type;
}

/// Players part their dice with spaces.
std::string as_listed(std::string_view typed, const Rule& roll) {
  // Percentage dice show a hundred so.
  bool has_hundred = false;
  for_each_node(roll, [&](const Node& node) { has_hundred |= node.op == Op::die && node.index == 100; });
  if (typed == "00" && has_hundred) return "100";
  if (typed.find_first_not_of("0123456789 ") != std::string_view::npos) return std::string(typed);
  std::vector<std::string_view> dice = split(typed, ' ');
  std::erase(dice, "");
  return fmt::format("{}", fmt::join(dice, ", "));
}

}  // namespace

Form::Form(const Game& game, const Enquiry& enquiry)
    : game_(game), enquiry_(enquiry), reader_(game, enquiry.given, controls) {
  const Rule* named = game.graph().find(enquiry.question);
  const bool is_call = named != nullptr && named->is_function;
  if (!is_call) query = game.query(enquiry.question);
  const Rule& asked = is_call ? *named : *query.rule;
  const Bearing bearing = bearing_on(asked);
  if (is_call) query = game.query(call_of(asked, bearing));
  add_inputs(bearing);
  for (const Rule* rule : rules_beneath(asked)) {
    const bool is_named = game.graph().find(rule->name) == rule;
    const bool is_wanted =
        rule->role == Role::roll ? bearing.names.contains(rule) : enquiry.given.contains(rule->name);
    if (is_named && is_wanted && can_be_given(*rule)) add_rule(*rule);
  }
  settle();
}

std::string Form::call_of(const Rule& function, const Bearing& bearing) {
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Field& parameter = function.parameters[i];
    const Control whole{
        .key = function.name + "." + parameter.name, .label = parameter.name, .type = parameter.type};
    const auto read = bearing.slots.find(i);
    const Value value = reader_.read(whole, read != bearing.slots.end() ? read->second : Parts());
    arguments.push_back(to_text(value, parameter.type, Style::in_expression));
  }
  return fmt::format("{}({})", function.name, fmt::join(arguments, ", "));
}

void Form::add_inputs(const Bearing& bearing) {
  for (const auto& read : bearing.inputs) {
    const Input& input = game_.graph().inputs[read.first];
    if (!inputs_added_.insert(read.first).second || (input.is_option() && enquiry_.usual_options)) continue;
    const std::size_t dot = input.name.rfind('.');
    Control whole{.key = input.name,
                  .group = dot == std::string::npos ? "" : input.name.substr(0, dot),
                  .label = input.name.substr(dot + 1),
                  .description = input.description,
                  .section = input.is_option() ? Control::Section::options : Control::Section::facts,
                  .type = input.type};
    if (input.usual() != nullptr) {
      Frame frame(*input.rule);
      whole.usual = ExactEvaluator(game_.graph(), situation).evaluate(*input.usual(), frame);
    }
    const Value value = reader_.read(whole, read.second);
    if (!has_entry_in(enquiry_.given, input.name)) continue;
    settings.push_back({input.name, to_text(value, input.type)});
    // A later input's default may read this one.
    situation.inputs[read.first] = value;
  }
}

void Form::add_rule(const Rule& rule) {
  const bool is_roll = rule.role == Role::roll;
  Control control{.key = rule.name,
                  .label = rule.name,
                  .description = rule.origin.description,
                  .section = is_roll ? Control::Section::dice : Control::Section::by_hand,
                  .type = type_entered(rule)};
  if (is_roll && rule.type.is(Shape::pool)) control.faces = faces_of(rule);
  if (const auto entry = enquiry_.given.find(rule.name); entry != enquiry_.given.end())
    settings.push_back({rule.name, as_listed(entry->second, rule)});
  controls.push_back(std::move(control));
}

// Each refusal either makes one more value unknown, or brings in the inputs of a broken assumption, without
// which the player could not mend it.
void Form::settle() {
  while (true) {
    try {
      situation = read_situation(game_, settings);
      break;
    } catch (const Refusal& refusal) {
      const Diagnostic& error = refusal.diagnostics.front();
      if (blame_control(error)) continue;
      const std::size_t inputs_before = inputs_added_.size();
      for (const Rule* assumption : game_.graph().assumptions) {
        if (assumption->name == error.name) add_inputs(bearing_on(*assumption));
      }
      if (inputs_added_.size() > inputs_before) continue;
      refused = refusal.diagnostics;
      return;
    }
  }
  for (const auto& given : situation.rules)
    control_named(game_.graph().rules[given.first]->name)->value = given.second;
}

bool Form::blame_control(const Diagnostic& error) {
  Control* control = control_named(error.name);
  for (Setting& setting : settings) {
    if (control == nullptr || setting.name != error.name || setting.text == "?") continue;
    control->error = error.message + (error.hint.empty() ? "" : " " + error.hint);
    setting.text = "?";
    return true;
  }
  return false;
}

Control* Form::control_named(const std::string& key) {
  const auto found = std::find_if(controls.begin(), controls.end(),
                                  [&](const Control& control) { return control.key == key; });
  return found != controls.end() ? &*found : nullptr;
}

void Form::note(const Ruling& ruling) {
  for (const Step& step : ruling.trace.steps) {
    const bool is_own_roll =
        step.rule->role == Role::roll && game_.graph().find(step.rule->name) == step.rule;
    if (!is_own_roll || step.is_given || !step.value.is_known() || !step.rule->body->is_random) continue;
    if (Control* roll = control_named(step.rule->name))
      roll->thrown = control_text(step.value, step.rule->type);
  }
  if (!ruling.value.is_unknown()) return;

  const Missing missing = ruling.value.missing();
  note_needs(missing.needs);
  const auto is_own = [&](const std::string& name) { return game_.graph().find(name) == nullptr; };
  if (std::none_of(missing.not_given.begin(), missing.not_given.end(), is_own)) return;
  // The `?` is one of this form's own, in an argument or in an item of a list.
  for (Control& control : controls) {
    const bool is_empty = !control.value.value_or(control.usual.value_or(Value::needing(""))).is_known();
    control.is_needed |=
        is_empty && control.section == Control::Section::facts && !game_.graph().find_input(control.key);
  }
}

void Form::note_needs(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    for (const std::string& key : {name, name + ".count"}) {
      if (Control* control = control_named(key)) control->is_needed = true;
    }
  }
}

}  // namespace adjutant::web
