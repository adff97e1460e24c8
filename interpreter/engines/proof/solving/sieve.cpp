#include "engines/proof/solving/sieve.hpp"

#include <algorithm>
#include <unordered_map>

#include "engines/fast/assembler.hpp"

namespace adjutant::proof {
namespace {

using Fractions = std::unordered_map<Term, fast::Fraction>;

/// As Circuit works it out.
fast::Fraction in_machine_words(fast::Arithmetic& math, const TermData& data, const Fractions& done) {
  fast::Wires& words = math.wires;
  const auto x = [&](std::size_t i) { return done.at(data.operands[i]); };
  const auto is_false = [&](std::size_t i) { return words.is_zero(x(i).numerator); };
  switch (data.form) {
    case Form::constant:
    case Form::variable: return math.constant(data.numbers.front());
    case Form::among: return {math.contains(data.keys, x(0))};
    case Form::negation: return {is_false(0)};
    case Form::all:
    case Form::any: {
      const bool is_all = data.form == Form::all;
      fast::Wire decided = fast::Wire::zero;
      for (std::size_t i = 0; i < data.operands.size(); ++i)
        decided = words.either(decided, is_all ? is_false(i) : words.negation(is_false(i)));
      return {is_all ? words.negation(decided) : decided};
    }
    case Form::choice: return math.select(is_false(0), x(2), x(1));
    case Form::product: return math.multiply(x(0), x(1));
    case Form::quotient:
      return math.select(is_false(1), {},
                         math.divide(x(0), math.select(is_false(1), {fast::Wire::one}, x(1))));
    case Form::floor: return math.rounded_down(x(0));
    case Form::least: return math.least(x(0), x(1));
    case Form::greatest: return math.greatest(x(0), x(1));
    case Form::lookup: {
      fast::Fraction found = math.constant(data.numbers.front());
      for (const auto& [number, places] : places_by_number(data.numbers))
        found = math.select(math.contains(places, x(0)), math.constant(number), found);
      return found;
    }
    case Form::narrowed:
    case Form::capped: return x(0);
    case Form::sum: break;
  }
  std::vector<fast::Fraction> addends{math.constant(data.numbers.back())};
  for (std::size_t i = 0; i < data.operands.size(); ++i)
    addends.push_back(math.multiply(math.constant(data.numbers[i]), x(i)));
  return math.sum(addends);
}

}  // namespace

std::optional<Sieve> Sieve::of(const Terms& terms, TermList behind, const TermList& truths,
                               const TermList& variables, double cases) try {
  fast::Wires words;
  fast::Arithmetic math(words);
  Fractions done;
  std::vector<fast::Admission> slots;
  for (const Term variable : variables) {
    if (!terms.bounds(variable).count()) return std::nullopt;
    const auto low = terms.bounds(variable).low->as_word();
    const auto high = terms.bounds(variable).high->as_word();
    if (!low || !high) return std::nullopt;
    done[variable] = {words.input(slots.size(), false, *low, *high)};
    slots.push_back({*low, *high});
  }
  std::sort(behind.begin(), behind.end());
  for (const Term term : behind) {
    if (!done.contains(term)) done.emplace(term, in_machine_words(math, terms[term], done));
  }
  fast::Wire any_fails = fast::Wire::zero;
  for (const Term truth : truths)
    any_fails = words.either(any_fails, words.is_zero(done.at(truth).numerator));
  const fast::Fraction all_hold{words.negation(any_fails)};
  return Sieve(fast::assemble(words, slots, {all_hold}, math.status(),
                              static_cast<std::uint64_t>(std::min(4 * cases, 2e7))));
} catch (const fast::TooLarge&) {
  return std::nullopt;
}

double Sieve::work() const {
  constexpr double instructions_per_term = 8;
  return 1 + static_cast<double>(program_.instruction_count()) / instructions_per_term;
}

}  // namespace adjutant::proof
