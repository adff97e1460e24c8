#include "engines/umpire/giving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/examples.hpp"
#include "engines/umpire/settings.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

bool is_record_of_inputs(const Graph& graph, std::string_view name) {
  const Node* inputs = graph.find_inputs(name);
  return inputs != nullptr && inputs->op == Op::record && !inputs->operands.empty();
}

}  // namespace

bool can_be_given(const Graph& graph, std::string_view name) {
  return graph.find_input(name) || graph.find(name) != nullptr || is_record_of_inputs(graph, name);
}

std::vector<Setting> settings_for_version(const Game& game, const Game& other,
                                          std::vector<Setting> settings) {
  std::erase_if(settings, [&](const Setting& setting) {
    return !can_be_given(game.graph(), setting.name) && can_be_given(other.graph(), setting.name);
  });
  return settings;
}

std::vector<Setting> field_by_field(const Game& game, const std::vector<Setting>& settings) {
  std::vector<Setting> fields;
  for (const Setting& setting : settings) {
    if (!is_record_of_inputs(game.graph(), setting.name)) {
      fields.push_back(setting);
      continue;
    }
    const Situation whole = read_situation(game, {setting}, Assumptions::unchecked);
    for (const auto& field : std::map<std::size_t, Value>(whole.inputs.begin(), whole.inputs.end())) {
      const Input& input = game.graph().inputs[field.first];
      fields.push_back({input.name, to_text(field.second, input.type)});
    }
  }
  return fields;
}

const syntax::Declaration* example_named(const Game& game, std::string_view name) {
  const std::string key = folded(composed(name));
  for (const syntax::Declaration* example : own_examples(game)) {
    if (example->name.answers_to(key)) return example;
  }
  return nullptr;
}

std::vector<Setting> settings_of_example(const Game& game, std::string_view name) {
  const syntax::Declaration* example = example_named(game, name);
  if (example == nullptr) {
    std::vector<std::string> names;
    for (const syntax::Declaration* other : own_examples(game)) names.push_back(other->name.text);
    const Hint guess = suggestion(name, names);
    refuse(Code::name, {}, fmt::format("These rules have no example `{}`.", name),
           guess.empty() && !names.empty() ? fmt::format("They have {}.", listed(names)) : guess);
  }
  const auto entry = std::find_if(game.rulebook().entries.begin(), game.rulebook().entries.end(),
                                  [&](const Entry& other) { return other.declaration.get() == example; });
  // In rules that have errors, some of its lines may be lost.
  if (entry->failure) refuse(*entry->failure);
  std::vector<Setting> settings;
  for (const syntax::Statement& line : example->statements) {
    if (line.verb == syntax::Statement::Verb::given)
      settings.push_back({to_text(line.target), game.rulebook().respelling.of(line.value->span)});
  }
  return field_by_field(game, settings);
}

}  // namespace adjutant
