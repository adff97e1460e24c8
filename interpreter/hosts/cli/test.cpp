#include <fmt/format.h>

#include "base/source/text.hpp"
#include "engines/umpire/examples.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"
#include "render/report/findings.hpp"
#include "service/author/coverage.hpp"

namespace adjutant::cli {
namespace {

using report::Text;
using report::Tone;

constexpr Option coverage_option{"--coverage", "", "List the clauses and rows that no example reaches."};

struct TestedFile {
  report::Paths paths;
  /// If it does not compile, the findings say why.
  ExampleResults results;
  bool could_run = true;
  std::optional<author::Coverage> coverage;
};

TestedFile test_file(const report::Paths& paths, bool wants_coverage) {
  try {
    const GamePtr game = Game::load(paths, DiskFiles());
    TestedFile file{paths, run_examples(*game)};
    if (wants_coverage) file.coverage = author::coverage_of(*game);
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
    if (file.coverage) author::write_coverage(page, *file.coverage, file.paths.front());
  }
}

report::Json coverage_of_each(const std::vector<TestedFile>& files) {
  report::Json each = report::Json::array();
  for (const TestedFile& file : files) {
    if (file.coverage) each.add(author::coverage_json(*file.coverage, file.paths.front()));
  }
  return each;
}

Exit run_test(const Request& request) {
  std::vector<TestedFile> files;
  ExampleResults total;
  bool all_ran = true;
  for (const std::string& path : request.words) {
    const TestedFile& file =
        files.emplace_back(test_file(paths_of(request, path), request.has(coverage_option)));
    total.passed += file.results.passed;
    total.failed += file.results.failed;
    total.findings.insert(total.findings.end(), file.results.findings.begin(), file.results.findings.end());
    all_ran = all_ran && file.could_run;
  }
  // Several files may stand on the same faulty one.
  sort_by_place(total.findings);
  const auto json = [&] {
    report::Json result = report::Json::object();
    result.set("status", all_ran && total.failed == 0 ? "ok" : "error")
        .set("passed", total.passed)
        .set("failed", total.failed)
        .set("findings", report::findings_json(total.findings));
    return request.has(coverage_option) ? result.set("coverage", coverage_of_each(files)) : result;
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
      .options = {with_option, coverage_option},
      .examples = {{"Run the examples of a house rule, and of its book:", "test bound-for-glory/club.rules"}},
      .least_words = 1,
      .run = run_test};
}

}  // namespace adjutant::cli
