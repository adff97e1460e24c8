#include "engines/eval/lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/graph/functions.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"

namespace adjutant {
namespace {

/// Finds the rows, or the columns, that the keys pick. A key is worked out only when a cell asks for it.
class AxisSearch {
public:
  AxisSearch(const Axis& axis, EvaluatePart evaluate, AxisTrace& told)
      : axis_(axis), evaluate_(evaluate), told_(told) {
    told_.keys.resize(axis.keys.size());
  }

  /// Leaves the lines in the trace, and returns whatever kept it from finding them.
  Obstacle run() {
    if (axis_.is_by_member) return take_member();
    std::size_t best_tier = SIZE_MAX;
    std::vector<std::pair<std::size_t, Value>> open;
    for (std::size_t i = 0; i < axis_.lines.size(); ++i) {
      const Line& line = axis_.lines[i];
      if (line.tier > best_tier) continue;
      Value admitted = admits(line);
      if (!admitted.is_known()) open.emplace_back(line.tier, admitted);
      if (!admitted.is_yes()) continue;
      if (line.tier < best_tier) told_.found.clear();
      best_tier = line.tier;
      told_.found.push_back(i);
    }
    // Of two faults, that of the line which would be found first is the one to tell.
    std::stable_sort(open.begin(), open.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    Obstacle obstacle;
    for (const auto& line : open) {
      if (line.first <= best_tier) obstacle.pass(line.second);
    }
    if (obstacle) told_.found.clear();
    if (obstacle || !told_.found.empty()) shift(obstacle);
    return obstacle;
  }

private:
  Obstacle take_member() {
    Obstacle obstacle;
    const Value& member = told_.keys[0].emplace(evaluate_(*axis_.keys[0].node));
    if (obstacle.pass(member)) told_.read = told_.found = {member.index()};
    return obstacle;
  }

  Value admits(const Line& line) {
    Obstacle obstacle;
    for (std::size_t i = 0; i < line.keys.size(); ++i) {
      const KeySet& keys = line.keys[i].admits;
      if (keys.is_all()) continue;
      if (!told_.keys[i]) told_.keys[i] = evaluate_(*axis_.keys[i].node);
      if (obstacle.pass(*told_.keys[i]) && !keys.contains(told_.keys[i]->number())) return Value::of(false);
    }
    return obstacle ? obstacle.value() : Value::of(true);
  }

  void shift(Obstacle& obstacle) {
    if (axis_.shift != nullptr) obstacle.pass(told_.shift.emplace(evaluate_(*axis_.shift)));
    if (obstacle) return;
    const Number places = told_.shift ? told_.shift->number() : Number(0);
    for (const std::size_t found : told_.found) {
      const std::size_t line =
          Value(std::clamp(places + found, Number(0), Number(axis_.lines.size() - 1))).index();
      if (told_.read.empty() || told_.read.back() != line) told_.read.push_back(line);
    }
  }

  const Axis& axis_;
  EvaluatePart evaluate_;
  AxisTrace& told_;
};

class Lookup {
public:
  Lookup(const Rule& rule, EvaluatePart evaluate, TableTrace& told)
      : rule_(rule), table_(*rule.table), evaluate_(evaluate), told_(told) {}

  Value run() {
    Obstacle obstacle = AxisSearch(table_.rows, evaluate_, told_.rows).run();
    if (!obstacle && told_.rows.read.empty()) return gap("row", keys_text(table_.rows, told_.rows));
    const Obstacle across = AxisSearch(table_.columns, evaluate_, told_.columns).run();
    if (!across && told_.columns.read.empty() && !obstacle.value().is_fault()) {
      return gap("column", keys_text(table_.columns, told_.columns));
    }
    obstacle.pass(across.value());
    if (obstacle) return obstacle.value();

    std::vector<const Cell*> cells;
    for (const std::size_t row : told_.rows.read) {
      for (const std::size_t column : told_.columns.read) {
        const Cell& cell = table_.cell(row, column);
        if (cell.value != nullptr || cell.not_applicable) cells.push_back(&cell);
      }
    }
    return cells.empty() ? gap("cell", all_keys_text()) : agreed(cells);
  }

private:
  Value agreed(const std::vector<const Cell*>& cells) {
    for (const Cell* cell : cells) {
      if (cell->not_applicable != cells[0]->not_applicable) return overlap(*cells[0], *cell);
    }
    if (cells[0]->not_applicable) return not_applicable(*cells[0]);
    if (cells.size() == 1) return evaluate_(*cells[0]->value);

    Obstacle obstacle;
    std::optional<std::pair<const Cell*, Value>> first;
    const Cell* rival = nullptr;
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
      // Cells split from one printed cell share their node, which is worked out once.
      const auto shares_node = [&](const Cell* other) { return other->value == (*cell)->value; };
      if (std::any_of(cells.begin(), cell, shares_node)) continue;
      const Value value = evaluate_(*(*cell)->value);
      if (!obstacle.pass_all_of(value)) continue;
      if (!first) first.emplace(*cell, value);
      if (rival == nullptr && value != first->second) rival = *cell;
    }
    if (rival != nullptr && !obstacle.value().is_fault()) return overlap(*first->first, *rival);
    return obstacle ? obstacle.value() : first->second;
  }

  static std::vector<std::string> keys_text(const Axis& axis, const AxisTrace& told) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < told.keys.size(); ++i) {
      if (!told.keys[i] || !told.keys[i]->is_known()) continue;
      const TableKey& key = axis.keys[i];
      parts.push_back(
          fmt::format("`{}` is {}", key.text, to_text(*told.keys[i], key.node->type, Style::for_people)));
    }
    return parts;
  }

  std::vector<std::string> all_keys_text() const {
    std::vector<std::string> parts = keys_text(table_.rows, told_.rows);
    for (std::string& part : keys_text(table_.columns, told_.columns)) parts.push_back(std::move(part));
    return parts;
  }

  static std::string when(const std::vector<std::string>& keys) {
    return keys.empty() ? "" : " when " + listed(keys);
  }

  Value gap(std::string_view what, const std::vector<std::string>& keys) const {
    return fault_in(
        rule_, Diagnostic(Code::gap, fmt::format("The table `{}` has no {}{}.", rule_.name, what, when(keys)))
                   .at(rule_.origin.span)
                   .with_hint(fmt::format("Add the {}, or one for `else`. If the case cannot arise, "
                                          "put `n/a` in it.",
                                          what)));
  }

  Value overlap(const Cell& a, const Cell& b) const {
    const std::string message = fmt::format("The table `{}` gives both `{}` and `{}`{}.", rule_.name, a.text,
                                            b.text, when(all_keys_text()));
    return fault_in(rule_,
                    Diagnostic(Code::overlap, message)
                        .at(b.origin.span, "this cell matches")
                        .also(a.origin.span, "and so does this one")
                        .with_hint("The first match never wins. Narrow the keys so that only one matches."));
  }

  Value not_applicable(const Cell& cell) const {
    const bool is_field = table_.rows.is_by_member;
    const std::string message = is_field
                                    ? fmt::format("`{}` is read for {}, where it is `n/a`.", rule_.name,
                                                  table_.rows.lines[told_.rows.read[0]].keys[0].text)
                                    : fmt::format("The table `{}` is read{}, which it says cannot arise.",
                                                  rule_.name, when(all_keys_text()));
    return Value::fault(
        Diagnostic(Code::gap, message)
            .at(cell.origin.span, "this case is marked as not applicable")
            .with_hint(fmt::format("Keep this case away from the {}, or give the cell a value.",
                                   is_field ? "field" : "table"))
            .about(rule_.name),
        true);
  }

  const Rule& rule_;
  const Table& table_;
  EvaluatePart evaluate_;
  TableTrace& told_;
};

}  // namespace

Value look_up(const Rule& rule, EvaluatePart evaluate, TableTrace* trace) {
  TableTrace untold;
  return Lookup(rule, evaluate, trace != nullptr ? *trace : untold).run();
}

}  // namespace adjutant
