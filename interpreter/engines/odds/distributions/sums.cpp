#include "engines/odds/distributions/sums.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/source/limits.hpp"

namespace adjutant::odds {
namespace {

/// The values lie from `low` to `high`, at multiples of `stride` apart; that is 0 if there is only one.
struct Extent {
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t stride = 0;

  std::size_t place_of(std::int64_t value) const {
    return static_cast<std::size_t>(stride > 1 ? (value - low) / stride : value - low);
  }
  std::size_t length() const { return place_of(high) + 1; }
  bool is_small() const { return odds::is_small(low) && odds::is_small(high); }
};

std::optional<Extent> extent_of(const Distribution& odds) {
  Extent extent{odds.cells[0], odds.cells[0], 0};
  for (const std::int64_t value : odds.cells) {
    if (!is_small(value)) return std::nullopt;
    extent.low = std::min(extent.low, value);
    extent.high = std::max(extent.high, value);
    if (extent.stride != 1) extent.stride = std::gcd(extent.stride, value - odds.cells[0]);
  }
  return extent;
}

std::shared_ptr<Distribution> empty_over(Engine& engine, const Extent& extent, std::size_t total_bits) {
  engine.check_room(std::uint64_t{extent.length()} * bytes_of_row(1, total_bits));
  engine.spend(extent.length(), 4);
  auto odds = std::make_shared<Distribution>(engine, 1);
  odds->weights.resize(extent.length());
  odds->cells.resize(extent.length());
  for (std::size_t i = 0; i < odds->size(); ++i) {
    odds->cells[i] = static_cast<Atom>(extent.low + static_cast<std::int64_t>(i) * extent.stride);
  }
  return odds;
}

std::vector<double> dense_chances(const Distribution& odds, const Extent& extent, int sign) {
  std::vector<double> chances(extent.length());
  for (std::size_t i = 0; i < odds.size(); ++i) {
    chances[extent.place_of(std::int64_t{sign} * odds.cells[i])] = odds.weights[i].real();
  }
  return chances;
}

/// Miller's recurrence: where P = Q^n, k q0 p(k) is the sum over j of (j (n + 1) - k) q(j) p(k - j).
void raise(Engine& engine, const Distribution& die, const Extent& extent, std::size_t count,
           std::vector<Weight>& sums) {
  std::vector<std::pair<std::int64_t, const Integer*>> faces;
  for (std::size_t i = 0; i < die.size(); ++i) {
    faces.emplace_back(extent.place_of(die.cells[i]), &die.weights[i].whole());
  }
  std::sort(faces.begin(), faces.end());
  const Integer& lowest = *faces[0].second;
  sums[0] = power(lowest, count);
  const auto n = static_cast<std::int64_t>(count);
  Engine::Loop steps(engine, sums.size());
  for (std::int64_t k = 1; k < static_cast<std::int64_t>(sums.size()); ++k) {
    steps.done = static_cast<std::size_t>(k);
    engine.tick(faces.size());
    Integer& sum = sums[k].whole();
    for (auto face = faces.begin() + 1; face != faces.end() && face->first <= k; ++face) {
      add_product(sum, sums[k - face->first].whole(), Integer(face->first * (n + 1) - k) * *face->second);
    }
    divide_exactly(sum, Integer(k) * lowest);
  }
}

/// The recurrence subtracts, which floating point does not bear.
DistributionPtr doubled_up(Engine& engine, const DistributionPtr& die, std::size_t count) {
  if (count == 1) return die;
  DistributionPtr sum = doubled_up(engine, die, count / 2);
  if (sum) sum = sum_of_two(engine, *sum, *sum);
  return sum && count % 2 == 1 ? sum_of_two(engine, *sum, *die) : sum;
}

/// Whether so few of the sums can come up that adding one die at a time is less work.
bool is_scattered(const Extent& sums, std::size_t faces, std::size_t count) {
  const auto length = static_cast<double>(sums.length());
  auto work = static_cast<double>(count);
  for (std::size_t i = 1; i < faces && work < length; ++i)
    work *= static_cast<double>(count + i) / static_cast<double>(i);
  return work < length;
}

std::vector<std::size_t> ascending(const Distribution& odds) {
  std::vector<std::size_t> order(odds.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return odds.cells[a] < odds.cells[b]; });
  return order;
}

}  // namespace

DistributionPtr sum_of_two(Engine& engine, const Distribution& a, const Distribution& b, int sign) {
  auto left = extent_of(a);
  auto right = extent_of(b);
  if (!left || !right) return nullptr;
  if (sign < 0) right = Extent{-right->high, -right->low, right->stride};
  left->stride = right->stride = std::gcd(left->stride, right->stride);
  const Extent both{left->low + right->low, left->high + right->high, left->stride};
  const std::uint64_t pairs = std::uint64_t{a.size()} * b.size();
  if (!both.is_small() || both.length() > 4 * pairs) return nullptr;

  const auto sum = empty_over(engine, both, a.total.bit_count() + b.total.bit_count());
  if (engine.is_approximate()) {
    engine.spend(a.size(), 1 + right->length() / 12);
    const std::vector<double> others = dense_chances(b, *right, sign);
    std::vector<double> chances(both.length());
    for (std::size_t i = 0; i < a.size(); ++i) {
      engine.tick(others.size());
      double* target = chances.data() + left->place_of(a.cells[i]);
      const double chance = a.weights[i].real();
      for (std::size_t j = 0; j < others.size(); ++j) target[j] += chance * others[j];
    }
    std::transform(chances.begin(), chances.end(), sum->weights.begin(), Weight::of_real);
    return finished(engine, sum);
  }
  engine.spend(pairs, cost_of_product(a.total.bit_count(), b.total.bit_count()));
  std::vector<std::size_t> places;
  for (const std::int64_t value : b.cells) places.push_back(right->place_of(sign * value));
  Engine::Loop rows(engine, a.size());
  for (std::size_t& i = rows.done; i < a.size(); ++i) {
    engine.tick(b.size());
    Weight* target = sum->weights.data() + left->place_of(a.cells[i]);
    for (std::size_t j = 0; j < b.size(); ++j) target[places[j]].add_product(a.weights[i], b.weights[j]);
  }
  sum->total = a.total * b.total;
  return finished(engine, sum);
}

DistributionPtr sum_of_throws(Engine& engine, const DistributionPtr& die, std::size_t count) {
  if (count == 0) return certainly(engine, 0);
  const auto one = extent_of(*die);
  if (!one) return nullptr;
  if (count == 1) return die;
  const auto n = static_cast<std::int64_t>(count);
  const Extent all{n * one->low, n * one->high, one->stride};
  if (!all.is_small() || is_scattered(all, die->size(), count)) return nullptr;
  if (engine.is_approximate()) {
    const auto sum = std::const_pointer_cast<Distribution>(doubled_up(engine, die, count));
    if (sum) {
      sum->summand = die;
      sum->throws = count;
    }
    return sum;
  }

  const std::size_t die_bits = die->total.bit_count();
  const std::size_t bits = die->size() == 1 ? 0 : die_bits * count;
  engine.spend(std::uint64_t{all.length()} * (die->size() + 3), cost_of_product(bits, die_bits + 16));
  const auto sum = empty_over(engine, all, bits);
  raise(engine, *die, *one, count, sum->weights);
  sum->total = power(die->total, count);
  sum->summand = die;
  sum->throws = count;
  return finished(engine, sum);
}

DistributionPtr sum_of_throws(Engine& engine, const DistributionPtr& die, const Distribution& count) {
  if (!count.summand) return nullptr;
  const Distribution& each = *count.summand;
  const auto extent = extent_of(each);
  if (extent->low < 0 || static_cast<std::size_t>(extent->high) * count.throws > limits::items)
    return nullptr;
  Tally tally(engine, 1, each.total);
  for (std::size_t i = 0; i < each.size(); ++i) {
    const DistributionPtr sum = sum_of_throws(engine, die, static_cast<std::size_t>(each.cells[i]));
    if (!sum) return nullptr;
    const Weight share = each.weights[i] * tally.scale_for(sum->total);
    engine.spend(sum->size(), 2 + cost_of_product(share.whole().bit_count(), sum->total.bit_count()));
    for (std::size_t j = 0; j < sum->size(); ++j) tally[sum->row(j)].add_product(share, sum->weights[j]);
  }
  return sum_of_throws(engine, tally.finish(), count.throws);
}

// The columns are the digits of one number, whose powers are quick.
DistributionPtr sums_of_rows(Engine& engine, const Distribution& one, std::size_t count,
                             FunctionRef<Atom(std::size_t, Atom)> least_sum) {
  struct Digit {
    Atom least = 0;
    std::int64_t radix = 1;
  };
  std::vector<Digit> digits(one.width);
  auto packed = std::make_shared<Distribution>(engine, 1);
  packed->cells.resize(one.size());
  std::int64_t unit = 1;
  for (std::size_t k = 0; k < one.width; ++k) {
    Atom least = one.row(0)[k];
    Atom most = least;
    for (std::size_t i = 0; i < one.size(); ++i) {
      least = std::min(least, one.row(i)[k]);
      most = std::max(most, one.row(i)[k]);
    }
    digits[k] = {least_sum(k, least), (std::int64_t{most} - least) * static_cast<std::int64_t>(count) + 1};
    if (least == most) continue;
    if (!is_small(least) || !is_small(digits[k].least) || !is_small(digits[k].radix) ||
        !is_small(unit * digits[k].radix))
      return nullptr;
    for (std::size_t i = 0; i < one.size(); ++i)
      packed->cells[i] += static_cast<Atom>((one.row(i)[k] - least) * unit);
    unit *= digits[k].radix;
  }
  packed->weights = one.weights;
  packed->total = one.total;
  const DistributionPtr sum = sum_of_throws(engine, packed, count);
  if (!sum) return nullptr;

  auto odds = std::make_shared<Distribution>(engine, one.width);
  engine.spend(sum->size(), 10 + 3 * one.width);
  for (std::int64_t rest : sum->cells) {
    for (const Digit& digit : digits) {
      odds->cells.push_back(digit.radix == 1 ? digit.least
                                             : engine.atoms.of_whole(digit.least + rest % digit.radix));
      rest /= digit.radix;
    }
  }
  odds->weights = sum->weights;
  odds->total = sum->total;
  return finished(engine, std::move(odds));
}

DistributionPtr comparison_of(Engine& engine, const Distribution& a, const Distribution& b,
                              FunctionRef<Atom(Atom, Atom)> outcome) {
  if (!extent_of(a) || !extent_of(b)) return nullptr;
  engine.spend(3 * (a.size() + b.size()), 5 + cost_of_product(a.total.bit_count(), b.total.bit_count()));
  Tally tally(engine, 1, a.total * b.total);
  const std::array<const Distribution*, 2> sides{&a, &b};
  const std::array<std::vector<std::size_t>, 2> orders{ascending(a), ascending(b)};
  // Each value in turn is the greater, against all of the other side that lie below it.
  for (std::size_t side = 0; side < 2; ++side) {
    const Distribution& own = *sides[side];
    const Distribution& other = *sides[1 - side];
    auto next = orders[1 - side].begin();
    const auto end = orders[1 - side].end();
    Weight below;
    for (const std::size_t i : orders[side]) {
      engine.tick();
      const Atom value = own.cells[i];
      for (; next != end && other.cells[*next] < value; ++next) below += other.weights[*next];
      const Atom if_greater = side == 0 ? outcome(1, 0) : outcome(0, 1);
      tally[&if_greater].add_product(own.weights[i], below);
      if (side != 0 || next == end || other.cells[*next] != value) continue;
      const Atom if_equal = outcome(0, 0);
      tally[&if_equal].add_product(own.weights[i], other.weights[*next]);
    }
  }
  return tally.finish();
}

}  // namespace adjutant::odds
