#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "service/arguments/arguments.hpp"
#include "service/core/commands.hpp"

namespace adjutant::test {

/// A host with no disk and no terminal.
struct Host {
  explicit Host(const std::map<std::string, std::string>& files = {}) {
    for (const auto& file : files) write(file.first, file.second);
  }

  void write(const std::string& path, std::optional<std::string> text) {
    workspace.files().lay(path, std::move(text));
  }

  service::Reply run(const service::Arguments& arguments, const Job& job = {}) {
    return service::respond(commands, arguments, {workspace, job});
  }

  /// What `--json` prints, with the exit status added.
  nlohmann::json ask(service::Arguments arguments) {
    arguments.emplace_back("--json");
    const service::Reply reply = run(arguments);
    nlohmann::json answer = nlohmann::json::parse(reply.json().text());
    answer["exit"] = static_cast<int>(reply.exit);
    return answer;
  }

  std::string text(const service::Arguments& arguments) { return run(arguments).text({}); }

  service::Commands commands{service::eval_command(),  service::odds_command(), service::diff_command(),
                             service::check_command(), service::test_command(), service::show_command(),
                             service::sheet_command(), service::new_command(),  service::fmt_command()};
  service::Workspace workspace;
};

}  // namespace adjutant::test
