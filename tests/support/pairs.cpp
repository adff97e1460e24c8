#include "support/pairs.hpp"

#include <optional>
#include <set>

#include "base/values/writing.hpp"
#include "support/generator.hpp"

namespace adjutant::test {
namespace {

/// The value of `type` that is written as `value` is.
std::optional<Value> counterpart(const Value& value, const Type& own, const Type& type) {
  const std::string text = before_renaming(to_text(value, own));
  for (const Value& other : every_value(type)) {
    if (before_renaming(to_text(other, type)) == text) return other;
  }
  return std::nullopt;
}

std::optional<std::size_t> old_input(const Graph& before, const std::string& name) {
  const auto same = before.find_input(name);
  return same ? same : before.find_input(before_renaming(name));
}

}  // namespace

const Rule* old_rule(const Graph& before, const std::string& name) {
  const Rule* same = before.find(name);
  return same != nullptr ? same : before.find(before_renaming(name));
}

std::vector<Pair> every_pair(const Graph& before, const Graph& after, Options options) {
  std::vector<Pair> pairs(1);
  for (std::size_t i = 0; i < after.inputs.size(); ++i) {
    const Input& input = after.inputs[i];
    if (input.is_option() && options == Options::own) continue;
    const auto old = old_input(before, input.name);
    std::vector<Pair> longer;
    if (input.usual() != nullptr || (old && before.inputs[*old].usual() != nullptr)) longer = pairs;
    for (const Value& value : every_value(input.type)) {
      const auto old_value = old ? counterpart(value, input.type, before.inputs[*old].type) : std::nullopt;
      if (old && !old_value) continue;
      for (const Pair& pair : pairs) {
        Pair& next = longer.emplace_back(pair);
        next.after.inputs.emplace(i, value);
        if (old) next.before.inputs.emplace(*old, *old_value);
      }
    }
    pairs = std::move(longer);
  }
  std::erase_if(pairs, [&](const Pair& pair) {
    return !is_allowed(before, pair.before) || !is_allowed(after, pair.after);
  });
  return pairs;
}

std::vector<Pair> with_every_throw(const std::vector<Pair>& pairs, const Graph& before, const Graph& after,
                                   const Rule& roll) {
  std::vector<Pair> thrown;
  for (const Pair& pair : pairs) {
    std::set<Value> throws;
    bool has_none = false;
    for_each_of_few_throws(after, roll, {}, pair.after, [&](const Value& value, const Number&, const Trace&) {
      if (value.is_known()) throws.insert(value);
      has_none = has_none || !value.is_known();
    });
    if (has_none) thrown.push_back(pair);
    for (const Value& value : throws) {
      Pair& next = thrown.emplace_back(pair);
      if (const Rule* old = old_rule(before, roll.name)) next.before.rules.emplace(old->id, value);
      next.after.rules.emplace(roll.id, value);
    }
  }
  return thrown;
}

std::vector<ArgumentPair> every_argument_pair(const Rule& before, const Rule& after) {
  std::vector<ArgumentPair> pairs;
  for (const std::vector<Value>& arguments : every_argument_list(after)) {
    ArgumentPair pair{{}, arguments};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (const auto old = counterpart(arguments[i], after.parameters[i].type, before.parameters[i].type))
        pair.before.push_back(*old);
    }
    if (pair.before.size() == arguments.size()) pairs.push_back(std::move(pair));
  }
  return pairs;
}

}  // namespace adjutant::test
