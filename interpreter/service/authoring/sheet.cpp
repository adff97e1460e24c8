#include "render/sheet/sheet.hpp"

#include "service/core/commands.hpp"
#include "service/core/page_file.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option clean_option{"--clean", "", "The rules as played, with no marks: a rulebook to publish."};
constexpr Option brief_option{"--brief", "", "Only what the rules' `questions` need: a card for the table."};

Reply run_sheet(const Request& request, const Context& context) {
  const std::string path = page_path(request, context.files());
  const GamePtr game = game_for(request, context);
  if (request.has(brief_option) && game->graph().questions.empty()) {
    request.misused(
        "`--brief` prints what the `questions` need, and these rules name none.",
        "Add a line such as `questions hits, melee_result`, with the rulings that players ask for.");
  }
  const report::ReferenceSheet sheet =
      report::reference_sheet(*game, {request.has(clean_option), request.has(brief_option)});
  return page_reply(path, report::as_html(sheet.page, sheet.masthead),
                    "Open it in a browser to read or print it.");
}

}  // namespace

Command sheet_command() {
  return {.name = "sheet",
          .forms = {"FILE -o PAGE"},
          .summary = "Make a quick-reference sheet to print.",
          .details =
              "It writes one HTML file that needs no network: the sequence of play, the charts, the "
              "modifiers, what is allowed and forbidden, and the notes, as amended. What an errata file or "
              "a variant changed is marked, with what it was before. A `?` is a blank to fill in.",
          .options = {output_option, with_option, as_of_option, clean_option, brief_option},
          .examples = {{"Print the club's rules, with the errata:",
                        "sheet hill-fight/club.rules --with hill-fight/errata.rules -o sheet.html"}},
          .least_words = 1,
          .most_words = 1,
          .run = run_sheet};
}

}  // namespace adjutant::service
