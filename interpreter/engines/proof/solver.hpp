#pragma once

#include <memory>
#include <optional>

#include "engines/proof/terms.hpp"

namespace adjutant::proof {

enum class Answer : std::uint8_t { none, found, undecided };

/// Z3, shown only as much of the terms as it is given. A term that is not yet opened stands for any value
/// within its bounds, so `none` is always a proof, while `found` is only a lead.
class Solver {
public:
  explicit Solver(const Terms& terms);
  ~Solver();

  /// Shows it what the terms are made of, nearest first, up to about `count` terms in all.
  void open(const TermList& terms, std::size_t count);
  void require(Term truth);
  /// `share` is of the usual limit on steps.
  Answer check(Term goal, double share);
  /// Forgets all that it was shown.
  void clear();

  /// The variables that it has met, and the other terms that it has met and not opened.
  const TermList& variables() const;
  TermList closed() const;
  /// After `found`. Nothing if it is no fraction, such as the root of 2.
  std::optional<Number> value(Term term) const;

  /// In the units of Circuit::work().
  std::uint64_t work() const { return work_; }

private:
  class Session;
  Session& session();

  const Terms& terms_;
  std::unique_ptr<Session> session_;
  std::uint64_t work_ = 0;
};

}  // namespace adjutant::proof
