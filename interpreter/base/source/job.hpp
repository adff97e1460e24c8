#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <string_view>

namespace adjutant {

/// How far a long job has come.
struct Progress {
  /// The rule at hand. May be empty.
  std::string_view subject;
  std::size_t done = 0;
  std::size_t total = 0;
};

/// Thrown through a job that was told to stop. It is no Refusal, so that nothing takes it for a finding.
class Cancelled : public std::exception {
public:
  const char* what() const noexcept override { return "The work was stopped."; }
};

/// What a host hands to long work, to stop it and to hear how it goes. Either part may be empty.
struct Job {
  /// Asked many times a second, from any thread. Once it says yes, it must keep to that.
  std::function<bool()> should_stop;
  /// Told from any thread, but by one at a time.
  std::function<void(const Progress&)> on_progress;

  bool is_cancelled() const { return should_stop && should_stop(); }
  void stop_if_cancelled() const {
    if (is_cancelled()) throw Cancelled();
  }
  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
};

}  // namespace adjutant
