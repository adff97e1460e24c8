#pragma once

// Every command is plain data here, from which the parser, the help, and any manual page or completions
// are made. To add one, write NAME_command() in a file of its own, and list it here and in commands.cpp.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::cli {

enum class Exit : std::uint8_t {
  fine = 0,
  /// An error, a difference, a failed example or a fault of the rules.
  found = 1,
  could_not_run = 2,
  unknown = 3,
};

struct Option {
  /// With its dashes.
  std::string_view name;
  /// What follows it, such as `LAYER`. Empty for a switch.
  std::string_view value;
  std::string_view help;
  bool repeats = false;
};

struct Command;

/// What the user typed, once it fits its command.
struct Request {
  const Command* command = nullptr;
  /// All but the command and its options, in order.
  std::vector<std::string> words;
  /// The values of each option that was given, by name.
  std::map<std::string_view, std::vector<std::string>> options;

  bool has(const Option& option) const { return options.contains(option.name); }
  std::vector<std::string> all(const Option& option) const;
  /// Empty if it was not given.
  std::string text(const Option& option) const;
  /// Refuses anything but a whole number from `least` to `most`.
  std::optional<std::uint64_t> number(const Option& option, std::uint64_t least = 0,
                                      std::uint64_t most = UINT64_MAX) const;
  /// Throws a Refusal that ends with how the command is used, unless there is a better hint.
  [[noreturn]] void misused(std::string message, std::string hint = {}) const;
};

struct Example {
  std::string_view purpose;
  /// What follows `adjutant`.
  std::string_view words;
};

struct Command {
  std::string_view name;
  /// What follows the name, for each way of using it.
  std::vector<std::string_view> forms;
  /// One line.
  std::string_view summary;
  std::string_view details;
  /// Apart from `--json` and `--help`, which every command takes.
  std::vector<Option> options;
  /// At least one.
  std::vector<Example> examples;
  std::size_t least_words = 0;
  std::size_t most_words = SIZE_MAX;
  /// May throw a Refusal.
  Exit (*run)(const Request&) = nullptr;
};

inline constexpr Option json_option{"--json", "", "Answer with one JSON object, for other programs."};
inline constexpr Option help_option{"--help", "", "Show how to use the command."};
inline constexpr Option with_option{"--with", "LAYER", "Play with this errata file or variant too.", true};
inline constexpr Option situation_option{"--situation", "FILE",
                                         "Read the situation from a JSON file. A name=value overrides it."};
inline constexpr Option output_option{"-o", "PAGE", "Write the page to this file, such as sheet.html."};

/// In the order that the help lists them.
const std::vector<Command>& commands();
/// Its own, then those of every command.
std::vector<Option> options_of(const Command& command);

Command eval_command();
Command odds_command();
Command diff_command();
Command check_command();
Command test_command();
Command show_command();
Command sheet_command();
Command app_command();
Command list_command();
Command new_command();
Command fmt_command();
Command graph_command();

}  // namespace adjutant::cli
