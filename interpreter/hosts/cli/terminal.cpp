#include "hosts/cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "render/report/findings.hpp"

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

Layout layout_of(std::FILE* stream) {
  const report::Look look = look_of(stream);
  return {.colour = look.colour, .width = look.width};
}

void print(std::string_view text, std::FILE* stream) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

void show_refusal(const Diagnostics& findings, bool as_json) {
  if (as_json) return print_json(report::refusal_json(findings));
  report::Page page(look_of(stderr));
  report::write_findings(page, findings);
  print(page, stderr);
}

void answer(const Request& request, FunctionRef<report::Json()> json,
            FunctionRef<void(report::Page&)> write) {
  if (request.has(json_option)) return print_json(json());
  report::Page page(look_of());
  write(page);
  print(page);
}

}  // namespace adjutant::cli
