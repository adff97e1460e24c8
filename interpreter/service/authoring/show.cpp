#include <algorithm>
#include <array>

#include "base/source/text.hpp"
#include "render/flat/flat.hpp"
#include "render/report/listing.hpp"
#include "render/report/questions.hpp"
#include "render/report/search.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option find_option{"--find", "WORD",
                             "Search the ids, descriptions and cites, for the id to amend."};
constexpr Option flat_option{"--flat", "",
                             "Write the rules as amended, as one ruleset that needs no other file."};

struct FlatResult {
  std::string rules;

  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::Json::object().set("text", rules); }
  std::string text(const report::Look& /*look*/) const { return rules; }
};

struct MatchesResult {
  GamePtr game;
  std::string words;
  std::vector<report::ListedLine> matches;

  Exit exit() const { return Exit::fine; }
  report::Json json() const {
    return report::Json::object().set("matches", report::Json::array(matches, report::line_json));
  }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) { report::write_matches(page, matches, words); });
  }
};

/// All the rules, or those of one name, with what can be asked of them.
struct ListingResult {
  GamePtr game;
  report::Listing listing;
  std::vector<Askable> questions;

  Exit exit() const { return Exit::fine; }
  report::Json json() const {
    return report::listing_json(listing).set("questions", report::questions_json(questions));
  }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) {
      report::write_listing(page, listing);
      report::write_questions(page, questions);
    });
  }
};

ListingResult listing_of(const GamePtr& game, const std::string& name) {
  ListingResult result{game, report::list_name(*game, name), questions_of(*game)};
  const Rule* rule = game->graph().find(name);
  std::erase_if(result.questions, [&](const Askable& question) { return question.rule != rule; });
  return result;
}

Reply run_show(const Request& request, const Context& context) {
  const std::array choices{request.words.size() > 1, request.has(find_option), request.has(flat_option)};
  if (std::count(choices.begin(), choices.end(), true) > 1) {
    request.misused("Choose one of a name, `--find` and `--flat`.",
                    "To find several words, put them in 'single quotes'.");
  }
  if (request.has(find_option) && trimmed(request.text(find_option)).empty())
    request.misused("`--find` needs a word to look for.");
  const GamePtr game = game_for(request, context);
  if (request.has(flat_option)) return FlatResult{flat::flattened(*game)};
  if (const std::string words = request.text(find_option); !words.empty())
    return MatchesResult{game, words, report::search(*game, words)};
  if (request.words.size() > 1) return listing_of(game, request.words[1]);
  return ListingResult{game, report::list_rules(*game), questions_of(*game)};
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
          .options = {with_option, as_of_option, find_option, flat_option},
          .examples = {{"Follow one rule's history:", "show bound-for-glory/club.rules melee_modifiers"},
                       {"Read all of the rules:", "show bound-for-glory/club.rules"}},
          .least_words = 1,
          .most_words = 2,
          .run = run_show};
}

}  // namespace adjutant::service
