#include <fmt/format.h>

#include "cli/question.hpp"
#include "cli/terminal.hpp"
#include "report/findings.hpp"
#include "source/text.hpp"
#include "umpire/examples.hpp"

namespace adjutant::cli {
namespace {

using report::Text;
using report::Tone;

struct TestedFile {
  report::Paths paths;
  /// If it does not compile, the findings say why.
  ExampleResults results;
  bool could_run = true;
};

TestedFile test_file(const report::Paths& paths) {
  try {
    return {paths, run_examples(*Game::load(paths, DiskFiles()))};
  } catch (Refusal& refusal) {
    return {paths, {.findings = std::move(refusal.diagnostics)}, false};
  }
}

Text verdict_text(const TestedFile& file) {
  const ExampleResults& results = file.results;
  if (!file.could_run) return {"could not be run", Tone::bad};
  if (results.failed > 0) {
    return {
        fmt::format("{} of {} failed", results.failed, counted(results.passed + results.failed, "example")),
        Tone::bad};
  }
  return results.passed == 0 ? Text("has no examples", Tone::warning)
                             : Text(counted(results.passed, "example") + " passed", Tone::good);
}

void write_results(report::Page& page, const std::vector<TestedFile>& files, const ExampleResults& total) {
  report::write_findings(page, total.findings, files.size() == 1 ? files.front().paths : report::Paths());
  page.gap();
  for (const TestedFile& file : files) page.line(Text(file.paths.front()) + ": " + verdict_text(file));
  if (files.size() > 1)
    page.line({fmt::format("In all, {} passed and {} failed.", total.passed, total.failed), Tone::strong});
}

Exit run_test(const Request& request) {
  std::vector<TestedFile> files;
  ExampleResults total;
  bool all_ran = true;
  for (const std::string& path : request.words) {
    const TestedFile& file = files.emplace_back(test_file(paths_of(request, path)));
    total.passed += file.results.passed;
    total.failed += file.results.failed;
    total.findings.insert(total.findings.end(), file.results.findings.begin(), file.results.findings.end());
    all_ran = all_ran && file.could_run;
  }
  // Several files may stand on the same faulty one.
  sort_by_place(total.findings);
  const auto json = [&] {
    return report::Json::object()
        .set("status", all_ran && total.failed == 0 ? "ok" : "error")
        .set("passed", total.passed)
        .set("failed", total.failed)
        .set("findings", report::findings_json(total.findings));
  };
  answer(request, json, [&](report::Page& page) { write_results(page, files, total); });
  if (!all_ran) return Exit::could_not_run;
  return total.failed == 0 ? Exit::fine : Exit::found;
}

}  // namespace

Command test_command() {
  return {
      .name = "test",
      .forms = {"FILE ..."},
      .summary = "Do the examples hold?",
      .details =
          "It runs each `example` of each file and of the layers beneath it. An example runs against the "
          "rules as of its own file, so a house rule does not break the book's examples.",
      .options = {with_option},
      .examples = {{"Run the examples of a house rule, and of its book:", "test bound-for-glory/club.rules"}},
      .least_words = 1,
      .run = run_test};
}

}  // namespace adjutant::cli
