#pragma once

#include <vector>

#include "engines/proof/encoding/encoder.hpp"
#include "engines/proof/replaying/scene.hpp"
#include "engines/proof/replaying/search.hpp"

namespace adjutant::proof {

/// One version of the rules as terms. It turns the situation where the prover stands into a scene.
class EncodedGame {
public:
  /// The rolls that an assumption reads are inputs from the start.
  EncodedGame(Theory& theory, const Game& game, EncoderOptions options = {});

  const Game& game() const { return game_; }
  const Graph& graph() const { return game_.graph(); }

  /// A roll that is an input is part of the situation. Any other is left to the odds.
  bool is_input(const Rule& roll) const { return is_input_[roll.id]; }
  void set_input(const Rule& roll, bool is_input) {
    is_input_[roll.id] = is_input;
    // Whether it is exact hangs on this.
    is_exact_.erase(&roll);
  }

  /// The facts, options and rolls that bear on the rule or on an assumption, in the graph's order.
  std::vector<const Rule*> sources_of(const Rule& rule) const;
  /// With every fact that bears on it, and the rolls that are inputs or, if asked, all of them.
  Scene scene(const Rule& rule, const std::vector<Symbolic>& arguments, bool with_every_roll = false);
  /// Appends terms whose values decide the rule's odds, as near the rule as can be, so that one replay
  /// stands for as many situations as it may.
  void add_deciders(const Rule& rule, const Encoding& encoding, TermList& deciders);
  /// Whether its terms give its very value, once the inputs are known.
  bool is_exact(const Rule& rule, const Encoding& encoding) { return encoding.is_whole && is_exact(rule); }
  /// What a replay comes to if its scene is not possible.
  Replay if_impossible() const {
    return encoder.theory().prover.keeps_all_assumptions() ? Replay::refuted : Replay::unclear;
  }
  /// Whether it reads a name whose dice other rules may read too.
  bool shares_dice(const Rule& rule);

  Encoder encoder;

private:
  /// As far as the names beneath it go.
  bool is_exact(const Rule& rule);
  void visit_open_part(const Rule& rule, FunctionRef<void(const Rule&)> visit);

  const Game& game_;
  Situation given_;
  std::vector<bool> is_input_;
  std::vector<const Rule*> assumed_;
  std::unordered_map<const Rule*, bool> is_exact_;
};

/// What the symbol is in the situation where the prover stands. A fault comes back as unknown.
Value value_of(Prover& prover, const Symbolic& symbol, const Type& type);
/// The places in Graph::inputs of a fact or option.
std::vector<std::size_t> inputs_of(const Rule& fact);
/// The rule of that name that another version declares for itself, if it does.
const Rule* counterpart_in(const Graph& graph, const Rule& rule);
/// Whether it hangs on a procedure, a chance or a mean, of which the terms allow more than can happen.
bool is_estimated(const Rule& rule);
/// Where the rule can be asked at all: for a default, where its fact is left out.
Term is_used(Encoder& encoder, const Rule& rule);
/// Whether a parameter is a list or pool of any length, of which only some are written down.
bool takes_endless_list(const Rule& rule);

/// The scene of a ruling, in the game that its own was made from. See Game::in_own_names().
Scene in_own_names(Scene scene);

}  // namespace adjutant::proof
