#pragma once

#include <memory>
#include <optional>
#include <unordered_map>

#include "engines/proof/solving/meter.hpp"
#include "engines/proof/solving/script.hpp"
#include "engines/proof/solving/smt.hpp"

namespace adjutant::proof {

enum class Answer : std::uint8_t { none, found, undecided };

class Solver;

/// What one thread has for a whole run. Starting Z3 takes longer than most whole checks, so that waits for
/// the first question, and all the thread's solvers take turns at one session.
struct Worker {
  explicit Worker(const ProofOptions& options) : meter(options) {}

  Meter meter;
  std::unique_ptr<SmtSession> session;
  /// Whose script the session holds, and how much of it.
  const Solver* speaker = nullptr;
  std::size_t said = 0;
  /// Z3's own count.
  std::uint64_t steps = 0;
};

/// Z3, shown only as much of the terms as it is given. A term that is not yet opened stands for any value
/// within its bounds, so `none` is always a proof, while `found` is only a lead.
class Solver {
public:
  Solver(const Terms& terms, Worker& worker) : terms_(terms), worker_(worker), script_(terms) {}
  ~Solver() { clear(); }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Shows it what the terms are made of, nearest first, up to about `count` terms in all.
  void open(const TermList& terms, std::size_t count);
  void require(Term truth) { script_.require(truth); }
  Answer check(Term goal, double most_work);
  /// Forgets all that it was shown.
  void clear();

  /// The variables that it has met, and the other terms that it has met and not opened.
  const TermList& variables() const { return script_.variables(); }
  TermList closed() const { return {script_.closed().begin(), script_.closed().end()}; }
  /// Of one of those, after `found`. Nothing if it is no fraction, such as the root of 2.
  const std::optional<Number>& value(Term term) const { return values_.at(term); }

private:
  std::optional<std::string> run(const std::string& commands, double seconds);
  bool fetch_values(double seconds);

  const Terms& terms_;
  Worker& worker_;
  Script script_;
  std::unordered_map<Term, std::optional<Number>> values_;
};

}  // namespace adjutant::proof
