// Blocks and tables. Every clause and cell is worked out, and the ones that count are selected. A gap, a
// conflict and an unknown condition are all left to the evaluator.

#include <algorithm>
#include <map>

#include "engines/fast/formula.hpp"

namespace adjutant::fast {
namespace {

/// A clause's amount, or a group's.
struct Contribution {
  Term stands = Term::zero;
  Formula amount;
};

std::vector<Contribution> contributions(Arithmetic& math, const Block& block, Translate translate) {
  Terms& terms = math.terms;
  std::vector<Term> holds;
  for (const Clause& clause : block.clauses) {
    const Formula condition =
        clause.condition != nullptr ? translate(*clause.condition) : Formula::of(Fraction{Term::one});
    math.doubt_if(condition.status);
    holds.push_back(condition.term());
  }
  std::vector<Contribution> all(holds.size());
  for (std::size_t i = 0; i < holds.size(); ++i) {
    Term stands = holds[i];
    for (const std::size_t other : block.clauses[i].overridden_by)
      stands = terms.both(stands, terms.negation(holds[other]));
    if (stands == Term::zero) continue;
    all[i] = {stands, translate(*block.clauses[i].amount)};
    math.doubt_if(terms.select(stands, settled_status(terms, all[i].amount), Term::zero));
  }
  return all;
}

Formula agreed_value(Arithmetic& math, const Rule& rule, const std::vector<Contribution>& clauses,
                     Translate translate) {
  Terms& terms = math.terms;
  Formula value = rule.block->fallback ? translate(*rule.block->fallback->amount) : Formula{};
  Term any_stands = Term::zero;
  for (const Contribution& clause : clauses) {
    const Term is_rival = terms.both(any_stands, clause.stands);
    if (is_rival != Term::zero) {
      Arithmetic comparing(terms);
      comparing.doubt_if(terms.negation(same(comparing, value, clause.amount, rule.type)));
      math.doubt_if(terms.select(is_rival, comparing.status(), Term::zero));
    }
    value = select(terms, clause.stands, clause.amount, value);
    any_stands = terms.either(any_stands, clause.stands);
  }
  return value;
}

Formula totalled_value(Arithmetic& math, const Block& block, const std::vector<Contribution>& clauses) {
  const bool is_sum = block.combine == Block::Combine::sum;
  const Fraction neutral{is_sum ? Term::zero : Term::one};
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
    leader.stands = math.terms.either(leader.stands, part.stands);
  };
  for (std::size_t i = 0; i < clauses.size(); ++i) offer(block.clauses[i].group, clauses[i]);
  for (std::size_t i = groups.size(); i-- > 0;) offer(block.groups[i].parent, groups[i]);
  if (is_sum) return Formula::of(math.sum(parts));
  Fraction product = neutral;
  for (const Fraction& factor : parts) product = math.multiply(product, factor);
  return Formula::of(product);
}

/// The place of the one row, or column, that the keys pick.
Term line_picked(Arithmetic& math, const Axis& axis, Translate translate) {
  Terms& terms = math.terms;
  std::vector<Formula> keys;
  keys.reserve(axis.keys.size());
  for (const TableKey& key : axis.keys) keys.push_back(translate(*key.node));

  std::map<std::size_t, std::vector<Addend>> tiers;
  for (std::size_t i = 0; i < axis.lines.size(); ++i) {
    std::vector<Formula> cells;
    for (std::size_t k = 0; k < keys.size(); ++k) {
      const KeySet& admits = axis.lines[i].keys[k].admits;
      if (!admits.is_all())
        cells.push_back(Formula::of(Fraction{math.contains(admits, keys[k].number)}, keys[k].status));
    }
    const Formula admitted = connect(terms, cells, false);
    math.doubt_if(admitted.status);
    tiers[axis.lines[i].tier].push_back({admitted.term(), static_cast<std::int64_t>(i)});
  }

  Term place = Term::zero;
  Term found = Term::zero;
  for (auto tier = tiers.rbegin(); tier != tiers.rend(); ++tier) {
    std::vector<Addend> counting = tier->second;
    for (Addend& line : counting) line.weight = 1;
    const Term count = terms.sum(std::move(counting));
    place = terms.select(count, terms.sum(tier->second), place);
    found = terms.select(count, count, found);
  }
  math.doubt_if(terms.negation(terms.equal(found, Term::one)));
  const auto last = static_cast<std::int64_t>(axis.lines.size()) - 1;
  place = terms.clamp(place, 0, last);
  if (axis.shift == nullptr) return place;
  const Formula shift = translate(*axis.shift);
  math.doubt_if(shift.status);
  return terms.clamp(math.sum({{place}, shift.number}).numerator, 0, last);
}

/// Where `math` is in doubt, what the value's own status says is no longer sure either.
Formula doubted(Arithmetic& math, Formula value) {
  value.status = math.terms.either(value.status, math.status());
  return value;
}

}  // namespace

Formula translate_block(Terms& terms, const Rule& rule, Translate translate) {
  Arithmetic math(terms);
  const Block& block = *rule.block;
  const std::vector<Contribution> clauses = contributions(math, block, translate);
  return doubted(math, block.combine == Block::Combine::agree ? agreed_value(math, rule, clauses, translate)
                                                              : totalled_value(math, block, clauses));
}

Formula translate_table(Terms& terms, const Rule& rule, Translate translate) {
  const Table& table = *rule.table;
  if (table.cells.empty()) return {};
  Arithmetic math(terms);
  const Term row = line_picked(math, table.rows, translate);
  const Term column = line_picked(math, table.columns, translate);
  const Term index = terms.sum({{row, static_cast<std::int64_t>(table.columns.lines.size())}, {column}});

  std::map<const Node*, Formula> values{{nullptr, {}}};
  std::vector<const Formula*> cells;
  for (std::size_t i = 0; i < table.cells.size(); ++i) {
    const auto place = static_cast<std::int64_t>(i);
    const bool can_be_read = place >= terms[index].low && place <= terms[index].high;
    const Node* node = can_be_read ? table.cells[i].value : nullptr;
    if (!values.contains(node)) values.emplace(node, translate(*node));
    cells.push_back(&values[node]);
  }
  return doubted(math, pick(terms, index, cells));
}

}  // namespace adjutant::fast
