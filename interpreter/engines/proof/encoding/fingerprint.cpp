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

}  // namespace

std::uint64_t fingerprint_of(const Type& type) {
  Hash hash;
  hash.add(type.shape, type.is_whole, type.measure, type.bound.value_or(UINT32_MAX));
  if (type.range) hash.add_end(type.range->low).add_end(type.range->high).add_end(type.range->step);
  if (type.item) hash.add(fingerprint_of(*type.item));
  if (type.kind) {
    for (const std::string& member : type.kind->members) hash.add(hash_text(member));
  }
  if (type.record) {
    for (const Field& field : type.record->fields)
      hash.add(hash_text(field.name), fingerprint_of(field.type));
  }
  return hash.value();
}

const Rule* computed_default(const Input& input) {
  const Node* usual = input.usual();
  while (usual != nullptr && usual->op == Op::field) usual = usual->operands[0];
  return usual != nullptr ? usual->rule : nullptr;
}

std::uint64_t Fingerprints::of(const Rule& rule) {
  from_the_bottom_up(
      rule, [&](const Rule& other) { return known_.contains(&other); },
      [&](const Rule& other) { known_[&other] = of_body(other, true); });
  return known_.at(&rule);
}

std::uint64_t Fingerprints::of_default(const Input& input) {
  const Node* usual = input.usual();
  if (usual != nullptr && usual->op == Op::constant)
    return hash_text(folded(to_text(usual->constant, input.type)));
  const Rule* computed = computed_default(input);
  return computed != nullptr ? of(*computed) : 0;
}

std::uint64_t Fingerprints::of_body(const Rule& rule, bool follows_reads) const {
  std::unordered_map<const Node*, std::uint64_t> of_node;
  for_each_node(rule, [&](const Node& node) {
    Hash hash;
    hash.add(node.op, node.function, node.constant.hash(), fingerprint_of(node.type));
    hash.add(node.op == Op::input ? hash_text(graph_.inputs[node.index].name) : node.index);
    if (node.op == Op::call)
      hash.add(node.rule->in_library, follows_reads ? known_.at(node.rule) : hash_text(node.rule->name));
    for_each_child(rule, node, [&](const Node& child) { hash.add(of_node.at(&child)); });
    of_node[&node] = hash.value();
  });
  Hash hash;
  hash.add(hash_text(rule.name), rule.is_function, rule.role == Role::option, of_node.at(rule.body));
  for (const Field& parameter : rule.parameters) hash.add(fingerprint_of(parameter.type));
  if (rule.block) add_block(hash, *rule.block);
  if (rule.table) add_table(hash, *rule.table);
  if (rule.procedure) {
    for (const auto& state : rule.procedure->states) hash.add(state.slot, state.next != nullptr);
    for (const auto& let : rule.procedure->lets) hash.add(let.slot);
  }
  return hash.value();
}

void from_the_bottom_up(const Rule& rule, FunctionRef<bool(const Rule&)> is_done,
                        FunctionRef<void(const Rule&)> visit) {
  if (is_done(rule)) return;
  std::vector<std::pair<const Rule*, std::size_t>> path{{&rule, 0}};
  while (!path.empty()) {
    auto& [current, next] = path.back();
    if (next == current->reads.size()) {
      visit(*current);
      path.pop_back();
    } else if (const Rule* read = current->reads[next++]; !is_done(*read)) {
      path.emplace_back(read, 0);
    }
  }
}

}  // namespace adjutant::proof
