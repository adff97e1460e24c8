#pragma once

#include <functional>
#include <memory>
#include <string>

namespace adjutant::proof {

/// When to break off a run. The commands limit their own steps, but a step on large numbers can take very
/// long. A host that cancels by ending the engine, as a browser does, need heed only the seconds.
struct SmtGuard {
  /// Asked many times a second, from any thread. It says yes once the seconds are up.
  std::function<bool()> should_stop;
  double seconds = 0;
  double megabytes = 0;
};

/// All that the proof needs of Z3: SMT-LIB text in, and what Z3 prints out. It keeps what it was told from
/// one run to the next. No command that it is sent starts a thread.
class SmtSession {
public:
  virtual ~SmtSession() = default;
  /// After a reply that is empty or has an `(error`, the session is not used again.
  virtual std::string run(const std::string& commands, const SmtGuard& guard) = 0;
};

/// Called only once a question needs it. Without a session, such questions are undecided.
/// z3/z3_session.cpp defines it, or a host that has Z3 in another form.
std::unique_ptr<SmtSession> open_smt_session();

}  // namespace adjutant::proof
