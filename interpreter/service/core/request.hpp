#pragma once

// Every command is plain data here, from which the parser, the help, and any manual page or completions
// are made. To add one, write NAME_command() in a file of its own, and list it in each host that offers it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::service {

class Reply;
struct Context;

struct Option {
  /// With its dashes.
  std::string_view name;
  /// What follows it, such as `LAYER`. Empty for a switch.
  std::string_view value;
  std::string_view help;
  bool repeats = false;
};

struct Command;
/// Those that a host offers, in the order that its help lists them.
using Commands = std::vector<Command>;

/// What was asked for, once it fits its command.
struct Request {
  const Command* command = nullptr;
  /// All but the command and its options, in order.
  std::vector<std::string> words;
  /// The values of each option that was given, by name.
  std::map<std::string_view, std::vector<std::string>> options;
  /// Rules that have errors still give the rulings and odds that read none of them.
  bool despite_errors = false;
  /// Whether the host will write what the command makes. If not, a page needs no name.
  bool keeps_files = true;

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
  /// What to call the wait, such as "Checking". Empty for work that is never long.
  std::string_view activity;
  /// May throw a Refusal, or Cancelled.
  Reply (*run)(const Request&, const Context&) = nullptr;
};

inline constexpr Option json_option{"--json", "", "Answer with one JSON object, for other programs."};
inline constexpr Option help_option{"--help", "", "Show how to use the command."};
/// Asking again is the host's part, since only it can tell when a file is saved.
inline constexpr Option watch_option{"--watch", "",
                                     "Check again each time that a file is saved, until Ctrl-C."};

/// Its own, then those of every command.
std::vector<Option> options_of(const Command& command);

/// Such as "1.0.0".
std::string_view version();

}  // namespace adjutant::service
