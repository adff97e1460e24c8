#pragma once

#include <unordered_map>

#include "engines/odds/builder.hpp"

namespace adjutant::odds {

/// Turns rules into terms. What no dice reach is left to the evaluator. A name becomes one term, and a call
/// new ones each time. Blocks and tables are in unfold_decisions.cpp.
class Unfolder {
public:
  Unfolder(const Situation& situation, Builder& builder)
      : situation_(situation), builder_(builder), evaluator_(builder.engine.evaluator) {}

  /// These give terms of the builder's root, which may be sketches.
  Term* unfold(const Rule& rule, const std::vector<Value>& arguments = {});
  Term* unfold(const Node& node, const Frame& frame);

private:
  /// A frame of terms. A slot that is not in use is null.
  struct Slots {
    explicit Slots(const Rule& of) : rule(of), terms(of.slot_count) {}
    const Rule& rule;
    Terms terms;
  };
  /// The conditions, amounts, keys or cells of a block or table that have been unfolded.
  using Parts = std::unordered_map<const Node*, Term*>;

  /// By the arguments that are known, with `nothing` for the others.
  using Functions = std::map<std::pair<const Rule*, std::vector<Atom>>, Program*>;
  /// One call of a `fresh`: where its dice are thrown, its names, and the functions that read them.
  struct Afresh {
    Program* scope;
    std::unordered_map<const Rule*, Term*> names;
    Functions functions;
  };

  Term* from_the_top(const Node& node, FunctionRef<Term*()> work);
  bool reads_open_slot(const Node& node, const Slots& slots) const;
  bool is_certain(const Node& node, const Slots& slots) const;
  Frame frame_of(const Slots& slots) const;
  Term* walk(const Node& node, Slots& slots);
  /// For what only some throws ask for, so that nothing is assumed or refused on behalf of the others.
  Term* walk_lazily(const Node& node, Slots& slots);
  Terms walk_operands(const Node& node, Slots& slots);
  Term* dispatch(const Node& node, Slots& slots);
  Term* named(const Rule& rule);
  Term* call(const Node& node, Slots& slots);
  Term* thrown_once(const Rule& copy, const Terms& arguments);
  Term* body_of(const Rule& rule, const Terms& arguments);
  Term* call_apart(const Rule& rule, const Terms& arguments);
  std::size_t size_in_full(const Rule& rule);
  Term* choose(const Node& node, Slots& slots);
  Term* connect(const Node& node, Slots& slots);
  Term* each(const Node& node, Slots& slots);
  Term* item_of_each(const Node& node, Slots& slots, Term* item, std::uint32_t depth, bool& is_filtered);
  Term* die(const Node& node, Slots& slots);
  Term* dice(const Node& node, Slots& slots);
  Term* procedure(Slots& slots);
  Term* ask_evaluator(const Node& node, const Slots& slots);

  Term* block(Slots& slots);
  Term* table(Slots& slots);
  Term* part(const Node& node, Slots& slots, Parts& parts);
  Term* decide_clauses(const Rule& rule, Slots& slots, Parts& parts);
  Term* decision(const Rule& rule, const std::vector<const Node*>& first,
                 const std::vector<const Node*>& later, Slots& slots, Parts& parts);

  const Situation& situation_;
  Builder& builder_;
  Evaluator& evaluator_;
  std::unordered_map<const Rule*, Term*> names_;
  std::unordered_map<const Rule*, std::size_t> sizes_;
  Functions functions_;
  Afresh* afresh_ = nullptr;
  /// Blocks of modifiers, cut into pieces that can be decided apart.
  std::deque<Rule> pieces_;
  DepthGuard guard_;
};

}  // namespace adjutant::odds
