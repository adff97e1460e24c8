// Only our own scripts put requests to the small engine, and they write each option as `--name` or
// `--name=value`. So it is spared CLI11, which would be a twentieth of its size.

#include <fmt/format.h>

#include <algorithm>

#include "service/arguments/options.hpp"

namespace adjutant::service {

Request read_request(const Command& command, std::vector<std::string> arguments) {
  Request request{.command = &command};
  const std::vector<Option> options = options_of(command);
  bool options_have_ended = false;
  for (std::string& word : arguments) {
    if (options_have_ended || !word.starts_with("--")) {
      request.words.push_back(std::move(word));
    } else if (word == "--") {
      options_have_ended = true;
    } else {
      const std::string name = word.substr(0, word.find('='));
      const auto option =
          std::find_if(options.begin(), options.end(), [&](const Option& one) { return one.name == name; });
      if (option == options.end() || option->value.empty() != (name == word))
        request.misused(fmt::format("I cannot read the option `{}`.", word));
      request.options[option->name].push_back(name == word ? "true" : word.substr(name.size() + 1));
    }
  }
  if (request.words.size() < command.least_words || request.words.size() > command.most_words)
    request.misused(fmt::format("`{}` does not take that many words.", command.name));
  return request;
}

}  // namespace adjutant::service
