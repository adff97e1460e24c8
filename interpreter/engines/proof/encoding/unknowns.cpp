#include "engines/proof/encoding/unknowns.hpp"

#include <algorithm>

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

constexpr std::int64_t unbounded_runs = 5;
constexpr std::int64_t unbounded_items = 64;

Term any_scalar(Terms& terms, const Type& type, std::uint64_t key, MakeVariable make,
                std::optional<Number> usual) {
  const Interval run = KeySet::of(type).intervals().front();
  if (!type.range || !type.range->step) {
    const Bounds all{std::nullopt, std::nullopt, type.is_discrete() ? 1 : 0};
    return make(key, both(all, {run.low, run.high}), usual);
  }
  const Number& step = *type.range->step;
  const Number origin = run.low.value_or(0);
  Bounds steps;
  if (run.low) steps.low = 0;
  if (run.high) steps.high = ((*run.high - origin) / step).rounded_down();
  if (usual) usual = (*usual - origin) / step;
  return terms.sum({{make(key, steps, usual), step}}, origin);
}

Symbolic any_items(Terms& terms, const Type& type, std::uint64_t key, MakeVariable make) {
  const std::int64_t runs = type.bound ? *type.bound : unbounded_runs;
  if (runs > most::separate_items) throw TooLarge();
  const Term size = make(key, {Number(0), Number(type.bound ? runs : unbounded_items)}, std::nullopt);
  std::vector<Part> parts;
  for (std::int64_t i = 0; i < runs; ++i) {
    const Term count = i + 1 < runs || type.bound ? terms.among(size, from(i, false))
                                                  : terms.greatest(zero, terms.plus(size, -i));
    parts.push_back({any_value(terms, *type.item, mix(key, static_cast<std::uint64_t>(i)), make), count});
  }
  return items_of(std::move(parts), size);
}

bool have_one_shape(const Type& a, const Type& b) {
  return a.shape == b.shape && a.measure == b.measure;
}

}  // namespace

Symbolic any_value(Terms& terms, const Type& type, std::uint64_t key, MakeVariable make, const Value* usual) {
  key = mix(mix(key, static_cast<std::uint64_t>(type.shape)), static_cast<std::uint64_t>(type.measure));
  if (type.is(Shape::any)) return lacking({.unknown = yes});
  if (type.has_items()) return any_items(terms, type, key, make);
  if (type.is_scalar()) {
    const bool has_usual = usual != nullptr && usual->is_scalar();
    return scalar(
        any_scalar(terms, type, key, make, has_usual ? std::optional(usual->number()) : std::nullopt));
  }
  std::vector<Symbolic> fields;
  for (const Field& field : type.record->fields) {
    const Value* own = usual != nullptr && usual->has_items() ? &usual->items()[fields.size()] : nullptr;
    fields.push_back(any_value(terms, field.type, mix(key, hash_text(field.name)), make, own));
  }
  return record_of(fields);
}

Symbolic any_value(Terms& terms, const Type& type, std::uint64_t key, const Value* usual) {
  const auto make = [&](std::uint64_t name, const Bounds& bounds, const std::optional<Number>& number) {
    return terms.variable(name, bounds, number);
  };
  return any_value(terms, type, key, make, usual);
}

bool are_comparable(const Type& a, const Type& b) {
  if (a.is(Shape::any) || b.is(Shape::any)) return true;
  if (a.has_items() && b.has_items()) return are_comparable(*a.item, *b.item);
  if (!have_one_shape(a, b)) return false;
  if (!a.is(Shape::record)) return true;
  const std::vector<Field>& fields = a.record->fields;
  return fields.size() == b.record->fields.size() &&
         std::all_of(fields.begin(), fields.end(), [&](const Field& field) {
           const auto place = b.record->find(field.name);
           return place && are_comparable(field.type, b.record->fields[*place].type);
         });
}

Symbolic Conversion::convert(const Symbolic& symbol, const Type& from, const Type& to, std::uint64_t key,
                             Term is_there) {
  if (from.is(Shape::any) || to.is(Shape::any)) return symbol;
  if (!have_one_shape(from, to) && !(from.has_items() && to.has_items())) return any_value(terms_, to, key);
  is_there = terms_.both(is_there, is_known(terms_, symbol.status));
  Symbolic result = symbol;
  if (to.is(Shape::kind)) result.value = member(symbol.value, *from.kind, *to.kind, is_there);
  if (to.is(Shape::record)) {
    std::vector<Symbolic> fields;
    for (const Field& field : to.record->fields) {
      const std::uint64_t inner = mix(key, hash_text(field.name));
      const auto place = from.record->find(field.name);
      fields.push_back(
          place ? convert(symbol.field(*place), from.record->fields[*place].type, field.type, inner, is_there)
                : any_value(terms_, field.type, inner));
    }
    result.held = record_of(fields).held;
  }
  if (to.has_items()) {
    const bool sorts = from.is(Shape::pool) && to.is(Shape::list);
    std::vector<Part> parts = (sorts ? ascending(terms_, symbol, *from.item) : symbol).parts();
    for (Part& part : parts) {
      key = mix(key, 1);
      part.item = convert(part.item, *from.item, *to.item, key,
                          terms_.both(is_there, terms_.is_positive(part.count)));
    }
    result.held = items_of(std::move(parts), symbol.value).held;
  }
  if (!minds_limits_) return result;
  if (to.is_whole) {
    result.value = terms_.floor(symbol.value);
    require(is_there, terms_.equal(result.value, symbol.value));
  }
  if (to.range) require(is_there, is_within(terms_, result.value, *to.range));
  if (to.bound) require(is_there, terms_.among(result.value, up_to(*to.bound)));
  return result;
}

Term Conversion::member(Term place, const Kind& from, const Kind& to, Term is_there) {
  if (&from == &to || from.members == to.members) return place;
  std::vector<Number> places;
  const KeySet lost = places_where(from.members.size(), [&](std::size_t i) {
    const auto found = to.find(from.members[i]);
    places.emplace_back(found.value_or(std::min(i, to.members.size() - 1)));
    return !found;
  });
  require(is_there, terms_.negation(terms_.among(place, lost)));
  return terms_.lookup(place, std::move(places));
}

}  // namespace adjutant::proof
