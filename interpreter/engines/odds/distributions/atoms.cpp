#include "engines/odds/distributions/atoms.hpp"

#include <algorithm>

#include "base/source/hash.hpp"

namespace adjutant::odds {
namespace {

/// The causes of a value that is not known, in a form that compares.
std::string causes_of(const Value& value) {
  if (value.is_fault()) {
    const Diagnostic& finding = value.fault().finding;
    return (value.fault().blames_caller ? "!" : "") + finding.name + '\n' +
           std::to_string(finding.place.span.begin) + '\n' + finding.message;
  }
  Missing missing = value.missing();
  for (const std::string& name : missing.not_given) missing.needs.push_back('?' + name);
  std::sort(missing.needs.begin(), missing.needs.end());
  std::string causes = value.is_total() ? value.number().to_text() : "";
  for (const std::string& name : missing.needs) causes += '\n' + name;
  return causes;
}

std::uint64_t hash_of(const Value& value) {
  if (value.is_scalar()) return value.hash();
  if (!value.has_items()) return hash_text(causes_of(value));
  std::uint64_t hash = value.items().size();
  for (const Value& item : value.items()) hash = mix(hash, hash_of(item));
  return hash;
}

bool is_alike(const Value& a, const Value& b) {
  if (a.default_of() != b.default_of()) return false;
  if (a.has_items() && b.has_items()) {
    return std::equal(a.items().begin(), a.items().end(), b.items().begin(), b.items().end(), is_alike);
  }
  if (a.is_scalar() || b.is_scalar() || a.has_items() || b.has_items()) return a == b;
  return a == b || (a.is_fault() == b.is_fault() && causes_of(a) == causes_of(b));
}

}  // namespace

Atoms::Atoms() {
  entries_.push_back({Value::needing({})});
}

Atom Atoms::of(const Value& value) {
  const auto word = value.is_scalar() ? value.number().as_word() : std::nullopt;
  return word && is_small(*word) ? static_cast<Atom>(*word) : stop(value, 0);
}

Atom Atoms::list_of(std::span<const Atom> items) {
  std::vector<Value> values;
  values.reserve(items.size());
  for (const Atom item : items) values.push_back(value(item));
  return of(Value::of(std::move(values)));
}

Atom Atoms::stop(const Value& obstacle, std::uint32_t depth) {
  const std::uint64_t hash = mix(hash_of(obstacle), depth);
  for (auto [place, end] = by_hash_.equal_range(hash); place != end; ++place) {
    const Entry& known = entry(place->second);
    if (known.depth == depth && is_alike(known.value, obstacle)) return place->second;
  }
  const Atom atom = nothing - static_cast<Atom>(entries_.size());
  entries_.push_back({obstacle, depth});
  by_hash_.emplace(hash, atom);
  bytes_ += (obstacle.is_known() ? 100 : 600) + sizeof(Value) * obstacle.weight();
  return atom;
}

Atom Atoms::first_stop(Atom a, Atom b) {
  if (a == b || !is_stop(b)) return a;
  if (!is_stop(a)) return b;
  if (stop_depth(a) != stop_depth(b)) return stop_depth(a) < stop_depth(b) ? a : b;
  // Dice lie in no order, so neither fault is the first: the one that was met earlier stands for both.
  if (is_fault(a) && is_fault(b)) return std::max(a, b);
  Obstacle obstacle;
  obstacle.pass(value(a));
  obstacle.pass(value(b));
  return stop(obstacle.value(), stop_depth(a));
}

}  // namespace adjutant::odds
