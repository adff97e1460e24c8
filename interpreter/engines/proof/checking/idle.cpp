// What can never matter, or is said twice. Each finding here is a proof that no situation shows otherwise.

#include "engines/proof/checking/idle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

std::string keys_of(const Line& line) {
  std::vector<std::string_view> cells;
  cells.reserve(line.keys.size());
  for (const KeyCell& cell : line.keys) cells.emplace_back(cell.text);
  return fmt::format("`{}`", fmt::join(cells, " | "));
}

/// False only where the two clauses are known to hold alike, and to give the same amount if they do.
Term can_be_told_apart(Terms& terms, const Rule& rule, const BlockTerms& block, std::size_t a,
                       std::size_t b) {
  const Term holds = is_yes(terms, block.holds[a]);
  const Term agree =
      terms.all({is_known(terms, block.amounts[a].status), is_known(terms, block.amounts[b].status),
                 are_equal(terms, block.amounts[a], block.amounts[b], rule.type)});
  return terms.any({is_unknown(terms, block.holds[a].status), is_unknown(terms, block.holds[b].status),
                    terms.negation(terms.equal(holds, is_yes(terms, block.holds[b]))),
                    terms.unless(holds, agree)});
}

class IdleFinder {
public:
  IdleFinder(Inspector& inspector, const Rule& rule, Report& report)
      : theory_(inspector.theory),
        rule_(rule),
        encoding_(inspector.version.encoder.encode(rule)),
        report_(report) {}

  /// Returns the clauses that are not dead.
  std::vector<std::size_t> inspect_clauses();
  void inspect_repeats(std::vector<std::size_t> alive);
  void inspect_lines(bool are_rows);

private:
  bool never(Term goal, const std::string& question);

  Theory& theory_;
  const Rule& rule_;
  const Encoding& encoding_;
  Report& report_;
};

bool IdleFinder::never(Term goal, const std::string& question) {
  const Answer answer = theory_.prover.is_possible(goal);
  if (answer == Answer::undecided) report_.leave_open(rule_.name, rule_.origin.span, question);
  // Not every list is tried for such a rule_, so what seems idle may not be.
  return answer == Answer::none && !takes_endless_list(rule_);
}

std::vector<std::size_t> IdleFinder::inspect_clauses() {
  Terms& terms = theory_.terms;
  const Block& block = *rule_.block;
  const BlockTerms& told = encoding_.block;
  const auto is_idle = [&](const Clause& clause, Term matters) {
    return never(matters, fmt::format("`{}.{}` can ever apply", rule_.name, clause.id));
  };
  const auto report_dead = [&](const Clause& clause, std::string_view why, std::string hint) -> Diagnostic& {
    return report_.findings.emplace_back(
        Diagnostic(Code::dead, fmt::format("`{}.{}` can never apply: {}.", rule_.name, clause.id, why))
            .at(clause.origin.span)
            .about(rule_.name)
            .with_hint(std::move(hint)));
  };

  std::vector<TermList> overridden(block.clauses.size());
  TermList none_holds;
  for (std::size_t i = 0; i < block.clauses.size(); ++i) {
    for (const std::size_t other : block.clauses[i].overridden_by)
      overridden[other].push_back(may_be_yes(terms, told.holds[i]));
    if (block.fallback) none_holds.push_back(may_be_yes(terms, negated(terms, told.holds[i])));
  }
  std::vector<std::size_t> alive;
  for (std::size_t i = 0; i < block.clauses.size(); ++i) {
    const Clause& clause = block.clauses[i];
    const Term holds = may_be_yes(terms, told.holds[i]);
    const Term overrides = terms.both(holds, terms.any(std::move(overridden[i])));
    if (!is_idle(clause, terms.either(may_be_yes(terms, told.stands[i]), overrides))) {
      alive.push_back(i);
    } else if (clause.overridden_by.empty() || theory_.prover.find(holds) == Answer::none) {
      report_dead(clause, "its condition is never true", "Mend its condition, or remove it.");
    } else {
      Diagnostic& finding = report_dead(clause, "wherever it holds, it is overridden",
                                        "Narrow what overrides it, or remove it.");
      for (const std::size_t other : clause.overridden_by)
        finding.other_places.emplace_back(block.clauses[other].origin.span, "this overrides it");
    }
  }
  if (block.fallback && block.fallback->written != nullptr &&
      is_idle(*block.fallback, terms.all(std::move(none_holds))))
    report_dead(*block.fallback, "some other clause always does", "Narrow the other clauses, or remove it.");

  if (rule_.role == Role::action && never(may_be_yes(terms, negated(terms, encoding_.value)),
                                          fmt::format("`{}` can ever be forbidden", rule_.name))) {
    report_.findings.push_back(
        Diagnostic(Code::dead, fmt::format("Nothing can ever forbid `{}`.", rule_.name))
            .at(rule_.origin.span)
            .about(rule_.name)
            .with_hint("See whether a `forbid` is missing, or is always overridden."));
  }
  return alive;
}

// Each situation that tells two clauses apart sorts all the others too, so few pairs are ever asked about.
void IdleFinder::inspect_repeats(std::vector<std::size_t> alive) {
  if (rule_.block->combine == Block::Combine::agree) return;
  Prover& prover = theory_.prover;
  const BlockTerms& told = encoding_.block;
  const auto is_clear = [&](const Status& status) {
    return !prover.is_true(status.unknown) && !prover.is_true(status.fault);
  };
  for (std::vector<std::vector<std::size_t>> classes{std::move(alive)}; !classes.empty();) {
    std::vector<std::size_t> alike = std::move(classes.back());
    classes.pop_back();
    if (alike.size() < 2) continue;
    const Clause& first = rule_.block->clauses[alike.front()];
    const Clause& last = rule_.block->clauses[alike.back()];
    const Answer answer =
        prover.find(can_be_told_apart(theory_.terms, rule_, told, alike.front(), alike.back()));
    if (answer == Answer::undecided)
      return report_.leave_open(rule_.name, rule_.origin.span,
                                fmt::format("`{}` counts anything twice", rule_.name));
    if (answer == Answer::none) {
      const bool is_later = first.origin.layer <= last.origin.layer;
      const Clause& again = is_later ? last : first;
      const Clause& other = is_later ? first : last;
      if (!takes_endless_list(rule_)) {
        report_.findings.push_back(
            Diagnostic(
                Code::duplicate,
                fmt::format("`{}.{}` repeats `{}`: they give the same amount in the very same situations.",
                            rule_.name, again.id, other.id))
                .at(again.origin.span)
                .also(other.origin.span, "this says the same")
                .about(rule_.name)
                .with_hint(
                    "If one thing was entered twice, remove one. If both are meant, make them one clause."));
      }
      alike.erase(is_later ? alike.end() - 1 : alike.begin());
      classes.push_back(std::move(alike));
      continue;
    }
    std::map<std::optional<Number>, std::vector<std::size_t>> by_amount;
    theory_.meter.charge(3 * alike.size());
    for (const std::size_t i : alike) {
      if (prover.is_true(is_unknown(theory_.terms, told.holds[i].status))) continue;
      const bool holds = is_clear(told.holds[i].status) && prover.is_true(told.holds[i].value);
      if (!holds) by_amount[std::nullopt].push_back(i);
      if (holds && is_clear(told.amounts[i].status))
        by_amount[prover.value(told.amounts[i].value)].push_back(i);
    }
    for (auto& entry : by_amount) classes.push_back(std::move(entry.second));
  }
}

void IdleFinder::inspect_lines(bool are_rows) {
  const Table& table = *rule_.table;
  const Axis& axis = are_rows ? table.rows : table.columns;
  const TableTerms& both = encoding_.table;
  const AxisTerms& told = are_rows ? both.rows : both.columns;
  const char* word = are_rows ? "row" : "column";
  const auto is_barred = [&](std::size_t line) {
    for (std::size_t i = 0; i < (are_rows ? table.columns : table.rows).lines.size(); ++i) {
      if ((are_rows ? table.cell(line, i) : table.cell(i, line)).value != nullptr) return false;
    }
    return true;
  };

  std::map<std::size_t, std::vector<std::size_t>> printed;
  for (std::size_t line = 0; line < axis.lines.size() && !axis.keys.empty(); ++line) {
    // A line of `n/a` says itself that no key finds it.
    if (!is_barred(line)) printed[axis.lines[line].printed].push_back(line);
  }
  for (const auto& entry : printed) {
    TermList ways;
    for (const std::size_t line : entry.second) ways.push_back(told.may_reach[line]);
    const Line& line = axis.lines[entry.second.front()];
    const std::string which = fmt::format("the {} {} of `{}`", word, keys_of(line), rule_.name);
    if (!never(theory_.terms.any(std::move(ways)), "any key finds " + which)) continue;
    report_.findings.push_back(
        Diagnostic(Code::dead, fmt::format("No key can ever find {}.", which))
            .at(line.origin.span)
            .about(rule_.name)
            .with_hint("Look for a misprint in it, or a range that is declared too narrow. Else remove it."));
  }

  std::set<std::size_t> repeats;
  for (const LinePair& pair : told.pairs) {
    const Line& first = axis.lines[pair.first];
    const Line& again = axis.lines[pair.second];
    if (first.printed == again.printed || repeats.contains(again.printed)) continue;
    const Answer answer = theory_.prover.find(pair.repeats);
    if (answer == Answer::undecided)
      report_.leave_open(rule_.name, rule_.origin.span,
                         fmt::format("two {}s of `{}` match the same key", word, rule_.name));
    if (answer != Answer::found) continue;
    repeats.insert(again.printed);
    report_.findings.push_back(
        Diagnostic(Code::duplicate, fmt::format("The {}s {} and {} of `{}` match the same key, and agree.",
                                                word, keys_of(first), keys_of(again), rule_.name))
            .at(again.origin.span)
            .also(first.origin.span, "this matches too")
            .about(rule_.name)
            .with_hint("One of the keys may be a misprint. Narrow it, or remove it."));
  }
}

}  // namespace

void inspect_idle(Inspector& inspector, const Rule& rule, Report& report) {
  if (!rule.block && !rule.table) return;
  if (inspector.version.encoder.encode(rule).is_too_large) throw TooLarge();
  IdleFinder finder(inspector, rule, report);
  if (rule.block) return finder.inspect_repeats(finder.inspect_clauses());
  for (const bool are_rows : {true, false}) finder.inspect_lines(are_rows);
}

void inspect_members(Inspector& inspector, const std::vector<const Rule*>& givers, Report& report) {
  Theory& theory = inspector.theory;
  const Rule& table = *givers.front();
  const Kind& kind = *table.type.kind;
  const auto leave_open = [&] {
    report.leave_open(table.name, table.origin.span,
                      fmt::format("every member of `{}` can arise", kind.name));
  };
  KeySet unseen = KeySet::of(table.type);
  bool is_sure = true;
  try {
    for (std::size_t i = 0; i < givers.size() && !unseen.empty(); ++i) {
      const Symbolic& value = inspector.version.encoder.encode(*givers[i]).value;
      theory.prover.start_afresh();
      Answer answer = Answer::found;
      while (answer == Answer::found && !unseen.empty()) {
        answer = theory.prover.find(
            may_be_yes(theory.terms, {value.status, theory.terms.among(value.value, unseen)}));
        if (answer != Answer::found) break;
        // A `?` may be any member.
        if (theory.prover.is_true(value.status.unknown)) return;
        unseen = (unseen - KeySet::only(theory.prover.value(value.value))).tidied_for(table.type);
      }
      is_sure = is_sure && answer != Answer::undecided;
    }
  } catch (const TooLarge&) {
    is_sure = false;
  }
  if (unseen.empty()) return;
  if (!is_sure) return leave_open();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < kind.members.size(); ++i) {
    if (unseen.contains(i)) names.push_back(fmt::format("`{}`", kind.members[i]));
  }
  report.findings.push_back(
      Diagnostic(Code::unused,
                 fmt::format("The table `{}` can never give {}{}.", table.name, listed(names, "or"),
                             givers.size() > 1 ? ", and nor can any other rule" : ""))
          .at(table.origin.span)
          .about(table.name)
          .with_hint(
              fmt::format("Look for a missing or misprinted cell. Else take it out of `{}`.", kind.name)));
}

}  // namespace adjutant::proof
