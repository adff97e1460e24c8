#include "hosts/cli/comparing.hpp"
#include "hosts/cli/output_file.hpp"
#include "hosts/cli/page_file.hpp"
#include "hosts/cli/proving.hpp"
#include "hosts/cli/terminal.hpp"
#include "render/sheet/sheet.hpp"

namespace adjutant::cli {
namespace {

constexpr Option markdown_option{"--markdown", "", "Write it as an errata sheet, to post to a club."};

Exit run_diff(const Request& request) {
  if (request.has(markdown_option) && request.has(json_option))
    request.misused("Choose either `--markdown` or `--json`.");
  if (request.has(markdown_option) && request.has(output_option))
    request.misused("Choose either `--markdown` or `-o`.", "To keep the Markdown, add `> changes.md`.");
  const std::string path = request.has(output_option) ? page_path(request) : "";
  const report::Comparison comparison = compare_versions(request);
  if (!path.empty()) write_file(path, sheet::changes_page(comparison));
  if (!path.empty() && !request.has(json_option)) {
    announce_page(request, path, "Open it in a browser to see what changed.");
  } else if (request.has(markdown_option)) {
    print(report::comparison_markdown(comparison));
  } else {
    answer(
        request, [&] { return report::comparison_json(comparison); },
        [&](report::Page& page) { report::write_comparison(page, comparison); });
  }
  return comparison.clauses.empty() ? Exit::fine : Exit::found;
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .forms = {"OLD NEW [name=value ...]", "LAYER [name=value ...]"},
      .summary = "What did this revision really change?",
      .details =
          "It shows each clause that differs, then each ruling that those clauses reach: when it differs, "
          "with a situation that shows it, or that it is proved the same. With one file, it compares that "
          "file with what it amends.\n"
          "Each name=value narrows the comparison to such situations. A `--with` layer goes beside both "
          "versions.",
      .options = {with_option, markdown_option, output_option, budget_option},
      .examples = {{"See what a house rule changes:", "diff bound-for-glory/club.rules"},
                   {"Compare two editions, for the club's web site:",
                    "diff first.rules second.rules --markdown"}},
      .least_words = 1,
      .run = run_diff};
}

}  // namespace adjutant::cli
