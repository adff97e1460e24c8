#pragma once

// How exact odds are found:
//
// 1. Unfolder turns the graph, as far as the situation leaves it open, into variables. Each stands for one
//    value in one throw of everything, so a roll that two rules read is one variable with two readers.
//    Builder makes the variables, and keeps lists and pools as sketches, so that they can be read in parts.
// 2. fuse_pools() joins all that is done with a pool into one variable, a Handful, which never lists its
// throws.
// 3. plan() orders the variables, so that the joint odds of several are kept only while something reads them.
// 4. Recipe runs the plan. Rounds runs one for each state of a procedure, and Chain finds where they end.
//
// This file has what they all share.

#include <cstdint>
#include <string>
#include <utility>

#include "engines/odds/distributions/atoms.hpp"
#include "engines/odds/limits.hpp"
#include "engines/odds/odds.hpp"

namespace adjutant::odds {

/// A part of a rule.
struct Place {
  const Rule* rule = nullptr;
  Span span;
};

/// Serves one question, and keeps it within the limits.
class Engine {
public:
  Engine(const OddsOptions& options, Place asked, Evaluator& plain)
      : evaluator(plain), place(asked), options_(options) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  bool is_approximate() const { return options_.approx; }
  std::uint64_t spent() const { return spent_; }
  std::uint64_t unspent() const { return spent_ < options_.budget ? options_.budget - spent_ : 0; }

  /// Called before the work, so that what is far too large is refused at once.
  void spend(std::uint64_t work) {
    spent_ += work;
    if (spent_ >= next_look_) look_up_from_work();
  }
  void spend(std::uint64_t times, std::uint64_t work);
  /// Called along work that is already paid for, with the rows just done, so that it can be stopped.
  void tick(std::size_t rows = 1) {
    ticks_ += rows;
    if (ticks_ >= ticks_between_looks) heed_job();
  }
  /// Refuses now if work that is sure to come will pass the budget.
  void foresee(std::uint64_t times, std::uint64_t work) {
    if (work > 0 && times > unspent() / work) spend(times, work);
  }
  /// Refuses if so much more cannot be held.
  void check_room(std::uint64_t bytes) const;
  bool has_room_to_remember() const { return held_ + atoms.bytes() < limits::odds_bytes / 4; }
  /// Counts what is kept until the question is answered.
  void keep(std::size_t bytes) { held_ += bytes; }
  /// `reason` ends the sentence "The odds of X are too much to work out: …".
  [[noreturn]] void refuse_because(const std::string& reason) const;

  /// Counts memory against the limit for as long as it lives.
  class Lease {
  public:
    explicit Lease(Engine& engine) : engine_(engine) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { engine_.held_ -= bytes_; }
    void add(std::size_t bytes) {
      engine_.check_room(bytes);
      engine_.held_ += bytes;
      bytes_ += bytes;
    }

  private:
    Engine& engine_;
    std::size_t bytes_ = 0;
  };

  /// A loop, for as long as it runs. Progress is that of the outermost, refined by those inside its steps.
  class Loop {
  public:
    Loop(Engine& engine, std::size_t steps)
        : total(steps), engine_(engine), outer_(std::exchange(engine.loop_, this)) {}
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop() { engine_.loop_ = outer_; }

    std::size_t done = 0;
    std::size_t total;

  private:
    friend class Engine;
    Engine& engine_;
    const Loop* outer_;
  };

  Atom next_serial() { return ++serial_; }

  Atoms atoms;
  /// Works out what no dice reach, and keeps the defaults that were read.
  Evaluator& evaluator;
  /// What is being worked on, which a refusal names.
  Place place;

private:
  static constexpr std::size_t ticks_between_looks = 4'000;

  void look_up_from_work();
  void heed_job();

  const OddsOptions& options_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
  std::size_t held_ = 0;
  Atom serial_ = 0;
  std::size_t ticks_ = 0;
  const Loop* loop_ = nullptr;
  std::size_t reported_ = 0;
};

}  // namespace adjutant::odds
