// What can never matter, or is said twice. Each finding here is a proof that no situation shows otherwise.

#include "engines/proof/checking/idle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <set>

#include "analysis/graph/depth.hpp"
#include "engines/eval/lookup.hpp"
#include "engines/proof/checking/sighting.hpp"
#include "engines/proof/encoding/body.hpp"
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

std::vector<const Node*> conditions_of(const Block& block, const std::vector<std::size_t>& places) {
  std::vector<const Node*> conditions;
  for (const std::size_t place : places) {
    if (block.clauses[place].condition != nullptr) conditions.push_back(block.clauses[place].condition);
  }
  return conditions;
}

bool holds(const Clause& clause, EvaluatePart value) {
  return clause.condition == nullptr || value(*clause.condition).is_yes();
}

Term may_reach(Terms& terms, const AxisTerms& told, std::size_t line) {
  if (!told.may_reach.empty()) return told.may_reach[line];
  const Symbolic& member = told.keys.front();
  return may_be_yes(terms, {member.status, terms.among(member.value, KeySet::only(line))});
}

/// Where something matters, in the rule or in a copy of it.
using Matters = FunctionRef<Term(const Encoding&)>;

class IdleFinder {
public:
  IdleFinder(Inspector& inspector, const Rule& rule, Report& report)
      : inspector_(inspector),
        theory_(inspector.theory),
        rule_(rule),
        encoding_(inspector.version.encoder.encode(rule)),
        report_(report) {}

  /// Returns the clauses that are not dead.
  std::vector<std::size_t> inspect_clauses();
  void inspect_repeats(std::vector<std::size_t> alive);
  void inspect_lines(bool are_rows);

private:
  bool never(Matters matters, const Sighting& sighting, const std::string& question);
  bool is_dead(std::size_t clause, const std::vector<std::size_t>& overridden);
  Symbolic own_condition(std::size_t place);
  bool reports_repeat(std::size_t first, std::size_t last);
  void sort_out_repeats(std::vector<std::size_t> clauses);
  bool is_estimated() {
    return is_estimated_ ? *is_estimated_ : is_estimated_.emplace(proof::is_estimated(rule_));
  }

  Inspector& inspector_;
  Theory& theory_;
  const Rule& rule_;
  const Encoding& encoding_;
  Report& report_;
  std::optional<bool> is_estimated_;
};

bool IdleFinder::never(Matters matters, const Sighting& sighting, const std::string& question) {
  // Not every list is tried for such a rule, so what seems idle may not be.
  if (takes_endless_list(rule_)) return false;
  const Term goal = matters(encoding_);
  Answer answer = theory_.prover.is_possible(goal);
  const bool needs_replay = answer == Answer::found && theory_.terms[goal].is_loose && is_estimated();
  if (answer == Answer::found && !needs_replay) return false;
  Encoder& encoder = inspector_.version.encoder;
  for (const Rule* copy : encoder.copies().of(rule_).copies) {
    const Encoding& other = encoder.encode(*copy);
    if (other.is_too_large || takes_endless_list(*copy) ||
        theory_.prover.is_possible(matters(other)) != Answer::none)
      return false;
  }
  if (needs_replay) answer = look_for(sighting, inspector_, rule_, goal);
  if (answer == Answer::undecided) {
    report_.leave_open(
        rule_.name, rule_.origin.span,
        question + (needs_replay ? ", since I did not look at every way that the dice can end" : ""));
  }
  return answer == Answer::none;
}

/// It can neither stand, nor override one that holds.
bool IdleFinder::is_dead(std::size_t place, const std::vector<std::size_t>& overridden) {
  Terms& terms = theory_.terms;
  const Block& block = *rule_.block;
  const Clause& clause = block.clauses[place];
  const auto matters = [&](const Encoding& encoding) {
    const BlockTerms& told = encoding.block;
    TermList beaten;
    beaten.reserve(overridden.size());
    for (const std::size_t other : overridden) beaten.push_back(may_be_yes(terms, told.holds[other]));
    const Term overrides = terms.both(may_be_yes(terms, told.holds[place]), terms.any(std::move(beaten)));
    return terms.either(may_be_yes(terms, told.stands[place]), overrides);
  };
  std::vector<std::size_t> near = overridden;
  near.insert(near.end(), clause.overridden_by.begin(), clause.overridden_by.end());
  near.push_back(place);
  const auto is_seen = [&](EvaluatePart value) {
    const auto does = [&](std::size_t other) { return holds(block.clauses[other], value); };
    return does(place) && (ranges::none_of(clause.overridden_by, does) || ranges::any_of(overridden, does));
  };
  return never(matters, {conditions_of(block, near), is_seen},
               fmt::format("`{}.{}` can ever apply", rule_.name, clause.id));
}

/// As it is written, without the waivers that are compiled into it.
Symbolic IdleFinder::own_condition(std::size_t place) {
  const Clause& clause = rule_.block->clauses[place];
  if (clause.waived_by.empty()) return encoding_.block.holds[place];
  const Node& own = *clause.condition->operands.front();
  SymbolicFrame frame(rule_, encoding_.parameters, {});
  return with_room_for(own, [&] { return BodyEncoder(inspector_.version.encoder).walk(own, frame); });
}

std::vector<std::size_t> IdleFinder::inspect_clauses() {
  Terms& terms = theory_.terms;
  const Block& block = *rule_.block;
  const auto report_dead = [&](const Clause& clause, std::string_view why, std::string hint) -> Diagnostic& {
    return report_.findings.emplace_back(
        Diagnostic(Code::dead, fmt::format("`{}.{}` can never apply: {}.", rule_.name, clause.id, why))
            .at(clause.origin.span)
            .about(rule_.name)
            .with_hint(std::move(hint)));
  };

  std::vector<std::vector<std::size_t>> overridden(block.clauses.size());
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < block.clauses.size(); ++i) {
    for (const std::size_t other : block.clauses[i].overridden_by) overridden[other].push_back(i);
    all.push_back(i);
  }
  std::vector<std::size_t> alive;
  // A clause that an `if` group replaces may stand in the block once for each case.
  std::set<const syntax::Clause*> alive_as_written;
  for (const std::size_t i : all) {
    if (is_dead(i, overridden[i])) continue;
    alive.push_back(i);
    alive_as_written.insert(block.clauses[i].written);
  }
  for (const std::size_t i : all) {
    const Clause& clause = block.clauses[i];
    if (alive_as_written.contains(clause.written)) continue;
    if ((clause.overridden_by.empty() && clause.waived_by.empty()) ||
        theory_.prover.find(may_be_yes(terms, own_condition(i))) == Answer::none) {
      report_dead(clause, "its condition is never true", "Mend its condition, or remove it.");
    } else {
      const std::string_view verb = clause.waived_by.empty()       ? "overrides"
                                    : clause.overridden_by.empty() ? "waives"
                                                                   : "waives or overrides";
      const std::string_view fate = clause.waived_by.empty()       ? "overridden"
                                    : clause.overridden_by.empty() ? "waived"
                                                                   : "waived or overridden";
      Diagnostic& finding = report_dead(clause, fmt::format("wherever it holds, it is {}", fate),
                                        fmt::format("Narrow what {} it, or remove it.", verb));
      for (const std::size_t other : clause.waived_by)
        finding.other_places.emplace_back(block.waivers[other].origin.span, "this waives it");
      for (const std::size_t other : clause.overridden_by)
        finding.other_places.emplace_back(block.clauses[other].origin.span, "this overrides it");
    }
  }
  const auto none_holds = [&](const Encoding& encoding) {
    TermList fail;
    for (const Symbolic& condition : encoding.block.holds)
      fail.push_back(may_be_yes(terms, negated(terms, condition)));
    return terms.all(std::move(fail));
  };
  const auto falls_back = [&](EvaluatePart value) {
    return ranges::none_of(block.clauses, [&](const Clause& clause) { return holds(clause, value); });
  };
  if (block.fallback && block.fallback->written != nullptr &&
      never(none_holds, {conditions_of(block, all), falls_back},
            fmt::format("`{}.{}` can ever apply", rule_.name, block.fallback->id)))
    report_dead(*block.fallback, "some other clause always does", "Narrow the other clauses, or remove it.");

  const auto forbids = [&](const Encoding& encoding) {
    return may_be_yes(terms, negated(terms, encoding.value));
  };
  const auto is_forbidden = [&](EvaluatePart value) { return !decide_block(rule_, value).is_yes(); };
  if (rule_.role == Role::action && never(forbids, {conditions_of(block, all), is_forbidden},
                                          fmt::format("`{}` can ever be forbidden", rule_.name))) {
    report_.findings.push_back(
        Diagnostic(Code::dead, fmt::format("Nothing can ever forbid `{}`.", rule_.name))
            .at(rule_.origin.span)
            .about(rule_.name)
            .with_hint("See whether a `forbid` is missing, or is always overridden."));
  }
  return alive;
}

bool IdleFinder::reports_repeat(std::size_t first, std::size_t last) {
  const Clause& a = rule_.block->clauses[first];
  const Clause& b = rule_.block->clauses[last];
  const auto differ = [&](const Encoding& encoding) {
    return can_be_told_apart(theory_.terms, rule_, encoding.block, first, last);
  };
  const auto is_seen = [&](EvaluatePart value) {
    return holds(a, value) != holds(b, value) || (holds(a, value) && value(*a.amount) != value(*b.amount));
  };
  Sighting sighting{conditions_of(*rule_.block, {first, last}), is_seen};
  sighting.parts.insert(sighting.parts.end(), {a.amount, b.amount});
  if (!never(differ, sighting, fmt::format("`{}` counts anything twice", rule_.name))) return false;
  const Clause& again = a.origin.layer <= b.origin.layer ? b : a;
  const Clause& other = &again == &a ? b : a;
  report_.findings.push_back(
      Diagnostic(Code::duplicate,
                 fmt::format("`{}.{}` repeats `{}`: they give the same amount in the very same situations.",
                             rule_.name, again.id, other.id))
          .at(again.origin.span)
          .also(other.origin.span, "this says the same")
          .about(rule_.name)
          .with_hint("If one thing was entered twice, remove one. If both are meant, make them one clause."));
  return true;
}

void IdleFinder::inspect_repeats(std::vector<std::size_t> alive) {
  if (rule_.block->combine == Block::Combine::agree) return;
  const Terms& terms = theory_.terms;
  const BlockTerms& told = encoding_.block;
  // The terms may tell two clauses apart by an end that no procedure comes to, so those go pair by pair.
  const auto exact = std::stable_partition(alive.begin(), alive.end(), [&](std::size_t i) {
    return is_loose(terms, told.holds[i]) && terms.is_constant(told.amounts[i].value) && is_estimated();
  });
  for (auto later = alive.begin(); later != exact; ++later) {
    for (auto earlier = alive.begin(); earlier != later; ++earlier) {
      if (told.amounts[*earlier].value == told.amounts[*later].value && reports_repeat(*earlier, *later))
        break;
    }
  }
  sort_out_repeats({exact, alive.end()});
}

// Each situation that tells two clauses apart sorts all the others too, so few pairs are ever asked about.
void IdleFinder::sort_out_repeats(std::vector<std::size_t> clauses) {
  Prover& prover = theory_.prover;
  const BlockTerms& told = encoding_.block;
  const auto is_clear = [&](const Status& status) {
    return !prover.is_true(status.unknown) && !prover.is_true(status.fault);
  };
  for (std::vector<std::vector<std::size_t>> classes{std::move(clauses)}; !classes.empty();) {
    std::vector<std::size_t> alike = std::move(classes.back());
    classes.pop_back();
    if (alike.size() < 2) continue;
    const Answer answer =
        prover.find(can_be_told_apart(theory_.terms, rule_, told, alike.front(), alike.back()));
    if (answer == Answer::undecided)
      return report_.leave_open(rule_.name, rule_.origin.span,
                                fmt::format("`{}` counts anything twice", rule_.name));
    if (answer == Answer::none) {
      reports_repeat(alike.front(), alike.back());
      const auto layer_of = [&](std::size_t i) { return rule_.block->clauses[i].origin.layer; };
      alike.erase(layer_of(alike.front()) <= layer_of(alike.back()) ? alike.end() - 1 : alike.begin());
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
  if (told.may_reach.empty() && !told.keys.empty() && theory_.prover.is_free(told.keys.front().value)) return;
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
  Sighting sighting;
  for (const TableKey& key : axis.keys) sighting.parts.push_back(key.node);
  if (axis.shift != nullptr) sighting.parts.push_back(axis.shift);
  for (const auto& entry : printed) {
    const auto is_found = [&](const Encoding& encoding) {
      const AxisTerms& lines = are_rows ? encoding.table.rows : encoding.table.columns;
      TermList ways;
      for (const std::size_t line : entry.second) ways.push_back(may_reach(theory_.terms, lines, line));
      return theory_.terms.any(std::move(ways));
    };
    sighting.is_seen = [&](EvaluatePart value) {
      TableTrace trace;
      look_up(rule_, value, &trace);
      const AxisTrace& lines = are_rows ? trace.rows : trace.columns;
      return ranges::any_of(entry.second, [&](std::size_t line) {
        return ranges::contains(lines.found, line) || ranges::contains(lines.read, line);
      });
    };
    const Line& line = axis.lines[entry.second.front()];
    const std::string which = fmt::format("the {} {} of `{}`", word, keys_of(line), rule_.name);
    if (!never(is_found, sighting, "any key finds " + which)) continue;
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

}  // namespace adjutant::proof
