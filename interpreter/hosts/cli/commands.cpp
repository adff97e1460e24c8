#include "hosts/cli/command.hpp"

namespace adjutant::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      eval_command(),   //
      odds_command(),   //
      diff_command(),   //
      check_command(),  //
      test_command(),   //
      show_command(),   //
      sheet_command(),  //
      app_command(),    //
      list_command(),   //
      new_command(),    //
      fmt_command(),    //
      graph_command(),  //
  };
  return all;
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(json_option);
  options.push_back(help_option);
  return options;
}

}  // namespace adjutant::cli
