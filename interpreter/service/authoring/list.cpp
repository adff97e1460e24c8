#include "render/report/catalogue.hpp"
#include "service/core/commands.hpp"

namespace adjutant::service {
namespace {

struct CatalogueResult {
  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::catalogue_json(); }
  std::string text(const report::Look& look) const { return on_page(look, &report::write_catalogue); }
};

Reply run_list(const Request& /*request*/, const Context& /*context*/) {
  return CatalogueResult{};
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

}  // namespace adjutant::service
