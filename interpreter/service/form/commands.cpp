#include "service/form/commands.hpp"

#include <algorithm>

#include "base/source/text.hpp"
#include "service/core/context.hpp"
#include "service/core/reply.hpp"
#include "service/form/answers.hpp"
#include "service/form/contents.hpp"
#include "service/form/names.hpp"

namespace adjutant::service {
namespace {

constexpr Option rules_option{"--rules", "FILE", "The rule file, and then each layer beside it.", true};
constexpr Option on_option{"--on", "LAYER", "A layer that is switched on, with all that it amends.", true};
constexpr Option throw_option{"--seed", "N", "Throw the dice that are still wanted."};
constexpr Option usual_option{"--usual-options", "", "Take the options as the book has them."};

web::Shelf shelf_of(const Request& request, const Context& context) {
  return {context.workspace, context.workspace.game(request.all(rules_option))};
}

web::Enquiry enquiry_of(const Request& request) {
  web::Enquiry enquiry{.question = request.words.front(),
                       .layers = request.all(on_option),
                       .usual_options = request.has(usual_option),
                       .seed = request.number(throw_option)};
  if (request.words.size() % 2 == 0) request.misused("The last key has no text.");
  for (std::size_t i = 1; i < request.words.size(); i += 2)
    enquiry.given.emplace(request.words[i], trimmed(request.words[i + 1]));
  return enquiry;
}

Reply run_contents(const Request& request, const Context& context) {
  return answered(web::contents_json(*shelf_of(request, context).whole));
}

Reply run_index(const Request& request, const Context& context) {
  return answered(web::index_json(*shelf_of(request, context).under(request.all(on_option))));
}

Reply run_example(const Request& request, const Context& context) {
  return answered(web::example_json(shelf_of(request, context), request.words.front()));
}

Reply run_names(const Request& request, const Context& context) {
  return answered(web::names_json(shelf_of(request, context), request.words.front(),
                                  {request.words.begin() + 1, request.words.end()}));
}

Reply run_form_ruling(const Request& request, const Context& context) {
  return answered(web::ruling_json(shelf_of(request, context), enquiry_of(request), context.job));
}

Reply run_form_odds(const Request& request, const Context& context) {
  return answered(web::odds_json(shelf_of(request, context), enquiry_of(request), context.job));
}

}  // namespace

Commands form_commands() {
  const std::vector<Option> enquiring{rules_option, on_option, throw_option, usual_option};
  return {{.name = "form-contents",
           .forms = {""},
           .summary = "The layers, the worked examples and the options.",
           .options = {rules_option},
           .most_words = 0,
           .run = run_contents},
          {.name = "form-index",
           .forms = {""},
           .summary = "The questions, and all else that a player may search for.",
           .options = {rules_option, on_option},
           .most_words = 0,
           .run = run_index},
          {.name = "form-example",
           .forms = {"NAME"},
           .summary = "The entries that set an example up.",
           .options = {rules_option},
           .least_words = 1,
           .most_words = 1,
           .run = run_example},
          {.name = "form-names",
           .forms = {"QUESTION [KEY ...]"},
           .summary = "What the rules now call each thing that a link names.",
           .options = {rules_option},
           .least_words = 1,
           .run = run_names},
          {.name = "form-ruling",
           .forms = {"QUESTION [KEY TEXT ...]"},
           .summary = "As `eval`, with the controls that bear on the question.",
           .options = enquiring,
           .least_words = 1,
           .run = run_form_ruling},
          {.name = "form-odds",
           .forms = {"QUESTION [KEY TEXT ...]"},
           .summary = "As `odds`, with the words for them.",
           .options = enquiring,
           .least_words = 1,
           .run = run_form_odds}};
}

}  // namespace adjutant::service
