// The chance of being in each state is passed on, in an order in which no state leads back to an earlier one.
// A state's loop onto itself is divided out. In a true cycle, a move to an earlier state is first replaced by
// that state's own moves, which is Gaussian elimination. All the chances share one denominator, which grows
// only when a division would leave a remainder.

#include "engines/odds/procedures/chain.hpp"

#include <algorithm>
#include <map>

namespace adjutant::odds {

void Chain::add_state(std::span<const DistributionPtr> factors, std::span<const std::uint32_t> targets) {
  lease_.add(80 + 2 * (factors.size_bytes() + targets.size_bytes()));
  factors_.insert(factors_.end(), factors.begin(), factors.end());
  targets_.insert(targets_.end(), targets.begin(), targets.end());
  first_factor_.push_back(static_cast<std::uint32_t>(factors_.size()));
  first_target_.push_back(static_cast<std::uint32_t>(targets_.size()));
}

class ChainSolver {
public:
  ChainSolver(const Chain& chain, std::vector<Weight>& chances)
      : chain_(chain),
        engine_(chain.engine_),
        chances_(chances),
        endless_(static_cast<std::uint32_t>(chain.size())) {}

  Integer solve() {
    put_in_order();
    chances_.assign(chain_.size() + 1, {});
    chance_of(0) = Weight::one();
    Engine::Loop states(engine_, order_.size());
    std::size_t& begin = states.done;
    for (std::size_t i = group_ends_.size(); i-- > 0;) {
      const std::size_t end = order_.size() - (i > 0 ? group_ends_[i - 1] : 0);
      if (end - begin > 1) {
        pass_through_cycle(begin, end, states.done);
      } else if (!chain_.is_end(order_[begin])) {
        pass_on(order_[begin]);
      }
      begin = end;
    }
    return total_;
  }

private:
  using Factors = std::span<const DistributionPtr>;
  using Targets = std::span<const std::uint32_t>;

  /// A state's moves, each to the state in a later place.
  struct Moves {
    std::vector<std::uint32_t> places;
    std::vector<Weight> weights;
    Weight total;
  };

  Factors factors_of(std::uint32_t state) const {
    return {chain_.factors_.data() + chain_.first_factor_[state],
            chain_.first_factor_[state + 1] - chain_.first_factor_[state]};
  }
  Targets targets_of(std::uint32_t state) const {
    return {chain_.targets_.data() + chain_.first_target_[state],
            chain_.first_target_[state + 1] - chain_.first_target_[state]};
  }

  /// Tarjan's algorithm, which finds the cycles, last first.
  void put_in_order() {
    constexpr std::uint32_t placed = UINT32_MAX;
    engine_.spend(chain_.targets_.size() / 2 + 4 * chain_.size());
    struct Visit {
      std::uint32_t state;
      std::uint32_t number;
      std::uint32_t next_target;
    };
    std::vector<std::uint32_t> lowest(chain_.size());
    std::vector<std::uint32_t> waiting;
    std::vector<Visit> path;
    std::uint32_t visits = 0;
    const auto enter = [&](std::uint32_t state) {
      path.push_back({state, lowest[state] = ++visits, chain_.first_target_[state]});
      waiting.push_back(state);
    };
    for (enter(0); !path.empty();) {
      Visit& visit = path.back();
      const std::uint32_t state = visit.state;
      const std::uint32_t end = chain_.first_target_[state + 1];
      for (; visit.next_target < end && lowest[chain_.targets_[visit.next_target]] != 0;
           ++visit.next_target) {
        lowest[state] = std::min(lowest[state], lowest[chain_.targets_[visit.next_target]]);
      }
      if (visit.next_target < end) {
        enter(chain_.targets_[visit.next_target]);
        continue;
      }
      if (lowest[state] == visit.number) {
        const auto first = std::find(waiting.rbegin(), waiting.rend(), state).base() - 1;
        // States are numbered outward from the first, so that order keeps a cycle's moves short.
        std::sort(first, waiting.end(), std::greater<>());
        for (auto member = first; member != waiting.end(); ++member)
          lowest[order_.emplace_back(*member)] = placed;
        waiting.erase(first, waiting.end());
        group_ends_.push_back(order_.size());
      }
      path.pop_back();
    }
    std::reverse(order_.begin(), order_.end());
  }

  Weight& chance_of(std::uint32_t state) {
    Weight& chance = chances_[state];
    if (chance.is_zero()) holders_.push_back(state);
    return chance;
  }

  /// Takes a state's chance from it, divided into `parts`.
  Weight share_of(std::uint32_t state, const Weight& parts) {
    if (engine_.is_approximate())
      return Weight::of_real(std::exchange(chances_[state], {}).real() / parts.real());
    Weight share = std::exchange(chances_[state], {});
    engine_.spend(10 + 4 * cost_of_product(bits_, parts.whole().bit_count()));
    const Integer common = gcd(share.whole(), parts.whole());
    divide_exactly(share.whole(), common);
    if (common == parts.whole()) return share;

    Integer lacking = parts.whole();
    divide_exactly(lacking, common);
    std::erase_if(holders_, [&](std::uint32_t holder) { return chances_[holder].is_zero(); });
    engine_.spend(holders_.size() + 1, cost_of_product(bits_, lacking.bit_count()));
    for (const std::uint32_t holder : holders_) chances_[holder].whole() *= lacking;
    bits_ = (total_ *= lacking).bit_count();
    engine_.check_room(std::uint64_t{holders_.size()} * bytes_of_row(0, bits_));
    return share;
  }

  /// Calls `take(target, a, b)` for each move, whose weight times `so_far` is `a * b`.
  template <class Take>
  static void for_each_move(Factors factors, const std::uint32_t*& target, const Weight& so_far,
                            const Take& take) {
    if (factors.empty()) return take(*target++, so_far, Weight::one());
    for (const Weight& weight : factors[0]->weights) {
      if (factors.size() == 1) {
        take(*target++, so_far, weight);
      } else {
        for_each_move(factors.subspan(1), target, so_far * weight, take);
      }
    }
  }

  /// The weight of a state's moves to other states.
  Weight leaving(std::uint32_t state) const {
    const Factors factors = factors_of(state);
    const Targets targets = targets_of(state);
    Weight weight;
    if (engine_.is_approximate()) {
      const std::uint32_t* next = targets.data();
      for_each_move(factors, next, Weight::one(),
                    [&](std::uint32_t target, const Weight& a, const Weight& b) {
                      if (target != state) weight.add_product(a, b);
                    });
      return weight;
    }
    weight = Weight::one();
    for (const DistributionPtr& factor : factors) weight.whole() *= factor->total;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i] != state) continue;
      Integer staying = 1;
      for (std::size_t k = factors.size(), rest = i; k-- > 0; rest /= factors[k]->size()) {
        staying *= factors[k]->weights[rest % factors[k]->size()].whole();
      }
      weight.whole() -= staying;
    }
    return weight;
  }

  void pass_on(std::uint32_t state) {
    const Weight parts = leaving(state);
    if (parts.is_zero()) {
      chance_of(endless_) += std::exchange(chances_[state], {});
      return;
    }
    const Weight share = share_of(state, parts);
    const Factors factors = factors_of(state);
    engine_.spend(targets_of(state).size(),
                  cost_of_product(bits_, factors.empty() ? 0 : factors.back()->total.bit_count()));
    const std::uint32_t* next = targets_of(state).data();
    for_each_move(factors, next, share, [&](std::uint32_t target, const Weight& a, const Weight& b) {
      if (target != state) chance_of(target).add_product(a, b);
    });
  }

  void pass_through_cycle(std::size_t begin, std::size_t end, std::size_t& places_done) {
    if (places_.empty()) {
      order_.push_back(endless_);
      places_.resize(order_.size());
      for (std::size_t i = 0; i < order_.size(); ++i) places_[order_[i]] = static_cast<std::uint32_t>(i);
      order_.pop_back();
    }
    Engine::Lease lease(engine_);
    std::vector<Moves> done;
    for (std::size_t place = begin; place < end; ++place) {
      places_done = place;
      const Moves& moves = done.emplace_back(onward_moves(place, begin, done));
      lease.add(moves.places.size() * bytes_of_row(1, moves.total.whole().bit_count()));
      const Weight share = share_of(order_[place], moves.total);
      engine_.spend(moves.places.size(), cost_of_product(bits_, moves.total.whole().bit_count()));
      for (std::size_t i = 0; i < moves.places.size() && !share.is_zero(); ++i) {
        chance_of(moves.places[i] == endless_ ? endless_ : order_[moves.places[i]])
            .add_product(share, moves.weights[i]);
      }
    }
  }

  /// `earlier` has the moves of the states from place `begin` on.
  Moves onward_moves(std::size_t place, std::size_t begin, const std::vector<Moves>& earlier) {
    const std::uint32_t state = order_[place];
    std::map<std::uint32_t, Weight> row;
    engine_.spend(targets_of(state).size(), 15);
    const std::uint32_t* next = targets_of(state).data();
    for_each_move(factors_of(state), next, Weight::one(),
                  [&](std::uint32_t target, const Weight& a, const Weight& b) {
                    if (target != state) row[places_[target]].add_product(a, b);
                  });
    while (!row.empty() && row.begin()->first < place) {
      const Moves& onward = earlier[row.begin()->first - begin];
      const Weight weight = std::move(row.begin()->second);
      row.erase(row.begin());
      const std::size_t bits = onward.total.whole().bit_count();
      if (engine_.is_approximate()) {
        engine_.spend(onward.places.size(), 2);
      } else {
        engine_.spend(row.size() + onward.places.size(),
                      4 + 6 * cost_of_product(bits, bits + weight.whole().bit_count()));
        for (auto& move : row) move.second *= onward.total;
      }
      for (std::size_t i = 0; i < onward.places.size(); ++i) {
        if (onward.places[i] != place) row[onward.places[i]].add_product(weight, onward.weights[i]);
      }
      if (!engine_.is_approximate()) normalise(row);
    }
    if (engine_.is_approximate()) normalise(row);
    if (row.empty()) row[endless_] = Weight::one();
    Moves moves;
    for (auto& move : row) {
      moves.places.push_back(move.first);
      moves.total += moves.weights.emplace_back(std::move(move.second));
    }
    return moves;
  }

  /// Only the ratios of a state's weights matter. In floating point they are made to add up to 1.
  void normalise(std::map<std::uint32_t, Weight>& row) const {
    if (engine_.is_approximate()) {
      double sum = 0;
      for (const auto& move : row) sum += move.second.real();
      for (auto& move : row) move.second = Weight::of_real(move.second.real() / sum);
      return;
    }
    Integer common;
    for (const auto& move : row) common = common == 1 ? common : gcd(common, move.second.whole());
    for (auto& move : row) divide_exactly(move.second.whole(), common);
  }

  const Chain& chain_;
  Engine& engine_;
  std::vector<Weight>& chances_;
  /// Both the number and the place of where a state goes that never leaves.
  std::uint32_t endless_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> places_;
  /// Where each cycle, or state outside one, ends, counting from the back of `order_`.
  std::vector<std::size_t> group_ends_;
  /// Every state that has a chance now, and some that had.
  std::vector<std::uint32_t> holders_;
  Integer total_ = 1;
  std::size_t bits_ = 1;
};

Integer Chain::solve(std::vector<Weight>& weights) const {
  return ChainSolver(*this, weights).solve();
}

}  // namespace adjutant::odds
