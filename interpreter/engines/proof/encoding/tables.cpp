#include <algorithm>
#include <map>

#include "engines/proof/encoding/decisions.hpp"
#include "engines/proof/encoding/items.hpp"

namespace adjutant::proof {
namespace {

constexpr std::size_t most_pairs = 2'000;

bool can_both_match(const Axis& axis, const Line& a, const Line& b) {
  for (std::size_t i = 0; i < a.keys.size(); ++i) {
    if ((a.keys[i].admits & b.keys[i].admits).tidied_for(axis.keys[i].node->type).empty()) return false;
  }
  return true;
}

/// Sweeps along the first key, so that a long table is not compared line by line with itself.
void add_pairs(const Axis& axis, std::vector<std::size_t> tier, std::vector<LinePair>& pairs) {
  const auto runs = [&](std::size_t line) -> const std::vector<Interval>& {
    return axis.lines[line].keys[0].admits.intervals();
  };
  if (tier.size() < 2) return;
  std::erase_if(tier, [&](std::size_t line) { return runs(line).empty(); });
  std::stable_sort(tier.begin(), tier.end(),
                   [&](std::size_t a, std::size_t b) { return runs(a).front().low < runs(b).front().low; });
  for (auto first = tier.begin(); first != tier.end(); ++first) {
    const std::optional<Number>& end = runs(*first).back().high;
    for (auto second = first + 1; second != tier.end() && pairs.size() < most_pairs; ++second) {
      if (end && runs(*second).front().low > end) break;
      if (can_both_match(axis, axis.lines[*first], axis.lines[*second]))
        pairs.push_back({std::min(*first, *second), std::max(*first, *second)});
    }
  }
}

/// Which rows, or which columns, the keys pick.
class AxisEncoder {
public:
  AxisEncoder(Terms& terms, const Axis& axis, EncodePart encode, AxisTerms& told)
      : found(axis.lines.size(), no), terms_(terms), axis_(axis), told_(told) {
    for (const TableKey& key : axis.keys) told_.keys.push_back(encode(*key.node));
    told_.may_reach = found;
    const Term finds_any = search();
    read = found;
    told_.misses = terms.unless(is_known(terms, status), finds_any);
    if (axis.shift != nullptr) shift(encode(*axis.shift));
  }

  /// What keeps it from finding the lines.
  Status status;
  /// These mean nothing unless the status is clear.
  TermList found;
  TermList read;

private:
  Symbolic admits(const Line& line) {
    TermList matches;
    TermList not_refused;
    std::vector<Status> statuses;
    for (std::size_t i = 0; i < line.keys.size(); ++i) {
      if (line.keys[i].admits.is_all()) continue;
      const Symbolic& key = told_.keys[i];
      matches.push_back(terms_.among(key.value, line.keys[i].admits));
      not_refused.push_back(terms_.choice(is_known(terms_, key.status), matches.back(), yes));
      statuses.push_back(key.status);
    }
    const Status open = obstacle(terms_, statuses);
    return {open.is_clear() ? open : only_if(terms_, terms_.all(std::move(not_refused)), open),
            terms_.all(std::move(matches))};
  }

  /// Says whether any line is found.
  Term search() {
    std::map<std::size_t, std::vector<std::size_t>> tiers;
    for (std::size_t i = 0; i < axis_.lines.size(); ++i) tiers[axis_.lines[i].tier].push_back(i);
    // With one key that every line looks at, its status is the status of the search.
    const bool is_plain = axis_.keys.size() == 1 && !axis_.lines.empty() &&
                          std::none_of(axis_.lines.begin(), axis_.lines.end(),
                                       [](const Line& line) { return line.keys[0].admits.is_all(); });
    std::vector<Status> statuses;
    Term is_taken = no;
    for (const auto& [tier, lines] : tiers) {
      TermList matches{is_taken};
      const Term is_free = terms_.negation(is_taken);
      for (const std::size_t i : lines) {
        const Symbolic admitted = admits(axis_.lines[i]);
        matches.push_back(is_plain ? admitted.value : is_yes(terms_, admitted));
        found[i] = terms_.both(is_free, matches.back());
        statuses.push_back(is_plain ? admitted.status : only_if(terms_, is_free, admitted.status));
        told_.may_reach[i] = may_be_yes(terms_, {statuses.back(), found[i]});
      }
      is_taken = terms_.any(std::move(matches));
      if (!axis_.keys.empty()) add_pairs(axis_, lines, told_.pairs);
    }
    status = is_plain ? told_.keys[0].status : obstacle(terms_, statuses);
    return is_taken;
  }

  void shift(const Symbolic& places) {
    status = obstacle(terms_, {status, only_if(terms_, terms_.negation(told_.misses), places.status)});
    const auto last = static_cast<std::int64_t>(found.size()) - 1;
    const Bounds& reach = terms_.bounds(places.value);
    for (std::int64_t to = 0; to <= last; ++to) {
      TermList ways;
      for (std::int64_t start = 0; start <= last; ++start) {
        Interval wanted{Number(to - start), Number(to - start)};
        if (to == 0) wanted.low.reset();
        if (to == last) wanted.high.reset();
        if ((wanted.high && reach.is_at_least(*wanted.high + 1)) ||
            (wanted.low && reach.is_at_most(*wanted.low - 1)))
          continue;
        ways.push_back(terms_.both(found[static_cast<std::size_t>(start)],
                                   terms_.among(places.value, KeySet({wanted}))));
      }
      const auto line = static_cast<std::size_t>(to);
      read[line] = terms_.any(std::move(ways));
      told_.may_reach[line] = terms_.either(told_.may_reach[line], may_be_yes(terms_, {status, read[line]}));
    }
  }

  Terms& terms_;
  const Axis& axis_;
  AxisTerms& told_;
};

class TableEncoder {
public:
  TableEncoder(Terms& terms, const Rule& rule, EncodePart encode, TableTerms& told)
      : terms_(terms),
        rule_(rule),
        table_(*rule.table),
        encode_(encode),
        told_(told),
        rows_(terms, table_.rows, encode, told.rows),
        columns_(terms, table_.columns, encode, told.columns) {}

  Symbolic run() {
    const Term misses =
        terms_.either(told_.rows.misses, terms_.unless(told_.columns.misses, rows_.status.fault));
    const Status search = then(terms_, gap(misses), obstacle(terms_, {rows_.status, columns_.status}));
    const bool can_overlap = !told_.rows.pairs.empty() || !told_.columns.pairs.empty();
    note_repeats(told_.rows, rows_, true);
    note_repeats(told_.columns, columns_, false);
    return then(terms_, search, can_overlap ? agreed() : only_cell());
  }

private:
  Status gap(Term when) { return fault_in(terms_, rule_, Code::gap, when); }
  Status not_applicable(Term when) { return {no, when, terms_.constant(cause_of(nullptr, Code::gap))}; }

  /// Cells split from one printed cell share their node, and so their dice.
  const Symbolic& value_of(const Cell& cell) {
    const auto known = values_.find(cell.value);
    return known != values_.end() ? known->second
                                  : values_.emplace(cell.value, encode_(*cell.value)).first->second;
  }

  Symbolic only_cell() {
    std::vector<Offer> rows;
    for (std::size_t row = 0; row < rows_.read.size(); ++row) {
      std::vector<Offer> cells;
      for (std::size_t column = 0; column < columns_.read.size() && rows_.read[row] != no; ++column) {
        if (columns_.read[column] == no) continue;
        const Cell& cell = table_.cell(row, column);
        cells.push_back(
            {columns_.read[column], cell.value != nullptr
                                        ? value_of(cell)
                                        : lacking(cell.not_applicable ? not_applicable(yes) : gap(yes))});
      }
      rows.push_back({rows_.read[row], first_of(terms_, cells)});
    }
    return first_of(terms_, rows);
  }

  Symbolic agreed() {
    std::vector<Offer> offers;
    TermList values;
    TermList barred;
    for (std::size_t row = 0; row < rows_.read.size(); ++row) {
      for (std::size_t column = 0; column < columns_.read.size(); ++column) {
        const Cell& cell = table_.cell(row, column);
        const Term is_read = terms_.both(rows_.read[row], columns_.read[column]);
        if (cell.not_applicable) barred.push_back(is_read);
        if (cell.value == nullptr || is_read == no) continue;
        values.push_back(is_read);
        offers.push_back({is_read, value_of(cell)});
      }
    }
    const Term has_value = terms_.any(std::move(values));
    const Term is_barred = terms_.any(std::move(barred));
    const Agreement agreement = agreement_of(terms_, offers, rule_.type);
    const Term overlaps = terms_.either(terms_.both(has_value, is_barred), agreement.clashes);
    const Status faults = obstacle(terms_, {fault_in(terms_, rule_, Code::overlap, overlaps),
                                            not_applicable(is_barred), gap(terms_.negation(has_value))});
    return then(terms_, then(terms_, faults, only_if(terms_, agreement.are_several, agreement.status)),
                agreement.first);
  }

  Term cells_agree(const Cell& a, const Cell& b) {
    if (a.value == nullptr || b.value == nullptr)
      return a.value == b.value && a.not_applicable == b.not_applicable ? yes : no;
    const Symbolic& first = value_of(a);
    const Symbolic& second = value_of(b);
    return terms_.all({is_known(terms_, settled(terms_, first)), is_known(terms_, settled(terms_, second)),
                       are_equal(terms_, first, second, rule_.type)});
  }

  void note_repeats(AxisTerms& told, const AxisEncoder& axis, bool are_rows) {
    const std::size_t width = (are_rows ? columns_ : rows_).read.size();
    const auto cell = [&](std::size_t line, std::size_t i) -> const Cell& {
      return are_rows ? table_.cell(line, i) : table_.cell(i, line);
    };
    for (LinePair& pair : told.pairs) {
      TermList conditions{is_known(terms_, axis.status), axis.found[pair.first], axis.found[pair.second]};
      for (std::size_t i = 0; i < width; ++i)
        conditions.push_back(cells_agree(cell(pair.first, i), cell(pair.second, i)));
      pair.repeats = terms_.all(std::move(conditions));
    }
  }

  Terms& terms_;
  const Rule& rule_;
  const Table& table_;
  EncodePart encode_;
  TableTerms& told_;
  AxisEncoder rows_;
  AxisEncoder columns_;
  std::unordered_map<const Node*, Symbolic> values_;
};

}  // namespace

Symbolic encode_table(Terms& terms, const Rule& rule, EncodePart encode, TableTerms& told) {
  return TableEncoder(terms, rule, encode, told).run();
}

}  // namespace adjutant::proof
