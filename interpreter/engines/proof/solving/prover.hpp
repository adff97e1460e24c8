#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "base/source/function_ref.hpp"
#include "engines/proof/solving/cases.hpp"
#include "engines/proof/solving/solver.hpp"
#include "engines/proof/solving/walk.hpp"

namespace adjutant::proof {

/// Finds a situation in which a term is true, or proves that there is none. It always stands at some
/// situation that the assumptions allow, and moves only when it finds what was asked for.
///
/// It tries every case where there are few, then a random walk, and then the solver, which is shown the
/// terms nearest the question first and more only where its answer does not hold up.
class Prover {
public:
  Prover(Terms& terms, Worker& worker) : terms_(terms), meter_(worker.meter), solver_(terms, worker) {}

  /// Rules out, from now on, the situations in which one of these is false. It is called at most once.
  /// Unless the answer is `found`, `culprits` are the places of those that could not be met together; if
  /// that is undecided, they rule out nothing.
  Answer assume(const TermList& truths, std::vector<std::size_t>* culprits = nullptr);
  bool keeps_all_assumptions() const { return keeps_all_assumptions_; }

  /// `share` is of the usual effort.
  Answer find(Term goal, double share = 1);
  /// Whether it is a variable that no assumption binds.
  bool is_free(Term term) const { return terms_.is(term, Form::variable) && !assumption_of_.contains(term); }
  /// Like find(), but it need not move there.
  Answer is_possible(Term goal);
  /// Moves to one situation for each way that the terms can come out where `kept` is true, until `is_it`
  /// says yes. Some ways may come twice. It is undecided if there are too many.
  Answer try_every_case(TermList terms, Term kept, double most_work, FunctionRef<bool()> is_it);
  /// Somewhere to look for a goal, and something that is true all the way from there to it.
  struct Trail {
    Model start;
    Term kept = yes;
  };
  /// Until start_afresh() or the next call, it wanders along these before it asks the solver a large
  /// question. They are made only then.
  void set_trails(std::function<std::vector<Trail>()> trails) { trails_ = std::move(trails); }
  /// Looks only by walking, and keeps `kept` true on the way.
  bool find_near(Term goal, Term kept, std::size_t steps);
  /// Moves to the plainest situation nearby in which the goal is still true: defaults, then round numbers.
  void simplify(Term goal);
  /// Likewise, taking only those steps after which `approves` says yes.
  void simplify(Term goal, FunctionRef<bool()> approves);
  /// From now on, a number is plain by being near its usual value, and not by being small.
  void prefer_usual_numbers() { prefers_usual_ = true; }
  /// Moves to some far-off situation in which the goal is still true.
  void scatter(Term goal);

  /// In the situation where it stands.
  Number value(Term term);
  bool is_true(Term truth) { return !value(truth).is_zero(); }
  /// The variables that are not at rest.
  Model situation() const;
  void move_to(const Model& situation);
  /// Changes one variable, if that leaves the goal true and the assumptions met.
  bool try_value(Term goal, Term variable, const Number& value);
  /// Lets go of what earlier questions brought in, and goes back to the resting situation.
  void start_afresh();

  /// The goal and the assumptions that bear on it, with all beneath them, nearest first.
  TermList terms_behind(Term goal);

  Meter& meter() const { return meter_; }

private:
  void take_in(Term term);
  std::optional<Term> first_false(Term goal) const;
  /// Nothing if there are surely too many cases to try in `most_work`.
  std::optional<TermList> terms_behind(const TermList& roots, double most_work);
  Answer search(Term goal, double share);
  bool follow_trails(Term goal, double most_work);
  bool wander(Term goal, Term kept, double most_work);
  /// Tries every case, unless that would take more than `most_work`.
  Answer enumerate(Term goal, double most_work);
  Answer solve(Term goal, double most_work);
  void prefer_whole_numbers(Term goal, const TermList& variables);
  void round_off(Term goal, Term variable);
  void reduce_ratios(Term goal, TermList variables);

  Terms& terms_;
  Meter& meter_;
  Circuit circuit_{terms_};
  Walk walk_{terms_, circuit_};
  Solver solver_;
  /// Assumptions that share variables are joined into one, which each of those variables leads to.
  std::unordered_map<Term, Term> assumption_of_;
  /// Those in the circuit. The solver has the first `required_`.
  TermList assumptions_;
  std::size_t required_ = 0;
  std::size_t variables_seen_ = 0;
  std::vector<std::uint32_t> visited_;
  std::uint32_t visit_ = 0;
  std::function<std::vector<Trail>()> trails_;
  bool keeps_all_assumptions_ = false;
  bool prefers_usual_ = false;
  const FunctionRef<bool()>* approves_ = nullptr;
};

}  // namespace adjutant::proof
