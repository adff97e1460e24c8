#include "support/enumeration.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>

#include "base/values/writing.hpp"
#include "support/generator.hpp"

namespace adjutant::test {
namespace {

std::vector<std::vector<Value>> every_combination(const std::vector<Type>& types) {
  std::vector<std::vector<Value>> rows{{}};
  for (const Type& type : types) {
    std::vector<std::vector<Value>> longer;
    for (const Value& value : every_value(type)) {
      for (const auto& row : rows) longer.emplace_back(row).push_back(value);
    }
    rows = std::move(longer);
  }
  return rows;
}

std::vector<Type> types_of(const std::vector<Field>& fields) {
  std::vector<Type> types;
  types.reserve(fields.size());
  for (const Field& field : fields) types.push_back(field.type);
  return types;
}

}  // namespace

std::vector<Value> every_value(const Type& type) {
  std::vector<Value> values;
  if (type.is(Shape::record)) {
    for (auto& fields : every_combination(types_of(type.record->fields)))
      values.push_back(Value::of(std::move(fields)));
  } else if (type.is(Shape::list)) {
    for (std::size_t size = 0; size <= type.bound.value(); ++size) {
      for (auto& items : every_combination(std::vector(size, *type.item)))
        values.push_back(Value::of(std::move(items)));
    }
  } else if (type.is(Shape::number)) {
    const Range& range = *type.range;
    for (Number at = range.low.value(); at <= range.high.value(); at = at + range.step.value_or(Number(1)))
      values.emplace_back(at);
  } else {
    const std::size_t count = type.is(Shape::kind) ? type.kind->members.size() : 2;
    for (std::size_t i = 0; i < count; ++i) values.emplace_back(Number(i));
  }
  return values;
}

std::vector<std::vector<Value>> every_argument_list(const Rule& rule) {
  return every_combination(types_of(rule.parameters));
}

std::vector<const Rule*> declared_rules(const Graph& graph) {
  std::vector<const Rule*> rules;
  for (const auto& rule : graph.rules) {
    if (!rule->in_library && graph.find(rule->name) == rule.get()) rules.push_back(rule.get());
  }
  return rules;
}

bool is_allowed(const Graph& graph, const Situation& situation) {
  return !ranges::any_of(graph.assumptions, [&](const Rule* assumption) {
    return ExactEvaluator(graph, situation).ask(*assumption).is_no();
  });
}

std::vector<Situation> every_situation(const Graph& graph, Defaults defaults) {
  std::vector<Situation> situations(1);
  for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
    std::vector<Situation> longer;
    if (defaults == Defaults::left_out_too && graph.inputs[i].usual() != nullptr) longer = situations;
    for (const Value& value : every_value(graph.inputs[i].type)) {
      for (const Situation& situation : situations) longer.emplace_back(situation).inputs.emplace(i, value);
    }
    situations = std::move(longer);
  }
  std::erase_if(situations, [&](const Situation& situation) { return !is_allowed(graph, situation); });
  return situations;
}

std::string situation_text(const Graph& graph, const Situation& situation) {
  std::string text;
  for (const auto& given : situation.inputs) {
    const Input& input = graph.inputs[given.first];
    text += fmt::format(" '{}={}'", input.name, to_text(given.second, input.type));
  }
  for (const auto& given : situation.rules) {
    const Rule& rule = *graph.rules[given.first];
    text += fmt::format(" '{}={}'", rule.name, to_text(given.second, rule.type));
  }
  return text;
}

void for_each_throw(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                    const Situation& situation, ThrowWatcher watcher) {
  EveryThrow thrower;
  do {
    Trace trace;
    const Value value =
        ExactEvaluator(graph, situation, {.thrower = &thrower, .trace = &trace}).ask(rule, arguments);
    watcher(value, thrower.chance(), trace);
  } while (thrower.advance());
}

void for_each_of_few_throws(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                            const Situation& situation, ThrowWatcher watcher) {
  constexpr int most_throws = 200;
  int throws = 0;
  for_each_throw(graph, rule, arguments, situation,
                 [&](const Value& value, const Number& chance, const Trace& trace) {
                   if (++throws > most_throws) throw BeyondEnumeration();
                   watcher(value, chance, trace);
                 });
}

Answers answers_of(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                   const Situation& situation, Pools pools) {
  const auto text_of = [&](const Value& value) {
    if (pools == Pools::listed || !rule.type.is_pool_of_numbers() || !value.has_items())
      return to_text(value, rule.type);
    Number total;
    for (const Value& die : value.items()) total = total + die.number();
    return to_text(total, *rule.type.item);
  };
  Answers answers;
  for_each_of_few_throws(
      graph, rule, arguments, situation, [&](const Value& value, const Number& chance, const Trace&) {
        Number& total = answers[value.is_known()   ? before_renaming(text_of(value))
                                : value.is_fault() ? fmt::format("!{}", to_text(value.fault().finding.code))
                                                   : "!unknown"];
        total = total + chance;
      });
  return answers;
}

Answers as_odds_show(Answers answers) {
  for (auto& answer : answers) {
    if (answer.first.starts_with('!')) answer.second = 0;
  }
  return answers;
}

std::string answers_text(const Answers& answers) {
  std::string text;
  for (const auto& answer : answers) text += fmt::format("{}: {}; ", answer.first, answer.second.to_text());
  return text;
}

}  // namespace adjutant::test
