#include "engines/proof/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <set>

#include "analysis/graph/hidden.hpp"
#include "base/source/text.hpp"
#include "engines/proof/checking/amendments.hpp"
#include "engines/proof/checking/faults.hpp"
#include "engines/proof/checking/idle.hpp"
#include "engines/proof/checking/members.hpp"
#include "engines/proof/checking/memory.hpp"
#include "engines/proof/replaying/examples.hpp"

namespace adjutant {
namespace proof {
namespace {

#ifdef __EMSCRIPTEN__
constexpr std::launch alongside = std::launch::deferred;
#else
constexpr std::launch alongside = std::launch::async;
#endif

/// Less work than this is done again, unless it needs the solver, which is slow to start.
constexpr double work_worth_remembering = 2e5;

/// One question of the check, about the rule of that name.
struct Task {
  std::string_view subject;
  std::function<void(Inspector&, Worker&, Report&)> run;
};
/// Tasks are dealt out to them in the same way on every machine, so the results are the same too.
using Crew = std::array<Worker, 2>;
/// Folded names, or nothing for all.
using Focus = std::optional<std::set<std::string>>;

bool is_in(const Focus& focus, const std::string& name) {
  return !focus || focus->contains(folded(name));
}

void note_plain_findings(const Survey& survey, const Rule& rule, Diagnostics& findings) {
  if (rule.role <= Role::option && survey.readers[rule.id].empty()) {
    findings.push_back(
        Diagnostic(Code::unused, fmt::format("No rule reads the {} `{}`.", to_text(rule.role), rule.name))
            .at(rule.origin.span)
            .about(rule.name)
            .with_hint("Look for a rule that should read it. Else remove it."));
  }
  std::vector<Span> places;
  for_each_node(rule, [&](const Node& node) {
    if (node.op == Op::not_given) places.push_back(node.span);
  });
  if (places.empty()) return;
  const std::string what = places.size() == 1 ? "a value" : fmt::format("{} values", places.size());
  findings.push_back(Diagnostic(Code::not_given,
                                fmt::format("`{}` holds {} that the source does not give.", rule.name, what))
                         .at(places.front())
                         .about(rule.name));
}

void inspect_rule(Inspector& inspector, const Worker& worker, const Rule& rule, Report& report) {
  note_plain_findings(inspector.survey, rule, report.findings);
  if (rule.role <= Role::option || !inspector.has_situations()) return;
  const Meter& meter = worker.meter;
  const auto* proved = meter.options().proved;
  if (proved != nullptr && !proved->empty() && proved->contains(content_hash(inspector, rule))) return;
  const std::size_t plain_findings = report.findings.size();
  const double start = meter.spent();
  const std::uint64_t solver_steps = worker.steps;
  try {
    inspect_faults(inspector, rule, report);
    inspect_idle(inspector, rule, report);
    const bool was_hard = meter.spent() - start >= work_worth_remembering || worker.steps != solver_steps;
    if (proved != nullptr && report.findings.size() == plain_findings && report.accepts_met.empty() &&
        was_hard && inspector.theory.prover.keeps_all_assumptions())
      report.proved.push_back(content_hash(inspector, rule));
  } catch (const TooLarge&) {
    report.leave_open(rule.name, rule.origin.span,
                      fmt::format("`{}` is sound, since it is too large to follow", rule.name));
  }
}

std::vector<Task> tasks_for(const Game& game, const Focus& focus) {
  std::vector<Task> tasks{
      {{}, [](Inspector& inspector, Worker&, Report& report) { inspector.inspect_assumptions(report); }}};
  for (const auto& rule : game.graph().rules) {
    if (rule->in_library || !is_in(focus, rule->name)) continue;
    tasks.push_back({rule->name, [&rule](Inspector& inspector, Worker& worker, Report& report) {
                       inspect_rule(inspector, worker, *rule, report);
                     }});
  }
  for (const std::vector<const Rule*>& givers : givers_of_kinds(game.graph())) {
    if (!is_in(focus, givers.front()->name)) continue;
    tasks.push_back({givers.front()->name, [givers](Inspector& inspector, Worker&, Report& report) {
                       if (inspector.has_situations()) inspect_members(inspector, givers, report);
                     }});
  }
  std::set<const syntax::Amendment*> seen;
  for (const Entry& entry : game.rulebook().entries) {
    for (const Revision& revision : entry.history) {
      if (revision.amendment == nullptr || !is_in(focus, entry.declaration->name.text) ||
          !amends_a_working(game, entry, *revision.amendment) || !seen.insert(revision.amendment).second)
        continue;
      tasks.push_back({entry.declaration->name.text,
                       [&entry, &revision](Inspector& inspector, Worker& worker, Report& report) {
                         inspect_amendment(inspector, entry, revision, worker, report);
                       }});
    }
  }
  return tasks;
}

/// All but examples, with only faults accepted. It may take `portion` of the work that is left.
Report inspect_all(const Survey& survey, const Focus& focus, Crew& crew, double portion) {
  const std::vector<Task> tasks = tasks_for(survey.game, focus);
  std::vector<Report> reports(tasks.size());
  std::mutex telling;
  std::size_t done = 0;
  const auto work_through = [&](std::size_t hand) {
    Worker& worker = crew[hand];
    std::optional<Inspector> inspector;
    const auto place_of = [&](std::size_t own) { return hand + own * crew.size(); };
    const auto attempt = [&](std::size_t own) {
      if (!inspector || (inspector->theory.terms.is_full() && worker.meter.left() > 0))
        inspector.emplace(survey, worker);
      inspector->theory.prover.start_afresh();
      tasks[place_of(own)].run(*inspector, worker, reports[place_of(own)] = {});
    };
    const std::size_t count = (tasks.size() + crew.size() - 1 - hand) / crew.size();
    take_in_turns(worker.meter, count, portion * worker.meter.left_of_run(), attempt, [&](std::size_t own) {
      const std::lock_guard turn(telling);
      if (!focus) worker.meter.job().report({tasks[place_of(own)].subject, ++done, tasks.size()});
    });
  };
  auto other = std::async(alongside, work_through, 1);
  work_through(0);
  other.get();
  Report all;
  for (Report& report : reports) {
    std::move(report.findings.begin(), report.findings.end(), std::back_inserter(all.findings));
    all.accepts_met.insert(all.accepts_met.end(), report.accepts_met.begin(), report.accepts_met.end());
    all.proved.insert(all.proved.end(), report.proved.begin(), report.proved.end());
  }
  return all;
}

/// A finding without a situation is covered if the check said just the same as of the file that accepts it.
void accept_the_rest(const Survey& survey, Report& report, Crew& crew) {
  std::map<const Game*, Diagnostics> earlier;
  const auto findings_of = [&](const Game& then) -> const Diagnostics& {
    if (earlier.contains(&then)) return earlier[&then];
    std::set<std::string> names;
    for (const Survey::Acceptance& acceptance : survey.acceptances) {
      if (acceptance.then.get() == &then && acceptance.code > Code::example)
        names.insert(acceptance.written->name.key);
    }
    return earlier[&then] = inspect_all(Survey(then), names, crew, 0.5).findings;
  };
  for (const Survey::Acceptance& acceptance : survey.acceptances) {
    for (Diagnostic& finding : report.findings) {
      if (finding.code != acceptance.code || folded(finding.name) != acceptance.written->name.key) continue;
      if (finding.code < Code::example && finding.witness) continue;
      if (acceptance.then.get() != &survey.game) {
        const auto is_same = [&](const Diagnostic& old) {
          return old.code == finding.code && old.message == finding.message &&
                 (old.code != Code::no_effect || old.place.span == finding.place.span);
        };
        const bool was_there = finding.code == Code::example
                                   ? survey.game.stack().sees(acceptance.written->span, finding.place.span)
                                   : std::any_of(findings_of(*acceptance.then).begin(),
                                                 findings_of(*acceptance.then).end(), is_same);
        if (!was_there) continue;
      }
      if (finding.severity != Severity::accepted) accept(finding, *acceptance.written);
      report.accepts_met.push_back(acceptance.written);
    }
  }
}

void note_idle_accepts(const Survey& survey, Report& report) {
  std::set<std::string> open;
  for (const Diagnostic& finding : report.findings) {
    if (finding.code == Code::undecided) open.insert(folded(finding.name));
  }
  const std::set<const syntax::Declaration*> met(report.accepts_met.begin(), report.accepts_met.end());
  for (const Survey::Acceptance& acceptance : survey.acceptances) {
    const syntax::Declaration& line = *acceptance.written;
    if (met.contains(&line) || open.contains(line.name.key)) continue;
    const Rule* rule = survey.game.graph().find(line.name.text);
    const bool is_beneath = acceptance.then.get() != &survey.game;
    report.findings.push_back(
        Diagnostic(Code::no_effect, fmt::format("This accepts `{}` in `{}`, but there is none to accept.",
                                                to_text(acceptance.code), line.name.text))
            .at(line.span)
            .about(rule != nullptr ? rule->name : line.name.text)
            .with_hint(is_beneath ? "If a later layer has mended it, all is well." : "Remove the line."));
  }
}

/// One for each declaration and code, except that each dead or duplicate clause has its own.
Diagnostics merged(Diagnostics findings) {
  Diagnostics kept;
  std::map<std::tuple<std::string, Code, Severity>, std::size_t> places;
  for (Diagnostic& finding : findings) {
    const bool merges = finding.code != Code::dead && finding.code != Code::duplicate &&
                        finding.code != Code::unused && finding.code != Code::hidden &&
                        finding.code != Code::example;
    const std::size_t place =
        merges ? places.try_emplace({finding.name, finding.code, finding.severity}, kept.size()).first->second
               : kept.size();
    if (place == kept.size()) {
      kept.push_back(std::move(finding));
    } else if (finding.place.span != kept[place].place.span) {
      kept[place].other_places.emplace_back(finding.place.span, finding.message);
    } else if (finding.code == Code::undecided && finding.message != kept[place].message &&
               kept[place].message.find('\n') == std::string::npos) {
      kept[place].message += "\nOther questions about it are open too.";
    }
  }
  return kept;
}

/// A default is written out in each rule that takes it, so several rules may fault at one place in the same
/// words. None may be dropped as a repeat, since an `accept` covers only the rule that it names.
void tell_apart(Diagnostics& findings) {
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::string>> told;
  for (Diagnostic& finding : findings) {
    const Span place = finding.place.span;
    if (finding.witness && !told.emplace(place.file, place.begin, finding.message).second)
      finding.message += fmt::format(" `{}` runs into this too.", finding.name);
  }
}

}  // namespace
}  // namespace proof

Diagnostics check(const Game& game, const CheckOptions& options) {
  proof::Crew crew{proof::Worker(options), proof::Worker(options)};
  Diagnostics failures = proof::failed_examples(game, crew.front().meter);
  const proof::Survey survey(game);
  proof::Report report = proof::inspect_all(survey, std::nullopt, crew, survey.acceptances.empty() ? 1 : 0.9);
  if (options.proved != nullptr) options.proved->insert(report.proved.begin(), report.proved.end());
  for (Diagnostic& warning : hidden_facts(game.graph())) report.findings.push_back(std::move(warning));
  std::move(failures.begin(), failures.end(), std::back_inserter(report.findings));
  proof::accept_the_rest(survey, report, crew);
  proof::note_idle_accepts(survey, report);
  Diagnostics findings = proof::merged(std::move(report.findings));
  proof::tell_apart(findings);
  sort_by_place(findings);
  return findings;
}

}  // namespace adjutant
