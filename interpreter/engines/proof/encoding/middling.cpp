#include "engines/proof/encoding/middling.hpp"

namespace adjutant::proof {
namespace {

/// How far it lies from the one end of its range, or from 0.
constexpr int a_handful = 6;

Number middle_of(const Range& range) {
  const Number wanted = range.low && range.high ? (*range.low + *range.high) / 2
                        : range.high            ? std::min(*range.high, Number(a_handful))
                                                : std::max(range.low.value_or(0), Number(0)) + a_handful;
  if (!range.step) return range.contains(wanted.rounded_down()) ? wanted.rounded_down() : wanted;
  const Number origin = range.low.value_or(0);
  return origin + ((wanted - origin) / *range.step).rounded_down() * *range.step;
}

}  // namespace

Value middling(const Type& type) {
  if (type.is(Shape::number)) return middle_of(type.range ? *type.range : Range());
  if (type.is_scalar()) return Number(type.is_ordered() ? (type.kind->members.size() - 1) / 2 : 0);
  if (!type.is(Shape::record)) return Value::not_given({});
  std::vector<Value> fields;
  fields.reserve(type.record->fields.size());
  for (const Field& field : type.record->fields) fields.push_back(middling(field.type));
  return Value::of(std::move(fields));
}

}  // namespace adjutant::proof
