#include "hosts/cli/progress.hpp"

#include <fmt/format.h>

#include <chrono>

#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {

ProgressLine::ProgressLine(std::string_view activity) : activity_(activity) {
  if (!activity.empty() && is_terminal(stderr)) thread_ = std::thread([this] { keep_showing(); });
}

void ProgressLine::end() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_over_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void ProgressLine::advance(std::size_t done, std::size_t total) {
  done_ = done;
  total_ = total;
}

void ProgressLine::keep_showing() {
  using namespace std::chrono_literals;
  constexpr std::string_view clear_line = "\r\x1B[K";
  const auto start = std::chrono::steady_clock::now();
  const auto is_over = [this] { return is_over_; };
  std::unique_lock lock(mutex_);
  if (wake_.wait_for(lock, 1s, is_over)) return;
  do {
    const std::string count = total_ > 0 ? fmt::format(" {} of {},", done_.load(), total_.load()) : "";
    print(fmt::format("{}{}…{} {} s", clear_line, activity_, count,
                      (std::chrono::steady_clock::now() - start) / 1s),
          stderr);
  } while (!wake_.wait_for(lock, 200ms, is_over));
  print(clear_line, stderr);
}

}  // namespace adjutant::cli
