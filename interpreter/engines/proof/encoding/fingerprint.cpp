#include "engines/proof/encoding/fingerprint.hpp"

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant::proof {
namespace {

class Hash {
public:
  template <class... Parts>
  Hash& add(const Parts&... parts) {
    ((value_ = mix(value_, static_cast<std::uint64_t>(parts))), ...);
    return *this;
  }
  Hash& add_end(const std::optional<Number>& end) { return add(end.has_value(), end.value_or(0).hash()); }
  std::uint64_t value() const { return value_; }

private:
  std::uint64_t value_ = 0;
};

void add_block(Hash& hash, const Block& block) {
  hash.add(block.combine, block.fallback.has_value());
  for (const Group& group : block.groups) hash.add(group.takes_lowest, group.parent.value_or(SIZE_MAX));
  for (const Clause& clause : block.clauses) {
    hash.add(clause.condition != nullptr, clause.group.value_or(SIZE_MAX), clause.overridden_by.size());
    for (const std::size_t other : clause.overridden_by) hash.add(other);
  }
}

void add_table(Hash& hash, const Table& table) {
  for (const Axis* axis : {&table.rows, &table.columns}) {
    hash.add(axis->keys.size(), axis->lines.size(), axis->shift != nullptr);
    for (const Line& line : axis->lines) {
      hash.add(line.tier);
      for (const KeyCell& cell : line.keys) {
        hash.add(cell.admits.intervals().size());
        for (const Interval& run : cell.admits.intervals())
          hash.add_end(run.low).add_end(run.high).add(run.includes_low, run.includes_high);
      }
    }
  }
  for (const Cell& cell : table.cells) hash.add(cell.value != nullptr, cell.not_applicable);
}

using KnownKinds = std::unordered_map<const Kind*, std::uint64_t>;

std::uint64_t hash_of(const Kind& kind, KnownKinds* known) {
  if (known != nullptr && known->contains(&kind)) return known->at(&kind);
  Hash hash;
  for (const std::string& member : kind.members) hash.add(hash_text(member));
  if (known != nullptr) known->emplace(&kind, hash.value());
  return hash.value();
}

std::uint64_t hash_of(const Type& type, KnownKinds* known) {
  Hash hash;
  hash.add(type.shape, type.is_whole, type.measure, type.bound.value_or(UINT32_MAX));
  if (type.range) hash.add_end(type.range->low).add_end(type.range->high).add_end(type.range->step);
  if (type.item) hash.add(hash_of(*type.item, known));
  if (type.kind) hash.add(hash_of(*type.kind, known));
  if (type.record) {
    for (const Field& field : type.record->fields)
      hash.add(hash_text(field.name), hash_of(field.type, known));
  }
  return hash.value();
}

}  // namespace

std::uint64_t fingerprint_of(const Type& type) {
  return hash_of(type, nullptr);
}

const Rule* computed_default(const Input& input) {
  const Node* usual = input.usual();
  while (usual != nullptr && usual->op == Op::field) usual = usual->operands[0];
  return usual != nullptr ? usual->rule : nullptr;
}

std::uint64_t Fingerprints::of(const Rule& rule) {
  const auto beneath = [](const Rule* other) {
    std::vector<const Rule*> rules =
        other->is_made() || !other->made_rules.empty() ? rules_called_by(*other) : std::vector<const Rule*>();
    if (!other->is_made()) rules.insert(rules.end(), other->reads.begin(), other->reads.end());
    return rules;
  };
  if (const auto known = known_.find(&rule); known != known_.end()) return known->second;
  from_the_bottom_up(
      &rule, [&](const Rule* other) { return known_.contains(other); }, beneath,
      [&](const Rule* other) { known_[other] = of_body(*other, true); });
  return known_.at(&rule);
}

std::uint64_t Fingerprints::of(const Rule& rule, const Node& node) {
  return of_node(rule, node, true);
}

std::uint64_t Fingerprints::of_default(const Input& input) {
  const Node* usual = input.usual();
  if (usual != nullptr && usual->op == Op::constant)
    return hash_text(folded(to_text(usual->constant, input.type)));
  const Rule* computed = computed_default(input);
  return computed != nullptr ? of(*computed) : 0;
}

std::uint64_t Fingerprints::of_node(const Rule& rule, const Node& top, bool follows_reads) {
  // A node may be the operand of several.
  std::unordered_map<const Node*, std::uint64_t> known;
  const auto hash_from = [&](const auto& self, const Node& node) -> std::uint64_t {
    const bool is_worth_keeping = node.height > 1;
    if (const auto found = is_worth_keeping ? known.find(&node) : known.end(); found != known.end())
      return found->second;
    Hash hash;
    hash.add(node.op, node.function, node.constant.hash(), hash_of(node.type, &kinds_));
    hash.add(node.op == Op::input ? hash_text(graph_.inputs[node.index].name) : node.index);
    if (node.op == Op::call)
      hash.add(node.rule->in_library, follows_reads ? of(*node.rule) : hash_text(node.rule->name));
    for_each_child(rule, node, [&](const Node& child) { hash.add(self(self, child)); });
    if (is_worth_keeping) known.emplace(&node, hash.value());
    return hash.value();
  };
  return hash_from(hash_from, top);
}

std::uint64_t Fingerprints::of_body(const Rule& rule, bool follows_reads) {
  Hash hash;
  hash.add(hash_text(rule.name), rule.is_function, rule.role == Role::option, rule.asking,
           rule.is_thrown_once());
  hash.add(of_node(rule, *rule.body, follows_reads));
  for (const Field& parameter : rule.parameters) hash.add(hash_of(parameter.type, &kinds_));
  if (rule.block) add_block(hash, *rule.block);
  if (rule.table) add_table(hash, *rule.table);
  if (rule.procedure) {
    for (const auto& state : rule.procedure->states) hash.add(state.slot, state.next != nullptr);
    for (const auto& let : rule.procedure->lets) hash.add(let.slot);
  }
  return hash.value();
}

}  // namespace adjutant::proof
