#pragma once

#include <unordered_map>

#include "base/source/hash.hpp"
#include "engines/proof/encoding/symbolic.hpp"

namespace adjutant::proof {

/// Names the variables of some dice, or of some result that is not followed in detail.
///
/// Two versions of the rules get the same variables for a throw, but only in the situations where it is a
/// throw of the same dice. So if they agree for all values of the variables, their odds are equal.
struct Lineage {
  std::uint64_t path = 0;
  /// Where this is false, it has variables of its own, which `own` names.
  Term is_shared = yes;
  std::uint64_t own = 0;

  Lineage along(std::uint64_t step) const { return {mix(path, step), is_shared, own}; }
};

/// Equal for the very same terms.
std::uint64_t hash_of(const TermList& terms);

/// Makes the variables that no situation fixes.
class Lineages {
public:
  explicit Lineages(Terms& terms) : terms_(terms) {}

  /// Shared only where the circumstances are equal to those of the first version that came this way.
  Lineage depending_on(Lineage lineage, const TermList& circumstances);
  /// Of a call that is not followed in detail, of the rule with that fingerprint.
  Lineage of_result(std::uint64_t fingerprint, bool throws, const std::vector<Symbolic>& arguments,
                    Lineage lineage);

  Term variable(Lineage lineage, std::uint64_t key, const Bounds& bounds);
  Symbolic any_value(const Type& type, Lineage lineage);

private:
  Terms& terms_;
  /// By path.
  std::unordered_map<std::uint64_t, TermList> circumstances_;
  /// By fingerprint and arguments, for rules that throw no dice.
  std::unordered_map<std::uint64_t, Lineage> results_;
};

}  // namespace adjutant::proof
