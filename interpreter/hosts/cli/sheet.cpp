#include "render/sheet/sheet.hpp"

#include "hosts/cli/output_file.hpp"
#include "hosts/cli/page_file.hpp"
#include "hosts/cli/question.hpp"

namespace adjutant::cli {
namespace {

Exit run_sheet(const Request& request) {
  const std::string path = page_path(request);
  const GamePtr game = Game::load(paths_of(request, request.words[0]), DiskFiles());
  write_file(path, sheet::reference_page(*game));
  announce_page(request, path, "Open it in a browser to read or print it.");
  return Exit::fine;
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
          .options = {output_option, with_option},
          .examples = {{"Print the club's rules, with the errata:",
                        "sheet hill-fight/club.rules --with hill-fight/errata.rules -o sheet.html"}},
          .least_words = 1,
          .most_words = 1,
          .run = run_sheet};
}

}  // namespace adjutant::cli
