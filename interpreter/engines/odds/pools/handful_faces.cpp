// A sorted pool is dealt face by face, as in Liu, "Icepool" (AIIDE 2022): for each face in turn, how many of
// the dice that are left show it. Whatever is kept or dropped is a run of places in that order, so the deal
// ends as soon as it is past every place that is read.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engines/odds/pools/handful.hpp"

namespace adjutant::odds {
namespace {

double log_factorial(double n) {
  return std::lgamma(n + 1);
}

double log_choose(double n, double k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

Integer choose(std::int64_t n, std::int64_t k) {
  if (k > n) return 0;
  Integer ways = 1;
  for (std::int64_t i = 0; i < std::min(k, n - k); ++i) {
    ways *= n - i;
    divide_exactly(ways, i + 1);
  }
  return ways;
}

}  // namespace

/// Counts the ways in which one lot can fall, as the faces go by. Floating point could not hold them, so
/// there it gives chances, given that all the dice that are left fall on this face or a later one.
class Ways {
public:
  Ways(Engine& engine, const Lot& lot, std::vector<Weight> by_face)
      : engine_(engine),
        is_deck_(!lot.die),
        by_face_(std::move(by_face)),
        later_(by_face_.size() + 1),
        after_(lot.count + 1) {
    for (std::size_t i = by_face_.size(); i-- > 0;) (later_[i] = later_[i + 1]) += by_face_[i];
    bits_ = engine.is_approximate() ? 0 : lot.count * later_[0].whole().bit_count();
  }

  /// Of all the ways together, at most.
  std::size_t bits() const { return bits_; }

  void turn_to(std::size_t face) {
    face_ = face;
    engine_.spend(after_.size());
    from_here_ = std::exchange(after_, std::vector<Weight>(after_.size()));
  }
  /// For `count` dice to show this face or later ones.
  const Weight& from_here(std::size_t count) { return on(later_[face_], count, from_here_[count]); }
  /// For them to show later ones.
  const Weight& after(std::size_t count) { return on(later_[face_ + 1], count, after_[count]); }

  /// For each number below `limit` of the `left` dice to show this face.
  void list_showing(std::size_t left, std::size_t limit, std::vector<Weight>& ways) const {
    const std::size_t length = std::min(left + 1, limit);
    engine_.spend(length, 8 + 3 * cost_of_product(bits_, 64));
    ways.assign(length, {});
    const Weight& own = by_face_[face_];
    for (std::size_t shown = 0; shown < length; ++shown) {
      engine_.tick();
      if (engine_.is_approximate()) {
        ways[shown] = Weight::of_real(chance_of(static_cast<double>(shown), static_cast<double>(left)));
      } else if (shown == 0) {
        ways[0] = Weight::one();
      } else {
        Integer& next = ways[shown].whole();
        add_product(next, ways[shown - 1].whole(),
                    is_deck_ ? own.whole() - (shown - 1) : own.whole() * (left - shown + 1));
        divide_exactly(next, shown);
      }
    }
  }

private:
  const Weight& on(const Weight& faces, std::size_t count, Weight& known) const {
    if (!known.is_zero()) return known;
    if (engine_.is_approximate()) return known = Weight::one();
    engine_.spend(is_deck_ ? count + 1 : 10, cost_of_product(bits_, is_deck_ ? 64 : bits_ / 8));
    return known = is_deck_ ? choose(faces.whole().word(), static_cast<std::int64_t>(count))
                            : power(faces.whole(), count);
  }

  double chance_of(double shown, double left) const {
    const double own = by_face_[face_].real();
    const double later = later_[face_ + 1].real();
    if (own == 0 || later == 0) return shown == (own == 0 ? 0 : left) ? 1 : 0;
    if (!is_deck_) {
      return std::exp(log_choose(left, shown) + shown * std::log(own / (own + later)) +
                      (left - shown) * std::log(later / (own + later)));
    }
    if (shown > own || left - shown > later) return 0;
    return std::exp(log_choose(own, shown) + log_choose(later, left - shown) - log_choose(own + later, left));
  }

  Engine& engine_;
  bool is_deck_;
  std::vector<Weight> by_face_;
  /// The weight of each face and of all that follow it.
  std::vector<Weight> later_;
  std::size_t bits_ = 0;
  std::size_t face_ = 0;
  /// By the number of dice; zero until asked for.
  std::vector<Weight> from_here_;
  std::vector<Weight> after_;
};

/// Places from `begin` up to `end`.
struct Window {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  std::size_t overlap(std::size_t from, std::size_t count) const {
    return std::clamp(from + count, begin, end) - std::clamp(from, begin, end);
  }
  /// Its places are counted from the lowest.
  Window kept(Function keeps, std::size_t count) const {
    count = std::min(count, size());
    switch (keeps) {
      case Function::highest: return {end - count, end};
      case Function::lowest: return {begin, begin + count};
      case Function::drop_highest: return {begin, end - count};
      default: return {begin + count, end};
    }
  }
};

/// One deal of one Handful. Its states are grouped by hand: how many dice are in the pool, and how many of
/// each lot are left. Dice that are left out or not known are dealt first, and are not in the pool.
class Dealer {
public:
  explicit Dealer(Handful& handful)
      : handful_(handful),
        engine_(handful.engine_),
        atoms_(engine_.atoms),
        folds_(handful.folds_),
        width_(folds_.size()),
        done_(engine_, width_, 1),
        face_parts_(width_),
        parts_(width_),
        row_(width_) {}

  DistributionPtr deal(const std::vector<Lot>& lots) {
    std::vector<Atom> hand{0};
    for (const Lot& lot : lots) hand.push_back(static_cast<Atom>(lot.count));
    hand[0] = std::accumulate(hand.begin(), hand.end(), 0);
    choose_direction(static_cast<std::size_t>(hand[0]));
    list_faces(lots);
    showing_.resize(lots.size());

    Hands hands(hand.size());
    states_of(hands, hand.data())[handful_.empty_row().data()] = Weight::one();
    Engine::Loop faces(engine_, faces_.size());
    for (std::size_t& face = faces.done; face < faces_.size() && hands.keys.size() > 0; ++face) {
      const std::uint64_t spent = engine_.spent();
      turn_to(face, lots);
      Hands next(hand.size());
      for (std::size_t i = 0; i < hands.keys.size(); ++i) deal_face(hands.keys.row(i), hands.states[i], next);
      hands = std::move(next);
      row_count_ = hands.rows;
      // Exact hands do not dwindle, so most of the later faces take as long.
      if (!engine_.is_approximate()) engine_.foresee((faces_.size() - face - 1) / 2, engine_.spent() - spent);
    }
    for (std::size_t i = 0; i < hands.keys.size(); ++i) {
      find_windows(0);
      move(hands.states[i], 0, Weight::one(), done_);
    }
    return done_.finish();
  }

private:
  struct Hands {
    explicit Hands(std::size_t width) : keys(width) {}
    RowIndex keys;
    std::vector<Tally> states;
    std::size_t rows = 0;
  };

  Tally& states_of(Hands& hands, const Atom* hand) {
    const std::size_t place = hands.keys.place_of(hand);
    if (place == hands.states.size()) hands.states.emplace_back(engine_, width_, 1);
    return hands.states[place];
  }

  bool is_in_pool(Atom face) const {
    return face != nothing && !atoms_.is_stop(face) && atoms_.is_known(face);
  }
  /// Whether a fold reads the sorted dice themselves, and not what a `for` makes of them.
  bool is_direct(std::size_t fold) const {
    const std::size_t source = handful_.sources_[fold];
    return source == handful_.base_ || handful_.steps_[source].variable->is(Form::keep);
  }
  bool only_counts(std::size_t fold) const {
    return is_direct(fold) && (folds_[fold] == Fold::count || folds_[fold] == Fold::stops);
  }

  /// Sets the places that each fold reads, in the order dealt, and the place where the last of them ends.
  void find_windows(std::size_t pool_size) {
    const auto& steps = handful_.steps_;
    step_windows_.assign(steps.size(), {0, pool_size});
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].input == Handful::none) continue;
      const Window& input = step_windows_[steps[i].input];
      step_windows_[i] =
          steps[i].variable->is(Form::keep) ? input.kept(steps[i].variable->keeps, steps[i].count) : input;
    }
    windows_.clear();
    last_read_ = 0;
    for (std::size_t k = 0; k < width_; ++k) {
      Window window = step_windows_[handful_.sources_[k]];
      if (is_direct(k) && folds_[k] == Fold::max) window = window.kept(Function::highest, 1);
      if (is_direct(k) && folds_[k] == Fold::min) window = window.kept(Function::lowest, 1);
      if (is_descending_) window = {pool_size - window.end, pool_size - window.begin};
      if (!only_counts(k) && window.size() > 0) last_read_ = std::max(last_read_, window.end);
      windows_.push_back(window);
    }
  }

  void choose_direction(std::size_t pool_size) {
    find_windows(pool_size);
    const std::size_t upward = last_read_;
    is_descending_ = true;
    find_windows(pool_size);
    is_descending_ = last_read_ <= upward;
  }

  /// What a face is in the base. Without one, all faces count alike.
  Atom item_of(const Atom* face) const { return handful_.base_ != Handful::none ? face[width_] : 0; }

  bool comes_before(const Atom* first, const Atom* second) const {
    const Atom a = item_of(first);
    const Atom b = item_of(second);
    if (is_in_pool(a) != is_in_pool(b)) return is_in_pool(b);
    if (is_in_pool(a) && (atoms_.is_less(a, b) || atoms_.is_less(b, a)))
      return atoms_.is_less(a, b) != is_descending_;
    return std::lexicographical_compare(first, first + width_, second, second + width_);
  }

  void list_faces(const std::vector<Lot>& lots) {
    const auto for_each_face = [&](const Lot& lot, FunctionRef<void(const Atom*, const Weight&)> visit) {
      for (std::size_t i = 0; lot.die && i < lot.die->size(); ++i)
        visit(lot.die->row(i), lot.die->weights[i]);
      for (std::size_t i = 0; i < lot.deck.size(); i += handful_.lot_width())
        visit(&lot.deck[i], Weight::one());
    };
    const auto in_order = [&](const Atom* a, const Atom* b) { return comes_before(a, b); };
    for (const Lot& lot : lots)
      for_each_face(lot, [&](const Atom* face, const Weight& /*weight*/) { faces_.push_back(face); });
    engine_.spend(faces_.size(), 30 + 4 * lots.size());
    std::sort(faces_.begin(), faces_.end(), in_order);
    faces_.erase(std::unique(faces_.begin(), faces_.end(), std::not_fn(in_order)), faces_.end());
    engine_.check_room(std::uint64_t{faces_.size()} * lots.size() * 2 * sizeof(Weight));
    for (const Lot& lot : lots) {
      std::vector<Weight> by_face(faces_.size());
      for_each_face(lot, [&](const Atom* face, const Weight& weight) {
        by_face[static_cast<std::size_t>(std::lower_bound(faces_.begin(), faces_.end(), face, in_order) -
                                         faces_.begin())] += weight;
      });
      bits_ += ways_.emplace_back(engine_, lot, std::move(by_face)).bits();
    }
  }

  void turn_to(std::size_t face, const std::vector<Lot>& lots) {
    for (Ways& ways : ways_) ways.turn_to(face);
    is_pool_face_ = is_in_pool(item_of(faces_[face]));
    std::copy_n(faces_[face], width_, face_parts_.begin());
    if (face > 0) return;
    Integer total = 1;
    for (std::size_t i = 0; i < lots.size(); ++i) total *= ways_[i].from_here(lots[i].count).whole();
    done_.set_total(std::move(total));
  }

  void deal_face(const Atom* hand, Tally& states, Hands& next) {
    hand_.assign(hand, hand + ways_.size() + 1);
    find_windows(static_cast<std::size_t>(hand[0]));
    place_ = static_cast<std::size_t>(hand[0] - std::accumulate(hand_.begin() + 1, hand_.end(), 0));
    ending_at_ = is_pool_face_ ? last_read_ - std::min(place_, last_read_) : SIZE_MAX;
    // All the deals that end here are alike. Whole numbers give their ways as what the others leave, but
    // floating point must add them up.
    const bool is_exact = !engine_.is_approximate();
    ending_ = {};
    going_on_ = {};
    for (std::size_t i = 0; i < ways_.size(); ++i) {
      ways_[i].list_showing(static_cast<std::size_t>(hand[i + 1]), is_exact ? ending_at_ : SIZE_MAX,
                            showing_[i]);
    }
    deal_lot(0, 0, Weight::one(), states, next);
    if (is_exact && is_pool_face_) {
      ending_ = Weight::one();
      for (std::size_t i = 0; i < ways_.size(); ++i)
        ending_ *= ways_[i].from_here(static_cast<std::size_t>(hand[i + 1]));
      ending_.whole() -= going_on_.whole();
    }
    if (!ending_.is_zero()) move(states, ending_at_, ending_, done_);
  }

  void deal_lot(std::size_t lot, std::size_t shown, const Weight& so_far, Tally& states, Hands& next) {
    const auto left = static_cast<std::size_t>(hand_[lot + 1]);
    const bool is_last = lot + 1 == ways_.size();
    engine_.spend(showing_[lot].size(), 4 + cost_of_product(bits_, 64));
    for (std::size_t more = 0; more < showing_[lot].size(); ++more) {
      const Weight& ways = showing_[lot][more];
      if (ways.is_zero() || ways_[lot].after(left - more).is_zero()) continue;
      if (shown + more >= ending_at_) {
        if (!engine_.is_approximate()) break;
        ending_.add_product(so_far, ways);
        continue;
      }
      const Scoped fewer(hand_[lot + 1], static_cast<Atom>(left - more));
      const Weight product = lot == 0 ? Weight() : so_far * ways;
      if (is_last) {
        go_on(shown + more, lot == 0 ? ways : product, states, next);
      } else {
        deal_lot(lot + 1, shown + more, lot == 0 ? ways : product, states, next);
      }
    }
  }

  void go_on(std::size_t shown, const Weight& ways, Tally& states, Hands& next) {
    if (engine_.is_approximate() && ways.real() < limits::least_chance) return;
    const auto after = [&](std::size_t lot) -> const Weight& {
      return ways_[lot].after(static_cast<std::size_t>(hand_[lot + 1]));
    };
    if (ways_.size() == 1) {
      going_on_.add_product(ways, after(0));
    } else {
      Weight all = ways;
      for (std::size_t i = 0; i < ways_.size(); ++i) all *= after(i);
      going_on_ += all;
    }
    const Scoped smaller(hand_[0], hand_[0] - static_cast<Atom>(is_pool_face_ ? 0 : shown));
    Tally& target = states_of(next, hand_.data());
    const std::size_t rows = target.size();
    move(states, shown, ways, target);
    next.rows += target.size() - rows;
    engine_.check_room(std::uint64_t{next.rows} * 2 * bytes_of_row(width_, bits_) +
                       next.states.size() * 2 * sizeof(Tally));
  }

  /// Adds to `target` what becomes of `states` when `shown` dice show the face.
  void move(Tally& states, std::size_t shown, const Weight& ways, Tally& target) {
    // Many states miss the cache.
    std::uint64_t work = (row_count_ > 5'000 ? 12 : 1) + cost_of_product(bits_, ways.whole().bit_count());
    for (std::size_t k = 0; k < width_; ++k) {
      const std::size_t read = !is_pool_face_   ? shown
                               : only_counts(k) ? 0
                                                : windows_[k].overlap(place_, shown);
      parts_[k] = of_copies(atoms_, folds_[k], face_parts_[k], read);
      if (&target == &done_ && only_counts(k) && folds_[k] == Fold::count) {
        parts_[k] = combine(atoms_, Fold::count, parts_[k], static_cast<Atom>(windows_[k].size()));
      }
      work += keeps_items(folds_[k])                        ? 40 + 12 * (place_ + shown)
              : is_small(parts_[k]) || parts_[k] == nothing ? 1
                                                            : 20;
    }
    engine_.spend(states.size() + 2, work);
    for (std::size_t i = 0; i < states.size(); ++i) {
      const Atom* state = states.row(i);
      for (std::size_t k = 0; k < width_; ++k) row_[k] = combine(atoms_, folds_[k], state[k], parts_[k]);
      target[row_.data()].add_product(states.weight(i), ways);
    }
  }

  Handful& handful_;
  Engine& engine_;
  Atoms& atoms_;
  const std::vector<Fold>& folds_;
  std::size_t width_;
  Tally done_;
  bool is_descending_ = false;
  /// Rows of the lots.
  std::vector<const Atom*> faces_;
  std::vector<Ways> ways_;
  std::size_t bits_ = 0;

  // Of the face at hand.
  std::size_t row_count_ = 0;
  bool is_pool_face_ = false;
  std::vector<Atom> face_parts_;

  // Of the hand at hand.
  std::vector<Atom> hand_;
  std::vector<Window> step_windows_;
  std::vector<Window> windows_;
  std::size_t last_read_ = 0;
  /// How many dice of the pool are dealt, and how many more end the deal.
  std::size_t place_ = 0;
  std::size_t ending_at_ = 0;
  std::vector<std::vector<Weight>> showing_;
  Weight ending_;
  Weight going_on_;

  std::vector<Atom> parts_;
  std::vector<Atom> row_;
};

DistributionPtr Handful::face_by_face(const std::vector<Lot>& lots) {
  return Dealer(*this).deal(lots);
}

}  // namespace adjutant::odds
