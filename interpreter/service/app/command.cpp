#include "service/app/app.hpp"
#include "service/core/commands.hpp"
#include "service/core/page_file.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

Reply run_app(const Request& request, const Context& context) {
  const report::Paths paths = paths_of(request, context, request.words[0]);
  if (web::names_folder(request.text(output_option), context.files())) {
    return web::site_reply(
        request, context, web::app_site(*context.workspace.game(paths), paths, context.files()),
        "Adjutant's phone page",
        "Put the folder on a web site. Once a phone has opened it there, it needs no network.");
  }
  const std::string path = page_path(request, context.files());
  return page_reply(path, web::app_page(*context.workspace.game(paths), paths, context.files()),
                    "Open it in a browser, or send it to a phone. It needs no network.");
}

}  // namespace

Command app_command() {
  return {
      .name = "app",
      .forms = {"FILE -o PAGE", "FILE -o FOLDER"},
      .summary = "Make an umpire for a phone, which works offline.",
      .details =
          "It writes one HTML file that holds the rules and Adjutant's own engine. A player picks a "
          "question, taps in the situation, and sees the ruling, its reasons and the odds. Each errata "
          "file and variant that goes into the page can be switched off there.\n"
          "With a folder after `-o`, it writes the page for a web site, from which a phone can install it.",
      .options = {output_option, with_option, as_of_option},
      .examples = {{"Put the club's rules and the errata in a pocket:",
                    "app hill-fight/club.rules --with hill-fight/errata.rules -o game.html"}},
      .least_words = 1,
      .most_words = 1,
      .run = run_app};
}

}  // namespace adjutant::service
