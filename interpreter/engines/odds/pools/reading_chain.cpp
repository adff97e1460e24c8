#include "engines/odds/pools/reading_chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace adjutant::odds {
namespace {

/// Equal for chances that differ only by rounding, or nearly always.
Integer leading_digits(double chance) {
  return static_cast<std::int64_t>(std::llround(std::ldexp(std::log(chance), 38)));
}

}  // namespace

DistributionPtr ReadingChain::first(const Distribution& joint) {
  engine_.spend(joint.size(), 30 + 4 * joint.width);
  std::vector<std::size_t> rows(joint.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
    engine_.tick();
    return std::lexicographical_compare(joint.row(a), joint.row(a + 1), joint.row(b), joint.row(b + 1));
  });
  Weight total;
  const Atom start = onward_from(joint, rows, 0, total);
  return onward_[static_cast<std::size_t>(start)];
}

Atom ReadingChain::onward_from(const Distribution& joint, std::span<const std::size_t> rows,
                               std::size_t column, Weight& total) {
  if (column == joint.width) {
    total += joint.weights[rows[0]];
    return 0;
  }
  engine_.spend(60);
  auto odds = std::make_shared<Distribution>(engine_, 1);
  Weight sum;
  for (auto run = rows.begin(); run != rows.end();) {
    const Atom value = joint.row(*run)[column];
    const auto end =
        std::find_if(run, rows.end(), [&](std::size_t row) { return joint.row(row)[column] != value; });
    Weight weight;
    const auto alike =
        rows.subspan(static_cast<std::size_t>(run - rows.begin()), static_cast<std::size_t>(end - run));
    const std::array<Atom, 2> link{value, onward_from(joint, alike, column + 1, weight)};
    odds->cells.push_back(static_cast<Atom>(links_.place_of(link.data())));
    sum += odds->weights.emplace_back(std::move(weight));
    run = end;
  }
  total += sum;
  if (!engine_.is_approximate()) reduce(odds->weights, odds->total = sum.whole());
  std::vector<Integer> shares;
  shares.reserve(odds->size());
  for (const Weight& weight : odds->weights)
    shares.push_back(engine_.is_approximate() ? leading_digits(weight.real() / sum.real()) : weight.whole());
  const auto place =
      places_.emplace(std::pair(odds->cells, std::move(shares)), static_cast<Atom>(onward_.size()));
  if (place.second) onward_.push_back(finished(engine_, std::move(odds)));
  return place.first->second;
}

}  // namespace adjutant::odds
