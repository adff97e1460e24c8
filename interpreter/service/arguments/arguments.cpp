#include "service/arguments/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "service/arguments/help.hpp"
#include "service/arguments/options.hpp"

namespace adjutant::embedded {
std::string_view NOTICES();
}

namespace adjutant::service {
namespace {

struct HelpResult {
  const Commands* commands;
  /// Null for the help on them all.
  const Command* command;

  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::Json::object().set("help", text({})); }
  std::string text(const report::Look& look) const {
    return on_page(look, [&](report::Page& page) {
      command != nullptr ? write_help(page, *command) : write_help(page, *commands);
    });
  }
};

struct VersionResult {
  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::Json::object().set("version", version()); }
  std::string text(const report::Look& /*look*/) const { return fmt::format("adjutant {}\n", version()); }
};

struct NoticesResult {
  Exit exit() const { return Exit::fine; }
  report::Json json() const { return report::Json::object().set("notices", text({})); }
  std::string text(const report::Look& /*look*/) const { return std::string(embedded::NOTICES()); }
};

bool has_switch(const Arguments& arguments, std::string_view name) {
  const auto end = std::find(arguments.begin(), arguments.end(), "--");
  return std::find(arguments.begin(), end, name) != end;
}

const Command& command_named(const Commands& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  const Hint guess = suggestion(name, names);
  refuse(Code::usage, {}, fmt::format("Adjutant has no command `{}`.", name),
         guess.empty() ? fmt::format("The commands are {}. See `adjutant --help`.", listed(names)) : guess);
}

Reply dispatch(const Commands& commands, Arguments arguments, FunctionRef<Reply(Request&)> perform) {
  if (has_switch(arguments, "--version")) return VersionResult{};
  if (has_switch(arguments, "--notices")) return NoticesResult{};
  bool wants_help =
      arguments.empty() || has_switch(arguments, help_option.name) || has_switch(arguments, "-h");
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    wants_help = true;
  }
  const auto name = std::find_if(arguments.begin(), arguments.end(),
                                 [](const std::string& word) { return !word.starts_with('-'); });
  if (name == arguments.end()) {
    if (wants_help) return HelpResult{&commands, nullptr};
    refuse(Code::usage, {}, "Adjutant needs a command, such as `eval`.", "See `adjutant --help`.");
  }
  const Command& command = command_named(commands, *name);
  if (wants_help) return HelpResult{&commands, &command};
  arguments.erase(name);
  Request request = read_request(command, std::move(arguments));
  return perform(request);
}

}  // namespace

bool wants_json(const Arguments& arguments) {
  return has_switch(arguments, json_option.name);
}

Reply respond(const Commands& commands, const Arguments& arguments, FunctionRef<Reply(Request&)> perform) {
  return or_refused([&] { return dispatch(commands, arguments, perform); });
}

Reply respond(const Commands& commands, const Arguments& arguments, const Context& context) {
  return respond(commands, arguments,
                 [&](Request& request) { return request.command->run(request, context); });
}

std::string printed(const Reply& reply, bool as_json, const report::Look& look) {
  return as_json && reply.as<Streamed>() == nullptr ? reply.json().text() + "\n" : reply.text(look);
}

}  // namespace adjutant::service
