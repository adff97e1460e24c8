#pragma once

// Terms are the formulas that questions are asked in. Each is a number; a truth is one that is 0 or 1.
// Equal terms are made once and simplified as they are made, so what two versions of the rules share is
// the same term, and most questions come out as `no` before any search.

#include <cstdint>
#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include "engines/proof/solving/bounds.hpp"
#include "engines/proof/solving/meter.hpp"

namespace adjutant::proof {

/// A place in Terms. Each term comes after its operands.
using Term = std::uint32_t;
using TermList = std::vector<Term>;

inline constexpr Term no = 0;
inline constexpr Term yes = 1;
inline constexpr Term zero = no;
inline constexpr Term one = yes;

enum class Form : std::uint8_t {
  constant,
  /// Any value within its bounds, whose grain is 0 or 1.
  variable,
  /// Whether the operand is one of `keys`. Every comparison is one of these.
  among,
  negation,
  all,
  any,
  /// Condition, then, else.
  choice,
  /// Each operand times its number, plus the last number.
  sum,
  product,
  /// Dividing by zero gives 0.
  quotient,
  floor,
  least,
  greatest,
  /// The number at the operand's place, from 0. It is a field of a roster, or a member in another order.
  lookup,
  /// The operand, with closer bounds than its form shows.
  narrowed,
  /// The first operand, which is never above the second. The solver would take long to see that.
  capped,
};

struct TermData {
  Form form = Form::constant;
  /// It hangs on dice, or on a result that is not followed in detail, so a situation does not fix it.
  bool is_loose = false;
  TermList operands;
  /// A constant's value, the value that a variable has unless there is reason for another, a sum's
  /// factors, or what is looked up.
  std::vector<Number> numbers;
  KeySet keys;
  /// Of the tree from here down, up to a limit.
  std::uint32_t size = 1;
  std::uint32_t bounds = 0;
};

struct Addend {
  Term term = zero;
  Number factor = 1;
};

KeySet from(const Number& low, bool included = true);
KeySet up_to(const Number& high, bool included = true);
/// Those from 0 up to `count` for which it says yes.
KeySet places_where(std::size_t count, FunctionRef<bool(std::size_t)> is_in);
std::map<Number, KeySet> places_by_number(const std::vector<Number>& numbers);

/// Whatever makes a term throws TooLarge past the limits.
class Terms {
public:
  /// The meter, if any, counts the work of making them.
  explicit Terms(Meter* meter = nullptr);

  void charge(std::uint64_t work) const {
    if (meter_ != nullptr) meter_->charge(work);
  }
  std::size_t size() const { return data_.size(); }
  bool is_full() const;
  const TermData& operator[](Term term) const { return data_[term]; }
  const Bounds& bounds(Term term) const { return bounds_[data_[term].bounds]; }
  bool is(Term term, Form form) const { return data_[term].form == form; }
  bool is_constant(Term term) const { return is(term, Form::constant); }
  /// Of a constant.
  const Number& number(Term term) const { return data_[term].numbers.front(); }

  Term constant(const Number& number);
  /// The same key and bounds give the same variable.
  Term variable(std::uint64_t key, const Bounds& bounds, const std::optional<Number>& usual = {});
  Term loose_variable(std::uint64_t key, const Bounds& bounds);

  Term among(Term term, const KeySet& keys);
  Term equal(Term a, Term b);
  Term less(Term a, Term b) { return among(subtract(b, a), from(0, false)); }
  Term at_most(Term a, Term b) { return among(subtract(b, a), from(0)); }
  Term is_positive(Term term) { return term <= one ? term : among(term, from(0, false)); }
  Term negation(Term truth);
  Term all(TermList truths) { return connect(Form::all, std::move(truths)); }
  Term any(TermList truths) { return connect(Form::any, std::move(truths)); }
  Term both(Term a, Term b);
  Term either(Term a, Term b);
  Term unless(Term a, Term b) { return a == no ? no : both(a, negation(b)); }
  Term choice(Term condition, Term then, Term otherwise);

  Term sum(const std::vector<Addend>& addends, const Number& rest = 0);
  Term total(const TermList& terms);
  Term add(Term a, Term b) { return sum({{a}, {b}}); }
  Term subtract(Term a, Term b) { return sum({{a}, {b, -1}}); }
  Term plus(Term term, const Number& number) { return sum({{term}}, number); }
  Term times(Term term, const Number& factor) { return sum({{term, factor}}); }
  Term product(Term a, Term b);
  Term quotient(Term a, Term b);
  Term floor(Term term);
  /// Of a whole number. A choice among constants stays one.
  Term remainder(Term term, std::int64_t divisor);
  Term lookup(Term place, std::vector<Number> numbers);
  Term least(Term a, Term b);
  Term greatest(Term a, Term b);
  Term clamp(Term term, Term low, Term high) { return greatest(low, least(term, high)); }
  /// The caller vouches that the term keeps to `known` for all values of the variables.
  Term narrowed(Term term, const Bounds& known);
  /// Likewise, that it is from 0 to `most`.
  Term capped(Term term, Term most);

private:
  Term make(TermData data, const Bounds& bounds, std::uint64_t key = 0);
  Term connect(Form form, TermList truths);
  void merge_comparisons(Form form, TermList& truths);
  bool has_opposites(Form form, const TermList& truths) const;
  Term sum_opening(const std::vector<Addend>& addends, Number rest, std::size_t widest);
  Term among_sum(Term term, const KeySet& keys);
  bool picks_a_constant(Term term) const;

  Meter* meter_;
  // References into these stay good as they grow.
  std::deque<TermData> data_;
  std::deque<Bounds> bounds_;
  std::unordered_map<std::uint64_t, Term> by_hash_;
  std::unordered_map<Term, Term> opposites_;
  std::map<std::pair<Term, std::int64_t>, Term> remainders_;
};

}  // namespace adjutant::proof
