#include "cli/question.hpp"
#include "cli/terminal.hpp"
#include "report/listing.hpp"

namespace adjutant::cli {
namespace {

Exit run_show(const Request& request) {
  const GamePtr game = Game::load(paths_of(request, request.words[0]), DiskFiles());
  const report::Listing listing =
      request.words.size() > 1 ? report::list_name(*game, request.words[1]) : report::list_rules(*game);
  answer(
      request, [&] { return report::listing_json(listing); },
      [&](report::Page& page) { report::write_listing(page, listing); });
  return Exit::fine;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .forms = {"FILE [NAME]"},
          .summary = "What do the rules say now, and who changed them?",
          .details =
              "It shows the rules as amended, with the errata file or variant that set each clause. With the "
              "name of a rule or a clause, it shows just that rule, and its history.",
          .options = {with_option},
          .examples = {{"Follow one rule's history:", "show bound-for-glory/club.rules melee_modifiers"},
                       {"Read all of the rules:", "show bound-for-glory/club.rules"}},
          .least_words = 1,
          .most_words = 2,
          .run = run_show};
}

}  // namespace adjutant::cli
