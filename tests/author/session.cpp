#include "session.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace adjutant::test {
namespace {

/// Only a test that fails waits this long.
constexpr int patience_ms = 30'000;

}  // namespace

Session::Session(const Scratch& folder, const std::string& line) {
  const std::string script = folder.script("export TERM=vt100 NO_COLOR=1 LC_ALL=C; " + line);
  const winsize size{.ws_row = 40, .ws_col = 120};
  child_ = forkpty(&terminal_, nullptr, nullptr, &size);
  if (child_ < 0) throw std::runtime_error("cannot open a pseudo-terminal");
  if (child_ > 0) return;
  std::signal(SIGINT, SIG_DFL);
  execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
  _exit(127);
}

Session::~Session() {
  close(terminal_);
  if (child_ == 0) return;
  kill(-child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

bool Session::read_more() {
  pollfd waiting{.fd = terminal_, .events = POLLIN};
  if (poll(&waiting, 1, patience_ms) <= 0) throw std::runtime_error("nothing came after: " + shown_);
  std::array<char, 4096> block{};
  const ssize_t size = read(terminal_, block.data(), block.size());
  if (size > 0) shown_.append(block.data(), static_cast<std::size_t>(size));
  return size > 0;
}

std::string Session::wait_for(std::string_view text) {
  while (shown_.find(text) == std::string::npos) {
    if (!read_more())
      throw std::runtime_error("it ended without `" + std::string(text) + "`, after: " + shown_);
  }
  std::string seen = shown_.substr(0, shown_.find(text) + text.size());
  shown_.erase(0, seen.size());
  return seen;
}

void Session::type(std::string_view keys) const {
  if (write(terminal_, keys.data(), keys.size()) < 0) throw std::runtime_error("cannot type");
}

std::string Session::answer(std::string_view prompt, std::string_view keys) {
  std::string seen = wait_for(prompt);
  termios mode{};
  for (int ms = 0; ms < patience_ms && tcgetattr(terminal_, &mode) == 0 && (mode.c_lflag & ICANON) != 0; ++ms)
    usleep(1000);
  type(keys);
  return seen;
}

Output Session::finish() {
  while (read_more()) {
  }
  int status = 0;
  waitpid(std::exchange(child_, 0), &status, 0);
  return {exit_status(status), shown_};
}

}  // namespace adjutant::test
