#pragma once

#include <map>
#include <unordered_set>

#include "engines/eval/situation.hpp"
#include "engines/proof/decisions.hpp"
#include "engines/proof/desk.hpp"
#include "engines/proof/fingerprint.hpp"

namespace adjutant::proof {

/// A call of one of the rules' own functions that may end in a fault.
struct RiskyCall {
  const Rule* rule = nullptr;
  std::vector<Symbol> arguments;
  Status status;
};

/// A rule for all situations, all throws and all values of its parameters.
struct Encoding {
  Symbol value;
  std::vector<Symbol> parameters;
  /// The parameters, which were another version's, are values that this one takes.
  Term takes_parameters = yes;
  BlockTerms block;
  TableTerms table;
  std::vector<RiskyCall> calls;
  /// It could not be written down, so `value` is any value of its type and the rest is empty.
  bool is_too_large = false;
  /// Some of its calls are known only by their ranges.
  bool is_abridged = false;
};

class Encoder;

struct EncoderOptions {
  /// What is fixed, if anything.
  const Situation* given = nullptr;
  /// Options keep their own settings, where otherwise they range as facts do.
  bool keeps_options = false;
  /// Each `?` is some value that is known, and the same in every version that has that very `?`.
  bool guesses_blanks = false;
  /// Folded names of inputs for which being left out is a situation like no other.
  const std::unordered_set<std::string>* left_to_default = nullptr;
  /// Another version of the rules, whose inputs this one shares by name.
  Encoder* lead = nullptr;
  /// This is an earlier version, asked about each of the lead's situations: it takes the lead's rolls as
  /// well, and what it has no value for is unknown to it.
  bool looks_back = false;
};

/// Writes one version of the rules as terms, as the Evaluator works them out for one situation. A die is a
/// variable. What it cannot follow exactly, such as a procedure, may come out as more values than it really
/// has but never as fewer: so a proof holds, and a situation that is found must be replayed.
class Encoder {
public:
  Encoder(Desk& desk, const Graph& graph, EncoderOptions options = {});

  const Graph& graph() const { return graph_; }
  Desk& desk() const { return desk_; }
  Fingerprints& fingerprints() { return fingerprints_; }

  const Encoding& encode(const Rule& rule);
  /// With the parameters that the lead has for `counterpart`, its version of the rule.
  const Encoding& encode_beside(const Rule& rule, const Rule& counterpart);
  /// A procedure's start, end and round, from any state.
  Symbol workings_of(const Rule& procedure, const std::vector<Symbol>& parameters);
  /// Has the rules that read a name get `value` for it, which was proved to be the same.
  void replace(const Rule& rule, Symbol value) { encodings_.at(&rule).value = std::move(value); }

  /// Whether any call so far is known only by its range.
  bool has_abridged() const { return has_abridged_; }
  /// Whether any call of the function so far may have an argument that is not known.
  bool was_given_unknowns(const Rule& rule) const { return given_unknowns_.contains(&rule); }

  /// What it is where it is given. By place in Graph::inputs.
  const Symbol& input(std::size_t place);
  /// It is neither given nor an option that keeps its setting.
  bool ranges_freely(std::size_t place) const;
  /// Where it is not given. That is never, unless its default can do what no given value can.
  Term is_left_out(std::size_t place);
  /// One for each of Graph::assumptions; then that the rolls which were given can be thrown, and that the
  /// lead's inputs are values which this version takes.
  TermList conditions();

private:
  struct Frame {
    const Rule* rule = nullptr;
    std::vector<Symbol> slots;
    Lineage lineage;
  };
  /// Stands in for the dice, to take one expression through each of its throws in turn.
  class Script;
  /// The encoding of one rule.
  struct Job {
    Encoding* encoding = nullptr;
    std::size_t nodes = 0;
    Script* script = nullptr;
  };
  using ThrowOne = FunctionRef<Symbol()>;

  // encoder.cpp
  void prepare(const Rule& rule);
  Encoding work_out(const Rule& rule, std::vector<Symbol> parameters);
  std::vector<Symbol> any_parameters(const Rule& rule);
  void apply_given(const Rule& rule, Symbol& value);
  void take_roll_of_lead(const Rule& roll, Symbol& value);
  Frame frame_for(const Rule& rule, std::vector<Symbol> arguments, Lineage lineage) const;
  Symbol walk(const Node& node, Frame& frame);
  std::vector<Symbol> walk_operands(const Node& node, Frame& frame);
  Symbol read_input(const Node& node, Frame& frame);
  Symbol choice(const Node& node, Frame& frame);
  Symbol gather(const Node& node, Frame& frame);
  Symbol fit(const Node& node, Frame& frame);
  Symbol decide(const Node& node, Frame& frame);
  Symbol call(const Node& node, Frame& frame);
  Symbol called(const Rule& rule, std::vector<Symbol> arguments, Lineage lineage);
  Symbol abridged(const Rule& rule, const std::vector<Symbol>& arguments, Lineage lineage,
                  const Encoding* whole);

  // encoder_dice.cpp
  Lineage lineage_at(const Node& node, const Frame& frame);
  Lineage depending_on(Lineage lineage, const TermList& circumstances);
  Lineage of_result(const Rule& rule, const std::vector<Symbol>& arguments, Lineage lineage);
  Term variable(Lineage lineage, std::uint64_t key, const Bounds& bounds);
  Symbol any_result(const Type& type, Lineage lineage);
  Symbol throw_die(const Node& node, Frame& frame);
  Symbol throw_dice(const Node& node, Frame& frame);
  Symbol draw(const Node& node, Frame& frame);
  Symbol each(const Node& node, Frame& frame);
  std::vector<Part> throw_many(Frame& frame, Lineage lineage, Term count, bool keeps_order,
                               ThrowOne throw_one);
  std::optional<std::vector<Part>> throw_by_faces(Lineage lineage, Term count, ThrowOne throw_one);

  // encoder_procedure.cpp
  Symbol run_procedure(Frame& frame);
  Round any_round(Frame& frame, const std::vector<Invariant>& invariants);
  Symbol any_state(const Type& type, std::vector<std::size_t>& path, const Round& round,
                   const std::vector<Invariant>& invariants, Lineage lineage);
  Symbol stops_at(const Symbol& state, Frame& frame);
  const std::vector<Invariant>& invariants_of(const Rule& procedure);

  Desk& desk_;
  Terms& terms_;
  const Graph& graph_;
  EncoderOptions options_;
  std::uint64_t version_;
  Fingerprints fingerprints_;
  std::unordered_map<const Rule*, Encoding> encodings_;
  std::unordered_map<const Rule*, Encoding> beside_;
  std::unordered_set<const Rule*> prepared_;
  std::unordered_map<std::size_t, Symbol> inputs_;
  std::unordered_map<std::size_t, Term> left_out_;
  std::map<std::pair<const Rule*, TermList>, Symbol> calls_;
  std::unordered_set<std::uint64_t> paths_;
  TermList conditions_;
  std::unordered_set<const Rule*> given_unknowns_;
  bool has_abridged_ = false;
  Job job_;
};

/// What the symbol is in the situation where the prover stands. A fault comes back as unknown.
Value value_of(Prover& prover, const Symbol& symbol, const Type& type);

}  // namespace adjutant::proof
