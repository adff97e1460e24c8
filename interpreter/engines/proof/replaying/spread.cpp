// Each subject starts with all its values unseen. Changing one variable at a time shows most of them; the
// prover is then asked for a situation with a value still unseen, until there is none. Where the goal only
// compares a subject with fixed numbers, one value stands for all between two of those.

#include "engines/proof/replaying/spread.hpp"

#include <set>
#include <unordered_set>

#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

constexpr std::size_t most_tries = 5'000;
constexpr std::size_t most_finds = 200;
constexpr std::size_t steps_nearby = 40;
constexpr std::int64_t longest_stride = std::int64_t{1} << 32;

Number any_of(const Interval& run) {
  if (run.low && run.includes_low) return *run.low;
  if (run.low && run.high) return (*run.low + *run.high) / 2;
  return run.low ? *run.low + 1 : run.high.value_or(1) - 1;
}

class Spread {
public:
  Spread(Terms& terms, Prover& prover, Term goal, const std::vector<Subject>& subjects, double work,
         Search* search)
      : terms_(terms), prover_(prover), goal_(goal), search_(search), limit_(prover.meter().spent() + work) {
    for (const Subject& subject : subjects)
      watched_.push_back({subject, terms.bounds(subject.term).clip(subject.among)});
    find_cuts();
  }

  std::vector<std::optional<KeySet>> run() {
    note_all();
    for (Watched& watched : watched_) try_each(watched);
    std::vector<std::optional<KeySet>> spreads;
    spreads.reserve(watched_.size());
    for (Watched& watched : watched_) spreads.push_back(finish(watched));
    return spreads;
  }

private:
  struct Watched {
    Subject subject;
    KeySet unseen;
    /// Where the goal may turn. Among whole numbers, each is the first of a run.
    std::set<Number> cuts;
    /// The goal is alike for all values between two cuts.
    bool is_even = true;
  };

  double work_left() const { return limit_ - prover_.meter().spent(); }
  const Bounds& bounds(const Watched& watched) const { return terms_.bounds(watched.subject.term); }

  void find_cuts() {
    std::unordered_multimap<Term, Watched*> by_term;
    for (Watched& watched : watched_) {
      by_term.emplace(watched.subject.term, &watched);
      watched.is_even = search_ == nullptr && terms_.is(watched.subject.term, Form::variable);
    }
    const auto note_use = [&](Term operand, const TermData* by) {
      for (auto [use, end] = by_term.equal_range(operand); use != end; ++use) {
        Watched& watched = *use->second;
        if (by == nullptr || by->form != Form::among) watched.is_even = false;
        if (by == nullptr) continue;
        for (const Interval& run : by->keys.intervals()) {
          if (run.low) watched.cuts.insert(*run.low);
          if (run.high) watched.cuts.insert(bounds(watched).grain == 1 ? *run.high + 1 : *run.high);
        }
      }
    };
    const TermList behind = prover_.terms_behind(goal_);
    for (const Term term : behind) {
      for (const Term operand : terms_[term].operands) note_use(operand, &terms_[term]);
    }
    // A truth may be the goal itself, or an assumption.
    for (Watched& watched : watched_) watched.is_even = watched.is_even && !bounds(watched).is_truth();
    const std::unordered_set<Term> met(behind.begin(), behind.end());
    for (Watched& watched : watched_) {
      const Term term = watched.subject.term;
      if (search_ == nullptr && terms_.is(term, Form::variable) && !met.contains(term)) watched.unseen = {};
    }
  }

  /// The values that this one stands for.
  KeySet piece_around(const Watched& watched, const Number& value) const {
    const bool is_whole = bounds(watched).grain == 1;
    if ((watched.subject.is_finite && !watched.is_even) || (!is_whole && watched.cuts.contains(value)))
      return KeySet::only(value);
    Interval piece{.includes_low = is_whole, .includes_high = false};
    const auto next = watched.cuts.upper_bound(value);
    if (next != watched.cuts.end()) piece.high = *next;
    if (next != watched.cuts.begin()) piece.low = *std::prev(next);
    return KeySet({piece});
  }

  void strike_out(const Watched& watched, KeySet& keys, const Number& value) {
    if (!keys.contains(value)) return;
    keys = bounds(watched).clip(keys - piece_around(watched, value));
    prover_.meter().charge(40 * (1 + keys.intervals().size()));
  }

  void note_all() {
    for (Watched& watched : watched_) {
      if (!watched.unseen.empty()) strike_out(watched, watched.unseen, prover_.value(watched.subject.term));
    }
  }

  void try_each(Watched& watched) {
    const Term term = watched.subject.term;
    if (search_ != nullptr || !terms_.is(term, Form::variable) || watched.unseen.empty()) return;
    const Number before = prover_.value(term);
    KeySet untried = watched.unseen;
    for (std::size_t tries = 0; !untried.empty() && tries < most_tries && work_left() > 0; ++tries) {
      const Number value = any_of(untried.intervals().front());
      strike_out(watched, untried, value);
      if (prover_.try_value(goal_, term, value)) strike_out(watched, watched.unseen, value);
    }
    prover_.try_value(goal_, term, before);
  }

  Answer find(Term also, std::size_t steps = steps_nearby) {
    if (also == no) return Answer::none;
    if (work_left() <= 0) return Answer::undecided;
    const Meter::Ration ration(prover_.meter(), work_left());
    if (search_ != nullptr) return search_->find(also, 1);
    if (prover_.find_near(also, goal_, steps)) return Answer::found;
    return prover_.find(terms_.both(goal_, also));
  }

  std::optional<KeySet> finish(Watched& watched) {
    const Subject& subject = watched.subject;
    // A step toward a free variable's value only changes that variable, as try_each() has done.
    const std::size_t steps = prover_.is_free(subject.term) ? 0 : steps_nearby;
    if (has_moved_) try_each(watched);
    for (std::size_t finds = 0; !watched.unseen.empty(); ++finds) {
      const Answer answer =
          finds < most_finds ? find(terms_.among(subject.term, watched.unseen), steps) : Answer::undecided;
      if (answer == Answer::undecided) return std::nullopt;
      if (answer == Answer::none) break;
      has_moved_ = true;
      note_all();
      try_each(watched);
    }
    KeySet keys = bounds(watched).clip(subject.among - watched.unseen);
    if (subject.is_finite || watched.is_even || keys.empty() || find(yes) != Answer::found) return keys;
    const KeySet here = KeySet::only(prover_.value(subject.term));
    if (find(terms_.among(subject.term, KeySet::all() - here)) == Answer::none) return here;
    for (const int sign : {1, -1}) draw_in(subject.term, sign, keys);
    return bounds(watched).clip(keys);
  }

  /// Moves the high end of `keys`, or the low, to the nearest whole number that no value passes.
  void draw_in(Term subject, int sign, KeySet& keys) {
    if (keys.empty() || find(yes) != Answer::found) return;
    const Term term = terms_.times(subject, sign);
    const auto& end = sign > 0 ? keys.intervals().back().high : keys.intervals().front().low;
    std::optional<Number> high = end ? std::optional((*end * sign).rounded_up()) : std::nullopt;
    Number low = prover_.value(term).rounded_up();
    for (std::int64_t stride = 1; !high || low < *high; stride *= stride <= longest_stride ? 16 : 1) {
      if (!high && stride > longest_stride) return;
      // Most subjects reach their end, so that is tried first.
      const Number probe = !high         ? low + stride
                           : stride == 1 ? *high - 1
                                         : ((low + *high) / 2).rounded_down();
      const Answer answer = find(terms_.among(term, from(probe, false)));
      if (answer == Answer::undecided) break;
      if (answer == Answer::none) high = probe;
      if (answer == Answer::found) low = prover_.value(term).rounded_up();
    }
    if (!high) return;
    const bool is_included =
        (end && *end * sign == *high && terms_.bounds(subject).grain != 1 &&
         *end == (sign > 0 ? terms_.bounds(subject).high : terms_.bounds(subject).low)) ||
        find(terms_.among(term, KeySet::only(*high))) != Answer::none;
    keys = keys & (sign > 0 ? up_to(*high, is_included) : from(-*high, is_included));
  }

  Terms& terms_;
  Prover& prover_;
  Term goal_;
  Search* search_;
  double limit_;
  std::vector<Watched> watched_;
  /// From the situation where each variable was first tried.
  bool has_moved_ = false;
};

}  // namespace

std::vector<std::optional<KeySet>> spread_of(Terms& terms, Prover& prover, Term goal,
                                             const std::vector<Subject>& subjects, double work,
                                             Search* search) {
  return Spread(terms, prover, goal, subjects, work, search).run();
}

}  // namespace adjutant::proof
