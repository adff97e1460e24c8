// Blocks and tables. Every clause and cell is worked out, and the ones that count are selected. A gap, a
// conflict and an unknown condition are all left to the evaluator.

#include <algorithm>
#include <map>

#include "engines/fast/formula.hpp"

namespace adjutant::fast {
namespace {

/// A clause's amount, or a group's.
struct Contribution {
  Wire stands = Wire::zero;
  Formula amount;
};

std::vector<Contribution> contributions(Arithmetic& math, const Block& block, Translate translate) {
  Wires& wires = math.wires;
  std::vector<Wire> holds;
  for (const Clause& clause : block.clauses) {
    const Formula condition =
        clause.condition != nullptr ? translate(*clause.condition) : Formula::of(Fraction{Wire::one});
    math.doubt_if(condition.status);
    holds.push_back(condition.wire());
  }
  std::vector<Contribution> all(holds.size());
  for (std::size_t i = 0; i < holds.size(); ++i) {
    Wire stands = holds[i];
    for (const std::size_t other : block.clauses[i].overridden_by)
      stands = wires.both(stands, wires.negation(holds[other]));
    if (stands == Wire::zero) continue;
    all[i] = {stands, translate(*block.clauses[i].amount)};
    math.doubt_if(wires.select(stands, settled_status(wires, all[i].amount), Wire::zero));
  }
  return all;
}

Formula agreed_value(Arithmetic& math, const Rule& rule, const std::vector<Contribution>& clauses,
                     Translate translate) {
  Wires& wires = math.wires;
  Formula value = rule.block->fallback ? translate(*rule.block->fallback->amount) : Formula{};
  Wire any_stands = Wire::zero;
  for (const Contribution& clause : clauses) {
    const Wire is_rival = wires.both(any_stands, clause.stands);
    if (is_rival != Wire::zero) {
      Arithmetic comparing(wires);
      comparing.doubt_if(wires.negation(same(comparing, value, clause.amount, rule.type)));
      math.doubt_if(wires.select(is_rival, comparing.status(), Wire::zero));
    }
    value = select(wires, clause.stands, clause.amount, value);
    any_stands = wires.either(any_stands, clause.stands);
  }
  return value;
}

Formula totalled_value(Arithmetic& math, const Block& block, const std::vector<Contribution>& clauses) {
  const bool is_sum = block.combine == Block::Combine::sum;
  const Fraction neutral{is_sum ? Wire::zero : Wire::one};
  std::vector<Contribution> groups(block.groups.size());
  std::vector<Fraction> parts;
  const auto offer = [&](std::optional<std::size_t> group, const Contribution& part) {
    const Fraction amount = part.amount.number;
    if (!group) return parts.push_back(math.select(part.stands, amount, neutral));
    Contribution& leader = groups[*group];
    Fraction& best = leader.amount.number;
    const Fraction better =
        block.groups[*group].takes_lowest ? math.least(best, amount) : math.greatest(best, amount);
    best = math.select(part.stands, math.select(leader.stands, better, amount), best);
    leader.stands = math.wires.either(leader.stands, part.stands);
  };
  for (std::size_t i = 0; i < clauses.size(); ++i) offer(block.clauses[i].group, clauses[i]);
  for (std::size_t i = groups.size(); i-- > 0;) offer(block.groups[i].parent, groups[i]);
  if (is_sum) return Formula::of(math.sum(parts));
  Fraction product = neutral;
  for (const Fraction& factor : parts) product = math.multiply(product, factor);
  return Formula::of(product);
}

/// The place of the one row, or column, that the keys pick.
Wire line_picked(Arithmetic& math, const Axis& axis, Translate translate) {
  Wires& wires = math.wires;
  std::vector<Formula> keys;
  keys.reserve(axis.keys.size());
  for (const TableKey& key : axis.keys) keys.push_back(translate(*key.node));
  const auto last = static_cast<std::int64_t>(axis.lines.size()) - 1;
  if (axis.is_by_member) {
    math.doubt_if(keys[0].status);
    return wires.clamp(keys[0].wire(), 0, last);
  }

  std::map<std::size_t, std::vector<Addend>> tiers;
  for (std::size_t i = 0; i < axis.lines.size(); ++i) {
    std::vector<Formula> cells;
    for (std::size_t k = 0; k < keys.size(); ++k) {
      const KeySet& admits = axis.lines[i].keys[k].admits;
      if (!admits.is_all())
        cells.push_back(Formula::of(Fraction{math.contains(admits, keys[k].number)}, keys[k].status));
    }
    const Formula admitted = connect(wires, cells, false);
    math.doubt_if(admitted.status);
    tiers[axis.lines[i].tier].push_back({admitted.wire(), static_cast<std::int64_t>(i)});
  }

  Wire place = Wire::zero;
  Wire found = Wire::zero;
  for (auto tier = tiers.rbegin(); tier != tiers.rend(); ++tier) {
    std::vector<Addend> counting = tier->second;
    for (Addend& line : counting) line.weight = 1;
    const Wire count = wires.sum(std::move(counting));
    place = wires.select(count, wires.sum(tier->second), place);
    found = wires.select(count, count, found);
  }
  math.doubt_if(wires.negation(wires.equal(found, Wire::one)));
  place = wires.clamp(place, 0, last);
  if (axis.shift == nullptr) return place;
  const Formula shift = translate(*axis.shift);
  math.doubt_if(shift.status);
  return wires.clamp(math.sum({{place}, shift.number}).numerator, 0, last);
}

/// Where `math` is in doubt, what the value's own status says is no longer sure either.
Formula doubted(Arithmetic& math, Formula value) {
  value.status = math.wires.either(value.status, math.status());
  return value;
}

}  // namespace

Formula translate_block(Wires& wires, const Rule& rule, Translate translate) {
  Arithmetic math(wires);
  const Block& block = *rule.block;
  const std::vector<Contribution> clauses = contributions(math, block, translate);
  return doubted(math, block.combine == Block::Combine::agree ? agreed_value(math, rule, clauses, translate)
                                                              : totalled_value(math, block, clauses));
}

Formula translate_table(Wires& wires, const Rule& rule, Translate translate) {
  const Table& table = *rule.table;
  if (table.cells.empty()) return {};
  Arithmetic math(wires);
  const Wire row = line_picked(math, table.rows, translate);
  const Wire column = line_picked(math, table.columns, translate);
  const Wire index = wires.sum({{row, static_cast<std::int64_t>(table.columns.lines.size())}, {column}});

  std::map<const Node*, Formula> values{{nullptr, {}}};
  std::vector<const Formula*> cells;
  for (std::size_t i = 0; i < table.cells.size(); ++i) {
    const auto place = static_cast<std::int64_t>(i);
    const bool can_be_read = place >= wires[index].low && place <= wires[index].high;
    const Node* node = can_be_read ? table.cells[i].value : nullptr;
    if (!values.contains(node)) values.emplace(node, translate(*node));
    cells.push_back(&values[node]);
  }
  return doubted(math, pick(wires, index, cells));
}

}  // namespace adjutant::fast
