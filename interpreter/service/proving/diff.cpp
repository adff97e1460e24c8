#include <algorithm>

#include "render/sheet/sheet.hpp"
#include "service/core/page_file.hpp"
#include "service/core/words.hpp"
#include "service/proving/comparing.hpp"
#include "service/proving/proving.hpp"

namespace adjutant::service {
namespace {

constexpr Option markdown_option{"--markdown", "", "Write it as an errata sheet, to post to a club."};

struct DiffResult {
  std::shared_ptr<const report::Comparison> comparison;
  bool as_markdown = false;
  /// Empty if no page was asked for.
  std::string page_path;

  Exit exit() const {
    const auto& rulings = comparison->rulings.rulings;
    const auto differs = [](const RulingChange& ruling) {
      return ruling.verdict == RulingChange::Verdict::differs;
    };
    return comparison->clauses.empty() && std::none_of(rulings.begin(), rulings.end(), differs) ? Exit::fine
                                                                                                : Exit::found;
  }
  report::Json json() const { return report::comparison_json(*comparison); }
  std::string text(const report::Look& look) const {
    if (!page_path.empty())
      return PageResult{page_path, "Open it in a browser to see what changed."}.text(look);
    if (as_markdown) return report::comparison_markdown(*comparison);
    return on_page(look, [&](report::Page& page) { report::write_comparison(page, *comparison); });
  }
};

Reply run_diff(const Request& request, const Context& context) {
  if (request.has(markdown_option) && request.has(json_option))
    request.misused("Choose either `--markdown` or `--json`.");
  if (request.has(markdown_option) && request.has(output_option))
    request.misused("Choose either `--markdown` or `-o`.", "To keep the Markdown, add `> changes.md`.");
  const std::string path = request.has(output_option) ? page_path(request, context.files()) : "";
  const DiffResult result{compare_versions(request, context), request.has(markdown_option), path};
  if (path.empty()) return result;
  return {result, {{MadeFile::Sort::page, path, sheet::changes_page(*result.comparison)}}};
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
      .activity = "Comparing",
      .run = run_diff};
}

}  // namespace adjutant::service
