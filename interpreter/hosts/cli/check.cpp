#include "engines/proof/check.hpp"

#include "hosts/cli/proving.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"
#include "hosts/cli/watch.hpp"
#include "render/report/findings.hpp"

namespace adjutant::cli {
namespace {

Exit exit_for(const Diagnostics& findings) {
  Exit exit = Exit::fine;
  for (const Diagnostic& finding : findings) {
    if (finding.severity == Severity::error)
      return stops_the_run(finding.code) ? Exit::could_not_run : Exit::found;
    if (finding.code == Code::undecided && finding.severity != Severity::accepted) exit = Exit::unknown;
  }
  return exit;
}

Diagnostics findings_in(const Request& request, const report::Paths& paths) {
  ProgressLine progress("Checking");
  const CheckOptions options = proof_options(request, progress);
  return check(*Game::load(paths, DiskFiles()), options);
}

Exit check_once(const Request& request) {
  const report::Paths paths = paths_of(request, request.words[0]);
  const Diagnostics findings = findings_in(request, paths);
  answer(
      request, [&] { return report::Json::object().set("findings", report::findings_json(findings)); },
      [&](report::Page& page) { report::write_check(page, findings, paths); });
  return exit_for(findings);
}

Exit run_check(const Request& request) {
  return request.has(watch_option) ? watch(request, paths_of(request, request.words[0]), check_once)
                                   : check_once(request);
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .forms = {"FILE"},
      .summary = "Where do the rules contradict themselves or fall silent?",
      .details =
          "It runs the examples, then tries every rule in every situation that the facts allow. Each gap "
          "or conflict comes with a situation that shows it, and the command to see it for yourself.",
      .options = {with_option, watch_option, budget_option},
      .examples = {{"Check a house rule, with the book beneath it:", "check bound-for-glory/club.rules"},
                   {"Does your house rule survive the new errata?", "check club.rules --with errata.rules"}},
      .least_words = 1,
      .most_words = 1,
      .run = run_check};
}

}  // namespace adjutant::cli
