#include "engines/proof/check.hpp"

#include <fmt/format.h>

#include "analysis/game/older_words.hpp"
#include "render/report/findings.hpp"
#include "service/core/words.hpp"
#include "service/proving/proving.hpp"

namespace adjutant::service {
namespace {

struct CheckResult {
  report::Paths paths;
  Diagnostics findings;

  Exit exit() const {
    Exit exit = Exit::fine;
    for (const Diagnostic& finding : findings) {
      if (finding.severity == Severity::error)
        return stops_the_run(finding.code) ? Exit::could_not_run : Exit::found;
      if (finding.code == Code::undecided && finding.severity != Severity::accepted) exit = Exit::unknown;
    }
    return exit;
  }
  report::Json json() const {
    return report::Json::object().set("findings", report::findings_json(findings));
  }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) { report::write_check(page, findings, paths); });
  }
};

Reply run_check(const Request& request, const Context& context) {
  const report::Paths paths = paths_of(request, context, request.words[0]);
  const CheckOptions options = proof_options(request, context);
  const GamePtr game = context.workspace.game(paths);
  return CheckResult{
      paths, *context.workspace.remembered<Diagnostics>(game, fmt::format("check {}", options.budget), [&] {
        Diagnostics findings = check(*game, options);
        for (Diagnostic& note : older_words_in(*game)) findings.push_back(std::move(note));
        sort_by_place(findings);
        return findings;
      })};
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
      .options = {with_option, as_of_option, watch_option, budget_option},
      .examples = {{"Check a house rule, with the book beneath it:", "check bound-for-glory/club.rules"},
                   {"Does your house rule survive the new errata?", "check club.rules --with errata.rules"}},
      .least_words = 1,
      .most_words = 1,
      .activity = "Checking",
      .run = run_check};
}

}  // namespace adjutant::service
