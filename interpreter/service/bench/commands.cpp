#include "service/bench/commands.hpp"

#include <fmt/format.h>

#include "render/changes/movers.hpp"
#include "service/bench/changes.hpp"
#include "service/bench/layers.hpp"
#include "service/bench/page_json.hpp"
#include "service/bench/questions.hpp"
#include "service/core/words.hpp"
#include "service/proving/diff_ask.hpp"
#include "service/proving/proving.hpp"

namespace adjutant::service {
namespace {

using report::Json;
using Reader = report::Telling::Reader;

constexpr std::size_t movers_listed = 10;

Reply answered_with_text(std::string_view text) {
  return answered(Json::object().set("text", text));
}

Reply run_layers(const Request& request, const Context& context) {
  return answered(bench::layers_json(context.workspace, request.words));
}

Reply run_read(const Request& request, const Context& context) {
  const auto file = context.files().read_bundled(request.words[0]);
  if (!file) refuse(Code::file, {}, fmt::format("I cannot find `{}`.", request.words[0]));
  return answered_with_text(file->bytes);
}

Reply run_rebase(const Request& request, const Context& context) {
  return answered_with_text(
      bench::rebased(context.workspace, request.words[0], {request.words.begin() + 1, request.words.end()}));
}

Reply run_questions(const Request& request, const Context& context) {
  return answered(bench::questions_json(*context.workspace.game({request.words[0]})));
}

Reply run_entries(const Request& request, const Context& context) {
  return answered(bench::entries_json(*context.workspace.game({request.words[0]}), settings_of(request, 1)));
}

std::shared_ptr<const report::Comparison> compared(const Request& request, const Context& context) {
  return compare_versions(request, context, versions_of(request, context));
}

Reply run_digest(const Request& request, const Context& context) {
  return answered(bench::digest_json(*compared(request, context)));
}

Reply run_changes(const Request& request, const Context& context) {
  const report::Page page = report::changes_page(*compared(request, context), {Reader::player});
  return answered(Json::object().set("page", bench::page_json(page)));
}

Reply run_errata(const Request& request, const Context& context) {
  const auto comparison = compared(request, context);
  return answered_with_text(
      as_markdown(report::changes_page(*comparison, {Reader::club}), report::masthead_of(*comparison)));
}

Reply run_movers(const Request& request, const Context& context) {
  const report::Comparison comparison = versions_of(request, context).comparison;
  const Movers movers = find_movers(comparison.before.game, comparison.after.game,
                                    {.query = request.text(ask_option),
                                     .given = comparison.given,
                                     .varied = request.all(vary_option),
                                     .job = context.job});
  if (request.has(csv_option)) return answered_with_text(report::movers_csv(movers));
  return answered(bench::movers_json(comparison, movers, movers_listed));
}

Command asked(std::string_view name, std::string_view form, std::string_view summary,
              Reply (*run)(const Request&, const Context&), std::vector<Option> options = {}) {
  return {.name = name,
          .forms = {form},
          .summary = summary,
          .options = std::move(options),
          .least_words = 1,
          .run = run};
}

}  // namespace

Commands bench_commands() {
  constexpr std::string_view versions = "[OLD] NEW [name=value ...]";
  return {
      asked("bench-layers", "FILE ...", "The layers that some files lead to, errors or no.", run_layers),
      asked("bench-read", "FILE", "The text of a bundled file.", run_read),
      asked("bench-rebase", "LAYER FILE ...", "The text of a layer, once it amends these.", run_rebase),
      asked("bench-questions", "FILE", "What can be asked, and what can be varied.", run_questions),
      asked("bench-entries", "FILE [name=value ...]", "A situation, as the umpire holds it.", run_entries),
      asked("bench-digest", versions, "What a revision does, in brief.", run_digest, {budget_option}),
      asked("bench-changes", versions, "The page of changes, as a document.", run_changes, {budget_option}),
      asked("bench-errata", versions, "The errata, in Markdown.", run_errata, {budget_option}),
      asked("bench-movers", versions, "The biggest movers, and a heat map.", run_movers,
            {ask_option, vary_option, csv_option})};
}

}  // namespace adjutant::service
