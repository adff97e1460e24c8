#include "support/enumeration.hpp"

#include <range/v3/algorithm/any_of.hpp>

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

/// Goes through the tree of throws like an odometer whose wheels are found as it turns.
class EveryThrow final : public Thrower {
public:
  std::optional<std::size_t> pick(const Throw& die) override {
    if (next_ == wheels_.size()) wheels_.push_back({0, die.sides});
    return wheels_[next_++].face;
  }

  Number chance() const {
    Number chance(1);
    for (const Wheel& wheel : wheels_) chance = chance / Number(wheel.sides);
    return chance;
  }

  bool advance() {
    next_ = 0;
    while (!wheels_.empty() && ++wheels_.back().face == wheels_.back().sides) wheels_.pop_back();
    return !wheels_.empty();
  }

private:
  struct Wheel {
    std::size_t face;
    std::size_t sides;
  };
  std::vector<Wheel> wheels_;
  std::size_t next_ = 0;
};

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

std::vector<Situation> every_situation(const Graph& graph) {
  std::vector<Type> types;
  types.reserve(graph.inputs.size());
  for (const Input& input : graph.inputs) types.push_back(input.type);
  std::vector<Situation> situations;
  for (const auto& values : every_combination(types)) {
    Situation situation;
    for (std::size_t i = 0; i < values.size(); ++i) situation.inputs.emplace(i, values[i]);
    const auto is_broken = [&](const Rule* assumption) {
      return Evaluator(graph, situation).ask(*assumption).is_no();
    };
    if (!ranges::any_of(graph.assumptions, is_broken)) situations.push_back(std::move(situation));
  }
  return situations;
}

void for_each_throw(const Graph& graph, const Rule& rule, const std::vector<Value>& arguments,
                    const Situation& situation, ThrowWatcher watcher) {
  EveryThrow thrower;
  do {
    Trace trace;
    const Value value =
        Evaluator(graph, situation, {.thrower = &thrower, .trace = &trace}).ask(rule, arguments);
    watcher(value, thrower.chance(), trace);
  } while (thrower.advance());
}

}  // namespace adjutant::test
