#pragma once

#include <unordered_map>

#include "engines/odds/unfolding/builder.hpp"

namespace adjutant::odds {

/// Turns rules into variables. What no dice reach is left to the evaluator. A name becomes one variable, and
/// a call new ones each time. Blocks and tables are in unfold_decisions.cpp.
class Unfolder {
public:
  Unfolder(const Situation& situation, Builder& builder)
      : situation_(situation), builder_(builder), evaluator_(builder.engine.evaluator) {}

  /// These give variables of the builder's root, which may be sketches.
  Variable* unfold(const Rule& rule, const std::vector<Value>& arguments = {});
  Variable* unfold(const Node& node, const Frame& frame);

  /// If set, it may know the odds of a `fresh` with these arguments, all of whose throws have answers.
  std::function<const Odds*(const Rule&, const std::vector<Value>&)> known_odds;
  /// Of functions, as they would be written out. Many cases may share them.
  using Sizes = std::unordered_map<const Rule*, std::size_t>;
  Sizes* sizes = &own_sizes_;

private:
  /// A frame of variables. A slot that is not in use is null.
  struct Slots {
    explicit Slots(const Rule& of) : rule(of), variables(of.slot_count) {}
    const Rule& rule;
    Variables variables;
  };
  /// The conditions, amounts, keys or cells of a block or table that have been unfolded.
  using Parts = std::unordered_map<const Node*, Variable*>;

  /// By the arguments that are known, with `nothing` for the others.
  using Functions = std::map<std::pair<const Rule*, std::vector<Atom>>, Recipe*>;
  /// One call of a `fresh`: where its dice are thrown, its names, and the functions that read them.
  struct Afresh {
    Recipe* scope;
    std::unordered_map<const Rule*, Variable*> names;
    Functions functions;
  };

  Variable* from_the_top(const Node& node, FunctionRef<Variable*()> work);

  static bool is_certain(const Node& node, const Slots& slots);
  Frame frame_of(const Slots& slots) const;
  Variable* walk(const Node& node, Slots& slots);
  /// For what only some throws ask for, so that nothing is assumed or refused on behalf of the others.
  Variable* walk_lazily(const Node& node, Slots& slots);
  Variables walk_operands(const Node& node, Slots& slots);
  Variable* dispatch(const Node& node, Slots& slots);
  Variable* named(const Rule& rule);
  Variable* call(const Node& node, Slots& slots);
  Variable* known_part(const Rule& fresh, const Variables& arguments);
  Variable* thrown_once(const Rule& copy, const Variables& arguments);
  Variable* body_of(const Rule& rule, const Variables& arguments);
  Variable* call_apart(const Rule& rule, const Variables& arguments);
  std::size_t size_in_full(const Rule& rule);
  Variable* choose(const Node& node, Slots& slots);
  Variable* connect(const Node& node, Slots& slots);
  Variable* each(const Node& node, Slots& slots);
  Variable* item_of_each(const Node& node, Slots& slots, Variable* item, std::uint32_t depth,
                         bool& is_filtered);
  Variable* die(const Node& node, Slots& slots);
  Variable* dice(const Node& node, Variable* count, const Node& die, Slots& slots);
  /// The items of a `for` that only repeats, as a pool of throws.
  Variable* repeated_throws(const Node& each, Slots& slots);
  Variable* procedure(Slots& slots);
  Variable* ask_evaluator(const Node& node, const Slots& slots);

  Variable* block(Slots& slots);
  Variable* table(Slots& slots);
  Variable* part(const Node& node, Slots& slots, Parts& parts);
  Variable* decide_clauses(const Rule& rule, Slots& slots, Parts& parts);
  Variable* decision(const Rule& rule, const std::vector<const Node*>& first,
                     const std::vector<const Node*>& later, Slots& slots, Parts& parts);

  const Situation& situation_;
  Builder& builder_;
  Evaluator& evaluator_;
  std::unordered_map<const Rule*, Variable*> names_;
  Sizes own_sizes_;
  Functions functions_;
  Afresh* afresh_ = nullptr;
  /// Blocks of modifiers, cut into pieces that can be decided apart.
  std::deque<Rule> pieces_;
  DepthGuard guard_;
};

}  // namespace adjutant::odds
