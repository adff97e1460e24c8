#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"
#include "render/flat/flat.hpp"
#include "render/report/listing.hpp"
#include "service/author/questions.hpp"
#include "service/author/search.hpp"

namespace adjutant::cli {
namespace {

constexpr Option find_option{"--find", "WORD",
                             "Search the ids, descriptions and cites, for the id to amend."};
constexpr Option flat_option{"--flat", "",
                             "Write the rules as amended, as one ruleset that needs no other file."};

void show_flat(const Request& request, const Game& game) {
  const std::string text = flat::flattened(game);
  print(request.has(json_option) ? report::Json::object().set("text", text).text() + "\n" : text);
}

void show_matches(const Request& request, const Game& game) {
  const std::string words = request.text(find_option);
  const std::vector<report::ListedLine> matches = author::search(game, words);
  answer(
      request,
      [&] { return report::Json::object().set("matches", report::Json::array(matches, report::line_json)); },
      [&](report::Page& page) { author::write_matches(page, matches, words); });
}

/// All the rules, or those of one name, with what can be asked of them.
void show_listing(const Request& request, const Game& game) {
  const bool has_name = request.words.size() > 1;
  const report::Listing listing =
      has_name ? report::list_name(game, request.words[1]) : report::list_rules(game);
  std::vector<author::Askable> questions = author::questions_of(game);
  if (has_name) {
    const Rule* rule = game.graph().find(request.words[1]);
    std::erase_if(questions, [&](const author::Askable& question) { return question.rule != rule; });
  }
  answer(
      request,
      [&] { return report::listing_json(listing).set("questions", author::questions_json(questions)); },
      [&](report::Page& page) {
        report::write_listing(page, listing);
        author::write_questions(page, questions);
      });
}

Exit run_show(const Request& request) {
  const std::array choices{request.words.size() > 1, request.has(find_option), request.has(flat_option)};
  if (std::count(choices.begin(), choices.end(), true) > 1) {
    request.misused("Choose one of a name, `--find` and `--flat`.",
                    "To find several words, put them in 'single quotes'.");
  }
  if (request.has(find_option) && trimmed(request.text(find_option)).empty())
    request.misused("`--find` needs a word to look for.");
  const GamePtr game = Game::load(paths_of(request, request.words[0]), DiskFiles());
  const auto show = request.has(flat_option)   ? show_flat
                    : request.has(find_option) ? show_matches
                                               : show_listing;
  show(request, *game);
  return Exit::fine;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .forms = {"FILE [NAME]", "FILE --find WORD", "FILE --flat"},
          .summary = "What do the rules say now, and who changed them?",
          .details =
              "It shows the rules as amended, with the errata file or variant that set each clause, and then "
              "what can be asked and the facts that each question needs. With the "
              "name of a rule or a clause, it shows just that rule, and its history.",
          .options = {with_option, find_option, flat_option},
          .examples = {{"Follow one rule's history:", "show bound-for-glory/club.rules melee_modifiers"},
                       {"Read all of the rules:", "show bound-for-glory/club.rules"}},
          .least_words = 1,
          .most_words = 2,
          .run = run_show};
}

}  // namespace adjutant::cli
