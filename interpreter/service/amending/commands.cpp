#include "service/amending/commands.hpp"

#include "service/amending/amend.hpp"
#include "service/amending/survey.hpp"
#include "service/amending/view.hpp"
#include "service/core/context.hpp"
#include "service/core/reply.hpp"

namespace adjutant::service {
namespace {

constexpr Option top_file_option{"--rules", "FILE", "The rules as played, if there are any yet."};
constexpr Option own_option{"--own", "", "That file is the user's layer, and not a book."};
constexpr Option row_option{"--row", "N", "From 0, which is the captions."};
constexpr Option column_option{"--column", "N", "From 0."};

GamePtr top_game(const Request& request, const Context& context) {
  return context.workspace.game(request.all(top_file_option));
}

Reply run_rules_view(const Request& request, const Context& context) {
  return answered(amending::view_of(top_game(request, context), request.has(own_option)));
}

Reply run_rules_edit(const Request& request, const Context& context) {
  const amending::Amended amended =
      amending::amend(context.workspace, request.text(top_file_option), request.has(own_option),
                      amending::read_act(request.words[0]));
  report::Json files = report::Json::object();
  for (const auto& [path, text] : amended.files) files.set(path, text);
  report::Json json = report::Json::object().set("status", "ok").set("layer", amended.layer);
  return answered(json.set("label", amended.label).set("files", files));
}

Reply run_sheet_survey(const Request& request, const Context& context) {
  const GamePtr game = top_game(request, context);
  return answered(amending::Survey(*game, context.files(), request.words[0]).json());
}

Reply run_sheet_mend(const Request& request, const Context& context) {
  const GamePtr game = top_game(request, context);
  const auto place = [&](const Option& option) {
    return static_cast<std::size_t>(request.number(option, 0, UINT32_MAX).value_or(0));
  };
  const std::string text = amending::Survey(*game, context.files(), request.words[0])
                               .mended(place(row_option), place(column_option), request.words[1]);
  return answered(report::Json::object().set("status", "ok").set("text", text));
}

}  // namespace

Commands amending_commands() {
  return {{.name = "rules-view",
           .forms = {""},
           .summary = "The rules in the sheet's words, with all that can be clicked.",
           .options = {top_file_option, own_option},
           .most_words = 0,
           .run = run_rules_view},
          {.name = "rules-edit",
           .forms = {"ACT"},
           .summary = "The texts of the user's layer after one act.",
           .options = {top_file_option, own_option},
           .least_words = 1,
           .most_words = 1,
           .run = run_rules_edit},
          {.name = "sheet-survey",
           .forms = {"SHEET"},
           .summary = "What a spreadsheet holds, and what it could be to the rules.",
           .options = {top_file_option},
           .least_words = 1,
           .most_words = 1,
           .run = run_sheet_survey},
          {.name = "sheet-mend",
           .forms = {"SHEET TEXT"},
           .summary = "A spreadsheet's text with one cell typed afresh.",
           .options = {top_file_option, row_option, column_option},
           .least_words = 2,
           .most_words = 2,
           .run = run_sheet_mend}};
}

}  // namespace adjutant::service
