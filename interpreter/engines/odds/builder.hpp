#pragma once

#include <deque>
#include <map>

#include "base/source/scoped.hpp"
#include "engines/odds/term.hpp"

namespace adjutant::odds {

using Terms = std::vector<Term*>;

/// Makes and owns terms. What can be worked out at once becomes a known term. A term that throws no dice
/// belongs to the innermost program that it reads from, so that what does not vary is not worked out again.
/// Plain values are in builder.cpp, and lists and pools in builder_pools.cpp.
class Builder {
public:
  explicit Builder(Engine& shared);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  Program& root() { return programs_.front(); }
  Program& new_program(const Program& around);
  Term* new_parameter(Program& program);
  std::size_t size() const { return terms_.size(); }

  Term* known(Atom value);
  Term* known(const Value& value) { return known(engine.atoms.of(value)); }
  Value value_of(const Term& term) const { return engine.atoms.value(term.value); }
  /// The operands after the first `strict` are worked out only when `compute` asks for them.
  Term* computed(Terms operands, Term::Compute compute, std::size_t strict = SIZE_MAX);
  /// Worked out once, when it is first asked for.
  Term* deferred(std::function<Value()> work);
  Term* thrown(Terms operands, Term::Throw throws);
  /// A term that can be worked out, and has the value of `term`, which may be a sketch.
  Term* solid(Term* term);

  Term* apply(const Rule& rule, const Node& node, Terms operands);
  /// With `stop_depth`, a condition that is not known gives a stop.
  Term* choice(Term* condition, Term* then, Term* otherwise, std::uint32_t stop_depth = 0);
  Term* connect(bool decisive, Term* first, Term* second);
  /// The first of `suspects` that is a fault, or else `result`.
  Term* unless_fault(const Terms& suspects, Term* result);
  Term* record(Terms fields);
  Term* field(const Node& node, Term* record);

  /// `depth` is 0 unless some items may be `nothing`, or stops of that depth.
  Term* list(Terms items, bool is_pool, std::uint32_t depth = 0);
  /// A `dice` or `draw` node. `body` is one throw of a die.
  Term* handful(const Rule& rule, const Node& node, Terms operands, Program* body = nullptr);
  /// `body` gives the new item, `nothing`, or a stop one deeper than `source`.
  Term* each(Term* source, Program* body, bool is_pool);
  /// The sum of a list or pool.
  Term* total(Term* source);
  Term* size_of(Term* source);

  Engine& engine;
  /// Where new dice are thrown.
  Program* scope = nullptr;

private:
  Term* add(Term term);
  /// Gives it the scope of its operands, and may_fault if one of them does.
  Term* add_over_operands(Term term);
  Term* apply_plainly(const Rule& rule, const Node& node, Terms operands);
  Term* apply_to_sketch(const Rule& rule, const Node& node, const Terms& operands);
  Term* plain_choice(Term* condition, Term* then, Term* otherwise, std::uint32_t stop_depth);
  Term* in_each_branch(const Term& choice, FunctionRef<Term*(Term*)> change, std::uint32_t stop_depth = 0);
  Term* first_fault(const Terms& suspects);
  Term* with_same_fault(Term* term);

  Term* solid_items(Term* sketch);
  Term* join(Term* first, Term* second, bool is_pool);
  Term* as_pool(Term* source);
  Term* gathered(Term* source, const Program* where);
  Term* in_order(const Rule& rule, const Node& node, const Terms& operands);
  Term* keep(const Rule& rule, const Node& node, Function keeps, Term* source, Term* count);
  Term* contains(Term* source, Term* wanted);
  Term* partial(Fold fold, Term* source);
  Term* partial_of_list(Fold fold, const Term& list);
  /// `if_empty` gives the result where there were no items.
  Term* finished_reading(Fold fold, Term* source, std::function<Value()> if_empty = {});

  std::deque<Program> programs_;
  std::deque<Term> terms_;
  std::map<std::pair<const Term*, Fold>, Term*> partials_;
  std::map<const Term*, Term*> gathered_;
};

/// The innermost of the programs that the terms belong to; null if all are known.
Program* scope_of(const Terms& terms);

}  // namespace adjutant::odds
