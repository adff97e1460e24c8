#include "engines/proof/checking/memory.hpp"

#include "base/source/hash.hpp"

namespace adjutant::proof {

std::uint64_t content_hash(Inspector& inspector, const Rule& rule) {
  Encoder& encoder = inspector.version.encoder;
  std::uint64_t hash = mix(key_of(rule.default_of), static_cast<std::uint64_t>(rule.role));
  std::vector<const Rule*> rules = encoder.copies().of(rule).hosts;
  rules.push_back(&rule);
  rules.insert(rules.end(), encoder.graph().assumptions.begin(), encoder.graph().assumptions.end());
  if (rule.is_default() || takes_endless_list(rule)) {
    const std::vector<const Rule*>& readers = inspector.survey.readers[rule.id];
    rules.insert(rules.end(), readers.begin(), readers.end());
  }
  for (const Rule* other : rules)
    hash = mix(mix(hash, encoder.fingerprints().of(*other)), other->role == Role::assumption ? 1 : 0);
  // What is dead goes by what is printed.
  if (rule.block && rule.block->fallback) hash = mix(hash, rule.block->fallback->written != nullptr ? 1 : 0);
  if (!rule.table) return hash;
  for (const Axis* axis : {&rule.table->rows, &rule.table->columns}) {
    for (const Line& line : axis->lines) hash = mix(hash, line.printed);
  }
  return hash;
}

}  // namespace adjutant::proof
