#include "hosts/cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "service/arguments/arguments.hpp"

namespace adjutant::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
}

report::Look look_of(std::FILE* stream) {
  report::Look look;
  if (!is_terminal(stream)) return look;
  look.colour = environment("NO_COLOR").empty();
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    look.width = std::clamp<std::size_t>(size.ws_col, 40, 130);
  }
  return look;
}

void print(std::string_view text, std::FILE* stream) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

service::Exit show(const service::Reply& reply, bool as_json) {
  const service::Reply shown = service::or_refused([&] {
    print(service::printed(reply, as_json, look_of()));
    if (!as_json) print(reply.remarks(look_of(stderr)), stderr);
    return service::Reply(service::Streamed{reply.exit});
  });
  return shown.as<service::Refused>() != nullptr ? show(shown, as_json) : shown.exit;
}

TerminalOutlet::TerminalOutlet(ProgressLine& progress) : progress_(progress) {
  remarks_look = look_of(stderr);
  is_attended = is_terminal(stderr);
}

bool TerminalOutlet::put(std::string_view answers) {
  progress_.end();
  print(answers);
  return std::ferror(stdout) == 0;
}

void TerminalOutlet::remark(std::string_view text) {
  progress_.end();
  print(text, stderr);
}

}  // namespace adjutant::cli
