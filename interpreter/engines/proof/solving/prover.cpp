#include "engines/proof/solving/prover.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "engines/proof/solving/limits.hpp"
#include "engines/proof/solving/sieve.hpp"

namespace adjutant::proof {
namespace {

/// Up to this much work, trying every case is quicker than starting the solver.
constexpr double quick_enumeration = 200'000;
/// A sieve is worth making for so many cases.
constexpr double fewest_sifted = 256;
/// A sieve may get through so many times the cases that could be tried without one.
constexpr double gain_by_sifting = 32;
/// From one case to the next, most terms stay as they are.
constexpr double gain_by_steps = 4;
constexpr std::uint64_t sieve_work_per_term = 50;
constexpr std::size_t first_steps = 12;
constexpr std::size_t further_steps = 150;
/// In a long book the solver is dear, so the search nearby goes on for longer.
constexpr std::size_t terms_for_a_step = 30;
constexpr std::size_t most_further_steps = 800;
constexpr std::size_t first_opened = 200;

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
  keeps_all_assumptions_ = worst == Answer::found;
  return worst;
}

void Prover::start_afresh() {
  circuit_.clear();
  solver_.clear();
  trails_ = nullptr;
  assumptions_.clear();
  required_ = variables_seen_ = 0;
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
  const Answer answer = meter_.left_of_run() > 0 ? search(goal, share) : Answer::undecided;
  if (answer == Answer::undecided) meter_.fall_short();
  return answer;
}

Answer Prover::is_possible(Term goal) {
  const Term subject = terms_.is(goal, Form::among) ? terms_[goal].operands[0] : goal;
  return is_free(subject) ? Answer::found : find(goal);
}

Answer Prover::search(Term goal, double share) {
  if (find_near(goal, yes, first_steps)) return Answer::found;
  if (meter_.left() <= 0) return Answer::undecided;
  Answer answer = enumerate(goal, quick_enumeration);
  if (answer != Answer::undecided) return answer;
  const std::size_t steps = std::clamp(circuit_.size() / terms_for_a_step, further_steps, most_further_steps);
  if (find_near(goal, yes, steps)) return Answer::found;
  if (follow_trails(goal, meter_.allowance(most::wandering_work))) return Answer::found;
  answer = solve(goal, meter_.allowance(most::solver_work * share));
  return answer != Answer::undecided ? answer
                                     : enumerate(goal, meter_.allowance(most::enumeration_work * share));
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
    meter_.charge(30);
    if (!move) continue;
    undo.emplace_back(move->first, circuit_[move->first]);
    circuit_.set(move->first, move->second);
    if (!circuit_.is_true(kept)) circuit_.set(move->first, undo.back().second);
  }
  std::reverse(undo.begin(), undo.end());
  circuit_.set(undo);
  return false;
}

std::optional<TermList> Prover::terms_behind(const TermList& roots, double most_work) {
  if (visited_.size() < terms_.size()) visited_.resize(terms_.size() + terms_.size() / 2);
  ++visit_;
  TermList met;
  const auto meet = [&](Term term) {
    if (std::exchange(visited_[term], visit_) != visit_) met.push_back(term);
  };
  for (const Term root : roots) meet(root);
  double fewest_cases = 1;
  for (std::size_t i = 0; i < met.size(); ++i) {
    const Term term = met[i];
    meter_.charge(1);
    if (fewest_cases * static_cast<double>(i) > most_work) return std::nullopt;
    for (const Term operand : terms_[term].operands) meet(operand);
    if (!terms_.is(term, Form::variable)) continue;
    fewest_cases *= 2;
    if (const auto bound = assumption_of_.find(term); bound != assumption_of_.end()) meet(bound->second);
  }
  return met;
}

TermList Prover::terms_behind(Term goal) {
  return terms_behind({goal}, std::numeric_limits<double>::infinity()).value_or(TermList());
}

Answer Prover::enumerate(Term goal, double most_work) {
  const auto behind = terms_behind({goal}, most_work * gain_by_sifting);
  auto cases = behind ? Cases::of(terms_, *behind, {goal}) : std::nullopt;
  if (!cases) return Answer::undecided;
  const auto size = static_cast<double>(behind->size());
  if (cases->count() * size > most_work * gain_by_sifting) return Answer::undecided;
  std::optional<Sieve> sieve;
  if (cases->count() >= fewest_sifted) {
    TermList truths{goal};
    std::copy_if(assumptions_.begin(), assumptions_.end(), std::back_inserter(truths),
                 [&](Term truth) { return visited_[truth] == visit_; });
    sieve = Sieve::of(terms_, *behind, truths, cases->variables(), cases->count());
    meter_.charge(sieve_work_per_term * behind->size());
  }
  if (cases->count() * (sieve ? sieve->work() : size) > most_work) return Answer::undecided;

  const Model before = circuit_.model_of(cases->variables());
  const auto word_of = [&](std::size_t i) {
    return fast::Word::of(cases->current()[i].second).value_or(fast::Word{});
  };
  std::vector<fast::Word> words;
  words.reserve(before.size());
  for (std::size_t i = 0; i < before.size(); ++i) words.push_back(word_of(i));
  const auto work_to_sift = static_cast<std::uint64_t>(sieve ? sieve->work() : 0);
  // A sieve that is seldom sure saves nothing.
  for (const double end = meter_.spent() + 2 * most_work; meter_.spent() <= end;) {
    meter_.charge(work_to_sift);
    if (!sieve || !sieve->rules_out(words)) {
      circuit_.set(cases->current());
      if (!first_false(goal)) return Answer::found;
    }
    const auto changed = cases->advance();
    if (!changed) {
      circuit_.set(before);
      return Answer::none;
    }
    words[*changed] = word_of(*changed);
  }
  circuit_.set(before);
  return Answer::undecided;
}

Answer Prover::try_every_case(TermList terms, Term kept, double most_work, FunctionRef<bool()> is_it) {
  terms.push_back(kept);
  const auto behind = terms_behind(terms, most_work);
  auto cases = behind ? Cases::of(terms_, *behind, terms) : std::nullopt;
  if (!cases || cases->count() * static_cast<double>(behind->size()) > most_work * gain_by_steps)
    return Answer::undecided;
  for (const Term term : terms) take_in(term);
  const Model before = situation();
  Answer answer = Answer::undecided;
  for (const double end = meter_.spent() + most_work; answer == Answer::undecided && meter_.spent() <= end;) {
    meter_.charge(cases->current().size());
    circuit_.set(cases->current());
    if (!first_false(kept) && is_it()) return Answer::found;
    if (!cases->advance()) answer = Answer::none;
  }
  move_to(before);
  return answer;
}

Answer Prover::solve(Term goal, double most_work) {
  const double end = meter_.spent() + most_work;
  for (; required_ < assumptions_.size(); ++required_) {
    solver_.open({assumptions_[required_]}, first_opened);
    solver_.require(assumptions_[required_]);
  }
  const Model before = circuit_.model_of(circuit_.variables());
  Answer answer = Answer::undecided;
  TermList misread{goal};
  for (std::size_t count = first_opened; !misread.empty(); count *= 2) {
    solver_.open(misread, count);
    answer = solver_.check(goal, end - meter_.spent());
    if (answer != Answer::found) break;
    Model lead;
    for (const Term variable : solver_.variables()) {
      if (const auto& value = solver_.value(variable)) lead.emplace_back(variable, *value);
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
