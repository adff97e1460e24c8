#include "hosts/cli/terminal.hpp"
#include "render/report/catalogue.hpp"

namespace adjutant::cli {
namespace {

Exit run_list(const Request& request) {
  answer(request, &report::catalogue_json, &report::write_catalogue);
  return Exit::fine;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .forms = {""},
          .summary = "Which games and library modules come with Adjutant?",
          .details =
              "They are built into the program, so any command finds them from any folder, and so does "
              "`amends` in a file of your own.",
          .examples = {{"List them:", "list"}},
          .most_words = 0,
          .run = run_list};
}

}  // namespace adjutant::cli
