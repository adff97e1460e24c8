#include "engines/fast/wires.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>

#include "base/source/hash.hpp"

namespace adjutant::fast {
namespace {

constexpr std::size_t most_translation_work = 1'000'000;
/// An addend joins one of the latest clusters, or none, so that a long sum takes linear time.
constexpr std::size_t open_clusters = 16;

std::vector<Wire> united(const std::vector<Wire>& a, const std::vector<Wire>& b) {
  std::vector<Wire> all;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(all));
  return all;
}

std::int64_t checked(std::int64_t bound) {
  if (bound > largest_wire || bound < -largest_wire) throw TooLarge{};
  return bound;
}

std::int64_t checked_product(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) throw TooLarge{};
  return checked(product);
}

bool fits_entry(std::int64_t number) {
  return number >= INT32_MIN && number <= INT32_MAX;
}

}  // namespace

Wires::Wires() {
  for (const std::int64_t value : {0, 1, 2}) constant(value);
}

void Wires::spend(std::size_t work) {
  spent_ += work;
  if (spent_ > most_translation_work) throw TooLarge{};
}

std::optional<std::int64_t> Wires::value_of(Wire wire) const {
  const Definition& definition = (*this)[wire];
  return definition.low == definition.high ? std::optional(definition.low) : std::nullopt;
}

std::int64_t Wires::magnitude(Wire wire) const {
  return std::max(-(*this)[wire].low, (*this)[wire].high);
}

std::uint64_t Wires::combinations(std::span<const Wire> wires) const {
  std::uint64_t product = 1;
  for (const Wire wire : wires) {
    const auto values = static_cast<std::uint64_t>((*this)[wire].high - (*this)[wire].low) + 1;
    product = std::min(product * std::min(values, largest_table + 1), largest_table + 1);
  }
  return product;
}

std::vector<Wire> Wires::keys_or_self(Wire wire) const {
  if (value_of(wire)) return {};
  return (*this)[wire].keys.empty() ? std::vector{wire} : (*this)[wire].keys;
}

// Starts from the keys of every operand, and while that is too many, has the operand that saves most
// stand as a key itself.
std::vector<Wire> Wires::keys_for(const std::vector<Wire>& operands) const {
  constexpr std::size_t most_rounds = 4;
  std::vector<std::vector<Wire>> parts(operands.size());
  std::transform(operands.begin(), operands.end(), parts.begin(),
                 [&](Wire one) { return keys_or_self(one); });
  for (std::size_t round = 0; round < most_rounds; ++round) {
    std::vector<Wire> keys;
    for (const auto& part : parts) {
      if (combinations(keys) <= largest_table) keys = united(keys, part);
    }
    if (combinations(keys) <= largest_table) return keys;
    const auto saving = [&](std::size_t i) {
      return combinations(parts[i]) * largest_table / combinations({&operands[i], 1});
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < parts.size(); ++i) best = saving(i) > saving(best) ? i : best;
    if (saving(best) <= largest_table) break;
    parts[best] = {operands[best]};
  }
  return {};
}

Wire Wires::intern(Definition definition) {
  spend(1 + definition.operands.size());
  if (definition.low == definition.high && definition.operation != Operation::constant)
    return constant(definition.low);
  auto hash = static_cast<std::uint64_t>(definition.operation);
  for (const Wire operand : definition.operands) hash = mix(hash, static_cast<std::uint64_t>(operand));
  for (const std::int64_t number : definition.numbers) hash = mix(hash, static_cast<std::uint64_t>(number));
  for (auto [same, end] = by_hash_.equal_range(hash); same != end; ++same) {
    const Definition& other = (*this)[same->second];
    if (other.operation == definition.operation && other.operands == definition.operands &&
        other.numbers == definition.numbers)
      return same->second;
  }
  definition.keys = keys_for(definition.operands);
  const auto wire = static_cast<Wire>(definitions_.size());
  definitions_.push_back(std::move(definition));
  by_hash_.emplace(hash, wire);
  return wire;
}

Wire Wires::constant(std::int64_t value) {
  return intern({.numbers = {checked(value)}, .low = value, .high = value});
}

Wire Wires::input(std::size_t slot, bool is_denominator, std::int64_t low, std::int64_t high) {
  return intern({.operation = Operation::input,
                 .numbers = {static_cast<std::int64_t>(slot), is_denominator ? 1 : 0},
                 .low = checked(low),
                 .high = checked(high)});
}

Wire Wires::binary(Operation operation, Wire a, Wire b, std::int64_t low, std::int64_t high) {
  if (value_of(a) && value_of(b)) return constant(compute(operation, *value_of(a), *value_of(b), 0));
  if (operation != Operation::divide && operation != Operation::less && b < a) std::swap(a, b);
  return intern({.operation = operation, .operands = {a, b}, .low = low, .high = high});
}

Wire Wires::sum(std::vector<Addend> addends, std::int64_t offset) {
  std::map<Wire, std::int64_t> weights;
  for (Addend& addend : addends) {
    const Definition& inner = (*this)[addend.wire];
    if (inner.operation == Operation::sum && inner.operands.size() == 1 &&
        magnitude(addend.wire) <= INT32_MAX && magnitude(inner.operands[0]) <= INT16_MAX &&
        std::abs(addend.weight) <= INT8_MAX) {
      offset = checked(offset + addend.weight * inner.numbers[1]);
      addend = {inner.operands[0], addend.weight * inner.numbers[0]};
    }
    if (const auto value = value_of(addend.wire)) {
      offset = checked(offset + checked_product(*value, addend.weight));
    } else {
      weights[addend.wire] = checked(weights[addend.wire] + addend.weight);
    }
  }
  addends.clear();
  for (const auto& weight : weights) {
    if (weight.second != 0) addends.push_back({weight.first, weight.second});
  }
  return plain_sum(addends.size() > 2 ? clustered(addends) : addends, offset);
}

Wire Wires::plain_sum(const std::vector<Addend>& addends, std::int64_t offset) {
  if (addends.size() == 1 && addends[0].weight == 1 && offset == 0) return addends[0].wire;
  Definition sum{.operation = Operation::sum, .low = offset, .high = offset};
  for (const Addend& addend : addends) {
    const std::int64_t a = checked_product((*this)[addend.wire].low, addend.weight);
    const std::int64_t b = checked_product((*this)[addend.wire].high, addend.weight);
    sum.low = checked(sum.low + std::min(a, b));
    sum.high = checked(sum.high + std::max(a, b));
    sum.operands.push_back(addend.wire);
    sum.numbers.push_back(addend.weight);
  }
  sum.numbers.push_back(offset);
  return intern(std::move(sum));
}

// A long sum, such as a list of modifiers, reads too much for one table. Addends that read the same few
// things are summed apart, so that each part can be one.
std::vector<Addend> Wires::clustered(const std::vector<Addend>& addends) {
  struct Cluster {
    std::vector<Wire> keys;
    std::vector<Addend> addends;
  };
  std::vector<Addend> by_size = addends;
  std::stable_sort(by_size.begin(), by_size.end(), [&](const Addend& a, const Addend& b) {
    return combinations(keys_or_self(a.wire)) > combinations(keys_or_self(b.wire));
  });
  std::vector<Cluster> clusters;
  for (const Addend& addend : by_size) {
    const std::vector<Wire> keys = keys_or_self(addend.wire);
    Cluster* best = nullptr;
    for (std::size_t i = clusters.size() - std::min(clusters.size(), open_clusters); i < clusters.size();
         ++i) {
      const auto new_keys = [&](const Cluster& one) {
        return united(one.keys, keys).size() - one.keys.size();
      };
      if (combinations(united(clusters[i].keys, keys)) > largest_table) continue;
      if (best == nullptr || new_keys(clusters[i]) < new_keys(*best)) best = &clusters[i];
    }
    if (best == nullptr) best = &clusters.emplace_back();
    best->keys = united(best->keys, keys);
    best->addends.push_back(addend);
  }
  if (clusters.size() == 1) return addends;
  std::vector<Addend> parts;
  parts.reserve(clusters.size());
  for (const Cluster& cluster : clusters)
    parts.push_back(cluster.addends.size() == 1 ? cluster.addends[0] : Addend{plain_sum(cluster.addends, 0)});
  return parts;
}

Wire Wires::multiply(Wire a, Wire b) {
  if (const auto factor = value_of(a)) return sum({{b, *factor}});
  if (const auto factor = value_of(b)) return sum({{a, *factor}});
  const Definition& x = (*this)[a];
  const Definition& y = (*this)[b];
  const auto bounds = std::minmax({checked_product(x.low, y.low), checked_product(x.low, y.high),
                                   checked_product(x.high, y.low), checked_product(x.high, y.high)});
  return binary(Operation::multiply, a, b, bounds.first, bounds.second);
}

Wire Wires::divide(Wire a, Wire b) {
  if (b == Wire::one) return a;
  const Definition& x = (*this)[a];
  const Definition& y = (*this)[b];
  if (y.low < 1) throw TooLarge{};
  const auto quotient = [](std::int64_t p, std::int64_t q) { return compute(Operation::divide, p, q, 0); };
  const auto bounds = std::minmax(
      {quotient(x.low, y.low), quotient(x.low, y.high), quotient(x.high, y.low), quotient(x.high, y.high)});
  return binary(Operation::divide, a, b, bounds.first, bounds.second);
}

Wire Wires::least(Wire a, Wire b) {
  const Definition& x = (*this)[a];
  const Definition& y = (*this)[b];
  if (a == b || x.high <= y.low) return a;
  if (y.high <= x.low) return b;
  return binary(Operation::least, a, b, std::min(x.low, y.low), std::min(x.high, y.high));
}

Wire Wires::greatest(Wire a, Wire b) {
  const Definition& x = (*this)[a];
  const Definition& y = (*this)[b];
  if (a == b || x.low >= y.high) return a;
  if (y.low >= x.high) return b;
  return binary(Operation::greatest, a, b, std::max(x.low, y.low), std::max(x.high, y.high));
}

Wire Wires::clamp(Wire x, std::int64_t low, std::int64_t high) {
  const Wire raised = greatest(x, constant(low));
  return least(raised, constant(high));
}

Wire Wires::less(Wire a, Wire b) {
  if (a == b || (*this)[a].low >= (*this)[b].high) return Wire::zero;
  return (*this)[a].high < (*this)[b].low ? Wire::one : binary(Operation::less, a, b, 0, 1);
}

Wire Wires::equal(Wire a, Wire b) {
  if (a == b) return Wire::one;
  if ((*this)[a].high < (*this)[b].low || (*this)[b].high < (*this)[a].low) return Wire::zero;
  return binary(Operation::equal, a, b, 0, 1);
}

Wire Wires::both(Wire a, Wire b) {
  if (b == Wire::two && (*this)[a].high <= 1) return Wire::zero;
  if (a == b || (b == Wire::one && (*this)[a].high <= 1)) return a;
  if (a == Wire::one && (*this)[b].high <= 1) return b;
  return binary(Operation::both, a, b, 0, std::min((*this)[a].high, (*this)[b].high));
}

Wire Wires::either(Wire a, Wire b) {
  if (a == b || b == Wire::zero) return a;
  if (a == Wire::zero) return b;
  const auto bits = static_cast<std::uint64_t>((*this)[a].high | (*this)[b].high);
  const auto high = static_cast<std::int64_t>(UINT64_MAX >> std::countl_zero(bits));
  return binary(Operation::either, a, b, std::max((*this)[a].low, (*this)[b].low), high);
}

Wire Wires::select(Wire condition, Wire then, Wire otherwise) {
  const Definition& test = (*this)[condition];
  if (then == otherwise || test.low > 0 || test.high < 0) return then;
  if (condition == Wire::zero) return otherwise;
  const auto a = value_of(then);
  const auto b = value_of(otherwise);
  if (a && b && fits_entry(*a) && fits_entry(*b) && test.low == 0 && test.high == 1)
    return sum({{condition, *a - *b}}, *b);
  return intern({.operation = Operation::select,
                 .operands = {condition, then, otherwise},
                 .low = std::min((*this)[then].low, (*this)[otherwise].low),
                 .high = std::max((*this)[then].high, (*this)[otherwise].high)});
}

// The options that are constants make a table, and each other one is selected where it is meant.
Wire Wires::pick(Wire index, const std::vector<Wire>& options) {
  spend(options.size());
  index = clamp(index, 0, static_cast<std::int64_t>(options.size()) - 1);
  const std::span<const Wire> open(options.data() + (*this)[index].low,
                                   options.data() + (*this)[index].high + 1);
  const auto is_entry = [&](Wire wire) { return value_of(wire) && fits_entry(*value_of(wire)); };
  const auto tabled = [&](std::vector<std::int64_t> entries) {
    const auto bounds = std::minmax_element(entries.begin(), entries.end());
    const std::int64_t low = *bounds.first;
    const std::int64_t high = *bounds.second;
    return intern({Operation::look_up, {index}, std::move(entries), low, high});
  };
  if (open.size() == 1) return open[0];
  if (open.size() == 2) return select(sum({{index}}, -(*this)[index].low), open[1], open[0]);

  const auto first_entry = std::find_if(open.begin(), open.end(), is_entry);
  const std::int64_t filler = first_entry != open.end() ? *value_of(*first_entry) : 0;
  std::vector<std::int64_t> entries;
  std::vector<std::int64_t> meant;
  std::map<Wire, std::int64_t> others;
  for (const Wire option : open) {
    entries.push_back(is_entry(option) ? *value_of(option) : filler);
    meant.push_back(is_entry(option) ? -1 : others.emplace(option, others.size()).first->second);
  }
  Wire picked = first_entry != open.end() ? tabled(std::move(entries)) : open[0];
  const Wire which = tabled(std::move(meant));
  for (const auto& other : others) picked = select(equal(which, constant(other.second)), other.first, picked);
  return picked;
}

}  // namespace adjutant::fast
