#include "render/report/diagram.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

struct GraphResult {
  GamePtr game;
  Dependencies dependencies;

  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::dependencies_json(dependencies); }
  std::string text(const report::Look& /*look*/) const { return report::to_dot(dependencies); }
};

Reply run_graph(const Request& request, const Context& context) {
  const GamePtr game = game_for(request, context);
  return GraphResult{
      game, request.words.size() > 1 ? dependencies_of(*game, request.words[1]) : dependencies_of(*game)};
}

}  // namespace

Command graph_command() {
  return {
      .name = "graph",
      .forms = {"FILE [NAME]"},
      .summary = "What depends on what?",
      .details =
          "It writes a diagram in Graphviz's DOT language, with a colour for what each layer changed. With a "
          "name, it shows just what that rule depends on, and what depends on it.\n"
          "To make a picture of it, install Graphviz, and add `| dot -Tsvg > rules.svg`.",
      .options = {with_option, as_of_option},
      .examples = {{"See what goes into one result:", "graph hill-fight/club.rules melee_result"}},
      .least_words = 1,
      .most_words = 2,
      .run = run_graph};
}

}  // namespace adjutant::service
