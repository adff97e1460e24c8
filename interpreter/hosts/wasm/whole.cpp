// The whole engine. Under Node it is the command, and web/command is its terminal and its disk.

#include "base/source/text.hpp"
#include "hosts/wasm/host.hpp"
#include "hosts/wasm/terminal.hpp"
#include "service/amending/commands.hpp"
#include "service/app/workbench.hpp"
#include "service/arguments/serve.hpp"
#include "service/bench/commands.hpp"
#include "service/core/commands.hpp"
#include "service/form/commands.hpp"

namespace adjutant::wasm {
namespace {

service::Command workbench_from_host() {
  service::Command command = service::workbench_command();
  command.run = [](const service::Request& request, const service::Context& context) {
    const auto part = [](std::string_view name) {
      std::optional<std::string> text = ask_host("readPart", name);
      if (!text) refuse(Code::usage, {}, "Only the command makes the workbench.");
      return std::move(*text);
    };
    return web::write_workbench(request, context,
                                {part("workbench.html"), part("workbench.json"), part("workbench.js")});
  };
  return command;
}

service::Commands for_people();

service::Reply run_serve(const service::Request& /*request*/, const service::Context& context) {
  return service::serve_lines(for_people(), context);
}

service::Commands for_people() {
  using namespace service;
  return {eval_command(), odds_command(),  diff_command(),  check_command(),         test_command(),
          show_command(), sheet_command(), app_command(),   workbench_from_host(),   list_command(),
          new_command(),  fmt_command(),   graph_command(), serve_command(run_serve)};
}

}  // namespace

const service::Commands& commands() {
  static const service::Commands all = [] {
    service::Commands commands = for_people();
    std::erase_if(commands, [](const service::Command& command) { return command.run == run_serve; });
    for (service::Command& command : service::form_commands()) commands.push_back(std::move(command));
    for (service::Command& command : service::amending_commands()) commands.push_back(std::move(command));
    for (service::Command& command : service::bench_commands()) commands.push_back(std::move(command));
    return commands;
  }();
  return all;
}

/// Takes the words of a command line from the host, each ended by a zero byte, and gives the exit status.
extern "C" int run() {
  const std::string line = ask_host("request").value_or("");
  const std::vector<std::string_view> words = split(line, '\0');
  service::Commands offered = for_people();
  offered.push_back(lsp_command());
  return static_cast<int>(run_at_terminal(offered, {words.begin(), words.end() - 1}));
}

}  // namespace adjutant::wasm
