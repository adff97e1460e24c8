#include <random>

#include "service/asking/each.hpp"
#include "service/asking/interview.hpp"
#include "service/asking/question.hpp"
#include "service/core/commands.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {
namespace {

constexpr Option why_option{"--why", "", "Show all of the working, with the clauses that did not apply."};
constexpr Option roll_option{"--roll", "", "Throw the dice that were not given."};
constexpr Option seed_option{"--seed", "N", "Throw them so that the same number always gives the same dice."};

/// Short enough to read out across a table.
std::uint64_t fresh_seed() {
  return std::random_device()() % 1'000'000'000;
}

std::optional<std::uint64_t> seed_of(const Request& request) {
  return request.has(seed_option) || !request.has(roll_option) ? request.number(seed_option) : fresh_seed();
}

RulingResult ruling_after_questions(Posed posed, Player& player) {
  Interview outcome = posed.circumstances.read([&](const auto& settings) {
    return interview(*posed.game, *posed.query.rule, settings, posed.asked.seed, fresh_seed(), player);
  });
  posed.asked.given = updated(posed.asked.given, outcome.told);
  posed.asked.seed = outcome.seed;
  return {.posed = std::move(posed), .ruling = std::move(outcome.ruling), .was_prompted = outcome.has_asked};
}

Reply run_eval(const Request& request, const Context& context) {
  if (request.has(each_option) && request.has(why_option))
    request.misused("`--why` explains one ruling, so it cannot go with `--each`.");
  const std::optional<std::uint64_t> seed = seed_of(request);
  Posed posed = pose(request, context);
  posed.asked.seed = seed;
  if (request.has(each_option)) return answer_each(request, context, posed);
  RulingResult result = context.player != nullptr ? ruling_after_questions(std::move(posed), *context.player)
                                                  : ruling_on(std::move(posed), std::nullopt, context.job);
  result.shows_everything = request.has(why_option);
  return result;
}

}  // namespace

Command eval_command() {
  return {
      .name = "eval",
      .forms = {"FILE QUERY [name=value ...]", "QUERY"},
      .summary = "What do the rules say here, and why?",
      .details =
          "FILE is a rule file, or one of those that `adjutant list` shows. QUERY is a name in the rules, "
          "or any expression in 'single quotes'. A query alone uses just the standard library.\n"
          "Each name=value gives a fact, a field such as `attacker.morale=elite`, an option, or a roll "
          "such as `volley=[6,5,2]`. It can also override any value. If the answer needs more, it says what; "
          "at a terminal, it asks.",
      .options = {with_option, as_of_option, example_option, situation_option, each_option, why_option,
                  roll_option, seed_option},
      .examples =
          {{"Ask for a ruling:",
            "eval bound-for-glory/base.rules melee_base attacker.morale=elite defender.morale=veteran"},
           {"Throw some dice:", "eval '2d6 + 1' --roll"}},
      .least_words = 1,
      .run = run_eval};
}

}  // namespace adjutant::service
