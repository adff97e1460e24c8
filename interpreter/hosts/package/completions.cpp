// Each shell completes a command, then that command's options, files and the bundled games.

#include <fmt/format.h>

#include "analysis/layers/files.hpp"
#include "base/source/text.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/package/describe.hpp"

namespace adjutant::package {
namespace {

std::string bundled_games() {
  std::string paths;
  for (const auto& file : bundled_files()) {
    if (file.first.ends_with(".rules")) paths.append(paths.empty() ? "" : " ").append(file.first);
  }
  return paths;
}

/// All three shells read this form alike, given no backslash inside.
std::string in_single_quotes(std::string_view words) {
  return "'" + replace_all(replace_all(words, "`", ""), "'", "'\\''") + "'";
}

}  // namespace

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const service::Command& command : cli::commands()) {
    names += fmt::format("{} ", command.name);
    std::string options;
    for (const service::Option& option : service::options_of(command))
      options += fmt::format(" {}", option.name);
    cases += fmt::format("    {}:-*) words='{}' ;;\n", command.name, options.substr(1));
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_adjutant() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words='{}help --help --version'
  COMPREPLY=()
  [ "$COMP_CWORD" = 1 ] || case ${{COMP_WORDS[1]}}:$word in
{}    help:*) ;;
    *)
      words='{}'
      compopt -o filenames 2>/dev/null
      mapfile -t COMPREPLY < <(compgen -f -- "$word")
      ;;
  esac
  mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -F _adjutant adjutant
)sh",
                     names, cases, bundled_games());
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const service::Command& command : cli::commands()) {
    names += fmt::format("  {}\n", in_single_quotes(fmt::format("{}:{}", command.name, command.summary)));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const service::Option& option : service::options_of(command)) {
      const std::string help = replace_all(replace_all(option.help, "[", "("), "]", ")");
      const std::string value = option.value.empty() ? "" : fmt::format(":{}:_adjutant_words", option.value);
      cases += " \\\n    " + in_single_quotes(fmt::format("{}{}[{}]{}", option.repeats ? "*" : "",
                                                          option.name, help, value));
    }
    cases += " \\\n    '*:file:_adjutant_words' ;;\n";
  }
  return fmt::format(R"sh(#compdef adjutant
_adjutant_words() {{
  _alternative 'files:file:_files' 'games:bundled game:({})'
}}
local -a subcommands=(
{})
if (( CURRENT == 2 )) || [[ $words[2] == help ]]; then
  _describe command subcommands
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)sh",
                     bundled_games(), names, cases);
}

std::string fish_completion() {
  std::string text =
      fmt::format("complete -c adjutant -n 'not __fish_use_subcommand' -a '{}'\n", bundled_games());
  for (const service::Command& command : cli::commands()) {
    text += fmt::format("complete -c adjutant -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        in_single_quotes(command.summary));
    for (const service::Option& option : service::options_of(command)) {
      const bool is_long = option.name.starts_with("--");
      text += fmt::format("complete -c adjutant -n '__fish_seen_subcommand_from {}' {} {}{} -d {}\n",
                          command.name, is_long ? "-l" : "-s", option.name.substr(is_long ? 2 : 1),
                          option.value.empty() ? "" : " -r", in_single_quotes(option.help));
    }
  }
  return text;
}

}  // namespace adjutant::package
