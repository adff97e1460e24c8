#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "base/source/text.hpp"
#include "hosts/cli/arguments.hpp"
#include "hosts/cli/help.hpp"
#include "hosts/cli/terminal.hpp"
#include "render/report/findings.hpp"

namespace adjutant::cli {
namespace {

using Arguments = std::vector<std::string>;

bool has_switch(const Arguments& arguments, std::string_view name) {
  const auto end = std::find(arguments.begin(), arguments.end(), "--");
  return std::find(arguments.begin(), end, name) != end;
}

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  const std::string guess = suggestion(name, names);
  refuse(Code::usage, {}, fmt::format("Adjutant has no command `{}`.", name),
         guess.empty() ? fmt::format("The commands are {}. See `adjutant --help`.", listed(names)) : guess);
}

Exit show_help(const Command* command, bool as_json) {
  report::Page page(as_json ? report::Look() : look_of());
  if (command != nullptr) {
    write_help(page, *command);
  } else {
    write_help(page);
  }
  if (as_json) {
    print_json(report::Json::object().set("help", page.text()));
  } else {
    print(page);
  }
  return Exit::fine;
}

Exit show_version(bool as_json) {
  if (as_json) {
    print_json(report::Json::object().set("version", version()));
  } else {
    print(fmt::format("adjutant {}\n", version()));
  }
  return Exit::fine;
}

Exit dispatch(Arguments arguments, bool as_json) {
  if (has_switch(arguments, "--version")) return show_version(as_json);
  bool wants_help =
      arguments.empty() || has_switch(arguments, help_option.name) || has_switch(arguments, "-h");
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    wants_help = true;
  }
  const auto name = std::find_if(arguments.begin(), arguments.end(),
                                 [](const std::string& word) { return !word.starts_with('-'); });
  if (name == arguments.end()) {
    if (wants_help) return show_help(nullptr, as_json);
    refuse(Code::usage, {}, "Adjutant needs a command, such as `eval`.", "See `adjutant --help`.");
  }
  const Command& command = command_named(*name);
  if (wants_help) return show_help(&command, as_json);
  arguments.erase(name);
  return command.run(read_arguments(command, std::move(arguments)));
}

Exit run(const Arguments& arguments) {
  const bool as_json = has_switch(arguments, json_option.name);
  try {
    const Exit exit = dispatch(arguments, as_json);
    if (std::ferror(stdout) == 0) return exit;
    show_refusal({Diagnostic(Code::file, "I could not write all of the answer. Is the disk full?")}, false);
  } catch (const Refusal& refusal) {
    show_refusal(refusal.diagnostics, as_json);
  } catch (const Error& error) {
    print(as_json ? error.json() + "\n" : error.explanation(layout_of(stderr)), as_json ? stdout : stderr);
  } catch (const std::bad_alloc&) {
    show_refusal({Diagnostic(Code::limit, "This needs more memory than I can have.")}, as_json);
  } catch (const std::exception& error) {
    show_refusal(
        {Diagnostic(Code::limit, fmt::format("Something went wrong in Adjutant itself: {}.", error.what()))},
        as_json);
  }
  return Exit::could_not_run;
}

}  // namespace
}  // namespace adjutant::cli

int main(int argc, char** argv) {
  return static_cast<int>(adjutant::cli::run({argv + std::min(argc, 1), argv + argc}));
}
