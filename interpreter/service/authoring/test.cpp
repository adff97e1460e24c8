#include <fmt/format.h>

#include "base/source/text.hpp"
#include "engines/umpire/examples.hpp"
#include "render/report/coverage.hpp"
#include "render/report/findings.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

using report::Text;
using report::Tone;

constexpr Option coverage_option{"--coverage", "", "List the clauses and rows that no example reaches."};

struct TestedFile {
  report::Paths paths;
  /// If it does not compile, the findings say why.
  ExampleResults results;
  bool could_run = true;
  std::optional<Coverage> coverage;
};

TestedFile test_file(const Request& request, const Context& context, const report::Paths& paths) {
  try {
    const GamePtr game = context.workspace.game(paths);
    TestedFile file{paths, run_examples(*game, context.job)};
    if (request.has(coverage_option)) file.coverage = coverage_of(*game);
    return file;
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
  for (const TestedFile& file : files) {
    if (file.coverage) report::write_coverage(page, *file.coverage, file.paths.front());
  }
}

report::Json coverage_of_each(const std::vector<TestedFile>& files) {
  report::Json each = report::Json::array();
  for (const TestedFile& file : files) {
    if (file.coverage) each.add(report::coverage_json(*file.coverage, file.paths.front()));
  }
  return each;
}

struct TestResult {
  std::vector<TestedFile> files;
  ExampleResults total;
  bool all_ran = true;
  bool has_coverage = false;

  Exit exit() const {
    if (!all_ran) return Exit::could_not_run;
    return total.failed == 0 ? Exit::fine : Exit::found;
  }
  report::Json json() const {
    report::Json result = report::Json::object();
    result.set("status", exit() == Exit::fine ? "ok" : "error")
        .set("passed", total.passed)
        .set("failed", total.failed)
        .set("findings", report::findings_json(total.findings));
    return has_coverage ? result.set("coverage", coverage_of_each(files)) : result;
  }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) { write_results(page, files, total); });
  }
};

Reply run_test(const Request& request, const Context& context) {
  TestResult result{.has_coverage = request.has(coverage_option)};
  ExampleResults& total = result.total;
  for (const std::string& path : request.words) {
    const TestedFile& file =
        result.files.emplace_back(test_file(request, context, paths_of(request, context, path)));
    total.passed += file.results.passed;
    total.failed += file.results.failed;
    total.findings.insert(total.findings.end(), file.results.findings.begin(), file.results.findings.end());
    result.all_ran = result.all_ran && file.could_run;
  }
  // Several files may stand on the same faulty one.
  sort_by_place(total.findings);
  return result;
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
      .options = {with_option, as_of_option, coverage_option},
      .examples = {{"Run the examples of a house rule, and of its book:", "test bound-for-glory/club.rules"}},
      .least_words = 1,
      .run = run_test};
}

}  // namespace adjutant::service
