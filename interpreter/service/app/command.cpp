#include "service/app/app.hpp"

#include "service/core/commands.hpp"
#include "service/core/page_file.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

Reply run_app(const Request& request, const Context& context) {
  const std::string path = page_path(request, context.files());
  const report::Paths paths = paths_of(request, context, request.words[0]);
  return page_reply(path, web::app_page(*context.workspace.game(paths), paths, context.files()),
                    "Open it in a browser, or send it to a phone. It needs no network.");
}

}  // namespace

Command app_command() {
  return {.name = "app",
          .forms = {"FILE -o PAGE"},
          .summary = "Make an umpire for a phone, which works offline.",
          .details =
              "It writes one HTML file that holds the rules and Adjutant's own engine. A player picks a "
              "question, taps in the situation, and sees the ruling, its reasons and the odds. Each errata "
              "file and variant that goes into the page can be switched off there.",
          .options = {output_option, with_option, as_of_option},
          .examples = {{"Put the club's rules and the errata in a pocket:",
                        "app hill-fight/club.rules --with hill-fight/errata.rules -o game.html"}},
          .least_words = 1,
          .most_words = 1,
          .run = run_app};
}

}  // namespace adjutant::service
