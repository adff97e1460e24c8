#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engines/fast/program.hpp"

namespace adjutant::fast {

/// A whole number that a program will work out, by its place in Terms. Each comes after its operands.
enum class Term : std::uint32_t { zero, one, two };

/// No term is ever further from 0 than this, so no sum or difference of two can overflow.
inline constexpr std::int64_t largest_term = std::int64_t{1} << 60;
/// The most entries of a table that stands in for a term.
inline constexpr std::uint64_t largest_table = 4096;

/// Thrown when the rules come to more than a program should hold.
struct TooLarge {};

struct Addend {
  Term term = Term::zero;
  std::int64_t weight = 1;
};

struct Definition {
  Operation operation = Operation::constant;
  std::vector<Term> operands;
  /// A sum's weights and then its constant; a look-up's entries, from its key's least value; a constant's
  /// value; an input's slot, and 1 if it is the denominator.
  std::vector<std::int64_t> numbers;
  std::int64_t low = 0;
  std::int64_t high = 0;
  /// Earlier terms that decide it, in ascending order, whose values have few enough combinations for a
  /// table. Empty if there are none such.
  std::vector<Term> keys;
};

/// Makes terms. It folds what is constant, makes nothing twice, and knows the bounds of each.
/// Its callers see to it that no bound passes `largest_term`: see Arithmetic.
class Terms {
public:
  Terms();

  const Definition& operator[](Term term) const { return definitions_[static_cast<std::size_t>(term)]; }
  std::size_t size() const { return definitions_.size(); }
  std::optional<std::int64_t> value_of(Term term) const;
  /// How far from 0 it can be.
  std::int64_t magnitude(Term term) const;
  /// How many combinations of values the terms have, or anything past `largest_table` if that many.
  std::uint64_t combinations(std::span<const Term> terms) const;

  Term constant(std::int64_t value);
  Term input(std::size_t slot, bool is_denominator, std::int64_t low, std::int64_t high);
  Term sum(std::vector<Addend> addends, std::int64_t offset = 0);
  Term multiply(Term a, Term b);
  /// `b` is at least 1.
  Term divide(Term a, Term b);
  Term least(Term a, Term b);
  Term greatest(Term a, Term b);
  Term clamp(Term x, std::int64_t low, std::int64_t high);
  Term less(Term a, Term b);
  Term equal(Term a, Term b);
  /// `condition` is taken as yes unless it is 0.
  Term select(Term condition, Term then, Term otherwise);
  /// `options[index]`, or any of them where there is no such option.
  Term pick(Term index, const std::vector<Term>& options);

  // These take truths, which are 0 or 1. `both` and `either` also take statuses.
  Term both(Term a, Term b);
  Term either(Term a, Term b);
  Term negation(Term truth) { return sum({{truth, -1}}, 1); }
  Term is_zero(Term term) { return equal(term, Term::zero); }

  /// Counts work toward the limit on a translation.
  void spend(std::size_t work);

private:
  Term intern(Definition definition);
  Term binary(Operation operation, Term a, Term b, std::int64_t low, std::int64_t high);
  Term plain_sum(const std::vector<Addend>& addends, std::int64_t offset);
  std::vector<Addend> clustered(const std::vector<Addend>& addends);
  std::vector<Term> keys_or_self(Term term) const;
  std::vector<Term> keys_for(const std::vector<Term>& operands) const;

  std::vector<Definition> definitions_;
  std::unordered_multimap<std::uint64_t, Term> by_hash_;
  std::size_t spent_ = 0;
};

}  // namespace adjutant::fast
