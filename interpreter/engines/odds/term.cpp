#include "engines/odds/term.hpp"

#include <algorithm>
#include <unordered_set>

#include "engines/odds/builder.hpp"
#include "engines/odds/fuse.hpp"
#include "engines/odds/plan.hpp"
#include "engines/odds/rounds.hpp"

namespace adjutant::odds {

std::vector<Term*> terms_beneath(Engine& engine, const Program& scope, const std::vector<Term*>& outputs,
                                 const std::vector<std::uint32_t>* heights) {
  const Atom walk = engine.next_serial();
  std::vector<Term*> order;
  // Each with whether its operands have been seen to.
  std::vector<std::pair<Term*, bool>> waiting;
  const auto meet = [&](const std::vector<Term*>& terms) {
    const auto first = static_cast<std::ptrdiff_t>(waiting.size());
    for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
      if ((*term)->scope == &scope && !(*term)->is_parameter() && (*term)->walk != walk)
        waiting.emplace_back(*term, false);
    }
    if (heights == nullptr || waiting.end() - waiting.begin() < first + 2) return;
    std::stable_sort(waiting.begin() + first, waiting.end(), [&](const auto& a, const auto& b) {
      return (*heights)[a.first->position] < (*heights)[b.first->position];
    });
  };
  meet(outputs);
  while (!waiting.empty()) {
    const auto [term, is_ready] = waiting.back();
    waiting.pop_back();
    if (is_ready) {
      term->position = static_cast<std::uint32_t>(order.size());
      order.push_back(term);
    } else if (std::exchange(term->walk, walk) != walk) {
      waiting.emplace_back(term, true);
      meet(term->operands);
    }
  }
  return order;
}

void drop_repeats(std::vector<Term*>& terms) {
  constexpr std::size_t most_searched = 16;
  std::unordered_set<const Term*> seen;
  auto kept = terms.begin();
  for (Term* term : terms) {
    const bool is_new = terms.size() > most_searched ? seen.insert(term).second
                                                     : std::find(terms.begin(), kept, term) == kept;
    if (is_new) *kept++ = term;
  }
  terms.erase(kept, terms.end());
}

Program::Program(Builder& builder, std::size_t depth)
    : builder_(builder), engine_(builder.engine), depth_(depth) {}
Program::~Program() = default;

void Program::close(std::vector<Term*> results) {
  outputs_ = std::move(results);
  for (Term*& output : outputs_) output = builder_.solid(output);
  captures_.clear();
  const auto capture = [&](const std::vector<Term*>& terms) {
    for (Term* term : terms) {
      if (!term->is_known() && term->scope != this) captures_.push_back(term);
    }
  };
  capture(outputs_);
  for (const Term* term : terms_beneath(engine_, *this, outputs_)) {
    capture(term->operands);
    throws_ = throws_ || term->throws || term->is_handful();
  }
  drop_repeats(captures_);
  values_ = Memo<Atom>(parameters.size() + captures_.size());
  odds_ = Memo<DistributionPtr>(parameters.size() + captures_.size());
}

Region& Program::root() {
  if (regions_.empty()) {
    fuse_pools(builder_, *this);
    narrow_procedures(engine_, *this);
    regions_ = plan(engine_, *this);
  }
  return *regions_[0];
}

void Program::fill(std::vector<Atom>& key) const {
  auto cell = key.begin();
  for (const Term* term : parameters) *cell++ = term->value;
  for (const Term* term : captures_) *cell++ = term->value;
}

Atom Program::value() {
  fill(values_.key());
  return values_.get(engine_, [&] { return fresh_value(); });
}

Atom Program::fresh_value() {
  engine_.spend(8);
  run(engine_, root());
  return outputs_[0]->value;
}

DistributionPtr Program::odds() {
  fill(odds_.key());
  return odds_.get(engine_, [&] { return odds_of_output(engine_, root()); });
}

Atom Program::map(Atom item, Picker* picker) {
  parameters[0]->value = item;
  return throws_ && picker != nullptr ? picker->pick([&] { return odds(); }) : value();
}

const std::vector<Factor>& Program::factors() {
  return run(engine_, root());
}

}  // namespace adjutant::odds
