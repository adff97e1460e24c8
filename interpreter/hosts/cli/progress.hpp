#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace adjutant::cli {

/// While it lives past its first second, it keeps one line on standard error, if that is a terminal.
class ProgressLine {
public:
  /// `activity` is such as "Checking". Without one, nothing is shown.
  explicit ProgressLine(std::string_view activity);
  ~ProgressLine() { end(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// Any thread may call it.
  void advance(std::size_t done, std::size_t total);
  /// Takes the line away for good.
  void end();

private:
  void keep_showing();

  std::string activity_;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::size_t> total_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_over_ = false;
  std::thread thread_;
};

}  // namespace adjutant::cli
