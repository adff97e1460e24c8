#pragma once

#include <string_view>
#include <unordered_set>

#include "analysis/graph/graph.hpp"

namespace adjutant {

using Nodes = std::vector<const Node*>;

/// Makes the nodes of one rule: it works out what each inherits from its operands, folds what is constant,
/// and holds values to types.
class NodeMaker {
public:
  explicit NodeMaker(Rule& rule) : rule_(rule) { begin_part({}); }

  Rule& rule() { return rule_; }
  /// Names the clause, cell or line that the next throws belong to.
  void begin_part(std::string_view id);
  void note_read(const Rule& other);

  const Node* make(Node&& node);
  const Node* constant(Value value, Type type, Span span);
  const Node* apply(Function function, Nodes operands, Type type, Span span);
  /// A list or a record.
  const Node* gather(Nodes items, Type type, Span span);
  const Node* field(const Node* record, std::size_t index, Span span);

  /// A pool of numbers becomes its sum; anything else stays.
  const Node* summed(const Node* node);
  /// `whose` starts a sentence about what is wanted: "`reach`", "The condition". It ignores ranges.
  const Node* convert(const Node* node, const Type& wanted, std::string_view whose);
  /// Likewise, and holds the value to the type's ranges and bounds.
  const Node* convert_and_fit(const Node* node, const Type& wanted, std::string_view whose);
  /// Converts all to the one type that serves them, and returns it. `hint` settles a bare `0` or a `?`.
  Type unify(Nodes& nodes, const Type* hint = nullptr);

private:
  Rule& rule_;
  std::unordered_set<const Rule*> read_;
  std::uint64_t part_ = 0;
  std::uint64_t throws_in_part_ = 0;
};

/// It fits any measure.
bool is_bare_zero(const Node& node);
/// The one type that serves both, without ranges, if there is one.
std::optional<Type> common_type(const Type& a, const Type& b);
/// The error for two values that cannot be added, compared or put side by side.
[[noreturn]] void refuse_mixing(const Node& first, const Node& second, const Type& second_type);

}  // namespace adjutant
