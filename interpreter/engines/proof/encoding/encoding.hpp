#pragma once

#include <string>
#include <unordered_set>

#include "engines/eval/situation.hpp"
#include "engines/proof/encoding/decisions.hpp"

namespace adjutant::proof {

/// A call of one of the rules' own functions that may end in a fault.
struct RiskyCall {
  const Rule* rule = nullptr;
  std::vector<Symbolic> arguments;
  Status status;
};

/// Something that a rule's odds hang on: a value that a situation fixes, or a name whose value is loose.
struct Decider {
  Symbolic value;
  const Rule* name = nullptr;
};

/// The result of a call, with the deciders that it met.
struct Remembered {
  Symbolic value;
  std::vector<Decider> deciders;
};

/// A rule for all situations, all throws and all values of its parameters.
struct Encoding {
  Symbolic value;
  std::vector<Symbolic> parameters;
  /// The parameters, which were another version's, are values that this one takes.
  Term takes_parameters = yes;
  BlockTerms block;
  TableTerms table;
  std::vector<RiskyCall> calls;
  /// Each as near the dice as can be. Two situations in which these are equal have equal odds.
  std::vector<Decider> deciders;
  /// It could not be written down, so `value` is any value of its type and the rest is empty.
  bool is_too_large = false;
  /// Some of its calls are known only by their ranges, because it grew too long.
  bool is_abridged = false;
  /// Nothing was left out of it, so `deciders` are all that there are.
  bool is_whole = true;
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
  /// If set, an input without a default is usually as it is here, or else middling. So is a parameter.
  const Situation* typical = nullptr;
  /// Another version of the rules, whose inputs this one shares by name.
  Encoder* lead = nullptr;
  /// This is an earlier version, asked about each of the lead's situations: it takes the lead's rolls as
  /// well, and what it has no value for is unknown to it.
  bool looks_back = false;
};

}  // namespace adjutant::proof
