#include "analysis/compile/nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "analysis/graph/functions.hpp"
#include "base/source/hash.hpp"
#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

bool is_constant(const Node* node) {
  return node->op == Op::constant;
}

std::vector<Value> constants_of(const Nodes& nodes) {
  std::vector<Value> values;
  values.reserve(nodes.size());
  for (const Node* node : nodes) values.push_back(node->constant);
  return values;
}

bool is_assignable(const Type& from, const Type& to) {
  if (from.is(Shape::any)) return true;
  if (from.shape != to.shape || from.kind != to.kind || from.record != to.record) return false;
  if (from.has_items()) return is_assignable(*from.item, *to.item);
  return from.measure == to.measure && (from.is_whole || !to.is_whole);
}

/// Every value of `from` keeps to the limits of `to`.
bool is_within(const Type& from, const Type& to) {
  if (!to.is_limited() || from.is(Shape::any)) return true;
  if (to.has_items())
    return (!to.bound || (from.bound && *from.bound <= *to.bound)) && is_within(*from.item, *to.item);
  if (!from.range) return false;
  if (to.range->step) return *from.range == *to.range;
  return from.range->low && *from.range->low >= *to.range->low && *from.range->high <= *to.range->high;
}

std::string measure_hint(const Type& a, const Type& b) {
  if (!a.is(Shape::number) || !b.is(Shape::number) || a.measure == b.measure) return {};
  if (a.measure != Measure::none && b.measure != Measure::none)
    return "Measures never convert. Write both in the same one.";
  const std::string_view mark = suffix(a.measure != Measure::none ? a.measure : b.measure);
  return fmt::format(
      "Write a number with its measure, as in `12{0}`. Multiplying by `1{0}` gives a value the measure, "
      "and dividing by it takes it away.",
      mark);
}

std::string conversion_hint(const Type& found, const Type& wanted) {
  if (wanted.is_whole && found.is(Shape::number) && found.measure == Measure::none) {
    return "Say how to round it: `round_up(…)`, `round_down(…)` or `round(…)`.";
  }
  if (wanted.is(Shape::number) && found.is(Shape::yes_no))
    return "To count it, write `(if … then 1 else 0)`.";
  if (wanted.is(Shape::yes_no) && found.is(Shape::number)) return "Compare it with something, as in `… > 0`.";
  if (wanted.is(Shape::yes_no) && found.is(Shape::kind)) {
    return fmt::format("Compare in full, as in `… is {0}`, or `… in [{0}, …]` for several.",
                       quoted_if_needed(found.kind->members[0]));
  }
  if (wanted.is(Shape::pool) && found.is(Shape::number))
    return "A pool of one die is written `1d6`, or `dice(1, …)`.";
  return measure_hint(found, wanted);
}

}  // namespace

bool is_bare_zero(const Node& node) {
  return node.op == Op::constant && node.type.is_whole && node.constant.is_no();
}

std::optional<Type> common_type(const Type& a, const Type& b) {
  if (is_assignable(a, b)) return b.without_limits();
  if (is_assignable(b, a)) return a.without_limits();
  return std::nullopt;
}

void refuse_mixing(const Node& first, const Node& second, const Type& second_type) {
  refuse(Diagnostic(Code::type,
                    fmt::format("I cannot mix {} with {}.", in_words(first.type), in_words(second_type)))
             .at(second.span, "this is " + in_words(second_type))
             .also(first.span, "this is " + in_words(first.type))
             .with_hint(measure_hint(first.type, second_type)));
}

void NodeMaker::begin_part(std::string_view id) {
  part_ = hash_text(id);
  throws_in_part_ = 0;
}

void NodeMaker::note_read(const Rule& other) {
  if (read_.insert(&other).second) rule_.reads.push_back(&other);
  if (other.is_function) rule_.call_depth = std::max(rule_.call_depth, other.call_depth + 1);
}

const Node* NodeMaker::make(Node&& node) {
  node.throws = node.op == Op::die || node.op == Op::draw;
  node.is_random = false;
  node.height = node.depth = 1;
  node.odds_depth = 0;
  const auto inherit = [&](const Node& part, bool throws, bool recurses) {
    node.throws = node.throws || throws;
    node.is_random = node.is_random || part.is_random;
    if (recurses) node.height = std::max(node.height, part.height + 1);
    node.depth = std::max(node.depth, part.depth + 1);
    node.odds_depth = std::max(node.odds_depth, part.odds_depth);
  };
  node.free_slots = node.op == Op::local ? slot_bit(node.index) : 0;
  for_each_child(rule_, node, [&](const Node& part) {
    inherit(part, part.throws, true);
    node.free_slots |= part.free_slots;
  });
  if (node.op == Op::each && slot_bit(node.index) != slot_bit(SIZE_MAX))
    node.free_slots &= ~slot_bit(node.index);
  if (node.op == Op::call) inherit(*node.rule->body, node.rule->throws_when_called(), node.rule->is_function);
  node.is_random = node.is_random || node.throws;
  if (node.op == Op::chance || node.op == Op::mean) {
    node.throws = node.is_random = false;
    ++node.odds_depth;
  }
  const bool leads_to_throws =
      node.op == Op::call || node.op == Op::each || (node.op >= Op::die && node.op <= Op::procedure);
  if (node.throws && leads_to_throws && node.site == 0) {
    const std::uint64_t owner = hash_text(rule_.role == Role::query ? "" : folded(rule_.name));
    node.site = mix(mix(owner, part_), throws_in_part_++);
  }

  std::size_t type_depth = 0;
  for (const Type* type = &node.type; type->item; type = type->item.get()) ++type_depth;
  if (type_depth > limits::nesting) {
    refuse(Code::limit, node.span,
           fmt::format("Lists may lie at most {} deep in one another.", limits::nesting));
  }
  if (node.height > limits::call_height || rule_.call_depth > limits::call_depth) {
    refuse(Code::limit, node.span,
           fmt::format("Calls may go at most {} deep, through at most {} operators in all.",
                       limits::call_depth, limits::call_height));
  }
  return rule_.nodes.emplace_back(std::make_unique<const Node>(std::move(node))).get();
}

const Node* NodeMaker::constant(Value value, Type type, Span span) {
  return make({.op = Op::constant, .type = std::move(type), .span = span, .constant = std::move(value)});
}

const Node* NodeMaker::apply(Function function, Nodes operands, Type type, Span span) {
  Node node{.op = Op::apply,
            .function = function,
            .operands = std::move(operands),
            .type = std::move(type),
            .span = span};
  if (function <= Function::divide && ranges::all_of(node.operands, is_constant)) {
    Value result = adjutant::apply(rule_, node, constants_of(node.operands));
    if (result.is_scalar() && result.weight() == 1)
      return constant(std::move(result), std::move(node.type), span);
  }
  return make(std::move(node));
}

const Node* NodeMaker::gather(Nodes items, Type type, Span span) {
  if (ranges::all_of(items, is_constant))
    return constant(Value::of(constants_of(items)), std::move(type), span);
  const Op op = type.is(Shape::record) ? Op::record : Op::list;
  return make({.op = op, .operands = std::move(items), .type = std::move(type), .span = span});
}

const Node* NodeMaker::field(const Node* record, std::size_t index, Span span) {
  const Type& type = record->type.record->fields[index].type;
  if (is_constant(record)) return constant(record->constant.items()[index], type, span);
  return make({.op = Op::field,
               .index = static_cast<std::uint32_t>(index),
               .operands = {record},
               .type = type,
               .span = span});
}

const Node* NodeMaker::summed(const Node* node) {
  if (!node->type.is_pool_of_numbers()) return node;
  return apply(Function::sum, {node}, node->type.item->without_limits(), node->span);
}

const Node* NodeMaker::convert(const Node* node, const Type& wanted, std::string_view whose) {
  if (wanted.is(Shape::any)) return node;
  if (node->op == Op::not_given || (is_bare_zero(*node) && wanted.measure != Measure::none)) {
    Node retyped = *node;
    retyped.type = wanted.without_limits();
    if (node->type.is(Shape::any) || node->op != Op::not_given) return make(std::move(retyped));
  }
  if (wanted.is(Shape::number)) node = summed(node);
  if (wanted.has_items() && node->type.has_items() && wanted.shape != node->type.shape) {
    node = apply(wanted.is(Shape::pool) ? Function::as_pool : Function::as_list, {node},
                 Type::many(wanted.shape, *node->type.item), node->span);
  }
  if (is_assignable(node->type, wanted)) return node;
  const bool may_be_fraction =
      wanted.is_whole && node->type.is(Shape::number) && node->type.measure == Measure::none;
  refuse(Code::type, node->span,
         fmt::format("{} must be {}, but this {}.", whose, in_words(wanted),
                     may_be_fraction ? "can be a fraction" : "is " + in_words(node->type)),
         conversion_hint(node->type, wanted));
}

const Node* NodeMaker::convert_and_fit(const Node* node, const Type& wanted, std::string_view whose) {
  node = convert(node, wanted, whose);
  if (node->op == Op::not_given ||
      (is_constant(node) ? fits(node->constant, wanted) : is_within(node->type, wanted)))
    return node;
  return make(
      {.op = Op::fit, .operands = {node}, .type = wanted, .span = node->span, .label = std::string(whose)});
}

Type NodeMaker::unify(Nodes& nodes, const Type* hint) {
  if (ranges::any_of(nodes, [](const Node* node) { return node->type.is(Shape::number); })) {
    for (const Node*& node : nodes) node = summed(node);
  }
  const bool has_pool = ranges::any_of(nodes, [](const Node* node) { return node->type.is(Shape::pool); });
  Type type;
  const Node* first = nullptr;
  const auto include = [&](const Node* node) {
    const Type own =
        has_pool && node->type.is(Shape::list) ? Type::many(Shape::pool, *node->type.item) : node->type;
    const auto common = common_type(own, type);
    if (!common) refuse_mixing(*first, *node, node->type);
    if (type.is(Shape::any)) first = node;
    type = *common;
  };
  for (const Node* node : nodes) {
    if (!is_bare_zero(*node)) include(node);
  }
  if (type.is(Shape::any) && hint != nullptr && hint->measure != Measure::none) type = hint->without_limits();
  for (const Node* node : nodes) {
    if (is_bare_zero(*node) && !type.is(Shape::number)) include(node);
  }
  for (const Node*& node : nodes) node = convert(node, type, "This");
  return type;
}

}  // namespace adjutant
