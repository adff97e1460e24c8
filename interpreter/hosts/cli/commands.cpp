#include "hosts/cli/commands.hpp"

#include "service/arguments/serve.hpp"
#include "service/core/commands.hpp"

namespace adjutant::cli {
namespace {

service::Reply run_serve(const service::Request& /*request*/, const service::Context& context) {
  return service::serve_lines(commands(), context);
}

}  // namespace

const service::Commands& commands() {
  using namespace service;
  static const Commands all{
      eval_command(),            //
      odds_command(),            //
      diff_command(),            //
      check_command(),           //
      test_command(),            //
      show_command(),            //
      sheet_command(),           //
      app_command(),             //
      workbench_command(),       //
      list_command(),            //
      new_command(),             //
      fmt_command(),             //
      graph_command(),           //
      serve_command(run_serve),  //
      lsp_command(),             //
  };
  return all;
}

}  // namespace adjutant::cli
