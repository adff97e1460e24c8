#include "engines/proof/solving/terms.hpp"

#include <algorithm>
#include <utility>

#include "base/source/hash.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

/// A sum or connective is opened into the one around it only up to this width, or a long chain of rules
/// would take quadratic room.
constexpr std::size_t widest_opened = 10;
constexpr std::uint64_t work_to_make = 25;
constexpr std::uint32_t largest_size = 1'000'000;

std::uint64_t hash_of(const std::optional<Number>& end) {
  return end ? mix(1, end->hash()) : 0;
}

std::uint64_t hash_of(const TermData& data, std::uint64_t key) {
  std::uint64_t hash = mix(key, static_cast<std::uint64_t>(data.form));
  for (const Term operand : data.operands) hash = mix(hash, operand);
  if (data.form == Form::variable) return hash;
  for (const Number& number : data.numbers) hash = mix(hash, number.hash());
  for (const Interval& run : data.keys.intervals())
    hash = mix(mix(hash, hash_of(run.low)), hash_of(run.high));
  return hash;
}

std::uint64_t hash_of(const Bounds& bounds) {
  return mix(mix(hash_of(bounds.low), hash_of(bounds.high)), static_cast<std::uint64_t>(bounds.grain));
}

bool is_alike(const TermData& a, const TermData& b) {
  if (a.form != b.form) return false;
  return a.form == Form::variable || (a.operands == b.operands && a.numbers == b.numbers && a.keys == b.keys);
}

/// The x for which `factor * x + rest` is one of `keys`.
KeySet solved(const KeySet& keys, const Number& factor, const Number& rest) {
  std::vector<Interval> runs = keys.intervals();
  for (Interval& run : runs) {
    if (run.low) run.low = (*run.low - rest) / factor;
    if (run.high) run.high = (*run.high - rest) / factor;
    if (factor > 0) continue;
    std::swap(run.low, run.high);
    std::swap(run.includes_low, run.includes_high);
  }
  return KeySet(std::move(runs));
}

}  // namespace

KeySet from(const Number& low, bool included) {
  return KeySet({Interval{low, std::nullopt, included, true}});
}

KeySet up_to(const Number& high, bool included) {
  return KeySet({Interval{std::nullopt, high, true, included}});
}

KeySet places_where(std::size_t count, FunctionRef<bool(std::size_t)> is_in) {
  std::vector<Interval> runs;
  for (std::size_t place = 0, after_last = SIZE_MAX; place < count; ++place) {
    if (!is_in(place)) continue;
    if (std::exchange(after_last, place + 1) != place) runs.push_back({Number(place)});
    runs.back().high = place;
  }
  return KeySet(std::move(runs));
}

std::map<Number, KeySet> places_by_number(const std::vector<Number>& numbers) {
  std::map<Number, std::vector<Interval>> runs;
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    std::vector<Interval>& own = runs[numbers[place]];
    if (place == 0 || numbers[place - 1] != numbers[place]) own.push_back({Number(place)});
    own.back().high = place;
  }
  std::map<Number, KeySet> places;
  for (auto& [number, own] : runs) places.emplace(number, KeySet(std::move(own)));
  return places;
}

Terms::Terms(Meter* meter) : meter_(meter) {
  bounds_.push_back(Bounds::truth());
  for (const int number : {0, 1}) make({.numbers = {Number(number)}}, Bounds::only(number));
}

bool Terms::is_full() const {
  return data_.size() >= most::terms;
}

Term Terms::make(TermData data, const Bounds& bounds, std::uint64_t key) {
  if (data.form != Form::constant && bounds.is_single()) return constant(*bounds.low);
  charge(work_to_make + data.operands.size() + data.numbers.size() + 4 * data.keys.intervals().size());
  std::uint64_t hash = hash_of(data, key);
  for (auto known = by_hash_.find(hash); known != by_hash_.end(); known = by_hash_.find(++hash)) {
    if (is_alike(data_[known->second], data)) return known->second;
  }
  if (is_full()) throw TooLarge();
  for (const Term operand : data.operands) {
    data.size = std::min(largest_size, data.size + data_[operand].size);
    data.is_loose = data.is_loose || data_[operand].is_loose;
  }
  if (data.form == Form::constant || !bounds.is_truth()) {
    data.bounds = static_cast<std::uint32_t>(bounds_.size());
    bounds_.push_back(bounds);
  }
  data_.push_back(std::move(data));
  return by_hash_[hash] = static_cast<Term>(data_.size() - 1);
}

Term Terms::constant(const Number& number) {
  if (!number.as_word() && number.bit_count() > most::number_bits) throw TooLarge();
  if (number.is_zero()) return zero;
  return make({.numbers = {number}}, Bounds::only(number));
}

Term Terms::variable(std::uint64_t key, const Bounds& bounds, const std::optional<Number>& usual) {
  const bool is_usable = usual && bounds.keys().contains(*usual) && (bounds.grain == 0 || usual->is_whole());
  return make({.form = Form::variable, .numbers = {is_usable ? *usual : bounds.roundest()}}, bounds,
              mix(key, hash_of(bounds)));
}

Term Terms::loose_variable(std::uint64_t key, const Bounds& bounds) {
  return make({.form = Form::variable, .is_loose = true, .numbers = {bounds.roundest()}}, bounds,
              mix(key, hash_of(bounds)));
}

bool Terms::picks_a_constant(Term term) const {
  return is(term, Form::choice) && is_constant(data_[term].operands[1]) &&
         is_constant(data_[term].operands[2]);
}

Term Terms::among(Term term, const KeySet& keys) {
  const TermData& data = data_[term];
  if (is_constant(term)) return keys.contains(number(term)) ? yes : no;
  const Bounds& known = bounds(term);
  if (known.is_truth()) return choice(term, among(one, keys), among(zero, keys));
  if (picks_a_constant(term))
    return choice(data.operands[0], among(data.operands[1], keys), among(data.operands[2], keys));
  charge(4 * keys.intervals().size());
  KeySet inside = known.clip(keys);
  if (inside.empty()) return no;
  if (inside.intervals().size() == 1 && inside == known.keys()) return yes;
  if (data.form == Form::lookup) {
    charge(data.numbers.size());
    return among(data.operands[0], places_where(data.numbers.size(), [&](std::size_t i) {
                   return inside.contains(data.numbers[i]);
                 }));
  }
  const bool is_bare = data.form != Form::sum || (data.operands.size() > 1 && data.numbers.back().is_zero() &&
                                                  data.numbers.front() > 0);
  if (!is_bare) return among_sum(term, inside);
  return make({.form = Form::among, .operands = {term}, .keys = std::move(inside)}, Bounds::truth());
}

/// Moves the sum's constant, and its sign or its only factor, over to the keys.
Term Terms::among_sum(Term term, const KeySet& keys) {
  const TermData& data = data_[term];
  const Number factor =
      data.operands.size() == 1 ? data.numbers.front() : Number(data.numbers.front().sign());
  std::vector<Addend> addends;
  for (std::size_t i = 0; i < data.operands.size(); ++i)
    addends.push_back({data.operands[i], data.numbers[i] / factor});
  return among(sum_opening(addends, 0, 0), solved(keys, factor, data.numbers.back()));
}

Term Terms::equal(Term a, Term b) {
  if (a == b) return yes;
  if (is_constant(a)) std::swap(a, b);
  if (is_constant(b)) return among(a, KeySet::only(number(b)));
  if (a > b) std::swap(a, b);
  if (bounds(a).is_truth() && bounds(b).is_truth()) return choice(a, b, negation(b));
  const TermData& left = data_[a];
  const TermData& right = data_[b];
  if (left.form == Form::lookup && right.form == Form::lookup && left.operands == right.operands) {
    const auto agree = [&](std::size_t i) { return left.numbers[i] == right.numbers[i]; };
    return among(left.operands[0], places_where(std::min(left.numbers.size(), right.numbers.size()), agree));
  }
  // Opened at any width, two sums cancel in all that they share.
  return among(sum_opening({{a}, {b, -1}}, 0, SIZE_MAX), KeySet::only(0));
}

Term Terms::negation(Term truth) {
  if (truth <= yes) return truth == yes ? no : yes;
  const TermData& data = data_[truth];
  if (data.form == Form::negation) return data.operands[0];
  if (data.form != Form::among) return make({.form = Form::negation, .operands = {truth}}, Bounds::truth());
  if (const auto known = opposites_.find(truth); known != opposites_.end()) return known->second;
  return opposites_[truth] = among(data.operands[0], KeySet::all() - data.keys);
}

Term Terms::both(Term a, Term b) {
  if (a > b) std::swap(a, b);
  if (a == no) return no;
  return a == yes || a == b ? b : all({a, b});
}

Term Terms::either(Term a, Term b) {
  if (a > b) std::swap(a, b);
  if (a == yes) return yes;
  return a == no || a == b ? b : any({a, b});
}

Term Terms::connect(Form form, TermList truths) {
  const Term decisive = form == Form::all ? no : yes;
  const Term idle = form == Form::all ? yes : no;
  std::erase(truths, idle);
  if (truths.size() <= 1) return truths.empty() ? idle : truths.front();
  for (std::size_t i = 0, given = truths.size(); i < given; ++i) {
    const TermData& data = data_[truths[i]];
    if (truths[i] == decisive) return decisive;
    if (data.form != form || data.operands.size() > widest_opened) continue;
    truths[i] = data.operands.front();
    truths.insert(truths.end(), data.operands.begin() + 1, data.operands.end());
  }
  merge_comparisons(form, truths);
  std::erase(truths, idle);
  std::sort(truths.begin(), truths.end());
  truths.erase(std::unique(truths.begin(), truths.end()), truths.end());
  if (truths.empty()) return idle;
  if (truths.front() == decisive || has_opposites(form, truths)) return decisive;
  if (truths.size() == 1) return truths.front();
  return make({.form = form, .operands = std::move(truths)}, Bounds::truth());
}

/// Makes one comparison of all those that look at the same term.
void Terms::merge_comparisons(Form form, TermList& truths) {
  const auto subject = [&](Term truth) { return is(truth, Form::among) ? data_[truth].operands[0] : zero; };
  std::sort(truths.begin(), truths.end(), [&](Term a, Term b) { return subject(a) < subject(b); });
  TermList merged;
  for (auto first = truths.begin(); first != truths.end();) {
    const Term term = subject(*first);
    const auto last = std::find_if(first + 1, truths.end(),
                                   [&](Term other) { return term == zero || subject(other) != term; });
    if (last == first + 1) {
      merged.push_back(*first++);
      continue;
    }
    std::vector<Interval> runs;
    for (; first != last; ++first) {
      const KeySet keys = form == Form::any ? data_[*first].keys : KeySet::all() - data_[*first].keys;
      runs.insert(runs.end(), keys.intervals().begin(), keys.intervals().end());
    }
    const KeySet joined(std::move(runs));
    merged.push_back(among(term, form == Form::any ? joined : KeySet::all() - joined));
  }
  truths = std::move(merged);
}

bool Terms::has_opposites(Form form, const TermList& truths) const {
  return std::any_of(truths.begin(), truths.end(), [&](Term truth) {
    if (!is(truth, Form::negation)) return false;
    const Term denied = data_[truth].operands[0];
    const TermList& parts = data_[denied].operands;
    return std::binary_search(truths.begin(), truths.end(), denied) ||
           (is(denied, form) && std::includes(truths.begin(), truths.end(), parts.begin(), parts.end()));
  });
}

Term Terms::choice(Term condition, Term then, Term otherwise) {
  if (condition == yes || then == otherwise) return then;
  if (condition == no) return otherwise;
  if (is(condition, Form::negation)) return choice(data_[condition].operands[0], otherwise, then);
  if (bounds(then).is_truth() && bounds(otherwise).is_truth()) {
    if (then == yes) return either(condition, otherwise);
    if (then == no) return unless(otherwise, condition);
    if (otherwise == no) return both(condition, then);
    if (otherwise == yes) return either(negation(condition), then);
  }
  return make({.form = Form::choice, .operands = {condition, then, otherwise}},
              proof::either(bounds(then), bounds(otherwise)));
}

Term Terms::sum(const std::vector<Addend>& addends, const Number& rest) {
  return sum_opening(addends, rest, widest_opened);
}

Term Terms::total(const TermList& terms) {
  std::vector<Addend> addends;
  addends.reserve(terms.size());
  for (const Term term : terms) addends.push_back({term});
  return sum(addends);
}

Term Terms::sum_opening(const std::vector<Addend>& addends, Number rest, std::size_t widest) {
  std::vector<Addend> flat;
  for (const auto& [term, factor] : addends) {
    const TermData& data = data_[term];
    const bool opens = data.form == Form::sum && data.operands.size() <= widest;
    if (opens || data.form == Form::constant) {
      rest = rest + factor * data.numbers.back();
      for (std::size_t i = 0; i < data.operands.size(); ++i)
        flat.push_back({data.operands[i], factor * data.numbers[i]});
    } else {
      flat.push_back({term, factor});
    }
  }
  std::sort(flat.begin(), flat.end(), [](const Addend& a, const Addend& b) { return a.term < b.term; });
  TermData data{.form = Form::sum};
  Bounds known = Bounds::only(rest);
  for (auto next = flat.begin(); next != flat.end();) {
    const Term term = next->term;
    Number factor;
    for (; next != flat.end() && next->term == term; ++next) factor = factor + next->factor;
    if (factor.is_zero()) continue;
    if (factor.bit_count() + rest.bit_count() > most::number_bits) throw TooLarge();
    known = known + (factor == 1 ? bounds(term) : Bounds::only(factor) * bounds(term));
    data.operands.push_back(term);
    data.numbers.push_back(std::move(factor));
  }
  if (data.operands.empty()) return constant(rest);
  if (data.operands.size() == 1 && data.numbers[0] == 1 && rest.is_zero()) return data.operands[0];
  data.numbers.push_back(std::move(rest));
  return make(std::move(data), known);
}

Term Terms::product(Term a, Term b) {
  if (a > b) std::swap(a, b);
  for (const auto& [factor, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (is_constant(factor)) return times(other, number(factor));
  }
  for (const auto& [factor, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (bounds(factor).is_truth()) return choice(factor, other, zero);
    if (!picks_a_constant(factor)) continue;
    const TermList& parts = data_[factor].operands;
    const Term then = product(parts[1], other);
    return choice(parts[0], then, product(parts[2], other));
  }
  return make({.form = Form::product, .operands = {a, b}}, bounds(a) * bounds(b));
}

Term Terms::quotient(Term a, Term b) {
  if (b == zero) return zero;
  if (is_constant(b)) return times(a, Number(1) / number(b));
  if (picks_a_constant(b)) {
    const TermList& parts = data_[b].operands;
    const Term then = quotient(a, parts[1]);
    return choice(parts[0], then, quotient(a, parts[2]));
  }
  return make({.form = Form::quotient, .operands = {a, b}}, bounds(a) / bounds(b));
}

Term Terms::floor(Term term) {
  if (bounds(term).grain == 1) return term;
  if (is_constant(term)) return constant(number(term).rounded_down());
  return make({.form = Form::floor, .operands = {term}}, floor_of(bounds(term)));
}

Term Terms::remainder(Term term, std::int64_t divisor) {
  const auto is_done = [&](Term part) { return remainders_.contains({part, divisor}); };
  const auto done = [&](Term part) { return remainders_.at({part, divisor}); };
  for (TermList waiting{term}; !waiting.empty();) {
    const Term next = waiting.back();
    const TermList& parts = data_[next].operands;
    if (is_done(next)) {
      waiting.pop_back();
    } else if (!is(next, Form::choice)) {
      const Term left = sum({{next}, {floor(times(next, {1, divisor})), -divisor}});
      remainders_[{next, divisor}] = narrowed(left, {Number(0), Number(divisor - 1)});
    } else if (is_done(parts[1]) && is_done(parts[2])) {
      remainders_[{next, divisor}] = choice(parts[0], done(parts[1]), done(parts[2]));
    } else {
      waiting.insert(waiting.end(), {parts[1], parts[2]});
    }
  }
  return done(term);
}

Term Terms::lookup(Term place, std::vector<Number> numbers) {
  place = clamp(place, zero, constant(numbers.size() - 1));
  const auto at = [&](const Number& index) -> const Number& {
    return numbers[static_cast<std::size_t>(*index.as_word())];
  };
  if (is_constant(place)) return constant(at(number(place)));
  if (bounds(place).is_truth()) return choice(place, constant(numbers[1]), constant(numbers[0]));
  // Without the members that it cannot be, it is the same term in a version that has more of them.
  numbers.resize(static_cast<std::size_t>(*bounds(place).high->as_word()) + 1);
  charge(2 * numbers.size());
  if (is(place, Form::lookup)) {
    std::vector<Number> composed = data_[place].numbers;
    for (Number& index : composed) index = at(index);
    return lookup(data_[place].operands[0], std::move(composed));
  }
  Bounds known = Bounds::only(numbers.front());
  bool is_identity = true;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    is_identity = is_identity && numbers[i] == i;
    if (numbers[i] < *known.low || numbers[i] > *known.high || !numbers[i].is_whole())
      known = proof::either(known, Bounds::only(numbers[i]));
  }
  if (is_identity) return place;
  if (known.is_truth())
    return among(place, places_where(numbers.size(), [&](std::size_t i) { return !numbers[i].is_zero(); }));
  return make({.form = Form::lookup, .operands = {place}, .numbers = std::move(numbers)}, known);
}

Term Terms::least(Term a, Term b) {
  if (a > b) std::swap(a, b);
  if (a == b || (bounds(b).low && bounds(a).is_at_most(*bounds(b).low))) return a;
  if (bounds(a).low && bounds(b).is_at_most(*bounds(a).low)) return b;
  return make({.form = Form::least, .operands = {a, b}}, least_of(bounds(a), bounds(b)));
}

Term Terms::greatest(Term a, Term b) {
  if (a > b) std::swap(a, b);
  if (a == b || (bounds(b).high && bounds(a).is_at_least(*bounds(b).high))) return a;
  if (bounds(a).high && bounds(b).is_at_least(*bounds(a).high)) return b;
  return make({.form = Form::greatest, .operands = {a, b}}, greatest_of(bounds(a), bounds(b)));
}

Term Terms::capped(Term term, Term most) {
  if (term == most) return term;
  const Term within = narrowed(term, {Number(0), bounds(most).high});
  if (is_constant(most) || is_constant(within) || bounds(within).is_truth()) return within;
  return make({.form = Form::capped, .operands = {within, most}}, bounds(within));
}

Term Terms::narrowed(Term term, const Bounds& known) {
  const Bounds closer = proof::both(bounds(term), known);
  if (closer.low == bounds(term).low && closer.high == bounds(term).high) return term;
  return make({.form = Form::narrowed, .operands = {term}, .keys = closer.keys()}, closer);
}

}  // namespace adjutant::proof
