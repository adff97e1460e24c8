#include <random>

#include "hosts/cli/conversation.hpp"
#include "hosts/cli/each.hpp"
#include "hosts/cli/question.hpp"
#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {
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

Exit run_eval(const Request& request) {
  report::Asked asked = read_question(request);
  if (request.has(each_option)) {
    if (request.has(why_option))
      request.misused("`--why` explains one ruling, so it cannot go with `--each`.");
    return answer_each(request, asked, seed_of(request));
  }
  asked.seed = seed_of(request);
  if (may_converse(request)) return converse(std::move(asked), fresh_seed(), request.has(why_option));
  Question question{.query = asked.query, .situation_file = asked.situation_file, .seed = asked.seed};
  for (const Setting& setting : asked.given) question.given.emplace_back(setting.name, setting.text);
  // Left for the system to free: taking a large book apart would be an eighth of the whole run.
  static const Answer& answer = *new Answer(Ruleset::load(asked.paths).ask(question));

  Layout layout = layout_of();
  layout.everything = request.has(why_option);
  print(request.has(json_option) ? answer.json() + "\n" : answer.explanation(layout));
  if (answer.status() == Status::ok) return Exit::fine;
  return answer.status() == Status::unknown ? Exit::unknown : Exit::found;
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
      .options = {with_option, situation_option, each_option, why_option, roll_option, seed_option},
      .examples =
          {{"Ask for a ruling:",
            "eval bound-for-glory/base.rules melee_base attacker.morale=elite defender.morale=veteran"},
           {"Throw some dice:", "eval '2d6 + 1' --roll"}},
      .least_words = 1,
      .run = run_eval};
}

}  // namespace adjutant::cli
