#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "engines/eval/evaluator.hpp"

namespace adjutant::odds {

/// Tells situations apart only as far as one rule can. Two targets of the same toughness and save have one
/// profile, if that is all that the rule ever asks of a target.
class Profiles {
public:
  Profiles(const Graph& graph, const Rule& rule);

  /// Equal only for situations in which the rule comes to the same, with the same defaults.
  std::u32string of(const Situation& situation);
  /// How many values it remembers.
  std::size_t size() const { return size_; }

private:
  /// A largest expression that reads one input and nothing else.
  struct View {
    const Rule* rule;
    const Node* node;
  };
  struct Seen {
    std::vector<View> views;
    std::map<Value, char32_t> by_value;
    std::map<std::vector<Value>, char32_t> by_views;
  };

  void find_views(const Rule& rule);
  char32_t profile_of(Seen& seen, const Value& value, const Situation& situation);

  const Graph& graph_;
  /// By place in Graph::inputs.
  std::unordered_map<std::size_t, Seen> inputs_;
  /// Those of rolls and values, which are known whole.
  std::map<Value, char32_t> given_;
  char32_t size_ = 0;
};

}  // namespace adjutant::odds
