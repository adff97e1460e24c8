#include <algorithm>

#include "hosts/cli/commands.hpp"
#include "hosts/cli/conversation.hpp"
#include "hosts/cli/progress.hpp"
#include "hosts/cli/terminal.hpp"
#include "hosts/cli/watch.hpp"
#include "hosts/disk/disk_files.hpp"
#include "hosts/disk/output_file.hpp"
#include "service/arguments/arguments.hpp"
#include "service/core/page_file.hpp"

namespace adjutant::cli {
namespace {

using service::Exit;
using service::Reply;

void write_made(const service::MadeFile& file) {
  if (file.sort == service::MadeFile::Sort::in_folder) make_folder_for(file.path);
  (file.sort == service::MadeFile::Sort::fresh ? write_new_file : write_file)(file.path, file.bytes);
}

Reply perform(const service::Request& request, service::Workspace& workspace) {
  TerminalPlayer player;
  const bool may_converse = !request.has(service::json_option) && is_terminal(stdin) && is_terminal(stdout);
  Reply reply = [&] {
    ProgressLine progress(request.command->activity);
    TerminalOutlet outlet(progress);
    const Job job{
        .on_progress = [&](const Progress& so_far) { progress.advance(so_far.done, so_far.total); }};
    return request.command->run(request, {workspace, job, may_converse ? &player : nullptr, &outlet});
  }();
  service::write_each(reply.files, write_made);
  return reply;
}

Exit run(const service::Arguments& arguments) {
  // Left for the system to free: taking a large book apart would be an eighth of the whole run.
  static service::Workspace& workspace = *new service::Workspace(new DiskFiles());
  const Reply reply = service::respond(commands(), arguments, [&](service::Request& request) {
    return request.has(service::watch_option) ? watch(request, perform) : perform(request, workspace);
  });
  const Exit exit = show(reply, service::wants_json(arguments));
  if (std::ferror(stdout) == 0) return exit;
  return show(
      service::Refused{{Diagnostic(Code::file, "I could not write all of the answer. Is the disk full?")}},
      false);
}

}  // namespace
}  // namespace adjutant::cli

int main(int argc, char** argv) {
  return static_cast<int>(adjutant::cli::run({argv + std::min(argc, 1), argv + argc}));
}
