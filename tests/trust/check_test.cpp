#include "engines/proof/check.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>
#include <set>

#include "engines/proof/encoding/copies.hpp"
#include "support/enumeration.hpp"
#include "support/seeds.hpp"

namespace adjutant::test {
namespace {

/// Such as `gap in r2`.
using Defects = std::set<std::string>;

std::string defect(Code code, const std::string& name) {
  return fmt::format("{} in {}", to_text(code), name);
}

/// What trying every situation, argument and throw shows of a game.
class Census {
public:
  explicit Census(const Graph& graph) {
    const std::vector<Situation> situations = every_situation(graph, Defaults::left_out_too);
    if (situations.empty()) throw BeyondEnumeration();
    for (const Rule* rule : declared_rules(graph)) {
      for (const auto& arguments : every_argument_list(*rule)) {
        for (const Situation& situation : situations) {
          for_each_of_few_throws(
              graph, *rule, arguments, situation,
              [&](const Value& value, const Number&, const Trace& trace) { see(*rule, value, trace); });
        }
      }
    }
  }

  Defects faults;
  /// Those that a rule which reads the faulty one runs into.
  Defects reached;
  /// Where clauses and rows stand that some situation uses, and actions that some situation forbids.
  std::set<std::pair<const SourceFile*, std::uint32_t>> alive;
  /// The rules that are sometimes unknown or a fault, where what seems idle may not be.
  std::set<const Rule*> murky;

private:
  void mark_alive(Span span) { alive.emplace(span.file, span.begin); }

  void see(const Rule& rule, const Value& value, const Trace& trace) {
    if (!value.is_known()) murky.insert(&rule);
    if (rule.role == Role::claim && value.is_no()) faults.insert(defect(Code::claim, rule.name));
    if (rule.role == Role::action && value.is_no()) mark_alive(rule.origin.span);
    if (value.is_fault() && !value.fault().blames_caller) {
      const Diagnostic& fault = value.fault().finding;
      // Some show only inside a `with`, and so in the ruling of another rule.
      faults.insert(defect(fault.code, fault.name));
      if (fault.name != rule.name && rule.role != Role::claim) reached.insert(defect(fault.code, fault.name));
    }
    if (rule.role <= Role::option) return;
    const Step& step = trace.steps.back();
    if (step.block) see_clauses(*rule.block, *step.block);
    if (!step.table) return;
    for (const std::size_t row : step.table->rows.read) {
      // An amendment may split a row of `n/a`, whose other part then stands at the same place.
      for (std::size_t column = 0; column < rule.table->columns.lines.size(); ++column) {
        if (rule.table->cell(row, column).value != nullptr)
          mark_alive(rule.table->rows.lines[row].origin.span);
      }
    }
  }

  void see_clauses(const Block& block, const BlockTrace& trace) {
    using State = ClauseTrace::State;
    if (trace.used_fallback && block.fallback->written != nullptr) mark_alive(block.fallback->origin.span);
    for (std::size_t i = 0; i < trace.clauses.size(); ++i) {
      const ClauseTrace& clause = trace.clauses[i];
      if (clause.state == State::counted || clause.state == State::outdone)
        mark_alive(block.clauses[i].origin.span);
      for (const std::size_t other : clause.by)
        mark_alive(clause.state == State::waived ? block.waivers[other].origin.span
                                                 : block.clauses[other].origin.span);
    }
  }
};

void hold_faults_to_census(const Diagnostics& findings, const Census& census,
                           const std::set<std::string>& open) {
  Defects reported;
  for (const Diagnostic& finding : findings) {
    if (finding.code < Code::gap || finding.code > Code::claim) continue;
    const std::string what = defect(finding.code, finding.name);
    INFO(what << ": " << finding.message);
    CHECK(reported.insert(what).second);
    CHECK(census.faults.contains(what));
    if (census.reached.contains(what)) CHECK(finding.severity != Severity::warning);
  }
  for (const std::string& what : census.faults) {
    INFO("missed: " << what);
    CHECK((reported.contains(what) || open.contains(what.substr(what.rfind(' ') + 1))));
  }
}

void hold_dead_to_census(const Graph& graph, const Diagnostics& findings, const Census& census,
                         const std::set<std::string>& open) {
  const auto is_alive = [&](Span span) { return census.alive.contains({span.file, span.begin}); };
  for (const Diagnostic& finding : findings) {
    INFO(finding.message);
    if (finding.code == Code::dead) CHECK(!is_alive(finding.place.span));
  }
  const proof::Copies copies(graph);
  for (const Rule* rule : declared_rules(graph)) {
    if (!rule->block || census.murky.contains(rule) || open.contains(rule->name)) continue;
    // A clause is let be if any value of what a `with` sets would bring it to life.
    if (ranges::any_of(copies.of(*rule).copies, [](const Rule* copy) { return !copy->targets.empty(); }))
      continue;
    for (const Clause& clause : rule->block->clauses) {
      const auto says_dead = [&](const Diagnostic& finding) {
        return finding.code == Code::dead && finding.place.span == clause.origin.span;
      };
      // A condition that is unknown or a fault leaves the clause open, and so does a procedure's result.
      const auto is_murky = [&](const Rule* read) { return census.murky.contains(read) || read->procedure; };
      const bool holds_blank =
          ranges::any_of(rule->nodes, [](const auto& node) { return node->op == Op::not_given; });
      if (holds_blank || ranges::any_of(rules_beneath(*rule), is_murky)) continue;
      INFO("missed: dead " << rule->name << "." << clause.id);
      CHECK((is_alive(clause.origin.span) || ranges::any_of(findings, says_dead)));
    }
  }
}

TEST_CASE("Check finds what enumeration finds, and nothing else") {
  std::size_t checked = 0;
  std::size_t undecided = 0;
  for_each_ruleset(120, [&](const Generated& files) {
    const GamePtr game = files.layered_game();
    const Census census(game->graph());
    const Diagnostics findings = check(*game);
    std::set<std::string> open;
    for (const Diagnostic& finding : findings) {
      if (finding.code == Code::undecided) open.insert(finding.name);
    }
    ++checked;
    undecided += open.empty() ? 0 : 1;
    hold_faults_to_census(findings, census, open);
    hold_dead_to_census(game->graph(), findings, census, open);
  });
  fmt::print("check: {} rulesets, {} with something undecided\n", checked, undecided);
  CHECK(20 * undecided <= checked);
}

}  // namespace
}  // namespace adjutant::test
