#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>

#include "base/source/function_ref.hpp"
#include "engines/proof/options.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {

/// Seconds on the wall or on the processor, whichever are fewer, so that neither a busy machine nor a host's
/// other threads cut work short.
class Stopwatch {
public:
  double seconds() const;

private:
  std::chrono::steady_clock::time_point wall_ = std::chrono::steady_clock::now();
  std::clock_t processor_ = std::clock();
};

/// Counts all that one thread does in one run, and says how much the question at hand may take.
class Meter {
public:
  /// It borrows the options.
  explicit Meter(const ProofOptions& options)
      : options_(options), total_(most::work_of_run * options.budget), until_(total_) {}

  /// Sets the work, and the share of the usual limits on a question, until the end of the scope.
  class Ration {
  public:
    Ration(Meter& meter, double work, double effort = 1);
    ~Ration();
    Ration(const Ration&) = delete;
    Ration& operator=(const Ration&) = delete;

    /// Whether more work might have settled something that was left open.
    bool fell_short() const { return meter_.fell_short_; }

  private:
    Meter& meter_;
    double until_;
    double effort_;
    bool fell_short_;
  };

  const Job& job() const { return options_.job; }
  const ProofOptions& options() const { return options_; }
  double budget() const { return options_.budget; }

  /// Throws Cancelled once the job says so.
  void charge(std::uint64_t work) {
    spent_ += work;
    if (spent_ >= next_look_) look_up();
  }
  double spent() const { return static_cast<double>(spent_); }
  double left_of_run() const { return is_late_ ? 0 : std::max(0.0, total_ - spent()); }
  double seconds_left() const { return most::seconds_of_run * budget() - watch_.seconds(); }
  /// Of the ration.
  double left() const { return std::clamp(until_ - spent(), 0.0, left_of_run()); }
  /// For one question whose usual limit is `work`. It always leaves some for the next.
  double allowance(double work) const { return std::min(work * effort_ * budget(), left() / 2); }
  void fall_short() { fell_short_ = true; }

private:
  void look_up();

  const ProofOptions& options_;
  Stopwatch watch_;
  double total_;
  double until_;
  double effort_ = 1;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
  bool is_late_ = false;
  bool fell_short_ = false;
};

/// Gives each of `count` tasks a short try, in order, and then shares what is left of `work` among those that
/// fell short. So a hard one never keeps an easy one from being settled. `done` is told of each task once.
void take_in_turns(Meter& meter, std::size_t count, double work, FunctionRef<void(std::size_t)> attempt,
                   FunctionRef<void(std::size_t)> done);

}  // namespace adjutant::proof
