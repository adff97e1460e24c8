#pragma once

#include <map>
#include <unordered_set>

#include "engines/proof/encoding/copies.hpp"
#include "engines/proof/encoding/fingerprint.hpp"
#include "engines/proof/encoding/inputs.hpp"
#include "engines/proof/encoding/profiles.hpp"
#include "engines/proof/encoding/theory.hpp"

namespace adjutant::proof {

/// Writes one version of the rules as terms, as the Evaluator works them out for one situation. A die is a
/// variable. What it cannot follow exactly, such as a procedure, may come out as more values than it really
/// has but never as fewer: so a proof holds, and a situation that is found must be replayed.
///
/// This keeps what is known of each rule. A BodyEncoder does the work on one.
class Encoder {
public:
  Encoder(Theory& theory, const Graph& graph, EncoderOptions options = {});
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  const Graph& graph() const { return graph_; }
  Theory& theory() const { return theory_; }
  const EncoderOptions& options() const { return options_; }
  /// Tells it from the others of its theory.
  std::uint64_t version() const { return version_; }
  Inputs& inputs() { return inputs_; }
  const Copies& copies() const { return copies_; }
  Fingerprints& fingerprints() { return fingerprints_; }

  const Encoding& encode(const Rule& rule);
  /// With the parameters that the lead has for `counterpart`, its version of the rule.
  const Encoding& encode_beside(const Rule& rule, const Rule& counterpart);
  std::vector<Symbolic> any_parameters(const Rule& rule);
  /// Has the rules that read a name get `value` for it, which was proved to be the same.
  void replace(const Rule& rule, Symbolic value) { encodings_.at(&rule).value = std::move(value); }
  /// For a rule outside the graph, before it is destroyed.
  void forget(const Rule& rule);

  /// One for each of Graph::assumptions; then that the rolls which were given can be thrown, and that the
  /// lead's inputs are values which this version takes.
  TermList conditions();

  /// What the calls of a function have shown so far.
  struct Calls {
    /// Where it throws no dice: by the spelling of the arguments.
    std::map<TermList, Remembered> results;
    /// For a table by member.
    std::optional<Profiles> profiles;
    /// One may have an argument that is not known.
    bool had_unknowns = false;
  };
  Calls& calls_of(const Rule& function) { return calls_[&function]; }
  /// Whether the function was abridged when it was encoded by itself.
  bool is_vast(const Rule& function) const;

private:
  void prepare(const Rule& rule);
  Encoding work_out(const Rule& rule, std::vector<Symbolic> parameters);
  void apply_given(const Rule& rule, Symbolic& value);
  void take_roll_of_lead(const Rule& roll, Symbolic& value);

  Theory& theory_;
  Terms& terms_;
  const Graph& graph_;
  EncoderOptions options_;
  std::uint64_t version_;
  Fingerprints fingerprints_;
  Copies copies_{graph_};
  Inputs inputs_{*this};
  std::unordered_map<const Rule*, Encoding> encodings_;
  std::unordered_map<const Rule*, Encoding> beside_;
  std::unordered_set<const Rule*> prepared_;
  std::unordered_map<const Rule*, Calls> calls_;
  TermList throwable_;
};

/// Equal for a name in any letter case.
std::uint64_t key_of(std::string_view name);

}  // namespace adjutant::proof
