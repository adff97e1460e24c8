// Gaps, overlaps, conflicts, ranges, divisions and claims: all that a situation can show.

#include "engines/proof/checking/faults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/proof/checking/missing_keys.hpp"
#include "engines/proof/replaying/search.hpp"

namespace adjutant::proof {
namespace {

constexpr std::size_t most_values_told = 4;
constexpr std::uint64_t throws_tried = 8;

std::string question_of(const Rule& rule, Code code) {
  if (code == Code::claim) return fmt::format("the claim `{}` always holds", rule.name);
  const char* what = code == Code::gap        ? "has a gap"
                     : code == Code::overlap  ? "has an overlap"
                     : code == Code::conflict ? "has a conflict"
                     : code == Code::range    ? "keeps to its ranges"
                                              : "can divide by zero";
  return fmt::format("`{}` {}", rule.name, what);
}

/// Where the encoding ends in that fault of the rule.
Term fault_term(Terms& terms, const Rule& rule, const Encoding& encoding, Code code) {
  if (code == Code::claim && rule.role != Role::claim) return no;
  // Without terms, every situation is a lead.
  if (encoding.is_too_large) return yes;
  if (code == Code::claim) return is_no(terms, encoding.value);
  return is_fault(terms, settled(terms, encoding.value), cause_of(&rule, code));
}

/// What the names that a claim reads came to.
std::string values_read(const Scene& scene, Meter& meter) {
  Trace trace;
  scene.evaluate(meter, {.trace = &trace});
  std::vector<std::string> values;
  for (const Step& step : trace.steps) {
    for (std::size_t i = 0; step.rule == scene.rule && i < step.readings.size(); ++i) {
      const Reading& reading = step.readings[i];
      if (!reading.step || !settled(reading.value).is_known() || values.size() == most_values_told) continue;
      const Step& read = trace.steps[*reading.step];
      if (read.rule->role <= Role::option || read.rule->is_default() || read.is_given) continue;
      std::string text = fmt::format("`{}` is {}", replace_all(reading.node->span.text(), "\n", " "),
                                     to_text(reading.value, read.rule->type, Style::for_people));
      if (std::find(values.begin(), values.end(), text) == values.end()) values.push_back(std::move(text));
    }
  }
  return listed(values);
}

Diagnostic broken_claim(const Rule& claim, bool by_odds) {
  return Diagnostic(Code::claim, fmt::format("The claim `{}` does not hold{}.", claim.name,
                                             by_odds ? " for every throw" : ""))
      .at(claim.body->span.file != nullptr ? claim.body->span : claim.origin.span)
      .about(claim.name)
      .with_hint("Mend the rules or the claim. If the situation cannot arise, say so with `assume`.");
}

/// A fault that is looked for.
struct Quarry {
  const Rule& rule;
  Code code;
};

/// The finding, if the scene shows it.
std::optional<Diagnostic> shown_in(const Scene& scene, Quarry quarry, bool by_odds, Meter& meter,
                                   Thrower* thrower = nullptr) {
  const Code code = quarry.code;
  const auto is_it = [&](const Diagnostic& fault) {
    return fault.code == code && fault.name == quarry.rule.name;
  };
  if (!by_odds) {
    const Value value = scene.evaluate(meter, {.thrower = thrower});
    if (code == Code::claim && value.is_no()) return broken_claim(*scene.rule, false);
    if (value.is_fault() && !value.fault().blames_caller && is_it(value.fault().finding))
      return value.fault().finding;
    return std::nullopt;
  }
  const Odds odds = scene.odds(meter);
  if (code == Code::claim && !odds.outcomes.empty() && odds.outcomes.front().value.is_no())
    return broken_claim(*scene.rule, true);
  const auto found = std::find_if(odds.unresolved.faults.begin(), odds.unresolved.faults.end(), is_it);
  return found != odds.unresolved.faults.end() ? std::optional(*found) : std::nullopt;
}

/// An answer may look past dice that are not thrown, and so past the faults that every throw of them brings.
bool stands_when_thrown(const Scene& scene, Quarry quarry, Meter& meter) {
  if (!has_unthrown_dice(scene)) return true;
  for (std::uint64_t seed = 0; seed < throws_tried; ++seed) {
    SeededThrower thrower(seed);
    if (shown_in(scene, quarry, false, meter, &thrower)) return true;
  }
  return shown_in(scene, quarry, true, meter).has_value();
}

/// A scene that shows a fault.
struct Exhibit {
  Scene scene;
  bool by_odds = false;
};

/// With the rolls as the prover has them if that is enough, else with any throw.
Replay exhibit(EncodedGame& version, const Rule& rule, const std::vector<Symbolic>& arguments, Quarry quarry,
               Meter& meter, Exhibit& shown) {
  shown = {version.scene(rule, arguments, true)};
  const bool is_possible = shown.scene.is_possible(meter);
  if (is_possible && shown_in(shown.scene, quarry, false, meter) &&
      stands_when_thrown(shown.scene, quarry, meter))
    return Replay::shown;
  if (!rule.body->is_random) return is_possible ? Replay::refuted : version.if_impossible();
  shown.by_odds = true;
  const Scene unthrown = version.scene(rule, arguments);
  if (!unthrown.is_possible(meter)) return version.if_impossible();
  if (!shown_in(unthrown, quarry, true, meter)) return Replay::refuted;
  shown.scene = unthrown;
  return Replay::shown;
}

/// One fault of one rule, as it is looked for by asking that rule, or one that asks it under other facts.
class Hunt {
public:
  Hunt(Inspector& inspector, const Rule& rule, const Rule& blamed, Code code, Report& report)
      : inspector_(inspector),
        theory_(inspector.theory),
        terms_(theory_.terms),
        version_(inspector.version),
        rule_(rule),
        blamed_(blamed),
        code_(code),
        report_(report),
        encoding_(version_.encoder.encode(rule)),
        fault_(terms_.both(fault_term(terms_, blamed, encoding_, code), is_used(version_.encoder, rule))) {}

  /// Says whether there is any such fault.
  bool run() {
    Answer answer = fault_ == no ? Answer::none : search(fault_, encoding_.parameters, false);
    // Only some lists are tried for such a rule, so its callers may bring others.
    if (answer == Answer::none && code_ != Code::claim && is_own() && takes_endless_list(rule_))
      answer = search_calls();
    if (answer == Answer::undecided) leave_open();
    if (answer == Answer::found) weigh();
    return answer == Answer::found;
  }

private:
  bool is_own() const { return &rule_ == &blamed_; }

  /// Reports it as an error, a warning or a defect that is accepted.
  void weigh() {
    Term uncovered = fault_;
    if (const syntax::Declaration* line = gather_covers(uncovered)) {
      const Exhibit any = shown_;
      const Answer answer = uncovered == no ? Answer::none : search(uncovered, encoding_.parameters, true);
      if (answer == Answer::undecided) leave_open();
      if (answer != Answer::found) {
        shown_ = any;
        covers_.clear();
        return report(fault_, [&](Diagnostic& finding) { accept(finding, *line); });
      }
    }
    const bool is_reached = is_reached_by_readers(uncovered);
    if (is_reached && is_own() && rule_.is_function && covers_.empty()) search_calls();
    report(uncovered, [&](Diagnostic& finding) {
      for (const Cover& cover : covers_)
        finding.other_places.emplace_back(cover.line->name.span,
                                          "this covers only what was wrong when it was written");
      if (is_reached) return;
      finding.severity = Severity::warning;
      finding.message += " No rule that reads it can get there.";
    });
  }

  /// An `accept` from beneath, with the rule as it stood then.
  struct Cover {
    const syntax::Declaration* line;
    EncodedGame* version;
    const Rule* rule;
    const Encoding* encoding;
  };

  void leave_open() {
    report_.leave_open(blamed_.name, blamed_.origin.span,
                       encoding_.is_too_large
                           ? fmt::format("`{}` is sound, since it is too large to follow", rule_.name)
                           : question_of(blamed_, code_));
  }

  Answer search(Term goal, const std::vector<Symbolic>& arguments, bool minds_covers) {
    const auto deciders = [&] {
      TermList found;
      // The rule's own deciders are for its own parameters.
      const Encoding for_call{.parameters = arguments, .is_whole = false};
      version_.add_deciders(rule_, &arguments == &encoding_.parameters ? encoding_ : for_call, found);
      for (const Cover& cover : covers_) cover.version->add_deciders(*cover.rule, *cover.encoding, found);
      return found;
    };
    Exhibit shown;
    const auto replay = [&] {
      Meter& meter = theory_.meter;
      const Replay verdict = exhibit(version_, rule_, arguments, {blamed_, code_}, meter, shown);
      if (verdict != Replay::shown || !minds_covers || !shown.by_odds) return verdict;
      // Terms show only that one throw is not covered. It is a new fault if more throws fail than did.
      for (const Cover& cover : covers_) {
        const Scene then = cover.version->scene(*cover.rule, cover.encoding->parameters);
        if (shown_in(then, {blamed_, code_}, true, meter) &&
            then.odds(meter).unresolved_chance() >= shown.scene.odds(meter).unresolved_chance())
          return Replay::refuted;
      }
      return verdict;
    };
    const Answer answer = Search(theory_, goal, deciders, replay).find_plainest();
    if (answer == Answer::found) shown_ = std::move(shown);
    return answer;
  }

  /// With arguments that the rules really pass.
  Answer search_calls() {
    Answer answer = Answer::none;
    for (const Rule* reader : inspector_.survey.readers[rule_.id]) {
      for (const RiskyCall& call : version_.encoder.encode(*reader).calls) {
        const Term goal = call.rule == &rule_ ? is_fault(terms_, call.status, cause_of(&rule_, code_)) : no;
        if (goal == no) continue;
        const Answer found = search(terms_.both(goal, reaches_from(*reader)), call.arguments, false);
        if (found == Answer::found) return found;
        if (found == Answer::undecided) answer = found;
      }
    }
    return answer;
  }

  Term reaches_from(const Rule& reader) {
    const Encoding& encoding = version_.encoder.encode(reader);
    if (encoding.is_too_large) return yes;
    return is_fault(terms_, settled(terms_, encoding.value), cause_of(&rule_, code_));
  }

  /// Yes also if nothing reads it, since then players ask for it.
  bool is_reached_by_readers(Term fault) {
    if (rule_.is_default() || !is_own()) return true;
    for (const Rule* host : version_.encoder.copies().of(rule_).hosts) {
      if (host->role != Role::claim && theory_.prover.find(reaches_from(*host)) != Answer::none) return true;
    }
    bool is_read = false;
    for (const Rule* reader : inspector_.survey.readers[rule_.id]) {
      // A fact reads through its default, which is among the readers.
      if (reader->role == Role::claim || reader->role <= Role::option) continue;
      is_read = true;
      const Term goal = terms_.both(reaches_from(*reader), rule_.is_function ? yes : fault);
      if (theory_.prover.find(goal) != Answer::none) return true;
    }
    return !is_read;
  }

  /// Narrows `uncovered` by each `accept` that covers any of the fault, and returns the last of those.
  const syntax::Declaration* gather_covers(Term& uncovered) {
    const syntax::Declaration* last = nullptr;
    for (const Survey::Acceptance& acceptance : inspector_.survey.acceptances) {
      if (acceptance.code != code_ || acceptance.written->name.key != folded(blamed_.name)) continue;
      const Rule* old = counterpart_in(acceptance.then->graph(), rule_);
      const Rule* old_blamed = counterpart_in(acceptance.then->graph(), blamed_);
      if (old == nullptr || old_blamed == nullptr) continue;
      Term covered = yes;
      if (old != &rule_) {
        EncodedGame& then = inspector_.version_of(*acceptance.then);
        const Encoding& encoding = then.encoder.encode_beside(*old, rule_);
        covered = terms_.all({encoding.takes_parameters, fault_term(terms_, *old_blamed, encoding, code_),
                              lifted_assumptions(then)});
        const bool is_untouched =
            then.encoder.fingerprints().of(*old) == version_.encoder.fingerprints().of(rule_);
        if (is_untouched) covered = lifted_assumptions(then);
        if (theory_.prover.find(terms_.both(fault_, covered)) == Answer::none) continue;
        covers_.push_back({acceptance.written, &then, old, &encoding});
      }
      uncovered = terms_.unless(uncovered, covered);
      report_.accepts_met.push_back(last = acceptance.written);
    }
    return last;
  }

  /// What an assumption then ruled out did not fail then.
  Term lifted_assumptions(EncodedGame& then) {
    TermList truths;
    for (const Rule* assumption : then.graph().assumptions) {
      const Rule* now = counterpart_in(version_.graph(), *assumption);
      if (now == nullptr ||
          version_.encoder.fingerprints().of(*now) != then.encoder.fingerprints().of(*assumption))
        truths.push_back(terms_.negation(is_no(terms_, then.encoder.encode(*assumption).value)));
    }
    return terms_.all(std::move(truths));
  }

  /// Pares the scene down, replays it as a command would, and reports what that says.
  void report(Term fault, FunctionRef<void(Diagnostic&)> finish) {
    Meter& meter = theory_.meter;
    Scene& scene = shown_.scene;
    const bool by_odds = shown_.by_odds;
    std::optional<Diagnostic> finding;
    try {
      pare_down({&scene}, {.keeps_rolls = by_odds, .keeps_the_unusual = !covers_.empty()}, meter, [&] {
        return shown_in(scene, {blamed_, code_}, by_odds, meter).has_value();
      });
      finding = shown_in(scene.as_typed(), {blamed_, code_}, by_odds, meter);
      if (finding && code_ == Code::claim && !by_odds) finding->place.text = values_read(scene, meter);
    } catch (const Refusal&) {
      finding.reset();
    }
    if (!finding) return leave_open();
    finding->witness = Witness{scene.question, scene.settings(), by_odds};
    if (is_own() && rule_.table && !is_by_member(rule_) && code_ == Code::gap && !encoding_.is_too_large &&
        finding->place.span == rule_.origin.span) {
      if (std::string keys = missing_keys(theory_, rule_, encoding_.table, fault); !keys.empty())
        finding->message = std::move(keys);
    }
    finish(*finding);
    report_.findings.push_back(std::move(*finding));
  }

  Inspector& inspector_;
  Theory& theory_;
  Terms& terms_;
  EncodedGame& version_;
  const Rule& rule_;
  const Rule& blamed_;
  Code code_;
  Report& report_;
  const Encoding& encoding_;
  Term fault_;
  std::vector<Cover> covers_;
  Exhibit shown_;
};

}  // namespace

void inspect_faults(Inspector& inspector, const Rule& rule, Report& report) {
  for (const Code code :
       {Code::gap, Code::overlap, Code::conflict, Code::range, Code::division, Code::claim}) {
    bool is_found = Hunt(inspector, rule, rule, code, report).run();
    for (const Rule* host : inspector.version.encoder.copies().of(rule).hosts)
      is_found = is_found || (code != Code::claim && Hunt(inspector, *host, rule, code, report).run());
  }
}

}  // namespace adjutant::proof
