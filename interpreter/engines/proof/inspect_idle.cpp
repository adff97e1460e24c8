// What can never matter, or is said twice. Each finding here is a proof that no situation shows otherwise.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "engines/proof/inspector.hpp"
#include "engines/proof/items.hpp"
#include "engines/proof/limits.hpp"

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

}  // namespace

bool Inspector::never(Term goal, const Rule& rule, const std::string& question, Report& report) {
  const Answer answer = desk_.prover.find(goal);
  if (answer == Answer::undecided) report.leave_open(rule.name, rule.origin.span, question);
  // Not every list is tried for such a rule, so what seems idle may not be.
  return answer == Answer::none && !takes_endless_list(rule);
}

/// Returns the clauses that are not dead.
std::vector<std::size_t> Inspector::inspect_clauses(const Rule& rule, Report& report) {
  Terms& terms = desk_.terms;
  const Block& block = *rule.block;
  const Encoding& encoding = edition_.encoder.encode(rule);
  const BlockTerms& told = encoding.block;
  const auto is_idle = [&](const Clause& clause, Term matters) {
    return never(matters, rule, fmt::format("`{}.{}` can ever apply", rule.name, clause.id), report);
  };
  const auto report_dead = [&](const Clause& clause, std::string_view why, std::string hint) -> Diagnostic& {
    return report.findings.emplace_back(
        Diagnostic(Code::dead, fmt::format("`{}.{}` can never apply: {}.", rule.name, clause.id, why))
            .at(clause.origin.span)
            .about(rule.name)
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
    } else if (clause.overridden_by.empty() || desk_.prover.find(holds) == Answer::none) {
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

  if (rule.role == Role::action && never(may_be_yes(terms, negated(terms, encoding.value)), rule,
                                         fmt::format("`{}` can ever be forbidden", rule.name), report)) {
    report.findings.push_back(Diagnostic(Code::dead, fmt::format("Nothing can ever forbid `{}`.", rule.name))
                                  .at(rule.origin.span)
                                  .about(rule.name)
                                  .with_hint("See whether a `forbid` is missing, or is always overridden."));
  }
  return alive;
}

// Each situation that tells two clauses apart sorts all the others too, so few pairs are ever asked about.
void Inspector::inspect_repeats(const Rule& rule, std::vector<std::size_t> alive, Report& report) {
  if (rule.block->combine == Block::Combine::agree) return;
  Prover& prover = desk_.prover;
  const BlockTerms& told = edition_.encoder.encode(rule).block;
  const auto is_clear = [&](const Status& status) {
    return !prover.is_true(status.unknown) && !prover.is_true(status.fault);
  };
  for (std::vector<std::vector<std::size_t>> classes{std::move(alive)}; !classes.empty();) {
    std::vector<std::size_t> alike = std::move(classes.back());
    classes.pop_back();
    if (alike.size() < 2) continue;
    const Clause& first = rule.block->clauses[alike.front()];
    const Clause& last = rule.block->clauses[alike.back()];
    const Answer answer =
        prover.find(can_be_told_apart(desk_.terms, rule, told, alike.front(), alike.back()));
    if (answer == Answer::undecided)
      return report.leave_open(rule.name, rule.origin.span,
                               fmt::format("`{}` counts anything twice", rule.name));
    if (answer == Answer::none) {
      const bool is_later = first.origin.layer <= last.origin.layer;
      const Clause& again = is_later ? last : first;
      const Clause& other = is_later ? first : last;
      if (!takes_endless_list(rule)) {
        report.findings.push_back(
            Diagnostic(
                Code::duplicate,
                fmt::format("`{}.{}` repeats `{}`: they give the same amount in the very same situations.",
                            rule.name, again.id, other.id))
                .at(again.origin.span)
                .also(other.origin.span, "this says the same")
                .about(rule.name)
                .with_hint(
                    "If one thing was entered twice, remove one. If both are meant, make them one clause."));
      }
      alike.erase(is_later ? alike.end() - 1 : alike.begin());
      classes.push_back(std::move(alike));
      continue;
    }
    std::map<std::optional<Number>, std::vector<std::size_t>> by_amount;
    prover.charge(3 * alike.size());
    for (const std::size_t i : alike) {
      if (prover.is_true(is_unknown(desk_.terms, told.holds[i].status))) continue;
      const bool holds = is_clear(told.holds[i].status) && prover.is_true(told.holds[i].value);
      if (!holds) by_amount[std::nullopt].push_back(i);
      if (holds && is_clear(told.amounts[i].status))
        by_amount[prover.value(told.amounts[i].value)].push_back(i);
    }
    for (auto& entry : by_amount) classes.push_back(std::move(entry.second));
  }
}

void Inspector::inspect_lines(const Rule& rule, bool are_rows, Report& report) {
  const Table& table = *rule.table;
  const Axis& axis = are_rows ? table.rows : table.columns;
  const TableTerms& both = edition_.encoder.encode(rule).table;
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
    const std::string which = fmt::format("the {} {} of `{}`", word, keys_of(line), rule.name);
    if (!never(desk_.terms.any(std::move(ways)), rule, "any key finds " + which, report)) continue;
    report.findings.push_back(
        Diagnostic(Code::dead, fmt::format("No key can ever find {}.", which))
            .at(line.origin.span)
            .about(rule.name)
            .with_hint("Look for a misprint in it, or a range that is declared too narrow. Else remove it."));
  }

  std::set<std::size_t> repeats;
  for (const LinePair& pair : told.pairs) {
    const Line& first = axis.lines[pair.first];
    const Line& again = axis.lines[pair.second];
    if (first.printed == again.printed || repeats.contains(again.printed)) continue;
    const Answer answer = desk_.prover.find(pair.repeats);
    if (answer == Answer::undecided)
      report.leave_open(rule.name, rule.origin.span,
                        fmt::format("two {}s of `{}` match the same key", word, rule.name));
    if (answer != Answer::found) continue;
    repeats.insert(again.printed);
    report.findings.push_back(
        Diagnostic(Code::duplicate, fmt::format("The {}s {} and {} of `{}` match the same key, and agree.",
                                                word, keys_of(first), keys_of(again), rule.name))
            .at(again.origin.span)
            .also(first.origin.span, "this matches too")
            .about(rule.name)
            .with_hint("One of the keys may be a misprint. Narrow it, or remove it."));
  }
}

void Inspector::inspect_members(const std::vector<const Rule*>& givers, Report& report) {
  if (consistency_ == Answer::none) return;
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
      const Symbol& value = edition_.encoder.encode(*givers[i]).value;
      desk_.prover.start_afresh();
      Answer answer = Answer::found;
      while (answer == Answer::found && !unseen.empty()) {
        answer = desk_.prover.find(
            may_be_yes(desk_.terms, {value.status, desk_.terms.among(value.value, unseen)}));
        if (answer != Answer::found) break;
        // A `?` may be any member.
        if (desk_.prover.is_true(value.status.unknown)) return;
        unseen = (unseen - KeySet::only(desk_.prover.value(value.value))).tidied_for(table.type);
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
