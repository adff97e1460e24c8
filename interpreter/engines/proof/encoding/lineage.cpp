#include "engines/proof/encoding/lineage.hpp"

#include "engines/proof/encoding/unknowns.hpp"

namespace adjutant::proof {

std::uint64_t hash_of(const TermList& terms) {
  std::uint64_t hash = terms.size();
  for (const Term term : terms) hash = mix(hash, term);
  return hash;
}

Lineage Lineages::depending_on(Lineage lineage, const TermList& circumstances) {
  const TermList& first = circumstances_.try_emplace(lineage.path, circumstances).first->second;
  return {lineage.path, terms_.both(lineage.is_shared, are_equal(terms_, first, circumstances)),
          mix(lineage.own, hash_of(circumstances))};
}

Lineage Lineages::of_result(std::uint64_t fingerprint, bool throws, const std::vector<Symbolic>& arguments,
                            Lineage lineage) {
  const TermList circumstances = leaves_of(terms_, record_of(arguments));
  if (throws) return depending_on(lineage.along(fingerprint), circumstances);
  // Each set of arguments has variables of its own, but takes an earlier call's wherever the two are equal.
  const auto [known, is_new] = results_.try_emplace(mix(fingerprint, hash_of(circumstances)));
  if (is_new) known->second = depending_on({mix(lineage.path, fingerprint)}, circumstances);
  return known->second;
}

Term Lineages::variable(Lineage lineage, std::uint64_t key, const Bounds& bounds) {
  key = mix(lineage.path, key);
  const Term shared = terms_.loose_variable(key, bounds);
  if (lineage.is_shared == yes) return shared;
  return terms_.choice(lineage.is_shared, shared, terms_.loose_variable(mix(key, lineage.own), bounds));
}

Symbolic Lineages::any_value(const Type& type, Lineage lineage) {
  const auto make = [&](std::uint64_t key, const Bounds& bounds, const std::optional<Number>&) {
    return variable(lineage, key, bounds);
  };
  return proof::any_value(terms_, type, 0, make);
}

}  // namespace adjutant::proof
