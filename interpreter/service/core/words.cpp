#include "service/core/words.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "engines/odds/limits.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant::service {

report::Paths paths_as_named(const Request& request, const std::string& file) {
  report::Paths paths = request.all(with_option);
  paths.insert(paths.begin(), file);
  return paths;
}

report::Paths paths_of(const Request& request, const Context& context, const std::string& file) {
  return paths_in_force(request, context, paths_as_named(request, file));
}

GamePtr game_for(const Request& request, const Context& context) {
  return context.workspace.game(paths_of(request, context, request.words[0]));
}

std::optional<std::size_t> top_of(const Request& request) {
  const auto top = request.number(top_option, 1, limits::varied_cases);
  return top ? std::optional(static_cast<std::size_t>(*top)) : std::nullopt;
}

bool names_rule_file(const std::string& word) {
  return folded(word).ends_with(".rules");
}

std::vector<Setting> settings_of(const Request& request, std::size_t first) {
  std::vector<Setting> settings;
  for (std::size_t i = first; i < request.words.size(); ++i) {
    const std::string& word = request.words[i];
    if (word.find('=') == std::string::npos || word.starts_with('=')) {
      request.misused(fmt::format("I expected `name=value` here, but found `{}`.", word),
                      names_rule_file(word)
                          ? fmt::format("To add a layer, write `--with {}`.", report::shell_quoted(word))
                          : "Write no spaces round the `=`. Put a query or a value that holds "
                            "spaces in 'single quotes'.");
    }
    settings.push_back(parse_setting(word));
  }
  return settings;
}

report::Asked read_question(const Request& request, const Context& context) {
  const std::vector<std::string>& words = request.words;
  report::Asked asked{.command = std::string(request.command->name),
                      .situation_file = request.text(situation_option)};
  if (words.size() == 1) {
    if (names_rule_file(words[0])) {
      request.misused("What do you want to ask of these rules? Put a name or an expression after the file.",
                      fmt::format("`adjutant show {}` lists their names.", report::shell_quoted(words[0])));
    }
    for (const Option& option : {with_option, as_of_option, example_option}) {
      if (request.has(option))
        request.misused(fmt::format("`{}` needs a rule file to go with, before the query.", option.name));
    }
    asked.query = words[0];
    return asked;
  }
  const bool could_be_a_path = words[0].find_first_of("./") != std::string::npos;
  if (!could_be_a_path && context.files().what_is(words[0]) == Storage::Sort::nothing) {
    request.misused(
        fmt::format("I expected a rule file first, but found `{}`.", words[0]),
        "The name of a rule file ends in `.rules`. A query that holds spaces goes in 'single quotes'.");
  }
  asked.paths = paths_of(request, context, words[0]);
  asked.query = words[1];
  asked.given = settings_of(request, 2);
  return asked;
}

}  // namespace adjutant::service
