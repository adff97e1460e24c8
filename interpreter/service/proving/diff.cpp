#include <fmt/format.h>

#include <algorithm>

#include "service/core/page_file.hpp"
#include "service/core/words.hpp"
#include "service/proving/comparing.hpp"
#include "service/proving/diff_ask.hpp"
#include "service/proving/proving.hpp"

namespace adjutant::service {
namespace {

constexpr Option full_option{"--full", "", "Show all of it, however long it is."};
constexpr Option only_option{"--only", "NAME", "Show only this chapter, rule or ruling."};

using Reader = report::Telling::Reader;

struct DiffResult {
  std::shared_ptr<const report::Comparison> comparison;
  report::Telling telling;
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
    const report::Page page = report::changes_page(*comparison, telling);
    return telling.reader == Reader::club ? report::as_markdown(page, report::masthead_of(*comparison))
                                          : report::as_text(page, look);
  }
};

void require_sense(const Request& request) {
  for (const Option& form : {markdown_option, csv_option}) {
    if (!request.has(form)) continue;
    if (request.has(json_option)) request.misused(fmt::format("Choose either `{}` or `--json`.", form.name));
    if (request.has(output_option))
      request.misused(fmt::format("Choose either `{}` or `-o`.", form.name),
                      "To keep what is printed, add `>` and the name of a file.");
  }
  if (request.has(markdown_option) && request.has(csv_option))
    request.misused("Choose either `--markdown` or `--csv`.");
  for (const Option& option : {vary_option, top_option, by_change_option, csv_option}) {
    if (request.has(option) && !request.has(ask_option))
      request.misused(
          fmt::format("`{}` is for the odds of one query. Name it with `--ask QUERY`.", option.name));
  }
}

Reply run_diff(const Request& request, const Context& context) {
  require_sense(request);
  const std::string path = request.has(output_option) ? page_path(request, context.files()) : "";
  const Versions versions = versions_of(request, context);
  if (request.has(ask_option)) return run_diff_ask(request, context, versions, path);
  const Reader reader = !path.empty()                  ? Reader::player
                        : request.has(markdown_option) ? Reader::club
                                                       : Reader::author;
  const DiffResult result{compare_versions(request, context, versions),
                          {reader, request.has(full_option), request.text(only_option)},
                          path};
  if (path.empty()) return result;
  const report::Page page = report::changes_page(*result.comparison, result.telling);
  return {result,
          {{MadeFile::Sort::page, path, report::as_html(page, report::masthead_of(*result.comparison))}}};
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .forms = {"OLD NEW [name=value ...]", "LAYER [name=value ...]"},
      .summary = "What did this revision really change?",
      .details =
          "After a summary, it shows each clause that differs, and each ruling that those clauses reach: "
          "when it differs, "
          "with a situation that shows it, or that it is proved the same. With one file, it compares that "
          "file with what it amends.\n"
          "Each name=value narrows the comparison to such situations. A `--with` layer goes beside both "
          "versions.\n"
          "With `--ask`, it shows whom the revision helps and by how much: the odds of one query before and "
          "after, in each case that `--vary` makes, the biggest movers first.",
      .options = {with_option, as_of_option, example_option, situation_option, ask_option, vary_option,
                  top_option, by_change_option, full_option, only_option, csv_option, markdown_option,
                  output_option, budget_option},
      .examples = {{"See what a house rule changes:", "diff bound-for-glory/club.rules"},
                   {"Find the cases that move most:",
                    "diff hill-fight/club.rules --ask melee_modifiers --vary behind_wall"},
                   {"Compare two editions, for the club's web site:",
                    "diff first.rules second.rules --markdown"}},
      .least_words = 1,
      .activity = "Comparing",
      .run = run_diff};
}

}  // namespace adjutant::service
