// The only file that sees CLI11. It is given just the options: a word such as `-3 + x` or `[a, b]` is a
// query, and must come through as it was typed.

#include "service/arguments/options.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/source/diagnostic.hpp"
#include "base/source/text.hpp"

namespace adjutant::service {
namespace {

void declare(CLI::App& parser, const Option& option) {
  if (option.value.empty()) {
    parser.add_flag(std::string(option.name))->disable_flag_override();
  } else {
    parser.add_option(std::string(option.name))
        ->expected(0, 1)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

void take_option(Request& request, const Option& option, const std::vector<std::string>& values) {
  if (values.empty()) return;
  if (!option.value.empty()) {
    if (std::find(values.begin(), values.end(), "") != values.end()) {
      request.misused(fmt::format("`{0}` needs something after it: `{0} {1}`.", option.name, option.value));
    }
    if (values.size() > 1 && !option.repeats)
      request.misused(fmt::format("`{}` can be given only once.", option.name));
  }
  request.options[option.name] = values;
}

void take_words(Request& request, const std::vector<std::string>& words, const std::vector<Option>& options) {
  bool options_have_ended = false;
  for (const std::string& word : words) {
    if (options_have_ended || !word.starts_with("--")) {
      request.words.push_back(word);
    } else if (word == "--") {
      options_have_ended = true;
    } else {
      std::vector<std::string> names;
      names.reserve(options.size());
      for (const Option& option : options) names.emplace_back(option.name);
      const std::string_view name = split(word, '=').front();
      const std::string guess = suggestion(name, names).words;
      request.misused(fmt::format("`adjutant {}` has no option `{}`.", request.command->name, name),
                      guess.empty() ? fmt::format("It takes {}.", listed(names)) : guess);
    }
  }
}

void count_words(const Request& request) {
  const Command& command = *request.command;
  if (request.words.size() < command.least_words) {
    request.misused(
        fmt::format("Something is missing. Type `adjutant {} {}`.", command.name, command.forms.front()));
  }
  if (request.words.size() > command.most_words) {
    request.misused(
        fmt::format("`adjutant {}` has no use for `{}`.", command.name, request.words[command.most_words]));
  }
}

}  // namespace

Request read_request(const Command& command, std::vector<std::string> arguments) {
  Request request{.command = &command};
  const std::vector<Option> options = options_of(command);
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  for (const Option& option : options) declare(parser, option);
  try {
    std::reverse(arguments.begin(), arguments.end());
    parser.parse(arguments);
  } catch (const CLI::ParseError& error) {
    request.misused(fmt::format("I cannot read these options ({}).", error.what()));
  }
  for (const Option& option : options) {
    take_option(request, option, parser.get_option(std::string(option.name))->results());
  }
  take_words(request, parser.remaining(), options);
  count_words(request);
  return request;
}

}  // namespace adjutant::service
