#include "engines/proof/solving/cases.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/source/hash.hpp"

namespace adjutant::proof {
namespace {

/// Up to so many values, finding the profiles costs more than it saves.
constexpr std::int64_t few_values = 3;

/// The ends of the comparisons cut the line into pieces: gap, end, gap, and so on.
std::optional<Number> value_in_piece(const std::vector<Number>& ends, std::size_t piece,
                                     const Bounds& bounds) {
  const std::size_t next = piece / 2;
  Number value;
  if (piece % 2 == 1) {
    value = ends[next];
  } else if (next == 0) {
    value = ends.front().rounded_up() - 1;
  } else {
    value = ends[next - 1].rounded_down() + 1;
    if (next < ends.size() && value >= ends[next]) value = (ends[next - 1] + ends[next]) / 2;
  }
  const bool fits = (bounds.grain == 0 || value.is_whole()) && (!bounds.low || value >= *bounds.low) &&
                    (!bounds.high || value <= *bounds.high);
  return fits ? std::optional(value) : std::nullopt;
}

/// One value for each way that the comparisons and lookups can come out together.
std::vector<Number> profiles(const Terms& terms, const Bounds& bounds, TermList comparisons) {
  const auto first_lookup = std::partition(comparisons.begin(), comparisons.end(),
                                           [&](Term term) { return terms.is(term, Form::among); });
  const TermList lookups(first_lookup, comparisons.end());
  comparisons.erase(first_lookup, comparisons.end());
  std::vector<Number> ends{bounds.low.value_or(0), bounds.high.value_or(0)};
  for (const Term comparison : comparisons) {
    for (const Interval& run : terms[comparison].keys.intervals()) {
      if (run.low) ends.push_back(*run.low);
      if (run.high && run.high != run.low) ends.push_back(*run.high);
    }
  }
  for (Number place = bounds.low.value_or(0); !lookups.empty() && place < bounds.high; place = place + 1)
    ends.push_back(place);
  terms.charge((20 + lookups.size()) * ends.size());
  std::sort(ends.begin(), ends.end());
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  const auto piece_at = [&](const Number& end) {
    return 2 * static_cast<std::size_t>(std::lower_bound(ends.begin(), ends.end(), end) - ends.begin()) + 1;
  };
  // The hashes of the comparisons that are true in a piece add up to its signature.
  std::vector<std::uint64_t> steps(2 * ends.size() + 2);
  for (const Term comparison : comparisons) {
    const std::uint64_t hash = mix(comparison, 1);
    for (const Interval& run : terms[comparison].keys.intervals()) {
      steps[run.low ? piece_at(*run.low) + (run.includes_low ? 0 : 1) : 0] += hash;
      steps[run.high ? piece_at(*run.high) + (run.includes_high ? 1 : 0) : steps.size() - 1] -= hash;
    }
  }
  std::vector<Number> values;
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t signature = 0;
  for (std::size_t piece = 0; piece + 1 < steps.size(); ++piece) {
    signature += steps[piece];
    auto value = value_in_piece(ends, piece, bounds);
    if (!value) continue;
    std::uint64_t profile = signature;
    for (const Term lookup : lookups)
      profile = mix(profile, terms[lookup].numbers[static_cast<std::size_t>(*value->as_word())].hash());
    if (seen.insert(profile).second) values.push_back(std::move(*value));
  }
  return values;
}

}  // namespace

std::optional<Cases> Cases::of(const Terms& terms, const TermList& behind, const TermList& roots) {
  std::unordered_map<Term, TermList> comparisons;
  std::unordered_set<Term> read_whole(roots.begin(), roots.end());
  for (const Term term : behind) {
    for (const Term operand : terms[term].operands) {
      if (!terms.is(operand, Form::variable)) continue;
      if (terms.is(term, Form::among) || terms.is(term, Form::lookup)) {
        comparisons[operand].push_back(term);
      } else {
        read_whole.insert(operand);
      }
    }
  }
  Cases cases;
  for (const Term term : behind) {
    if (!terms.is(term, Form::variable)) continue;
    const Bounds& bounds = terms.bounds(term);
    Dial dial{.count = bounds.count().value_or(INT64_MAX)};
    if (dial.count > few_values && !read_whole.contains(term)) {
      dial.values = profiles(terms, bounds, std::move(comparisons[term]));
      dial.count = static_cast<std::int64_t>(dial.values.size());
    }
    if (dial.count == INT64_MAX) return std::nullopt;
    cases.model_.emplace_back(term, dial.values.empty() ? *bounds.low : dial.values.front());
    cases.dials_.push_back(std::move(dial));
  }
  return cases;
}

double Cases::count() const {
  double cases = 1;
  for (const Dial& dial : dials_) cases *= static_cast<double>(dial.count);
  return cases;
}

TermList Cases::variables() const {
  TermList variables;
  variables.reserve(model_.size());
  for (const auto& entry : model_) variables.push_back(entry.first);
  return variables;
}

std::optional<std::size_t> Cases::advance() {
  for (std::size_t i = 0; i < dials_.size(); ++i) {
    Dial& dial = dials_[i];
    const std::int64_t place = dial.place + dial.direction;
    if (place < 0 || place >= dial.count) {
      dial.direction = -dial.direction;
      continue;
    }
    dial.place = place;
    Number& value = model_[i].second;
    value = dial.values.empty() ? value + dial.direction : dial.values[static_cast<std::size_t>(place)];
    return i;
  }
  return std::nullopt;
}

}  // namespace adjutant::proof
