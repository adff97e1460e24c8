#include "engines/proof/prover.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "engines/proof/limits.hpp"
#include "engines/proof/sieve.hpp"

namespace adjutant::proof {
namespace {

/// Up to this much work, trying every case is quicker than starting the solver.
constexpr double quick_enumeration = 60'000;
/// A sieve is worth making for so many cases.
constexpr double fewest_sifted = 256;
/// Once the solver has given up, a sieve is tried on so many times what could be done without one.
constexpr double gain_by_sifting = 32;
constexpr std::uint64_t sieve_work_per_term = 50;
constexpr std::size_t first_steps = 12;
constexpr std::size_t further_steps = 150;
constexpr std::size_t first_opened = 200;

/// Goes through every case of some variables. Each runs up and then down again, so that one changes at a
/// time.
class Odometer {
public:
  explicit Odometer(std::vector<std::int64_t> counts)
      : counts_(std::move(counts)), steps_taken_(counts_.size()), directions_(counts_.size(), 1) {}

  /// Tells `move` which variable changes, and by what. Says no after the last case.
  template <class Move>
  bool advance(const Move& move) {
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      if (++steps_taken_[i] < counts_[i]) {
        move(i, directions_[i]);
        return true;
      }
      steps_taken_[i] = 0;
      directions_[i] = -directions_[i];
    }
    return false;
  }

private:
  std::vector<std::int64_t> counts_;
  std::vector<std::int64_t> steps_taken_;
  std::vector<int> directions_;
};

/// The places of the truths, in groups that share no variable.
std::vector<std::vector<std::size_t>> independent_groups(const Terms& terms, const TermList& truths) {
  std::vector<std::size_t> leader(truths.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto leader_of = [&](std::size_t i) {
    while (leader[i] != i) i = leader[i] = leader[leader[i]];
    return i;
  };
  std::unordered_map<Term, std::size_t> first_met_by;
  for (std::size_t i = 0; i < truths.size(); ++i) {
    for (TermList waiting{truths[i]}; !waiting.empty();) {
      const Term term = waiting.back();
      waiting.pop_back();
      if (terms.is_constant(term)) continue;
      const auto [met, is_new] = first_met_by.emplace(term, i);
      if (is_new) waiting.insert(waiting.end(), terms[term].operands.begin(), terms[term].operands.end());
      if (!is_new) leader[leader_of(met->second)] = leader_of(i);
    }
  }
  std::map<std::size_t, std::vector<std::size_t>> by_leader;
  for (std::size_t i = 0; i < truths.size(); ++i) by_leader[leader_of(i)].push_back(i);
  std::vector<std::vector<std::size_t>> groups;
  groups.reserve(by_leader.size());
  for (auto& entry : by_leader) groups.push_back(std::move(entry.second));
  return groups;
}

}  // namespace

Answer Prover::assume(const TermList& truths, std::vector<std::size_t>* culprits) {
  Answer worst = Answer::found;
  for (const auto& group : independent_groups(terms_, truths)) {
    TermList members;
    members.reserve(group.size());
    for (const std::size_t i : group) members.push_back(truths[i]);
    const Term joined = terms_.all(std::move(members));
    start_afresh();
    if (const Answer answer = find(joined); answer != Answer::found) {
      if (culprits != nullptr) *culprits = group;
      if (answer == Answer::none) return answer;
      worst = answer;
      continue;
    }
    simplify(joined);
    circuit_.rest_at(situation());
    for (const Term variable : circuit_.variables()) assumption_of_[variable] = joined;
  }
  start_afresh();
  return worst;
}

void Prover::start_afresh() {
  circuit_.clear();
  solver_.clear();
  assumptions_.clear();
  required_ = variables_seen_ = 0;
}

bool Prover::is_spent() const {
  return static_cast<double>(work() - forgiven_) > most::total_work * budget_;
}

void Prover::take_in(Term term) {
  circuit_.add(term);
  for (; variables_seen_ < circuit_.variables().size(); ++variables_seen_) {
    const auto bound = assumption_of_.find(circuit_.variables()[variables_seen_]);
    if (bound == assumption_of_.end()) continue;
    if (std::find(assumptions_.begin(), assumptions_.end(), bound->second) != assumptions_.end()) continue;
    assumptions_.push_back(bound->second);
    circuit_.add(bound->second);
  }
}

Number Prover::value(Term term) {
  if (terms_.is_constant(term)) return terms_.number(term);
  take_in(term);
  return circuit_[term];
}

Model Prover::situation() const {
  Model model = circuit_.model_of(circuit_.variables());
  std::erase_if(model, [&](const auto& entry) { return entry.second == circuit_.resting(entry.first); });
  return model;
}

void Prover::move_to(const Model& situation) {
  for (const auto& entry : situation) take_in(entry.first);
  Model all = this->situation();
  for (auto& [variable, value] : all) value = circuit_.resting(variable);
  all.insert(all.end(), situation.begin(), situation.end());
  circuit_.set(all);
}

std::optional<Term> Prover::first_false(Term goal) const {
  for (const Term assumption : assumptions_) {
    if (!circuit_.is_true(assumption)) return assumption;
  }
  return circuit_.is_true(goal) ? std::nullopt : std::optional(goal);
}

bool Prover::try_value(Term goal, Term variable, const Number& value) {
  take_in(goal);
  take_in(variable);
  const Number before = circuit_[variable];
  circuit_.set(variable, value);
  if (!first_false(goal) && (approves_ == nullptr || (*approves_)())) return true;
  circuit_.set(variable, before);
  return false;
}

Answer Prover::find(Term goal, double share) {
  if (goal == no || goal == yes) return goal == yes ? Answer::found : Answer::none;
  if (is_spent()) return Answer::undecided;
  if (find_near(goal, yes, first_steps)) return Answer::found;
  if (const auto variables = few_variables(goal, quick_enumeration)) {
    const Answer answer = enumerate(goal, *variables, quick_enumeration);
    if (answer != Answer::undecided) return answer;
  }
  if (find_near(goal, yes, further_steps)) return Answer::found;
  const Answer answer = solve(goal, share * budget_);
  if (answer != Answer::undecided) return answer;
  const double most_work = most::enumeration_work * share * budget_;
  const auto variables = few_variables(goal, most_work * gain_by_sifting);
  return variables ? enumerate(goal, *variables, most_work) : Answer::undecided;
}

bool Prover::find_near(Term goal, Term kept, std::size_t steps) {
  take_in(goal);
  take_in(kept);
  Model undo;
  for (std::size_t step = 0;; ++step) {
    const std::optional<Term> target = first_false(goal);
    if (!target) return true;
    if (step == steps) break;
    auto move = walk_.step_toward(*target);
    other_work_ += 30;
    if (!move) continue;
    undo.emplace_back(move->first, circuit_[move->first]);
    circuit_.set(move->first, move->second);
    if (!circuit_.is_true(kept)) circuit_.set(move->first, undo.back().second);
  }
  std::reverse(undo.begin(), undo.end());
  circuit_.set(undo);
  return false;
}

/// Stops, and says so, as soon as `visit` says no.
bool Prover::visit_behind(Term goal, FunctionRef<bool(Term)> visit) {
  if (visited_.size() < terms_.size()) visited_.resize(terms_.size() + terms_.size() / 2);
  ++visit_;
  TermList met;
  const auto meet = [&](Term term) {
    if (std::exchange(visited_[term], visit_) != visit_) met.push_back(term);
  };
  meet(goal);
  for (std::size_t i = 0; i < met.size(); ++i, ++other_work_) {
    const Term term = met[i];
    if (!visit(term)) return false;
    for (const Term operand : terms_[term].operands) meet(operand);
    if (!terms_.is(term, Form::variable)) continue;
    if (const auto bound = assumption_of_.find(term); bound != assumption_of_.end()) meet(bound->second);
  }
  return true;
}

TermList Prover::terms_behind(Term goal) {
  TermList found;
  visit_behind(goal, [&](Term term) {
    found.push_back(term);
    return true;
  });
  return found;
}

std::optional<TermList> Prover::few_variables(Term goal, double most_work) {
  TermList variables;
  double cases = 1;
  double size = 0;
  const bool are_few = visit_behind(goal, [&](Term term) {
    ++size;
    if (terms_.is(term, Form::variable)) {
      variables.push_back(term);
      cases *= static_cast<double>(terms_.bounds(term).count().value_or(INT64_MAX));
    }
    return cases * size <= most_work;
  });
  return are_few ? std::optional(std::move(variables)) : std::nullopt;
}

Answer Prover::enumerate(Term goal, const TermList& variables, double most_work) {
  const TermList behind = terms_behind(goal);
  Model model;
  std::vector<std::int64_t> counts;
  double cases = 1;
  for (const Term variable : variables) {
    model.emplace_back(variable, *terms_.bounds(variable).low);
    cases *= static_cast<double>(counts.emplace_back(*terms_.bounds(variable).count()));
  }
  std::optional<Sieve> sieve;
  if (cases >= fewest_sifted) {
    TermList truths{goal};
    std::copy_if(assumptions_.begin(), assumptions_.end(), std::back_inserter(truths),
                 [&](Term truth) { return visited_[truth] == visit_; });
    sieve = Sieve::of(terms_, behind, truths, variables, cases);
    other_work_ += sieve_work_per_term * behind.size();
  }
  const double work_of_case = sieve ? sieve->work() : static_cast<double>(behind.size());
  if (cases * work_of_case > most_work) return Answer::undecided;

  const Model before = circuit_.model_of(variables);
  const std::uint64_t start = work();
  std::vector<fast::Word> words;
  words.reserve(model.size());
  for (const auto& entry : model) words.push_back(fast::Word::of(entry.second).value_or(fast::Word{}));
  Odometer odometer(std::move(counts));
  Answer answer = Answer::none;
  double sifted = 0;
  for (bool has_more = true; has_more && answer == Answer::none; ++sifted) {
    if (!sieve || !sieve->rules_out(words)) {
      for (std::size_t i = 0; sieve && i < model.size(); ++i) model[i].second = words[i].numerator;
      circuit_.set(model);
      if (!first_false(goal)) answer = Answer::found;
      // A sieve that is seldom sure saves nothing.
      if (sieve && answer == Answer::none && static_cast<double>(work() - start) > most_work)
        answer = Answer::undecided;
    }
    has_more = odometer.advance([&](std::size_t i, int step) {
      if (sieve) {
        words[i].numerator += step;
      } else {
        model[i].second = model[i].second + step;
      }
    });
  }
  if (sieve) other_work_ += static_cast<std::uint64_t>(sifted * work_of_case);
  if (answer != Answer::found) circuit_.set(before);
  return answer;
}

Answer Prover::solve(Term goal, double share) {
  for (; required_ < assumptions_.size(); ++required_) {
    solver_.open({assumptions_[required_]}, first_opened);
    solver_.require(assumptions_[required_]);
  }
  const Model before = circuit_.model_of(circuit_.variables());
  Answer answer = Answer::undecided;
  TermList misread{goal};
  for (std::size_t count = first_opened; !misread.empty(); count *= 2) {
    solver_.open(misread, count);
    answer = solver_.check(goal, share);
    if (answer != Answer::found) break;
    Model lead;
    for (const Term variable : solver_.variables()) {
      if (auto value = solver_.value(variable)) lead.emplace_back(variable, std::move(*value));
    }
    circuit_.set(lead);
    if (!first_false(goal)) return Answer::found;
    misread = solver_.closed();
    std::erase_if(misread, [&](Term term) { return solver_.value(term) == circuit_[term]; });
    if (find_near(goal, yes, first_steps)) return Answer::found;
    answer = Answer::undecided;
  }
  circuit_.set(before);
  return answer;
}

}  // namespace adjutant::proof
