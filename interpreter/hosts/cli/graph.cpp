#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"
#include "service/author/dependencies.hpp"

namespace adjutant::cli {
namespace {

Exit run_graph(const Request& request) {
  const GamePtr game = Game::load(paths_of(request, request.words[0]), DiskFiles());
  const author::Dependencies dependencies = request.words.size() > 1
                                                ? author::dependencies_of(*game, request.words[1])
                                                : author::dependencies_of(*game);
  print(request.has(json_option) ? author::dependencies_json(dependencies).text() + "\n"
                                 : author::to_dot(dependencies));
  return Exit::fine;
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
      .options = {with_option},
      .examples = {{"See what goes into one result:", "graph hill-fight/club.rules melee_result"}},
      .least_words = 1,
      .most_words = 2,
      .run = run_graph};
}

}  // namespace adjutant::cli
