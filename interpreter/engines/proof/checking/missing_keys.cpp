#include "engines/proof/checking/missing_keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/source/text.hpp"
#include "base/values/key_box.hpp"
#include "engines/proof/replaying/spread.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

constexpr std::size_t most_cases_told = 8;
constexpr std::size_t most_boxes = 2'000;
constexpr std::int64_t most_values_tried = 200;
constexpr double share_for_keys = 0.05;

class KeyFinder {
public:
  KeyFinder(Theory& theory, Term gap) : terms_(theory.terms), prover_(theory.prover), gap_(gap) {}

  /// Each case that no line matches and that can arise.
  std::vector<std::string> unmatched(const Axis& axis, const AxisTerms& told) {
    KeyBox all;
    for (const TableKey& key : axis.keys) all.push_back(KeySet::of(key.node->type));
    std::vector<KeyBox> boxes{all};
    for (const Line& line : axis.lines) {
      KeyBox admitted;
      for (const KeyCell& cell : line.keys) admitted.push_back(cell.admits);
      boxes = outside(boxes, admitted);
      std::erase_if(boxes, [&](KeyBox& box) { return !tidy(box, axis); });
      if (boxes.size() > most_boxes) return {};
    }
    std::vector<std::string> cases;
    for (const KeyBox& box : boxes) {
      if (cases.size() > most_cases_told) break;
      TermList conditions{gap_, told.misses};
      for (std::size_t i = 0; i < box.size(); ++i)
        conditions.push_back(terms_.among(told.keys[i].value, box[i]));
      const Term goal = terms_.all(std::move(conditions));
      if (!may_arise(goal)) continue;
      std::vector<std::string> parts;
      for (std::size_t i = 0; i < box.size(); ++i) {
        const Type& type = axis.keys[i].node->type;
        if (box[i] == all[i].tidied_for(type)) continue;
        const std::string keys = to_text(arising(goal, told.keys[i].value, box[i], type), type);
        parts.push_back(
            is(axis.keys[i],
               replace_all(keys, ", ", keys.find(" and ") == std::string::npos ? " or " : ", or ")));
      }
      if (!parts.empty()) cases.push_back(fmt::format("{}", fmt::join(parts, " and ")));
    }
    return cases;
  }

  /// Each row and column that meet in no cell.
  std::vector<std::string> empty_cells(const Table& table, const TableTerms& told) {
    std::vector<std::string> cases;
    for (std::size_t place = 0; place < table.cells.size() && cases.size() <= most_cases_told; ++place) {
      const std::size_t row = place / table.columns.lines.size();
      const std::size_t column = place % table.columns.lines.size();
      if (table.cells[place].value != nullptr || table.cells[place].not_applicable) continue;
      if (!may_arise(terms_.all({gap_, told.rows.may_reach[row], told.columns.may_reach[column]}))) continue;
      std::vector<std::string> parts;
      for (const auto& [axis, line] : {std::pair(&table.rows, row), std::pair(&table.columns, column)}) {
        for (std::size_t i = 0; i < axis->keys.size(); ++i)
          parts.push_back(is(axis->keys[i], replace_all(axis->lines[line].keys[i].text, ", ", " or ")));
      }
      cases.push_back(fmt::format("{}", fmt::join(parts, " and ")));
    }
    return cases;
  }

private:
  static std::string is(const TableKey& key, const std::string& values) {
    return fmt::format("`{}` is {}", key.text, values);
  }

  /// Says whether anything is left.
  static bool tidy(KeyBox& box, const Axis& axis) {
    for (std::size_t i = 0; i < box.size(); ++i) {
      box[i] = box[i].tidied_for(axis.keys[i].node->type);
      if (box[i].empty()) return false;
    }
    return true;
  }

  bool may_arise(Term goal) { return prover_.find(goal, share_for_keys) != Answer::none; }

  KeySet arising(Term goal, Term key, const KeySet& keys, const Type& type) {
    const Bounds& bounds = terms_.bounds(key);
    if (type.is_discrete() && bounds.count().value_or(INT64_MAX) <= most_values_tried &&
        prover_.find(goal, share_for_keys) == Answer::found) {
      const double work = prover_.meter().allowance(most::replay_work * share_for_keys);
      const auto exact = spread_of(terms_, prover_, goal, {{key, keys, true}}, work).front();
      if (exact && !exact->empty()) return *exact;
    }
    std::vector<Interval> runs = (type.is_discrete() ? bounds.clip(keys) : keys).intervals();
    std::erase_if(runs, [&](const Interval& run) {
      return !may_arise(terms_.both(goal, terms_.among(key, KeySet({run}))));
    });
    return runs.empty() ? keys : KeySet(std::move(runs));
  }

  Terms& terms_;
  Prover& prover_;
  Term gap_;
};

}  // namespace

std::string missing_keys(Theory& theory, const Rule& rule, const TableTerms& table, Term gap) {
  KeyFinder finder(theory, gap);
  std::vector<std::string> lacks;
  const auto add = [&](std::string_view what, std::vector<std::string> cases) {
    if (cases.size() > most_cases_told) cases.back() = "some other keys meet";
    if (!cases.empty()) lacks.push_back(fmt::format("no {} when {}", what, fmt::join(cases, "; nor when ")));
  };
  add("row", finder.unmatched(rule.table->rows, table.rows));
  add("column", finder.unmatched(rule.table->columns, table.columns));
  add("cell", finder.empty_cells(*rule.table, table));
  return lacks.empty() ? "" : fmt::format("The table `{}` has {}.", rule.name, fmt::join(lacks, ". It has "));
}

}  // namespace adjutant::proof
