#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "base/source/job.hpp"
#include "render/report/json.hpp"

namespace adjutant::lsp {

/// Tells the editor how a check goes, so that a page without findings is not taken for a sound one too soon.
class ProgressReport {
public:
  using Clock = std::chrono::steady_clock;

  /// Nothing is sent for work that ends within the delay, and at most one report in each delay.
  ProgressReport(std::function<void(report::Json)> send, std::string token,
                 Clock::duration delay = std::chrono::milliseconds(300))
      : send_(std::move(send)), token_(std::move(token)), delay_(delay) {}

  void advance(const Progress& so_far);
  void end();

private:
  void tell(const report::Json& value) const;

  std::function<void(report::Json)> send_;
  std::string token_;
  Clock::duration delay_;
  Clock::time_point last_ = Clock::now();
  bool has_begun_ = false;
};

}  // namespace adjutant::lsp
