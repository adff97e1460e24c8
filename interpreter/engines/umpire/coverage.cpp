// Coverage is read from the traces of the examples' rulings. Exact odds leave no trace, so what stands in a
// `chance` or a `mean` is ruled on again, for every throw if they are few, and else for some seeded ones.

#include "engines/umpire/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/compile/compile.hpp"
#include "analysis/game/own_rules.hpp"
#include "engines/odds/odds.hpp"
#include "engines/umpire/examples.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

constexpr std::size_t most_throws_tried = 8'000;
constexpr std::uint64_t sampled_throws = 300;

/// The same in each game of one stack in which the part says the same: its id, its place, and the last
/// layer that changed a cell of it.
using PartKey = std::tuple<std::string, const SourceFile*, std::uint32_t, std::size_t>;

struct PlacedPart {
  std::string id;
  Span span;
  std::size_t changed_in = 0;

  PartKey key() const { return {id, span.file, span.begin, changed_in}; }
};

template <class ClauseOrWaiver>
PlacedPart clause_part(const Rule& rule, const ClauseOrWaiver& clause) {
  return {rule.name + "." + clause.id, clause.origin.span};
}

PlacedPart line_part(const Rule& rule, const Axis& axis, std::size_t index) {
  const Table& table = *rule.table;
  const Line& line = axis.lines[index];
  const bool is_row = &axis == &table.rows;
  std::vector<std::string> keys(is_row ? 0 : table.rows.keys.size(), "any");
  for (const KeyCell& key : line.keys) keys.push_back(key.text);
  keys.resize(table.rows.keys.size() + table.columns.keys.size(), "any");
  PlacedPart part{fmt::format("{}[{}]", rule.name, fmt::join(keys, ", ")), line.origin.span};
  for (std::size_t column = 0; is_row && column < table.columns.lines.size(); ++column) {
    const Cell& cell = table.cell(index, column);
    if (cell.before) part.changed_in = std::max(part.changed_in, cell.origin.layer);
  }
  return part;
}

std::vector<PlacedPart> placed_parts(const Rule& rule) {
  std::vector<PlacedPart> parts;
  if (rule.block) {
    for (const Clause& clause : rule.block->clauses) parts.push_back(clause_part(rule, clause));
    for (const Waiver& waiver : rule.block->waivers) parts.push_back(clause_part(rule, waiver));
    const auto& fallback = rule.block->fallback;
    if (fallback && fallback->written != nullptr) parts.push_back(clause_part(rule, *fallback));
  }
  if (!rule.table) return parts;
  for (const Axis* axis : {&rule.table->rows, &rule.table->columns}) {
    for (std::size_t i = 0; i < axis->lines.size() && !axis->keys.empty(); ++i)
      parts.push_back(line_part(rule, *axis, i));
  }
  return parts;
}

/// What the examples of one layer reach.
class Tracker final : private OddsOracle {
public:
  explicit Tracker(const Game& game) : game_(game) {}

  /// Says whether it saw all that the example reaches.
  bool follow(const syntax::Declaration& example) {
    is_whole_ = true;
    try {
      situation_ = read_situation(game_, example);
    } catch (const Refusal&) {
      // The example has failed for that, and reaches nothing.
      return true;
    }
    const Type truth = Type::yes_no();
    for (const syntax::Statement& line : example.statements) {
      if (line.verb != syntax::Statement::Verb::expect) continue;
      const auto query = compile_query(game_.symbols(), *line.value, &truth);
      thrown_.clear();
      Trace trace;
      Evaluator(game_.graph(), situation_, {.oracle = this, .trace = &trace}).ask(*query);
      note(trace);
    }
    return is_whole_;
  }

  void add_to(std::set<PartKey>& reached) const {
    for (const auto& clause : clauses_) reached.insert(clause_part(*clause.first, *clause.second).key());
    for (const auto& waiver : waivers_) reached.insert(clause_part(*waiver.first, *waiver.second).key());
    for (const auto& [rule, axis, index] : lines_) reached.insert(line_part(*rule, *axis, index).key());
  }

private:
  /// The odds themselves leave no trace of what their dice reach.
  Value expectation(const Node& node, const Frame& frame, Evaluator& asker) override {
    try {
      if (thrown_.emplace(&node, frame.slots).second) throw_for(*node.operands[0], frame);
    } catch (const Refusal&) {
      // One throw of it runs into a limit.
      is_whole_ = false;
    }
    return ExactOracle(game_.graph(), situation_).expectation(node, frame, asker);
  }

  void throw_for(const Node& asked, const Frame& frame) {
    const auto throw_with = [&](Thrower& thrower) {
      Trace trace;
      Frame own = frame;
      ExactEvaluator(game_.graph(), situation_, {.thrower = &thrower, .trace = &trace}).evaluate(asked, own);
      note(trace);
    };
    EveryThrow every(most_throws_tried);
    do {
      throw_with(every);
    } while (every.advance());
    if (!every.has_given_up()) return;
    is_whole_ = false;
    for (std::uint64_t seed = 0; seed < sampled_throws; ++seed) {
      SeededThrower some(seed);
      throw_with(some);
    }
  }

  void note(const Trace& trace) {
    is_whole_ = is_whole_ && trace.is_complete;
    for (const Step& step : trace.steps) {
      const Rule* rule = &step.rule->declared();
      if (step.block) note_block(*rule, *step.block);
      if (!step.table || step.table->rows.read.empty() || step.table->columns.read.empty()) continue;
      for (const std::size_t row : step.table->rows.read) lines_.emplace(rule, &rule->table->rows, row);
      for (const std::size_t column : step.table->columns.read)
        lines_.emplace(rule, &rule->table->columns, column);
    }
  }

  void note_block(const Rule& rule, const BlockTrace& trace) {
    for (std::size_t i = 0; i < trace.clauses.size(); ++i) {
      if (trace.clauses[i].state >= ClauseTrace::State::outdone)
        clauses_.emplace(&rule, &rule.block->clauses[i]);
      if (trace.clauses[i].state == ClauseTrace::State::waived)
        waivers_.emplace(&rule, &rule.block->waivers[trace.clauses[i].by.front()]);
    }
    if (trace.used_fallback && rule.block->fallback) clauses_.emplace(&rule, &*rule.block->fallback);
  }

  const Game& game_;
  Situation situation_;
  std::set<std::pair<const Node*, std::vector<Value>>> thrown_;
  bool is_whole_ = true;
  std::set<std::pair<const Rule*, const Clause*>> clauses_;
  std::set<std::pair<const Rule*, const Waiver*>> waivers_;
  std::set<std::tuple<const Rule*, const Axis*, std::size_t>> lines_;
};

}  // namespace

Coverage coverage_of(const Game& game) {
  Coverage coverage;
  std::set<PartKey> reached;
  for (const auto& layer : examples_by_layer(game)) {
    const GamePtr then = game.as_of(layer.first);
    Tracker tracker(*then);
    for (const syntax::Declaration* example : layer.second) {
      if (!tracker.follow(*example)) coverage.sampled.push_back(example->name.text);
    }
    tracker.add_to(reached);
  }
  for (const Rule* rule : own_rules(game)) {
    for (PlacedPart& part : placed_parts(*rule)) {
      ++coverage.total;
      if (!reached.contains(part.key()))
        coverage.unreached.push_back({std::move(part.id), Label(part.span, "")});
    }
  }
  return coverage;
}

}  // namespace adjutant
